"""Lists of nearest neighbours, marked by their stability and by their source."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import partial

import pandas as pd
import streamlit as st

from engine.analysis.geometry.background_shift import background_vectors as vectors_of_background
from engine.analysis.geometry.bootstrap_stability import RELIABLE, Resamples, train_on_resamples
from engine.analysis.geometry.nearest_neighbours import neighbours
from engine.analysis.geometry.neighbour_reliability import SUPPORT_OCCURRENCES, neighbour_trust
from engine.errors import InputError
from engine.models.borrowed.background import FROM_MULTILINGUAL, MULTILINGUAL, SHIPPED
from engine.models.vectors import Vectors
from ui.frame import escaping, findings, view
from ui.frame.view import View
from ui.runtime import background_vectors, tasks
from ui.runtime.cache.cache_keys import key_of
from ui.widgets import tables
from ui.widgets.similarity_explanation import why_close

RESAMPLES = 10
_SMALL_TOKENS = 300_000
_MARKS = (RELIABLE, "●"), (0.5, "◐"), (0, "○")
THIS_TEXT, UNCONFIRMED = "this text", "unconfirmed"
_BACKGROUND_NAMES = {SHIPPED: "Wikipedia", MULTILINGUAL: "multilingual"}
_CLICK = "Click a word to see why it is close."
_SOURCES = (
    f"The source is *{THIS_TEXT}* if the two words are also close in a model of the text alone, "
    f"and each occurs at least {SUPPORT_OCCURRENCES} times. Otherwise it is the background "
    f"vectors, if the words are close there. If neither is true, it is *{UNCONFIRMED}*."
)
SAME_BACKGROUND = (
    "The background vectors are the same in every resample, so a neighbour can be stable without "
    "any evidence from the text."
)


def is_quick_to_resample(model: View) -> bool:
    """Whether the text and the settings are cheap enough to resample without asking."""
    settings, usual = model.settings, model.usual(type(model.settings))
    most = _SMALL_TOKENS if settings.fits_counts or settings.borrows else tasks.QUICK_TOKENS
    is_usual = settings.passes * settings.dim <= 2 * usual.passes * usual.dim
    return model.has_text and model.tokens <= most and is_usual and not model.recipe.stopped


def resamples(model: View, start: bool) -> Resamples | None:
    """The model's resamples if they are ready. The sidebar lists their job, and reruns the page."""
    if not model.has_text or background_vectors.is_missing(model.settings):
        return None
    recipe = model.counting, model.settings
    given = train_on_resamples, model.corpus(), model.vectors(), *recipe, RESAMPLES
    if tasks.is_started(key_of(*given)) or (start and is_quick_to_resample(model)):
        with suppress(tasks.Waiting, tasks.Halted, InputError):  # fall back on the estimate
            return tasks.job("Checking the neighbours", *given, long=True)
    return None


def with_sources(
    model: View, word: str, near: Iterable[str], found: Resamples | None
) -> pd.DataFrame:
    """`neighbour_trust` for a model, with the sources as a page names them."""
    settings, background, name = model.settings, None, "the background"
    if model.has_text and settings.borrows:
        name = _BACKGROUND_NAMES.get(settings.background_source, name)
        with suppress(InputError):  # a run outlives its background
            background = background_of(model)
    given = model.vectors(), word, tuple(near), settings.key, found, background
    return _named(tasks.cached(neighbour_trust, *given), name)


def background_of(model: View) -> Vectors:
    if model.settings.background_source in FROM_MULTILINGUAL:
        return tasks.cached(vectors_of_background, model.corpus(), model.settings)
    return view.of_source(model.settings.background_source).vectors()


def _named(trust: pd.DataFrame, background: str = "") -> pd.DataFrame:
    if "source" not in trust:
        return trust
    return trust.assign(
        source=trust["source"].replace({"text": THIS_TEXT, "background": background})
    )


