"""Two parts of a text, and shuffled splits of the same text to hold their differences against.

Words come in bursts: one document about Cuba has them all. A shuffle therefore deals out whole
documents, or long blocks where documents are few, so that the control is as bursty as the text.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from engine.errors import InputError
from engine.limits import MAX_TEXT_BYTES, require_memory
from engine.text.corpus import Corpus

_FEWEST_UNITS = 10  # of a part; with fewer documents than this, blocks are shuffled
_BLOCKS, _MOST_BLOCKS = 100, 5000


@dataclass(frozen=True, eq=False)
class Parts:
    """A *unit* is what a shuffle keeps whole. No window leaves a unit."""

    corpus: Corpus  # of both parts, and nothing else
    names: tuple[str, str]
    unit_bounds: np.ndarray  # (units + 1,) positions
    in_a: np.ndarray  # (units,) bool: whether the unit is in the first part
    unit: str  # "documents" or "blocks"

    @cached_property
    def unit_sizes(self) -> np.ndarray:
        return np.diff(self.unit_bounds)

    @property
    def tokens(self) -> tuple[int, int]:
        return int(self.unit_sizes[self.in_a].sum()), int(self.unit_sizes[~self.in_a].sum())

    @property
    def units(self) -> tuple[int, int]:
        return int(self.in_a.sum()), int((~self.in_a).sum())

    def unit_of(self, positions: np.ndarray) -> np.ndarray:
        return np.searchsorted(self.unit_bounds, positions, side="right") - 1

    def holds(self, side: int, positions: np.ndarray) -> np.ndarray:
        """Which of the positions lie in part 0, or in part 1."""
        return self.in_a[self.unit_of(positions)] == (side == 0)

    def splits(self, shuffles: int, seed: int = 0) -> Iterator[np.ndarray]:
        """`in_a`, then shuffled versions whose parts are as near to its sizes as units allow."""
        yield self.in_a
        random, wanted = np.random.default_rng(seed), self.tokens[0]
        for _ in range(shuffles):
            order = random.permutation(len(self.in_a))
            last = np.abs(np.cumsum(self.unit_sizes[order])[:-1] - wanted).argmin()
            in_a = np.zeros(len(order), bool)
            in_a[order[: last + 1]] = True
            yield in_a


def by_documents(corpus: Corpus, a: np.ndarray, b: np.ndarray, names: tuple[str, str]) -> Parts:
    """The parts that two masks over the documents pick. Other documents are left out."""
    if (a & b).any():
        raise InputError("The two parts overlap. Put each value or file in one part only.")
    sizes = np.diff(corpus.document_bounds)
    for mask, name in zip((a, b), names, strict=True):
        if not sizes[mask].any():
            raise InputError(f"The part “{name}” has no text. Choose another split.")
    if sizes[~(a | b)].any():
        corpus = corpus.keeping(np.repeat(a | b, sizes))
    filled = (a | b) & (sizes > 0)
    return _parts(corpus, np.unique(corpus.document_bounds), a[filled], names)


def by_threshold(corpus: Corpus, column: str, threshold: float) -> Parts:
    """Documents under the threshold against the others. Those with no number are left out."""
    numbers = _numbers(corpus.metadata[column])
    names = f"{column} < {threshold:.10g}", f"{column} ≥ {threshold:.10g}"
    return by_documents(corpus, numbers < threshold, numbers >= threshold, names)


def by_values(corpus: Corpus, column: str | None, a: Collection[str], b: Collection[str]) -> Parts:
    """By a column's values, or without a column by document name. An empty `b` is all the rest."""
    if not a:
        raise InputError("The first part is empty. Choose at least one value or file for it.")
    values = corpus.document_names if column is None else corpus.metadata[column]
    in_a, in_b = (np.array([value in chosen for value in values]) for chosen in (set(a), set(b)))
    names = _listed(a), _listed(b) if b else "the rest"
    return by_documents(corpus, in_a, in_b if b else ~in_a, names)


