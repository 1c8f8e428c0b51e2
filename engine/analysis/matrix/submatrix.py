"""Views of the co-occurrence matrix: a heat map of some words, one row, and its size."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from engine.analysis_registry import analysis
from engine.counts.association_measures import ppmi
from engine.counts.count_matrix import Counts
from engine.errors import require_choice, require_range

if TYPE_CHECKING:
    import pandas as pd

MEASURES = ("count", "log", "probability", "ppmi")
ORDERS = ("frequency", "cluster")
MAX_WORDS = 60


@dataclass(frozen=True, eq=False)
class HeatMap:
    words: list[str]
    counts: np.ndarray  # (words, words) X_ik
    values: np.ndarray  # the same cells in the chosen measure; the log of an empty cell is NaN

    def strongest(self) -> tuple[str, str]:
        """The highest cell that has a count, and that joins two different words if any does."""
        filled = self.counts > 0
        apart = filled & ~np.eye(len(self.words), dtype=bool)
        scores = np.where(apart if apart.any() else filled, self.values, -np.inf)
        i, k = divmod(int(scores.argmax()), len(self.words))
        return self.words[i], self.words[k]

    def higher_with_itself(self) -> str | None:
        """The word whose cell on the diagonal is higher than every cell off it, if there is one."""
        own = np.where(self.counts.diagonal() > 0, self.values.diagonal(), -np.inf)
        i, k = map(self.words.index, self.strongest())
        return self.words[int(own.argmax())] if own.max() > self.values[i, k] else None


@dataclass(frozen=True)
class TableSize:
    entries: int
    cells: int  # that are not zero
    pairs: int

    @property
    def possible_cells(self) -> int:
        return self.entries**2

    @property
    def empty_share(self) -> float:
        return 1 - self.cells / self.possible_cells


@analysis(lambda call: f"The table has {call.result.cells:,} non-zero cells.")
def table_size(counts: Counts) -> TableSize:
    """The table's words, its non-zero cells and the pairs that were counted.

    >>> measures.table_size(engine.count(engine.sample("four-sentences").corpus(), window=1))
    TableSize(entries=10, cells=22, pairs=32)
    """
    return TableSize(len(counts.words), counts.matrix.nnz, counts.pairs)


def is_corner(counts: Counts) -> bool:
    """Whether the table keeps only its most frequent words' cells, beside totals of whole rows."""
    return bool(counts.row(counts.words[0]).sum() < 0.9999 * counts.row_totals[0])


@analysis(lambda call: f"The heat map shows the measure “{call.measure}”, ordered by {call.order}.")
def heat_map(
    counts: Counts, words: Sequence[str], measure: str = "count", order: str = "frequency"
) -> HeatMap:
    """The cells among some words. `order` is "frequency" or "cluster".

    `measure` is "count", "log", "probability" or "ppmi".

    >>> counts = engine.count(engine.sample("four-sentences").corpus(), window=1)
    >>> measures.heat_map(counts, ["the", "fox", "hunts"]).values.tolist()
    [[0.0, 2.0, 0.0], [2.0, 0.0, 1.0], [0.0, 1.0, 0.0]]
    """
    require_choice("measure", measure, MEASURES)
    require_choice("order", order, ORDERS)
    rows = np.unique([counts.words.row(word) for word in words])
    require_range("The number of words in a heat map", len(rows), 1, MAX_WORDS)
    if order == "cluster":
        rows = rows[_cluster_order(counts, rows)]
    x = counts.matrix[rows][:, rows].toarray().astype(float)
    values = _measured(counts, x, rows[:, None], rows, measure)
    return HeatMap([counts.words[row] for row in rows], x, values)


@analysis(
    "PPMI is the positive part of the log of a count over its expected value [Church and Hanks "
    "1990]."
)
def row_table(counts: Counts, word: str, measure: str = "count") -> pd.DataFrame:
    """Every context of the word, with one column per measure, highest first.

    >>> counts = engine.count(engine.sample("four-sentences").corpus(), window=1)
    >>> measures.row_table(counts, "fox")["count"].to_dict()
    {'the': 2.0, 'hunts': 1.0, 'runs': 1.0}
    """
    import pandas as pd

    require_choice("measure", measure, MEASURES)
    i, x = counts.words.row(word), counts.row(word)
    contexts = np.flatnonzero(x)
    table = pd.DataFrame(
        {name: _measured(counts, x[contexts], i, contexts, name) for name in MEASURES},
        pd.Index([counts.words[k] for k in contexts.tolist()], name="context"),
    )
    return table.sort_values(measure, ascending=False, kind="stable")


def _measured(
    counts: Counts, x: np.ndarray, i: np.ndarray | int, k: np.ndarray, measure: str
) -> np.ndarray:
    if measure == "log":
        return np.log(np.where(x > 0, x, np.nan))
    if measure == "probability":
        return x / np.maximum(counts.row_totals[i], 1e-30)
    return ppmi(counts, x, i, k) if measure == "ppmi" else x


def _cluster_order(counts: Counts, rows: np.ndarray) -> np.ndarray:
    """An order that puts words side by side if their whole rows of PPMI are alike."""
    from scipy.cluster.hierarchy import leaves_list, linkage

    if len(rows) < 3:
        return np.arange(len(rows))
    table = counts.matrix[rows].astype(float)
    table.data = ppmi(counts, table.data, np.repeat(rows, np.diff(table.indptr)), table.indices)
    products = (table @ table.T).toarray()
    lengths = np.maximum(np.sqrt(products.diagonal()), 1e-12)
    distances = (1 - products / np.outer(lengths, lengths))[np.triu_indices(len(rows), 1)]
    return leaves_list(linkage(np.maximum(distances, 0), "average", optimal_ordering=True))
