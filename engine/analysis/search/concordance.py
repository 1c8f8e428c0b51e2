"""From a word or a cell of the table back to the lines of text behind it.

A concordance holds positions only. Text is cut out for the lines that are asked for, so a cell
with a million lines opens as fast as it is found.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from engine.compute.kernels import bare_kernel
from engine.counts.table import Counting
from engine.errors import InputError
from engine.limits import require_memory
from engine.text.corpus import Corpus

if TYPE_CHECKING:
    import pandas as pd

_ANY_WORD = -1
_EDGE_BYTES = 40  # of punctuation kept before a segment's first word and after its last


class Line(NamedTuple):
    """Text as written. A side is (text,), or (text, context word, text) if the context is in it."""

    document: str
    left: tuple[str, ...]
    word: str
    right: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Concordance:
    corpus: Corpus
    positions: np.ndarray  # (lines,) of the word

    def __len__(self) -> int:
        return len(self.positions)

    def take(self, lines: slice | np.ndarray) -> Concordance:
        """Some of the lines, by slice, mask or numbers."""
        return replace(self, positions=self.positions[lines])

    def documents(self) -> int:
        """How many documents the lines come from."""
        return int(np.count_nonzero(np.bincount(self.corpus.document_of(self.positions))))

    def lines(self, margin: int = 9) -> list[Line]:
        """Every line as text, with `margin` words on each side. `take` a page first."""
        return [_line(self.corpus, position, None, margin) for position in self.positions.tolist()]

    def table(self, margin: int = 20) -> pd.DataFrame:
        """Every line as a row, followed by its document's columns."""
        import pandas as pd

        rows = [(d, "".join(left), w, "".join(right)) for d, left, w, right in self.lines(margin)]
        table = pd.DataFrame(rows, columns=list(Line._fields)).assign(**self._columns())
        documents = self.corpus.document_of(self.positions).tolist()
        for column, values in self.corpus.metadata.items():
            name = f"document's {column}" if column in table else column
            table[name] = [values[document] for document in documents]
        return table

    def _columns(self) -> dict[str, np.ndarray | list[str]]:
        return {}


@dataclass(frozen=True, eq=False)
class Pairs(Concordance):
    """A line for each time that a window joined the word to a context."""

    partners: np.ndarray  # (lines,) positions of the context
    distances: np.ndarray  # (lines,) in words, once those under the minimum count are removed
    counting: Counting

    @property
    def weights(self) -> np.ndarray:
        """What each line adds to its cell."""
        return self.counting.weights()[self.distances - 1]

    def take(self, lines: slice | np.ndarray) -> Pairs:
        columns = self.positions[lines], self.partners[lines], self.distances[lines]
        return Pairs(self.corpus, *columns, self.counting)

    def lines(self, margin: int = 9) -> list[Line]:
        pairs = zip(self.positions.tolist(), self.partners.tolist(), strict=True)
        return [_line(self.corpus, position, partner, margin) for position, partner in pairs]

    def _columns(self) -> dict[str, np.ndarray | list[str]]:
        contexts = [self.corpus.written(partner, partner) for partner in self.partners.tolist()]
        return {"context": contexts, "distance": self.distances, "adds": self.weights}


def word_concordance(corpus: Corpus, word: str) -> Concordance:
    return Concordance(corpus, corpus.positions(word))


def cell_concordance(corpus: Corpus, counting: Counting, word: str, context: str | None) -> Pairs:
    """The lines whose weights add up to one cell, or without a context to the word's whole row.

    A word's pair with itself has two lines, one from each end, as it is counted twice.
    """
    size = corpus.vocabulary_size(counting.min_count)
    _counted_row(corpus, counting, word)
    k = _ANY_WORD if context is None else _counted_row(corpus, counting, context)
    search = corpus.tokens, corpus.segment_bounds, corpus.positions(word), size, counting.window, k
    lines = _find_pairs(*search, np.empty((3, 0), np.int32))
    require_memory(32 * lines, f"Listing {lines:,} lines", "Lower the window.")
    found = np.empty((3, lines), np.int32)
    _find_pairs(*search, found)
    return Pairs(corpus, found[0], found[1], found[2], counting)


def _counted_row(corpus: Corpus, counting: Counting, word: str) -> int:
    row = corpus.words.row(word)
    if corpus.frequencies[row] < counting.min_count:
        raise InputError(
            f"“{word}” has no cells: its count is {corpus.frequencies[row]:,}, and the minimum "
            f"count is {counting.min_count:,}. Lower the minimum count, or try another word."
        )
    return row


@bare_kernel
def _find_pairs(
    tokens: np.ndarray,
    bounds: np.ndarray,
    positions: np.ndarray,
    size: int,
    window: int,
    k: int,
    out: np.ndarray,
) -> int:
    """Count the pairs, and write position, partner and distance for as many as `out` holds."""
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
                place += side
    return found


def _line(corpus: Corpus, position: int, partner: int | None, margin: int) -> Line:
    marked = [position] if partner is None else sorted((position, partner))
    segment = corpus.segment_bounds.searchsorted(position, side="right") - 1
    opening, closing = corpus.segment_bounds[segment], corpus.segment_bounds[segment + 1] - 1
    first = max(opening, min(position - margin, marked[0]))
    last = min(closing, max(position + margin, marked[-1]))
    start, end = corpus.span(first)[0], corpus.span(last)[1]
    cuts = [start, *(cut for place in marked for cut in corpus.span(place)), end]
    pieces = [corpus.text[a:b].decode() for a, b in pairwise(cuts)]
    before = corpus.text[max(0, start - _EDGE_BYTES) : start].rpartition(b"\n")[2]
    after = corpus.text[end : end + _EDGE_BYTES].partition(b"\n")[0]
    pieces[0] = ("… " if first > opening else before.decode(errors="ignore")) + pieces[0]
    pieces[-1] += " …" if last < closing else after.decode(errors="ignore")
    centre = 2 * marked.index(position) + 1
    document = corpus.document_names[corpus.document_of(np.array(position)).item()]
    return Line(document, tuple(pieces[:centre]), pieces[centre], tuple(pieces[centre + 1 :]))
