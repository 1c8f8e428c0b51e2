"""Concordances: the lines of text behind a word or a cell of the co-occurrence matrix.

A concordance holds positions only. Text is cut out for the lines that are asked for, so a cell
with a million lines opens as fast as it is found.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import TYPE_CHECKING, Any, NamedTuple, Self

import numpy as np

from engine.analysis_registry import analysis
from engine.compute.kernels import bare_kernel
from engine.counts.count_matrix import Counting
from engine.errors import UnknownWord
from engine.html_display import ROWS, summary_html
from engine.limits import require_memory
from engine.text.corpus import Corpus

if TYPE_CHECKING:
    import pandas as pd

_Span = tuple[int, int]  # bytes of the text
_ANY_WORD = -1
_EDGE_BYTES = 40  # of punctuation kept before a segment's first word and after its last


class Line(NamedTuple):
    """Text as written. A side is (text,), or (text, context word, text) if the context is in it."""

    document: str
    left: tuple[str, ...]
    word: str
    right: tuple[str, ...]


@dataclass(frozen=True, eq=False, repr=False)
class Concordance:
    corpus: Corpus
    positions: np.ndarray  # (lines,) of the first token of each match
    lengths: np.ndarray | None = field(default=None, kw_only=True)  # in tokens; None if all are 1

    def __repr__(self) -> str:
        return f"{type(self).__name__}({len(self):,} lines)"

    def _repr_html_(self) -> str:
        summary = f"{len(self):,} hits in {self.documents():,} documents"
        first = self.take(slice(ROWS)).table(margin=9, columns=())
        return summary_html(summary, first.to_dict("list"), len(self))

    def __len__(self) -> int:
        return len(self.positions)

    @property
    def lasts(self) -> np.ndarray:
        """The position of the last token of each match."""
        return self.positions if self.lengths is None else self.positions + self.lengths - 1

    def segment_edges(self) -> tuple[np.ndarray, np.ndarray]:
        """The first and the last position of each line's segment."""
        bounds, segments = self.corpus.segment_bounds, self.corpus.segment_of(self.positions)
        return bounds[segments], bounds[segments + 1] - 1

    def take(self, lines: slice | np.ndarray) -> Self:
        """Some of the lines, by slice, mask or numbers."""
        arrays: dict[str, Any] = {
            name: a[lines] for name, a in vars(self).items() if isinstance(a, np.ndarray)
        }
        return replace(self, **arrays)

    def documents(self) -> int:
        """How many documents the lines come from."""
        return int(np.count_nonzero(np.bincount(self.corpus.document_of(self.positions))))

    def lines(self, margin: int = 9) -> list[Line]:
        """Every line as text, with `margin` words on each side. `take` a page first."""
        corpus, starts, ends = self.corpus, self.positions, self.lasts
        partners = self._partners()
        opening, closing = self.segment_edges()
        first, last = self._shown(margin)
        spans = (first, last), (starts, ends), (partners, partners)
        cuts = zip(*(_bytes(corpus, *span) for span in spans), strict=True)
        cut_short = zip((first > opening).tolist(), (last < closing).tolist(), strict=True)
        names = [corpus.document_names[n] for n in corpus.document_of(starts).tolist()]
        return [
            _line(corpus.text, name, whole, match, partner, *short)
            for name, (whole, match, partner), short in zip(names, cuts, cut_short, strict=True)
        ]

    def table(self, margin: int = 20, columns: Collection[str] | None = None) -> pd.DataFrame:
        """Every line as a row: left, match, right and document, then the document's columns.

        `columns` names those to include. By default, all are.
        """
        import pandas as pd

        metadata = self.corpus.metadata
        columns = list(metadata) if columns is None else [c for c in metadata if c in columns]
        size = self.text_bytes(margin) + sum(self.column_bytes(columns).values())
        remedy = "Take fewer lines, or fewer columns."
        require_memory(3 * size, f"A table of {len(self):,} lines", remedy)
        rows = [("".join(left), w, "".join(right), d) for d, left, w, right in self.lines(margin)]
        table = pd.DataFrame(rows, columns=["left", "match", "right", "document"])
        table = table.assign(**self._columns())
        documents = self.corpus.document_of(self.positions).tolist()
        cells = {
            f"document's {c}" if c in table else c: [metadata[c][n] for n in documents]
            for c in columns
        }
        return pd.concat([table, pd.DataFrame(cells)], axis=1) if cells else table

    def text_bytes(self, margin: int) -> int:
        """About how large all lines and their documents' names are together, as UTF-8."""
        first, last = self._shown(margin)
        starts, lengths = self.corpus.token_starts, self.corpus.token_lengths
        text = (starts[last] + lengths[last] - starts[first]).sum(dtype=np.int64)
        return int(text) + self._repeated_bytes([self.corpus.document_names])[0]

    def column_bytes(self, columns: Collection[str] | None = None) -> dict[str, int]:
        """What each of the documents' columns adds, when every line repeats its cell."""
        metadata = self.corpus.metadata
        columns = metadata if columns is None else columns
        return dict(zip(columns, self._repeated_bytes([metadata[c] for c in columns]), strict=True))

    def _repeated_bytes(self, columns: list[Sequence[str]]) -> list[int]:
        """The bytes of each column over all lines, with one byte per cell for its separator."""
        documents, lines = np.unique(self.corpus.document_of(self.positions), return_counts=True)
        numbers = documents.tolist()
        sizes = ([len(cells[n].encode(errors="replace")) + 1 for n in numbers] for cells in columns)
        return [int(lines @ np.array(each, np.int64)) for each in sizes]

    def _shown(self, margin: int) -> tuple[np.ndarray, np.ndarray]:
        """The first and the last position that each line shows."""
        (opening, closing), partners = self.segment_edges(), self._partners()
        first = np.maximum(opening, np.minimum(self.positions - margin, partners))
        return first, np.minimum(closing, np.maximum(self.lasts + margin, partners))

    def _partners(self) -> np.ndarray:
        """A second token to mark in each line. One inside the match marks nothing."""
        return self.positions

    def _columns(self) -> dict[str, np.ndarray | list[str]]:
        return {}


