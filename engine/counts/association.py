"""How much more often two words meet than chance would have it."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from engine.counts.table import Counts

if TYPE_CHECKING:
    from scipy.sparse import csr_array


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
