"""Two parts of a corpus, and the shuffled splits for permutation tests between them.

Words come in bursts: one document may have every "Cuba". So whole documents are shuffled, or long
blocks where documents are few, which keeps the permutations as bursty as the text.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from engine.analysis.speaker_shuffles import describe_shuffles, permutations, speakers_at
from engine.analysis_registry import analysis
from engine.errors import InputError
from engine.limits import MAX_TEXT_BYTES, require_memory
from engine.progress import SILENT, Progress
from engine.text.corpus import Corpus
from engine.text.structure import Column, column_named
from engine.text.structure.duplicates import copies_among
from engine.text.structure.text_divisions import shuffle_blocks, slices

SPLITTING = "Splitting the text"
_FEWEST_UNITS = 10  # of a part; with fewer documents than this, blocks are shuffled
_BLOCKS, _MOST_BLOCKS = 100, 5000


@dataclass(frozen=True, eq=False)
class Parts:
    """Two parts of a corpus. A *unit* is shuffled whole, and no window crosses its edges."""

    corpus: Corpus  # of both parts, and nothing else
    names: tuple[str, str]
    unit_bounds: np.ndarray  # (units + 1,) positions
    in_a: np.ndarray  # (units,) bool: whether the unit is in the first part
    unit: str  # "documents", "chapters", "passages" or "blocks"
    copies: int  # documents that repeat another of their part, word for word
    speakers: str | None = None  # the column by which the units are shuffled, if any

    @property
    def shuffled(self) -> str:
        return describe_shuffles(self.unit, self.speakers)

    @cached_property
    def column(self) -> Column:
        """The two parts as a column of their corpus."""
        return Column("", "category", self.unit_bounds, (~self.in_a).astype(np.int64), self.names)

    @cached_property
    def unit_sizes(self) -> np.ndarray:
        return np.diff(self.unit_bounds)

    @property
    def tokens(self) -> tuple[int, int]:
        return int(self.unit_sizes[self.in_a].sum()), int(self.unit_sizes[~self.in_a].sum())

    @property
    def units(self) -> tuple[int, int]:
        return int(self.in_a.sum()), int((~self.in_a).sum())

    def describe(self, once: bool) -> str:
        """For a methods paragraph. `once` is as in `by_spans`."""
        a, b = (
            f"“{name}” ({tokens:,} tokens in {units:,} {self.unit})"
            for name, tokens, units in zip(self.names, self.tokens, self.units, strict=True)
        )
        repeats = "repeated documents counted once in a part" if once else "every repeat counted"
        return f"{a} and {b}, with {repeats}"

    def unit_of(self, positions: np.ndarray) -> np.ndarray:
        return np.searchsorted(self.unit_bounds, positions, side="right") - 1

    def holds(self, side: int, positions: np.ndarray) -> np.ndarray:
        """Which of the positions lie in part 0, or in part 1."""
        return self.in_a[self.unit_of(positions)] == (side == 0)

    def splits(self, shuffles: int) -> Iterator[np.ndarray]:
        """`in_a`, then shuffled versions whose parts are as near to its sizes as units allow."""
        yield self.in_a
        if self.speakers:
            who = speakers_at(column_named(self.corpus, self.speakers), self.unit_bounds[:-1])
            yield from permutations(self.in_a, who, shuffles)
            return
        random, wanted = np.random.default_rng(0), self.tokens[0]
        for _ in range(shuffles):
            order = random.permutation(len(self.in_a))
            last = np.abs(np.cumsum(self.unit_sizes[order])[:-1] - wanted).argmin()
            in_a = np.zeros(len(order), bool)
            in_a[order[: last + 1]] = True
            yield in_a


def by_spans(
    corpus: Corpus,
    bounds: np.ndarray,
    sides: np.ndarray,
    names: tuple[str, str],
    once: bool = True,
    unit: str = "documents",
) -> Parts:
    """Make two parts from spans. `sides` gives each span's part: 0, 1, or -1 to leave it out.

    With `once`, a document that repeats another of its own part is left out.
    """
    finer = np.union1d(bounds, corpus.document_bounds)
    sides, sizes = sides[np.searchsorted(bounds, finer[:-1], "right") - 1], np.diff(finer)
    for side, name in enumerate(names):
        if side not in sides:
            raise InputError(f"The part “{name}” has no text. Choose another split.")
    copies = copies_among(corpus, finer, sides)
    kept = (sides >= 0) & ~(copies & once)
    if not kept.all():
        corpus = corpus.filtered(np.repeat(kept, sizes))
    unit_bounds = np.r_[0, np.cumsum(sizes[kept])]
    parts = Parts(corpus, names, unit_bounds, sides[kept] == 0, unit, int(copies.sum()))
    return _ready_to_shuffle(parts)


@analysis(lambda call: f"The text was split at its middle into {call.result.describe(call.once)}.")
def parts_by_halves(corpus: Corpus, once: bool = True, *, progress: Progress = SILENT) -> Parts:
    """The first half of the text against the second: a split that any corpus has.

    >>> parts = measures.parts_by_halves(engine.sample("royals").corpus())
    >>> parts.names, parts.tokens
    (('the first half', 'the second half'), (3077, 3077))
    """
    progress.step(SPLITTING, 0)
    if corpus.n_tokens < 2:
        raise InputError("A text of one word has no two parts to compare. Add more text.")
    bounds, names = slices(corpus, 2).bounds, ("the first half", "the second half")
    return by_spans(corpus, bounds, np.arange(2), names, once)


@analysis(lambda call: f"The parts were two texts, {call.result.describe(call.once)}.")
def parts_by_corpora(
    a: Corpus, b: Corpus, names: tuple[str, str], once: bool = True, *, progress: Progress = SILENT
) -> Parts:
    """Two corpora, joined into one with one vocabulary.

    >>> a, b = engine.sample("bank").corpus(), engine.sample("ice-steam").corpus()
    >>> measures.parts_by_corpora(a, b, ("bank", "ice")).tokens
    (640, 800)
    """
    progress.step(SPLITTING, 0)
    if not a.rule.is_like(b.rule):
        raise InputError(
            f"“{names[0]}” and “{names[1]}” were cut into words by different rules, so their "
            "words do not match. Read both with the same rule, case and word forms."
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
        headings=(),
        text=a.text + b"\n" + b.text,
        token_starts=np.r_[a.token_starts, b.token_starts + np.uint32(len(a.text) + 1)],
        token_lengths=np.r_[a.token_lengths, b.token_lengths],
    ).relabelled(list(rows), np.r_[a.tokens, rows_of_b[b.tokens]])
    return by_spans(both, np.array([0, a.n_tokens, both.n_tokens]), np.arange(2), names, once)


@analysis(supporting=True)
def shuffled_by(parts: Parts, speakers: str) -> Parts:
    """The same parts, to be shuffled by the column that names each document's speaker or author.

    >>> parts = measures.parts_by_threshold(engine.sample("sotu").corpus(), "year", at=1900)
    >>> measures.shuffled_by(parts, "president").speakers
    'president'
    """
    return replace(parts, speakers=column_named(parts.corpus, speakers).name)


def _ready_to_shuffle(parts: Parts) -> Parts:
    corpus, bounds = parts.corpus, parts.unit_bounds
    if min(parts.units) < _FEWEST_UNITS:
        size = min(corpus.n_tokens / _BLOCKS, min(parts.tokens) / _FEWEST_UNITS)
        cuts = shuffle_blocks(corpus, bounds, max(size, corpus.n_tokens / _MOST_BLOCKS))
        in_a = parts.in_a[parts.unit_of(cuts[:-1])]
        parts = replace(parts, unit_bounds=cuts, in_a=in_a, unit="blocks")
    segments = np.union1d(corpus.segment_bounds, parts.unit_bounds)
    return replace(parts, corpus=replace(corpus, segment_bounds=segments))
