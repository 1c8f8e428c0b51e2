"""The terms of a trained GloVe model's loss, cell by cell, for both variants of GloVe."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from engine.analysis_registry import analysis
from engine.counts.count_matrix import Counts
from engine.errors import InputError
from engine.models.cell_loss import CellLoss
from engine.models.glove.plain import weight
from engine.models.method import Factors
from engine.models.run import Run

if TYPE_CHECKING:
    import pandas as pd

SAMPLE = 30_000  # cells; a larger table is sampled
MOST_PROBES = 300
_PROBES_OFFERED = 30


def parts(run: Run) -> tuple[CellLoss, Factors]:
    if run.factors is None or run.settings.cell_loss is None:
        raise InputError("This run does not hold GloVe's two sets of vectors. Train a GloVe model.")
    return run.settings.cell_loss, run.factors


def smoothing(run: Run) -> float:
    """s in the target log(X + sE); 0 for the paper's GloVe."""
    return parts(run)[0].smoothing


def fits_zero_cells(run: Run) -> bool:
    return parts(run)[0].fits_zero_cells


def cells(counts: Counts, run: Run, i: np.ndarray, k: np.ndarray) -> pd.DataFrame:
    """The terms of the loss for rows `i` and columns `k`. A cell left out has weight 0.

    Columns: i, k, count, target, dot, centre_bias, context_bias, fitted, error, background (the
    part of the weight that zero cells have too), weight and loss.
    """
    import pandas as pd

    settings, factors = parts(run)
    x = np.array(counts.matrix[i, k], float) if len(i) else np.zeros(0)
    smoothed = x + smoothing(run) * counts.row_totals[i] * counts.row_totals[k] / counts.total
    r = settings.background(counts)
    table = pd.DataFrame({"i": i, "k": k, "count": x, "background": r[i] * r[k]})
    table["target"] = np.log(np.where(smoothed > 0, smoothed, np.nan))
    table["dot"] = np.einsum("nd,nd->n", factors.centre[i], factors.context[k]).astype(float)
    table["centre_bias"], table["context_bias"] = factors.centre_bias[i], factors.context_bias[k]
    table["fitted"] = table["dot"] + table["centre_bias"] + table["context_bias"]
    table["error"] = table["fitted"] - table["target"]
    table["weight"] = weight(x, settings.x_max, settings.alpha) * (x > 0) + table["background"]
    table["loss"] = (table["weight"] * table["error"] ** 2).fillna(0)
    return table


@analysis(lambda call: f"The loss was computed for “{call.word}” with “{call.context}”.")
def cell_fit(counts: Counts, run: Run, word: str, context: str) -> pd.Series:
    """One cell's term of the loss under a GloVe run: count, target, fitted, weight, loss and more.

    >>> counts = engine.count(engine.sample("ice-steam").corpus(), window=4)
    >>> run = engine.train(counts, engine.GloVe(dim=8, epochs=200))
    >>> cell = measures.cell_fit(counts, run, "ice", "solid")
    >>> cell[["count", "target", "fitted"]].round(1).tolist()
    [8.0, 2.1, 2.1]
    """
    i, k = (np.array([counts.words.row(w)]) for w in (word, context))
    return cells(counts, run, i, k).iloc[0]


@analysis(lambda call: f"The fit was measured in all non-zero cells, or {SAMPLE:,} at random.")
def sampled_cell_fits(counts: Counts, run: Run) -> pd.DataFrame:
    """As `cell_fit`, for all non-zero cells or 30,000 of them, in random order.

    >>> counts = engine.count(engine.sample("ice-steam").corpus(), window=4)
    >>> run = engine.train(counts, engine.GloVe(dim=8, epochs=200))
    >>> cells = measures.sampled_cell_fits(counts, run)
    >>> float(cells["fitted"].corr(cells["target"])) > 0.9
    True
    """
    matrix = counts.matrix
    chosen = np.random.default_rng(0).choice(matrix.nnz, min(SAMPLE, matrix.nnz), replace=False)
    rows = np.searchsorted(matrix.indptr, chosen, side="right") - 1
    return cells(counts, run, rows, matrix.indices[chosen])


def with_word_columns(counts: Counts, table: pd.DataFrame) -> pd.DataFrame:
    """Cells with two more columns: word and context."""
    return table.assign(
        word=[counts.words[i] for i in table["i"]], context=[counts.words[k] for k in table["k"]]
    )


def correlation(x: pd.Series, y: pd.Series) -> float | None:
    """Pearson's, or None if there are under three points or one side does not vary."""
    if len(x) < 3 or min(x.std(), y.std()) < 1e-6:
        return None
    return float(np.corrcoef(x, y)[0, 1])


@dataclass(frozen=True, eq=False)
class RatioFit:
    """c_k . (w_a - w_b) + offset should be the log of P(k|a) / P(k|b), smoothed if the fit is.

    `probes` is indexed by word, the highest count first. Its columns: count_a, count_b, dot,
    predicted (dot + offset), wanted (the log ratio that was fitted) and raw (before smoothing).
    """

    probes: pd.DataFrame
    available: int  # probes before the cut to MOST_PROBES
    offset: float  # b_a - b_b - log(X_a / X_b): what the biases leave over, the same for every k
    correlation: float | None
    raw_correlation: float | None  # over the probes that occur with both words


