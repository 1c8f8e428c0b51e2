"""Alphabetical sorting of concordance lines. Only the requested page is fully sorted."""

import unicodedata

import numpy as np

from engine.analysis.search.concordance import Concordance
from engine.compute.kernels import bare_kernel
from engine.errors import require_choice
from engine.text.corpus import Corpus

ORDERS = ("position", "left", "match", "right")
_WORDS_COMPARED = 3
_NO_WORD = -1


def in_order(
    found: Concordance, by: str = "position", start: int = 0, stop: int | None = None
) -> Concordance:
    """Lines `start` to `stop`, by three words from the match outwards. Ties keep their order.

    "position" is the order that the lines have. "match" goes on with the words to its right.
    """
    require_choice("by", by, ORDERS)
    stop = len(found) if stop is None else min(stop, len(found))
    if by == "position" or start >= stop:
        return found.take(slice(start, stop))
    keys = np.empty(0, np.int32)
    for step in range(_WORDS_COMPARED):
        # Lines with no word on that side come last.
        ranks = _ranks(found.corpus, _words_at(found, by, step), empty_last=step == 0)
        keys = ranks if step == 0 else keys.astype(np.int64) * (int(ranks.max()) + 1) + ranks
        low, high = np.partition(keys, start)[start], np.partition(keys, stop - 1)[stop - 1]
        earlier, kept = np.count_nonzero(keys < low), np.flatnonzero((keys >= low) & (keys <= high))
        found, keys = found.take(kept), keys[kept] - low
        start, stop = start - int(earlier), stop - int(earlier)
    return found.take(np.argsort(keys, kind="stable")[start:stop])


def _words_at(found: Concordance, by: str, step: int) -> np.ndarray:
    """The word at the given distance from the match, in each line."""
    starts = found.lasts if by == "right" else found.positions
    offset = {"left": -1 - step, "match": step, "right": 1 + step}[by]
    rows = np.empty(len(found), np.int32)
    _tokens_at_offset(found.corpus.tokens, found.corpus.segment_bounds, starts, offset, rows)
    return rows


@bare_kernel
def _tokens_at_offset(
    tokens: np.ndarray, bounds: np.ndarray, starts: np.ndarray, offset: int, rows: np.ndarray
) -> None:
    opening = closing = 0
    for line, start in enumerate(starts):
        if not opening <= start < closing:
            segment = np.searchsorted(bounds, start, side="right")
            opening, closing = bounds[segment - 1], bounds[segment]
        rows[line] = tokens[start + offset] if opening <= start + offset < closing else _NO_WORD


def _ranks(corpus: Corpus, rows: np.ndarray, empty_last: bool) -> np.ndarray:
    """Each word's alphabetical rank among the words present."""
    present = np.zeros(len(corpus.words) + 1, bool)
    present[rows] = True
    seen = np.flatnonzero(present[:_NO_WORD])
    spellings = [_folded(corpus.words[row]) for row in seen.tolist()]
    rank_of = {spelling: rank for rank, spelling in enumerate(sorted(set(spellings)), 1)}
    ranks = np.full(len(present), len(rank_of) + 1 if empty_last else 0, np.int32)
    ranks[seen] = [rank_of[spelling] for spelling in spellings]
    return ranks[rows]


def _folded(word: str) -> str:
    """A sort key that ignores case and uses accents only to break ties."""
    return word.lower() if word.isascii() else f"{sort_form(word)}\0{word.casefold()}"


def sort_form(word: str) -> str:
    """The word without case and accents."""
    letters = unicodedata.normalize("NFKD", word.casefold())
    return "".join(c for c in letters if not "\u0300" <= c <= "\u036f")
