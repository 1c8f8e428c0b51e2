"""Association measures: G² and positive pointwise mutual information (PPMI)."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from engine.counts.count_matrix import Counts

if TYPE_CHECKING:
    from numpy.typing import ArrayLike
    from scipy.sparse import csr_array


def g_squared(x_a: ArrayLike, x_b: ArrayLike, total_a: ArrayLike, total_b: ArrayLike) -> np.ndarray:
    """Dunning's G² for x_a of total_a against x_b of total_b. The arguments broadcast.

    It is 2 Σ O ln(O / E) over all four cells: the hits and the rest, of both sides.
    """
    from scipy.special import rel_entr

    x_a, x_b, total_a, total_b = (np.asarray(x, float) for x in (x_a, x_b, total_a, total_b))
    share_a = total_a / np.maximum(total_a + total_b, 1e-30)
    rest = np.maximum(total_a - x_a, 0), np.maximum(total_b - x_b, 0)
    cells = sum(
        rel_entr(a, (a + b) * share_a) + rel_entr(b, (a + b) * (1 - share_a))
        for a, b in ((x_a, x_b), rest)
    )
    return np.maximum(2 * cells, 0)


def ppmi(counts: Counts, x: np.ndarray, i: np.ndarray | int, k: np.ndarray) -> np.ndarray:
    """max(0, log(X_ik / E_ik)) for the counts `x` of rows `i` and columns `k`, which broadcast."""
    expected = counts.row_totals[i] * counts.row_totals[k] / counts.total
    return np.log(np.maximum(x / np.maximum(expected, 1e-30), 1))


def ppmi_matrix(counts: Counts, context_power: float = 1.0) -> csr_array:
    """PPMI of the whole table. A `context_power` under 1 lowers the PMI of rare contexts."""
    totals = np.maximum(counts.row_totals, 1e-30)
    smoothed = totals**context_power
    matrix = counts.matrix.copy()
    matrix.data /= np.repeat(totals.astype(np.float32), np.diff(matrix.indptr))
    matrix.data /= (smoothed / smoothed.sum()).astype(np.float32)[matrix.indices]
    np.log(np.maximum(matrix.data, 1, out=matrix.data), out=matrix.data)
    matrix.eliminate_zeros()
    return matrix
