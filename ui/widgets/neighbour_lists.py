"""Lists of neighbours, marked by whether each would hold, and by whether a background lent it."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import partial

import pandas as pd

from engine.analysis.geometry.neighbours import neighbours
from engine.analysis.geometry.stability import RELIABLE, Resamples, train_on_resamples
from engine.analysis.geometry.trust import SUPPORT_OCCURRENCES, neighbour_trust
from engine.errors import InputError
from engine.models.vectors import Vectors
from ui.frame import findings, literal
from ui.frame.view import View
from ui.runtime import work
from ui.runtime.keys import key_of
from ui.widgets import tables

RESAMPLES = 10
_SMALL_TOKENS = 300_000
_MARKS = (RELIABLE, "●"), (0.5, "◐"), (0, "○")
_LENT = (
    "A *lent* neighbour is one that the text alone does not confirm. That is always so if "
    f"either word occurs under {SUPPORT_OCCURRENCES} times."
)
_LENT_HOLDS = "It can still hold, as every sample has the same background."


def is_quick_to_resample(model: View) -> bool:
    """Whether it starts without a button: the text is small, and the settings not much costlier."""
    settings, usual = model.settings, model.usual(type(model.settings))
    most = _SMALL_TOKENS if settings.fits_counts or settings.borrows else work.QUICK_TOKENS
    is_usual = settings.passes * settings.dim <= 2 * usual.passes * usual.dim
    return model.has_text and model.tokens <= most and is_usual and not model.recipe.stopped


def resamples(model: View, start: bool) -> Resamples | None:
    """The model's resamples if they are ready. The sidebar lists their job, and reruns the page."""
    if not model.has_text:
        return None
    given = (
        train_on_resamples,
        model.corpus(),
        model.vectors(),
        model.counting,
        model.settings,
        RESAMPLES,
    )
    if work.is_started(key_of(*given)) or (start and is_quick_to_resample(model)):
        with suppress(work.Waiting, work.Halted, InputError):  # the estimate stands in
            return work.job("Checking the neighbours", *given, long=True)
    return None


class Marks:
    """Marks any number of lists, and then explains in one note the marks that it used."""

    def __init__(self) -> None:
        self.resampled: set[bool] = set()
        self.borrows = False

    def of_model(
        self, model: View, word: str, near: Iterable[str], resample: bool = False
    ) -> pd.DataFrame:
        """With `resample`, a small text is resampled now. Earlier resamples always serve."""
        found = resamples(model, resample)
        return self.of_vectors(model.vectors(), word, near, model.settings.key, found)

    def nearest(self, model: View, word: str, count: int) -> pd.DataFrame:
        return self.of_model(
            model, word, dict(work.cached(neighbours, model.vectors(), word, count))
        )

    def of_vectors(
        self,
        vectors: Vectors,
        word: str,
        near: Iterable[str],
        method: str,
        found: Resamples | None = None,
    ) -> pd.DataFrame:
        trust = work.cached(neighbour_trust, vectors, word, tuple(near), method, found)
        if "holds" in trust:
            self.resampled.add(found is not None and word in vectors)
        self.borrows |= "supported" in trust
        return trust

    def of_estimates(self, near: Sequence[str], holds: Sequence[float]) -> pd.DataFrame:
        """For the neighbours in a model that is not kept."""
        if not holds:
            return pd.DataFrame({"word": near})
        self.resampled.add(False)
        return pd.DataFrame({"word": near, "holds": holds})

    def explain(self, first: str = "", hint: str = "") -> None:
        parts = [first]
        if self.resampled:
            how = {True: f"by {RESAMPLES} resamples", False: "estimated from counts and cosines"}
            parts.append(
                "In another sample of the text, ● would hold, ◐ might, ○ would not "
                f"({', or '.join(how[each] for each in sorted(self.resampled))})."
            )
        if self.borrows:
            parts += [_LENT, _LENT_HOLDS] if self.resampled else [_LENT]
        if text := " ".join(filter(None, parts)):
            findings.note(text, hint=hint)


def table(trust: pd.DataFrame, name: str, pick: bool = False) -> int | None:
    return tables.show(partial(_marked, trust), name, pick=pick)


def _marked(trust: pd.DataFrame) -> pd.DataFrame:
    shown = trust[["word", "cosine"]]
    if "holds" in trust:
        shown = shown.assign(holds=[f"{_mark(x)} {round(x, 1):.0%}" for x in trust["holds"]])
    if "supported" in trust:
        shown = shown.assign(source=trust["supported"].map({True: "text", False: "lent"}))
    return shown


def tally(trust: pd.DataFrame) -> str:
    """For a list's heading."""
    parts = []
    if "holds" in trust:
        parts.append(f"{int((trust['holds'].round(1) >= RELIABLE).sum()) or 'none'} would hold")
    if "supported" in trust and (lent := int((~trust["supported"]).sum())):
        parts.append(f"{'all' if lent == len(trust) else lent} lent")
    return f"({', '.join(parts)})" if parts else ""


def plain(trust: pd.DataFrame) -> list[str]:
    """Each word with its marks, for a cell of a table."""
    return [word + suffix for word, suffix in zip(trust["word"], suffixes(trust), strict=True)]


def in_words(trust: pd.DataFrame) -> str:
    """For Markdown."""
    marked = zip(trust["word"], suffixes(trust), strict=True)
    return ", ".join(literal.word(word) + suffix for word, suffix in marked)


def suffixes(trust: pd.DataFrame) -> Sequence[str]:
    marks = [f"\u00a0{_mark(x)}" for x in trust["holds"]] if "holds" in trust else [""] * len(trust)
    supported = trust.get("supported", [True] * len(trust))
    return [m if ok else f"{m}\u00a0lent" for m, ok in zip(marks, supported, strict=True)]


def _mark(share: float) -> str:
    return next(mark for least, mark in _MARKS if round(share, 1) >= least)