def by_halves(corpus: Corpus) -> Parts:
    """The first half of the text against the second: a split that any corpus has."""
    if corpus.n_tokens < 2:
        raise InputError("A text of one word has no two parts to compare. Add more text.")
    middle = _snapped(corpus, np.array([corpus.n_tokens // 2]), corpus.n_tokens / 4)[0]
    bounds = np.unique([*corpus.document_bounds, middle])
    return _parts(corpus, bounds, bounds[:-1] < middle, ("the first half", "the second half"))


def by_corpora(a: Corpus, b: Corpus, names: tuple[str, str]) -> Parts:
    """Two corpora, joined into one with one vocabulary."""
    if (a.token_rule, a.lowercase) != (b.token_rule, b.lowercase):
        raise InputError(
            f"“{names[0]}” and “{names[1]}” were cut into words by different rules, so their "
            "words do not match. Read both with the same rule and the same choice of lower case."
        )
    size = len(a.text) + 1 + len(b.text)
    if size > MAX_TEXT_BYTES:
        raise InputError("Together the two texts are over the size limit. Choose a smaller one.")
    require_memory(5 * size, "Comparing these texts", "Choose a smaller one.")
    rows = dict(a.words.rows)
    rows_of_b = np.array([rows.setdefault(word, len(rows)) for word in b.words], np.int32)
    both = replace(
        a,
        segment_bounds=np.r_[a.segment_bounds, b.segment_bounds[1:] + a.n_tokens],
        document_bounds=np.r_[a.document_bounds, b.document_bounds[1:] + a.n_tokens],
        document_names=[*a.document_names, *b.document_names],
        metadata={},
        text=a.text + b"\n" + b.text,
        token_starts=np.r_[a.token_starts, b.token_starts + np.uint32(len(a.text) + 1)],
        token_lengths=np.r_[a.token_lengths, b.token_lengths],
    ).relabelled(list(rows), np.r_[a.tokens, rows_of_b[b.tokens]])
    in_a = np.arange(len(both.document_names)) < len(a.document_names)
    return by_documents(both, in_a, ~in_a, names)


def common_values(corpus: Corpus, column: str | None, count: int) -> list[str]:
    """A column's values, or the documents' names, those of the most documents first."""
    values = corpus.document_names if column is None else corpus.metadata[column]
    return [value for value, _ in Counter(filter(None, values)).most_common(count)]


def divides(corpus: Corpus, column: str) -> bool:
    """Whether a column can split the documents: it has two values or more."""
    return len(common_values(corpus, column, 2)) == 2


def thresholds(corpus: Corpus, column: str) -> tuple[float, float, float] | None:
    """The lowest, a middling and the highest threshold that splits a numeric column, else None."""
    values = corpus.metadata[column]
    numbers = _numbers(values)
    numbers = numbers[~np.isnan(numbers)]
    distinct = np.unique(numbers)
    if len(distinct) < 3 or len(numbers) < 0.9 * sum(map(bool, values)):
        return None
    middle = max(distinct[1], np.quantile(numbers, 0.5, method="higher"))
    return float(distinct[1]), float(middle), float(distinct[-1])


def _parts(corpus: Corpus, bounds: np.ndarray, in_a: np.ndarray, names: tuple[str, str]) -> Parts:
    parts = Parts(corpus, names, bounds, in_a, "documents")
    if min(parts.units) < _FEWEST_UNITS:
        size = min(corpus.n_tokens / _BLOCKS, min(parts.tokens) / _FEWEST_UNITS)
        # A block is no shorter than a typical line, or it would cut sentences to pieces.
        line = min(np.median(np.diff(corpus.segment_bounds)), 30)
        size = math.ceil(max(size, corpus.n_tokens / _MOST_BLOCKS, line))
        cuts = np.union1d(bounds, _snapped(corpus, np.arange(0, corpus.n_tokens, size), size / 2))
        parts = Parts(corpus, names, cuts, in_a[parts.unit_of(cuts[:-1])], "blocks")
    segments = np.union1d(corpus.segment_bounds, parts.unit_bounds)
    return replace(parts, corpus=replace(corpus, segment_bounds=segments))


def _snapped(corpus: Corpus, cuts: np.ndarray, reach: float) -> np.ndarray:
    """Each cut, moved to the nearest end of a segment if one is within reach."""
    segment = corpus.segment_of(cuts)
    before, after = corpus.segment_bounds[segment], corpus.segment_bounds[segment + 1]
    nearest = np.where(cuts - before <= after - cuts, before, after)
    return np.where(np.abs(nearest - cuts) <= reach, nearest, cuts)


def _numbers(values: Sequence[str]) -> np.ndarray:
    import pandas as pd

    numbers = pd.to_numeric(pd.Series(values), errors="coerce").to_numpy(float)
    return np.where(np.isfinite(numbers), numbers, np.nan)


def _listed(values: Collection[str]) -> str:
    first, *others = values
    return first if not others else f"{first} and {len(others):,} more"
