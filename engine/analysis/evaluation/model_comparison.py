"""Helpers for comparing models: zero cells, sample words and the best scores."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from engine.analysis.evaluation.scores import Score
from engine.analysis.geometry.suggested_words import content_words
from engine.analysis_registry import analysis
from engine.counts.count_matrix import Counts
from engine.vocabulary import Vocabulary


class ZeroCells(NamedTuple):
    zeros: int
    cells: int  # zero or not

    @property
    def share(self) -> float:
        return self.zeros / self.cells


@analysis(lambda call: f"The table has {call.result.zeros:,} zero cells.")
def zero_cells(counts: Counts) -> ZeroCells:
    """How many of the table's cells are zero, which the paper's GloVe leaves out of its loss.

    >>> measures.zero_cells(engine.count(engine.sample("four-sentences").corpus(), window=1))
    ZeroCells(zeros=78, cells=100)
    """
    cells = len(counts.words) ** 2
    return ZeroCells(cells - counts.matrix.nnz, cells)


@analysis("Content words were taken at evenly spaced log ranks, without regard to any model.")
def frequent_to_rare(counts: Counts, followed: str, size: int = 5) -> list[tuple[str, int, float]]:
    """Words at evenly spaced log ranks, each with its frequency and its row's share of zeros.

    They are chosen without a look at any model, so they favour none. `followed` joins them if the
    table has it.

    >>> counts = engine.count(engine.sample("word-forms").corpus())
    >>> [found[:2] for found in measures.frequent_to_rare(counts, "kitten", size=3)]
    [('somebody', 185), ('keeps', 65), ('finely', 36), ('kitten', 9)]
    """
    total = len(counts.words)
    rows = [counts.words.row(followed)] if followed in counts.words else []
    for start in np.geomspace(max(1, total // 40), max(1, total * 0.6), size).astype(int):
        nearby = Vocabulary(counts.words[start - 1 : start + 9])
        rows.append(counts.words.row(content_words(nearby, counts.language)[0]))
    filled = np.diff(counts.matrix.indptr)
    return [
        (counts.words[row], int(counts.frequencies[row]), 1 - float(filled[row]) / total)
        for row in sorted(set(rows))
    ]


def best_models(scores: Mapping[str, Score]) -> list[str]:
    """The names that share the best score. A model that could answer nothing is not among them."""
    values = {name: score.value for name, score in scores.items() if score.value is not None}
    return [name for name, value in values.items() if value == max(values.values())]
