"""The contexts that two words share, and those that distinguish them."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from engine.analysis_registry import analysis
from engine.counts.association_measures import ppmi
from engine.counts.count_matrix import Counts
from engine.counts.probability_ratios import (
    TELLING_RATIO,
    association_score,
    best_rows,
    contrast_score,
)
from engine.models.vectors import cosine

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, eq=False)
class Contexts:
    """Each table has one row per context, best first: count_a, count_b, lift_a and lift_b.

    A lift is the count as a multiple of what chance would give.
    """

    shared: pd.DataFrame  # more frequent than chance with both words
    of_a: pd.DataFrame  # more frequent than chance with a, and at least twice as frequent as with b
    of_b: pd.DataFrame
    row_cosine: float  # of the two rows of PPMI: how alike the counts are before any training


@analysis("The contexts of two words were compared by their observed over expected counts.")
def compare_contexts(counts: Counts, a: str, b: str, count: int = 8) -> Contexts:
    """The contexts that two words share and those that set each apart, `count` of each at most.

    >>> counts = engine.count(engine.sample("ice-steam").corpus(), window=4)
    >>> contexts = measures.compare_contexts(counts, "ice", "steam")
    >>> contexts.of_a.index[0], contexts.of_b.index[0]
    ('solid', 'gas')
    """
    import pandas as pd

    i, j = counts.words.row(a), counts.words.row(b)
    x_a, x_b = counts.row(a), counts.row(b)
    total_a, total_b = np.maximum(counts.row_totals[[i, j]], 1e-30)
    chance = np.maximum(counts.row_totals / counts.total, 1e-30)
    lift_a, lift_b = x_a / total_a / chance, x_b / total_b / chance
    contrast = contrast_score(x_a, x_b, total_a, total_b)
    for_a = (lift_a > 1) & (lift_a >= TELLING_RATIO * lift_b)
    for_b = (lift_b > 1) & (lift_b >= TELLING_RATIO * lift_a)
    sharing = np.minimum(
        association_score(x_a, total_a * chance), association_score(x_b, total_b * chance)
    )
    others = ~np.isin(np.arange(len(x_a)), [i, j])
    shared = best_rows(sharing, others & (sharing > 0), count)
    others[shared] = False

    def table(rows: list[int]) -> pd.DataFrame:
        columns = {"count_a": x_a, "count_b": x_b, "lift_a": lift_a, "lift_b": lift_b}
        index = pd.Index([counts.words[row] for row in rows], name="context")
        return pd.DataFrame({name: values[rows] for name, values in columns.items()}, index)

    every = np.arange(len(x_a))
    return Contexts(
        shared=table(shared),
        of_a=table(best_rows(contrast, others & for_a, count)),
        of_b=table(best_rows(-contrast, others & for_b, count)),
        row_cosine=cosine(ppmi(counts, x_a, i, every), ppmi(counts, x_b, j, every)),
    )
