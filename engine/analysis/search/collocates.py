"""Collocates: the words that occur near a query's hits more often than chance predicts.

Each token within the spans counts once, even if two hits reach it, and the hits themselves do not
count. So a word's joint count never exceeds its frequency, and G²'s contingency table is valid.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from engine.analysis.search.concordance import Pairs
from engine.analysis.search.query_matching import Hits, search
from engine.analysis.search.word_list import Query
from engine.analysis_registry import analysis
from engine.counts.association_measures import g_squared
from engine.counts.count_matrix import Counting
from engine.errors import InputError, require_choice, require_range
from engine.limits import MAX_WINDOW
from engine.text.corpus import Corpus
from engine.text.language import non_content_mask

if TYPE_CHECKING:
    import pandas as pd

MEASURES = ("log_dice", "g2", "together")


@analysis(
    lambda call: (
        f"{'Content words' if call.content_only else 'Words'} with a count of {call.floor} or more "
        f"within {call.left} words to the left and {call.right} to the right were scored by "
        f"logDice [Rychlý 2008] and G² [Dunning 1993], and ranked by “{call.by}”."
    )
)
def collocates(
    corpus: Corpus,
    query: Query | Hits,
    left: int = 5,
    right: int = 5,
    floor: int = 1,
    *,
    by: str = "log_dice",
    content_only: bool = False,
) -> pd.DataFrame:
    """The words up to `left` before and `right` after the hits, best first.

    Each word seen at least `floor` times has a row: `together` (= `left` + `right`),
    `frequency` in the whole text, `expected` by chance, `log_dice` and `g2`. They are ranked `by`
    one of `MEASURES`; by G², words that avoid the hits come last.

    >>> import engine
    >>> table = engine.collocates(engine.sample("ice-steam").corpus(), "ice", left=0, right=2)
    >>> bool((table["together"] == table["right"]).all())
    True
    """
    import pandas as pd

    require_choice("by", by, MEASURES)
    hits = query if isinstance(query, Hits) else search(corpus, query)
    sides = np.zeros((2, len(corpus.words)), np.int64)
    for step, _, places in _spans(hits, left, right):
        sides[int(step > 0)] += np.bincount(corpus.tokens[places], minlength=len(corpus.words))
    near = sides.sum(axis=0)
    spans = int(near.sum())
    rows = np.flatnonzero(near >= max(floor, 1))
    if content_only:
        rows = rows[
            ~non_content_mask(corpus.words[: rows.max(initial=0) + 1], corpus.language)[rows]
        ]
    together, frequency = near[rows], corpus.frequencies[rows]
    table = pd.DataFrame(
        {
            "together": together,
            "left": sides[0, rows],
            "right": sides[1, rows],
            "frequency": frequency,
            "expected": frequency * (spans / corpus.n_tokens),
            "log_dice": 14 + np.log2(2 * together / (len(hits) + frequency)),
            "g2": g_squared(together, frequency - together, spans, corpus.n_tokens - spans),
        },
        index=pd.Index([corpus.words[row] for row in rows.tolist()], name="word"),
    )
    scores = table[by].to_numpy()
    if by == "g2":
        scores = np.where(together > table["expected"], scores, -scores)
    return table.iloc[np.argsort(-scores, kind="stable")]


@analysis(lambda call: f"The lines shown are those with “{call.word}” in that span.")
def collocate_lines(hits: Hits, word: str, left: int, right: int) -> Pairs:
    """The concordance lines in which the word occurs within the span of a hit.

    >>> hits = engine.search(engine.sample("four-sentences").corpus(), "fox")
    >>> measures.collocate_lines(hits, "night", left=0, right=3).table()["right"].tolist()
    [' hunts at night']
    """
    corpus, row = hits.corpus, hits.corpus.words.row(word)
    found = []
    for step, numbers, places in _spans(hits, left, right):
        here = corpus.tokens[places] == row
        found.append(np.stack([numbers[here], places[here], np.full(here.sum(), abs(step))]))
    columns = np.concatenate(found, axis=1)
    numbers, places, distances = columns[:, np.argsort(columns[1])]
    chosen, flat = hits.take(numbers), Counting(max(left, right), "flat", 1)
    tally = tuple(np.bincount(distances, minlength=flat.window + 1)[1:].tolist())
    return Pairs(corpus, chosen.positions, places, distances, flat, tally, lengths=chosen.lengths)


def _spans(hits: Hits, left: int, right: int) -> Iterator[tuple[int, np.ndarray, np.ndarray]]:
    """Yield each offset, the hits whose span includes it, and the positions at that offset."""
    require_range("left", left, 0, MAX_WINDOW)
    require_range("right", right, 0, MAX_WINDOW)
    if left + right == 0:
        raise InputError(
            "The span is 0 words on both sides. Include a word before or after the hit."
        )
    first, last = hits.positions, hits.lasts
    opening, closing = hits.segment_edges()
    reach = np.minimum(
        np.minimum(last + right, closing), np.r_[first[1:], hits.corpus.n_tokens] - 1
    )
    taken = np.r_[-1, np.maximum(reach, last)][:-1]  # the end of the previous hit's span
    back = np.maximum(np.maximum(first - left, opening), taken + 1)
    for side, span, edge, room in ((-1, left, first, first - back), (1, right, last, reach - last)):
        numbers = np.arange(len(hits))
        for step in range(1, span + 1):
            numbers = numbers[room[numbers] >= step]
            yield side * step, numbers, edge[numbers] + side * step