class Marks:
    """Marks any number of lists, and then explains in one note the marks that it used."""

    def __init__(self) -> None:
        self.resampled: set[bool] = set()
        self.borrows = False
        self.clickable = False
        self._has_dialog = False  # Streamlit allows one at a time

    def of_model(
        self, model: View, word: str, near: Iterable[str], resample: bool = False
    ) -> pd.DataFrame:
        """Mark a model's neighbours. With `resample`, a small text is resampled now."""
        found = resamples(model, resample)
        trust = with_sources(model, word, near, found)
        return self._noted(trust, found is not None and word in model.vectors())

    def nearest(self, model: View, word: str, count: int) -> pd.DataFrame:
        return self.of_model(
            model, word, dict(tasks.cached(neighbours, model.vectors(), word, count))
        )

    def of_vectors(
        self, vectors: Vectors, word: str, near: Iterable[str], method: str
    ) -> pd.DataFrame:
        trust = tasks.cached(neighbour_trust, vectors, word, tuple(near), method)
        return self._noted(_named(trust), False)

    def _noted(self, trust: pd.DataFrame, resampled: bool) -> pd.DataFrame:
        if "holds" in trust:
            self.resampled.add(resampled)
        self.borrows |= "supported" in trust
        return trust

    def of_estimates(self, near: Sequence[str], holds: Sequence[float]) -> pd.DataFrame:
        """Mark the neighbours from a model that is no longer in memory."""
        if not holds:
            return pd.DataFrame({"word": near})
        self.resampled.add(False)
        return pd.DataFrame({"word": near, "holds": holds})

    def table(
        self, trust: pd.DataFrame, name: str, model: View, word: str, hint_above: bool = False
    ) -> None:
        """List the neighbours of `word`. Given counts, a click on one shows why it is close."""
        clickable = model.has_text or model.sample is not None
        if clickable and hint_above:
            st.caption(_CLICK)
        else:
            self.clickable |= clickable
        picked = tables.show(partial(_marked, trust), name, pick=clickable)
        if picked is not None and not self._has_dialog:
            self._has_dialog = True
            open_explanation(model, word, trust.iloc[picked], name)

    def explain(self, first: str = "", more: str = "") -> None:
        """One line, which begins with `first`. The rest is folded, after `more`."""
        legend, folded = "", [more]
        hint = _CLICK if self.clickable else ""
        if self.resampled:
            how = {
                True: f"measured on {RESAMPLES} resamples",
                False: "estimated from counts and cosines",
            }
            legend = "● stable, ◐ unsure, ○ unstable."
            folded.append(
                "A stable neighbour would stay in the list with another sample of the text. An "
                "unsure one might, and an unstable one probably would not. Its chance of staying "
                f"is {', or '.join(how[each] for each in sorted(self.resampled))}."
            )
        if self.borrows:
            legend = legend or "A neighbour may come from the background vectors, not this text."
            folded += [_SOURCES, SAME_BACKGROUND] if self.resampled else [_SOURCES]
        if line := f"{first} {legend}".strip():
            findings.note(line, hint=hint, more=" ".join(filter(None, folded)))
        elif hint:
            st.caption(hint)


def table(trust: pd.DataFrame, name: str) -> None:
    """List neighbours that no counts can explain. `Marks.table` lists the others."""
    tables.show(partial(_marked, trust), name)


def open_explanation(model: View, word: str, neighbour: pd.Series, table_name: str) -> None:
    """Open a dialog on the neighbour in a table's ticked row. Closing it clears the tick."""
    source = neighbour.get("source", THIS_TEXT)

    def untick() -> None:
        st.session_state[f"table {table_name}"] = {"selection": {"rows": []}}

    @st.dialog("Why are these two close?", width="large", on_dismiss=untick)
    def dialog() -> None:
        below = "Below is how this text uses the two words."
        if source == UNCONFIRMED:
            st.info(
                "This neighbour is unconfirmed: neither the text alone nor the background gives "
                f"enough evidence that the two words are close. {below}"
            )
        elif source != THIS_TEXT:
            st.info(f"These words are close in {source}, but this text cannot confirm it. {below}")
        why_close(word, neighbour["word"], "neighbours", model)

    dialog()


def _marked(trust: pd.DataFrame) -> pd.DataFrame:
    shown = trust[["word", "cosine"]]
    if "holds" in trust:
        shown = shown.assign(stable=[f"{_mark(x)} {round(x, 1):.0%}" for x in trust["holds"]])
    if "supported" in trust:
        shown = shown.assign(source=trust["source"])
    return shown


def tally(trust: pd.DataFrame) -> str:
    """Count the stable and the supported neighbours, for a list's heading."""
    parts = []
    if "holds" in trust:
        stable = int((trust["holds"].round(1) >= RELIABLE).sum())
        parts.append(f"{stable} of {len(trust)} {'is' if stable == 1 else 'are'} stable")
    if "supported" in trust:
        parts.append(f"{int(trust['supported'].sum()) or 'none'} from {THIS_TEXT}")
    return f"({', '.join(parts)})" if parts else ""


def plain(trust: pd.DataFrame) -> list[str]:
    """Each word with its marks, for a cell of a table."""
    return [word + suffix for word, suffix in zip(trust["word"], suffixes(trust), strict=True)]


def in_words(trust: pd.DataFrame) -> str:
    """Format the words and their marks as Markdown."""
    marked = zip(trust["word"], suffixes(trust), strict=True)
    return ", ".join(escaping.word(word) + suffix for word, suffix in marked)


def suffixes(trust: pd.DataFrame) -> Sequence[str]:
    marks = [f"\u00a0{_mark(x)}" for x in trust["holds"]] if "holds" in trust else [""] * len(trust)
    sources = trust.get("source", [THIS_TEXT] * len(trust))
    return [
        mark if source == THIS_TEXT else f"{mark}\u00a0({source})"
        for mark, source in zip(marks, sources, strict=True)
    ]


def _mark(share: float) -> str:
    return next(mark for least, mark in _MARKS if round(share, 1) >= least)