@analysis(
    lambda call: (
        f"For the {len(call.result.probes):,} commonest probes, the log ratios of “{call.a}” and "
        f"“{call.b}” were correlated (Pearson) with the dot products of their difference and each "
        "probe's context vector."
    )
)
def ratio_fit(counts: Counts, run: Run, a: str, b: str) -> RatioFit:
    """How well a GloVe run gives log P(k|a) / P(k|b), for probes k with both cells in the loss.

    >>> counts = engine.count(engine.sample("ice-steam").corpus(), window=4)
    >>> run = engine.train(counts, engine.GloVe(dim=8, epochs=200))
    >>> measures.ratio_fit(counts, run, "ice", "steam").correlation > 0.9
    True
    """
    x_a, x_b = _rows(counts, a, b)
    usable = np.flatnonzero(x_a + x_b if fits_zero_cells(run) else x_a * x_b)
    k = usable[np.argsort(-(x_a + x_b)[usable], kind="stable")][:MOST_PROBES]
    table = _probes(counts, run, a, b, k)
    both = table[np.isfinite(table["raw"])]
    return RatioFit(
        table,
        len(usable),
        _offset(counts, run, a, b),
        correlation(table["wanted"], table["predicted"]),
        correlation(both["raw"], both["predicted"]),
    )


@analysis(lambda call: f"The fitted and counted ratios of “{call.probe}” were compared.")
def probe_fit(counts: Counts, run: Run, a: str, b: str, probe: str) -> pd.Series:
    """One row of `ratio_fit(...).probes`: the log ratio that is `wanted`, and the one `predicted`.

    >>> counts = engine.count(engine.sample("ice-steam").corpus(), window=4)
    >>> run = engine.train(counts, engine.GloVe(dim=8, epochs=200))
    >>> fit = measures.probe_fit(counts, run, "ice", "steam", "solid")
    >>> fit[["count_a", "count_b", "wanted", "predicted"]].round().tolist()
    [8.0, 1.0, 2.0, 2.0]
    """
    return _probes(counts, run, a, b, np.array([counts.words.row(probe)])).iloc[0]


def _probes(counts: Counts, run: Run, a: str, b: str, k: np.ndarray) -> pd.DataFrame:
    import pandas as pd

    i, j = counts.words.row(a), counts.words.row(b)
    of_a, of_b = (cells(counts, run, np.full(len(k), row), k) for row in (i, j))
    log_totals = np.log(counts.row_totals[i] / counts.row_totals[j])
    table = pd.DataFrame({"count_a": of_a["count"], "count_b": of_b["count"]})
    table["dot"] = of_a["dot"] - of_b["dot"]
    table["predicted"] = table["dot"] + _offset(counts, run, a, b)
    table["wanted"] = of_a["target"] - of_b["target"] - log_totals
    with np.errstate(divide="ignore", invalid="ignore"):
        table["raw"] = np.log(of_a["count"] / of_b["count"]) - log_totals
    return table.set_axis(pd.Index([counts.words[row] for row in k], name="probe"))


def _offset(counts: Counts, run: Run, a: str, b: str) -> float:
    i, j, bias = counts.words.row(a), counts.words.row(b), parts(run)[1].centre_bias
    return float(bias[i] - bias[j] - np.log(counts.row_totals[i] / counts.row_totals[j]))


def informative_probes(counts: Counts, a: str, b: str, liked: Sequence[str] = ()) -> list[str]:
    """Contexts of both words, so that their ratio has a logarithm.

    Those of the `liked` words that qualify come first, and then those whose ratio is surely far
    from 1.
    """
    x_a, x_b = _rows(counts, a, b)
    shared = np.flatnonzero(x_a * x_b)
    total_a, total_b = (counts.row_totals[counts.words.row(word)] for word in (a, b))
    log_ratio = np.log(x_a[shared] * total_b / (x_b[shared] * total_a))
    strength = np.abs(log_ratio) - 2 * np.sqrt(1 / x_a[shared] + 1 / x_b[shared])
    first = [k for k in map(counts.words.find, liked) if k is not None and x_a[k] * x_b[k]]
    best = shared[np.argsort(-strength, kind="stable")[:_PROBES_OFFERED]].tolist()
    return [counts.words[k] for k in dict.fromkeys(first + best)]


def _rows(counts: Counts, a: str, b: str) -> tuple[np.ndarray, np.ndarray]:
    """The two words' counts with every other word."""
    own = [counts.words.row(a), counts.words.row(b)]
    if own[0] == own[1]:
        raise InputError(
            "A word compared with itself always has ratio 1. Choose two different words."
        )
    x_a, x_b = row_with_contexts(counts, a), row_with_contexts(counts, b)
    x_a[own] = x_b[own] = 0
    return x_a, x_b


def row_with_contexts(counts: Counts, word: str) -> np.ndarray:
    row = counts.row(word)
    if not row.any():
        raise InputError(f"“{word}” never has another word near it. Try another word.")
    return row
