"""The distribution of GloVe's loss over the cells, with and without the weighting function."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from engine.analysis.objective import loss_terms
from engine.analysis_registry import analysis
from engine.counts.count_matrix import Counts
from engine.models.glove.plain import weight
from engine.models.run import Run

if TYPE_CHECKING:
    import pandas as pd

MIDDLING_FROM, FREQUENT_FROM = 2, 10
BANDS = ("zero", "rare", "middling", "frequent")


@dataclass(frozen=True, eq=False)
class LossCells:
    """The cells of the loss, or a sample in which each `stands_for` several."""

    table: pd.DataFrame  # the columns of `loss_terms.cells`, and stands_for
    is_sample: bool
    all_cells: int
    zero_cells: int

    @property
    def zero_share(self) -> float:
        return self.zero_cells / self.all_cells


@analysis(
    lambda call: (
        f"Squared errors are those of {'sampled' if call.result.is_sample else 'all'} cells."
    )
)
def loss_cells(counts: Counts, run: Run) -> LossCells:
    """A GloVe run's error in each cell of its loss; in a large table, in a sample of them.

    >>> counts = engine.count(engine.sample("four-sentences").corpus(), window=1)
    >>> run = engine.train(counts, engine.GloVe(dim=4))
    >>> cells = measures.loss_cells(counts, run)
    >>> cells.zero_cells, cells.all_cells
    (78, 100)
    """
    import pandas as pd

    size, filled = len(counts.words), counts.matrix.nnz
    table = loss_terms.sampled_cell_fits(counts, run)
    table["stands_for"] = filled / len(table)
    is_sample = len(table) < filled
    if loss_terms.fits_zero_cells(run):
        drawn = min(loss_terms.SAMPLE, size**2)
        i, k = np.divmod(np.random.default_rng(0).choice(size**2, drawn, replace=False), size)
        zeros = loss_terms.cells(counts, run, i, k).query("count == 0 and weight > 0")
        table = pd.concat([table, zeros.assign(stands_for=size**2 / drawn)], ignore_index=True)
        is_sample |= drawn < size**2
    return LossCells(table, is_sample, size**2, size**2 - filled)


@analysis(
    lambda call: f"Errors were reweighted with x_max = {call.x_max:g} and alpha = {call.alpha:g}."
)
def loss_shares(cells: LossCells, x_max: float, alpha: float) -> pd.DataFrame:
    """By band of counts: its share of the cells, and of the squared errors raw and weighted.

    >>> counts = engine.count(engine.sample("ice-steam").corpus(), window=4)
    >>> run = engine.train(counts, engine.GloVe(dim=8, epochs=200))
    >>> shares = measures.loss_shares(measures.loss_cells(counts, run), x_max=10, alpha=0.75)
    >>> bool(shares.loc["rare", "weighted"] < shares.loc["rare", "unweighted"])
    True
    """
    import pandas as pd

    table = cells.table
    x, many = table["count"].to_numpy(), table["stands_for"]
    squares = many * table["error"] ** 2
    weights = weight(x, x_max, alpha) * (x > 0) + table["background"]
    band = (x > 0) + np.searchsorted([MIDDLING_FROM, FREQUENT_FROM], x, side="right")
    columns = {"cells": many, "unweighted": squares, "weighted": weights * squares}
    sums = pd.DataFrame(columns).groupby(band).sum().rename(index=dict(enumerate(BANDS)))
    return (sums / sums.sum()).fillna(0).rename_axis("band")


@analysis()
def count_histogram(cells: LossCells) -> pd.DataFrame:
    """How many non-zero cells have a count from `low` up to twice that.

    >>> counts = engine.count(engine.sample("four-sentences").corpus(), window=1)
    >>> run = engine.train(counts, engine.GloVe(dim=4))
    >>> measures.count_histogram(measures.loss_cells(counts, run))
       low  high  cells
    0  1.0   2.0     12
    1  2.0   4.0     10
    """
    import pandas as pd

    filled = cells.table[cells.table["count"] > 0]
    sums = filled["stands_for"].groupby(np.floor(np.log2(filled["count"]))).sum()
    low = 2.0 ** sums.index.to_numpy()
    return pd.DataFrame({"low": low, "high": 2 * low, "cells": sums.round().to_numpy(int)})


def curve(bars: pd.DataFrame, x_max: float, alpha: float) -> tuple[np.ndarray, np.ndarray]:
    """x and f(x), across the histogram and past the corner."""
    x = np.sort([x_max, *np.geomspace(bars["low"].min(), max(bars["high"].max(), 2 * x_max), 120)])
    return x, weight(x, x_max, alpha)


@analysis()
def full_weight_share(cells: LossCells, x_max: float, alpha: float) -> float:
    """The share of the non-zero cells whose weight f(x) is 1 under these settings.

    >>> counts = engine.count(engine.sample("four-sentences").corpus(), window=1)
    >>> run = engine.train(counts, engine.GloVe(dim=4))
    >>> round(measures.full_weight_share(measures.loss_cells(counts, run), x_max=2, alpha=0.75), 2)
    0.45
    """
    x = cells.table["count"].to_numpy()
    return float(np.mean(weight(x[x > 0], x_max, alpha) == 1))
