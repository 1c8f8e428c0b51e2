"""The words that stand near a query's hits more often than chance would have it.

Each token within the spans counts once, even if two hits reach it, and the hits themselves do not
count. So a word is never “together” more often than it occurs, and the table of G² is a true one.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from engine.analysis.search.concordance import Pairs
from engine.analysis.search.hits import Hits, search
from engine.counts.table import Counting
from engine.errors import InputError, require_range
from engine.limits import MAX_WINDOW
from engine.text.corpus import Corpus

if TYPE_CHECKING:
    import pandas as pd


def collocates(
    corpus: Corpus, query: str | Hits, left: int = 5, right: int = 5, floor: int = 1
) -> pd.DataFrame:
    """The words up to `left` before and `right` after the hits, by falling logDice.

    A row a word, if it is there at least `floor` times: `together` (= `left` + `right`),
    `frequency` in the whole text, `expected` by chance, `log_dice` and `g2`.

    >>> import engine
    >>> table = engine.collocates(engine.sample("ice-steam").corpus(), "ice", left=0, right=2)
    >>> bool((table["together"] == table["right"]).all())
    True
    """
    import pandas as pd

    hits = search(corpus, query) if isinstance(query, str) else query
    sides = np.zeros((2, len(corpus.words)), np.int64)
    for step, _, places in _spans(hits, left, right):
        sides[int(step > 0)] += np.bincount(corpus.tokens[places], minlength=len(corpus.words))
    near = sides.sum(axis=0)
    rows = np.flatnonzero(near >= max(floor, 1))
    together, frequency = near[rows], corpus.frequencies[rows]
    table = pd.DataFrame(
        {
            "together": together,
            "left": sides[0, rows],
            "right": sides[1, rows],
            "frequency": frequency,
            "expected": frequency * (near.sum() / corpus.n_tokens),
            "log_dice": 14 + np.log2(2 * together / (len(hits) + frequency)),
            "g2": _g2(together, frequency, int(near.sum()), corpus.n_tokens),
        },
        index=pd.Index([corpus.words[row] for row in rows.tolist()], name="word"),
    )
    return table.sort_values("log_dice", ascending=False, kind="stable")


def collocate_lines(hits: Hits, word: str, left: int, right: int) -> Pairs:
    """A line for each time that the word counted as together with the hits."""
    corpus, row = hits.corpus, hits.corpus.words.row(word)
    found = []
    for step, numbers, places in _spans(hits, left, right):
        here = corpus.tokens[places] == row
        found.append(np.stack([numbers[here], places[here], np.full(here.sum(), abs(step))]))
    columns = np.concatenate(found, axis=1)
    numbers, places, distances = columns[:, np.argsort(columns[1])]
    chosen, flat = hits.take(numbers), Counting(max(left, right), "flat", 1)
    return Pairs(corpus, chosen.positions, places, distances, flat, lengths=chosen.lengths)


def _spans(hits: Hits, left: int, right: int) -> Iterator[tuple[int, np.ndarray, np.ndarray]]:
    """For each step from the match: the step, the hits that reach so far, and the tokens there."""
    require_range("left", left, 0, MAX_WINDOW)
    require_range("right", right, 0, MAX_WINDOW)
    if left + right == 0:
        raise InputError("Both spans are 0 words wide. Widen the left or the right one.")
    first, last = hits.positions, hits.lasts
    opening, closing = hits.segment_edges()
    reach = np.minimum(
        np.minimum(last + right, closing), np.r_[first[1:], hits.corpus.n_tokens] - 1
    )
    taken = np.r_[-1, np.maximum(reach, last)][:-1]  # by the hit before
    back = np.maximum(np.maximum(first - left, opening), taken + 1)
    for side, span, edge, room in ((-1, left, first, first - back), (1, right, last, reach - last)):
        numbers = np.arange(len(hits))
        for step in range(1, span + 1):
            numbers = numbers[room[numbers] >= step]
            yield side * step, numbers, edge[numbers] + side * step


def _g2(together: np.ndarray, frequency: np.ndarray, near: int, tokens: int) -> np.ndarray:
    """Dunning's G² over all four cells: this word or another, in the spans or outside."""
    from scipy.special import xlogy

    inside = np.stack([together, near - together])
    words = np.stack([frequency, tokens - frequency])
    observed = np.concatenate([inside, words - inside])
    expected = np.concatenate([words * (near / tokens), words * (1 - near / tokens)])
    return np.maximum(2 * xlogy(observed, observed / np.maximum(expected, 1e-300)).sum(axis=0), 0)
