"""The text around a line, as it was written."""

from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from engine.text.corpus import Corpus

REACH = 80  # tokens on each side, extended to whole segments
_LONG_SEGMENT = 400  # text8 is one segment
_EDGE_BYTES = 300  # of signs, addresses and words left out, beyond the first and the last token


class Excerpt(NamedTuple):
    pieces: tuple[str, ...]  # plain and marked text in turn, beginning and ending with plain
    whole: bool  # whether it is all of its document


def excerpt_around(
    corpus: Corpus, marked: Iterable[tuple[int, int]], reach: int = REACH
) -> Excerpt:
    """The text around the `marked` spans: (first, last) positions that do not overlap."""
    spans = sorted(marked)
    first, last, segments = spans[0][0], spans[-1][1], corpus.segment_bounds
    opening, closing = _enclosing_span(corpus.document_bounds, first)
    start, end = max(opening, first - reach), min(closing, last + reach)
    before, after = _enclosing_span(segments, start)[0], _enclosing_span(segments, end)[1]
    start = before if start - before <= _LONG_SEGMENT else start
    end = after if after - end <= _LONG_SEGMENT else end
    return Excerpt(marked_text(corpus, start, end, spans), (start, end) == (opening, closing))


def marked_text(
    corpus: Corpus, first: int, last: int, marked: Iterable[tuple[int, int]]
) -> tuple[str, ...]:
    """The pieces of an `Excerpt` from one position to another. “…” shows where a segment is cut."""
    start, end = corpus.span(first)[0], corpus.span(last)[1]
    cuts = [cut for a, b in marked for cut in (corpus.span(a)[0], corpus.span(b)[1])]
    pieces = [corpus.text[a:b].decode() for a, b in pairwise([start, *cuts, end])]
    before = corpus.text[max(0, start - _EDGE_BYTES) : start].rpartition(b"\n")[2]
    after = corpus.text[end : end + _EDGE_BYTES].partition(b"\n")[0]
    opens = _enclosing_span(corpus.segment_bounds, first)[0] == first
    closes = _enclosing_span(corpus.segment_bounds, last)[1] == last
    pieces[0] = (before.decode(errors="ignore") if opens else "… ") + pieces[0]
    pieces[-1] += after.decode(errors="ignore") if closes else " …"
    return tuple(pieces)


def _enclosing_span(bounds: np.ndarray, position: int) -> tuple[int, int]:
    """The first and the last position of the segment or document that holds a position."""
    number = bounds.searchsorted(position, side="right")
    return int(bounds[number - 1]), int(bounds[number]) - 1