@dataclass(frozen=True, eq=False, repr=False)
class Pairs(Concordance):
    """A concordance with one line per co-occurrence of a word and a context."""

    partners: np.ndarray  # (lines,) positions of the context
    distances: np.ndarray  # (lines,) in words, once those under the minimum count are removed
    counting: Counting
    tally: tuple[int, ...]  # a cell's lines at distance 1, 2, ..., even those not listed

    @property
    def cell(self) -> float:
        """The value of the cell: the weighted sum of the tally."""
        return float(self.counting.weights().astype(float) @ self.tally)

    @property
    def weights(self) -> np.ndarray:
        """What each line adds to its cell."""
        return self.counting.weights()[self.distances - 1]

    def _partners(self) -> np.ndarray:
        return self.partners

    def _columns(self) -> dict[str, np.ndarray | list[str]]:
        contexts = [self.corpus.written(partner, partner) for partner in self.partners.tolist()]
        return {"context": contexts, "distance": self.distances, "adds": self.weights}


def word_concordance(corpus: Corpus, word: str) -> Concordance:
    return Concordance(corpus, corpus.positions(word))


@analysis(lambda call: f"The lines are those of “{call.word}” with “{call.context}”.")
def cell_concordance(
    corpus: Corpus, counting: Counting, word: str, context: str | None, most: int | None = None
) -> Pairs:
    """The lines whose weights add up to one cell, or without a context to the word's whole row.

    A word's pair with itself has two lines, one from each end, as it is counted twice.
    Only the first `most` lines are listed, since a word has many more pairs than occurrences.

    >>> corpus, counting = engine.sample("ice-steam").corpus(), measures.Counting(window=4)
    >>> lines = measures.cell_concordance(corpus, counting, "ice", "solid")
    >>> len(lines), lines.cell
    (8, 8.0)
    """
    size = corpus.vocabulary_size(counting.min_count)
    _counted_row(corpus, counting, word)
    k = _ANY_WORD if context is None else _counted_row(corpus, counting, context)
    search = corpus.tokens, corpus.segment_bounds, corpus.positions(word), size, counting.window, k
    tally = np.zeros(counting.window, np.int64)
    _find_pairs(*search, tally, np.empty((3, 0), np.int32))
    lines = int(tally.sum() if most is None else min(tally.sum(), most))
    require_memory(32 * lines, f"Listing {lines:,} lines", "Lower the window.")
    found = np.empty((3, lines), np.int32)
    _find_pairs(*search, np.zeros_like(tally), found)
    return Pairs(corpus, found[0], found[1], found[2], counting, tuple(tally.tolist()))


def _counted_row(corpus: Corpus, counting: Counting, word: str) -> int:
    row = corpus.words.row(word)
    if corpus.frequencies[row] < counting.min_count:
        raise UnknownWord(word, corpus.vocabulary_size(counting.min_count))
    return row


@bare_kernel
def _find_pairs(
    tokens: np.ndarray,
    bounds: np.ndarray,
    positions: np.ndarray,
    size: int,
    window: int,
    k: int,
    tally: np.ndarray,
    out: np.ndarray,
) -> None:
    """Count the pairs by distance, and write position, partner and distance until `out` is full."""
    found = segment = 0
    for position in positions:
        while bounds[segment + 1] <= position:
            segment += 1
        start, end = bounds[segment], bounds[segment + 1]
        for side in range(-1, 2, 2):
            place, distance = position + side, 0
            while start <= place < end and distance < window:
                other = tokens[np.uint64(place)]
                distance += other < size
                if other == k or (k == _ANY_WORD and other < size):
                    if found < out.shape[1]:
                        out[0, found], out[1, found], out[2, found] = position, place, distance
                    found += 1
                    tally[distance - 1] += 1
                place += side


def _bytes(corpus: Corpus, first: np.ndarray, last: np.ndarray) -> Iterator[_Span]:
    ends = corpus.token_starts[last] + corpus.token_lengths[last]
    return zip(corpus.token_starts[first].tolist(), ends.tolist(), strict=True)


def _line(
    text: bytes,
    document: str,
    whole: _Span,
    match: _Span,
    partner: _Span,
    cut_before: bool,
    cut_after: bool,
) -> Line:
    start, end = whole
    left = (start, *partner, match[0]) if partner[0] < match[0] else (start, match[0])
    right = (match[1], *partner, end) if partner[1] > match[1] else (match[1], end)
    pieces = [text[a:b].decode() for a, b in pairwise(left + right)]
    before = text[max(0, start - _EDGE_BYTES) : start].rpartition(b"\n")[2]
    after = text[end : end + _EDGE_BYTES].partition(b"\n")[0]
    pieces[0] = ("… " if cut_before else before.decode(errors="ignore")) + pieces[0]
    pieces[-1] += " …" if cut_after else after.decode(errors="ignore")
    centre = len(left) - 1
    return Line(document, tuple(pieces[:centre]), pieces[centre], tuple(pieces[centre + 1 :]))
