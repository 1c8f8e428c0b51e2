"""PPMI-SVD (Levy, Goldberg and Dagan 2015): no training, only a factorisation of the counts.

The vectors are U * S^power of the truncated SVD of the PPMI table. The SVD is the randomised one
(Halko, Martinsson and Tropp 2011), written out so that it uses every thread and can be stopped.
"""

from __future__ import annotations

from dataclasses import dataclass
from itertools import pairwise
from typing import TYPE_CHECKING, ClassVar

import numpy as np

from engine.compute.kernels import Team, even_cuts
from engine.counts.association import ppmi_matrix
from engine.counts.table import Counts
from engine.errors import InputError, require_range
from engine.limits import MAX_DIM, require_memory
from engine.models.vectors import Vectors
from engine.progress import Progress

if TYPE_CHECKING:
    from scipy.sparse import csr_array

_POWER_ITERATIONS = 5
_EXTRA_COLUMNS = 28
_CELLS_PER_SLICE = 500_000


@dataclass(frozen=True)
class PpmiSvd:
    name: ClassVar[str] = "PPMI-SVD"
    objective: ClassVar[str] = "none: the factorisation has no epochs"

    dim: int = 100
    context_power: float = 0.75
    singular_power: float = 0.5
    seed: int = 0

    def __post_init__(self) -> None:
        require_range("dim", self.dim, 1, MAX_DIM)
        require_range("context_power", self.context_power, 0.1, 1)
        require_range("singular_power", self.singular_power, 0, 1)
        require_range("seed", self.seed, 0, 2**32)


def model_bytes(counts: Counts, settings: PpmiSvd) -> int:
    return 16 * counts.matrix.nnz + 12 * len(counts.words) * (settings.dim + _EXTRA_COLUMNS)


def factorise(counts: Counts, settings: PpmiSvd, team: Team, progress: Progress) -> Vectors:
    """A vocabulary of fewer than `dim` words leaves the last coordinates at zero."""
    from scipy.linalg import lu, qr, svd

    size = len(counts.words)
    require_memory(
        1.5 * model_bytes(counts, settings),
        f"Factorising {size:,} words and {counts.matrix.nnz:,} cells",
        "Lower the dimension or the window, or raise the minimum count.",
    )
    progress.step("Computing PPMI", 0)
    table = ppmi_matrix(counts, settings.context_power)
    if table.nnz == 0:
        raise InputError(
            "No two words meet more often than chance, so every PPMI is 0. "
            "Add text, or lower the minimum count."
        )
    forward, backward = _row_slices(table), _row_slices(table.T.tocsr())
    del table

    def times(slices: list[csr_array], dense: np.ndarray, share: float) -> np.ndarray:
        dense, parts = np.ascontiguousarray(dense), [dense] * len(slices)

        def multiply(n: int) -> None:
            progress.step("Factorising", share)
            parts[n] = slices[n] @ dense

        team.share(multiply, range(len(slices)))
        return np.concatenate(parts)

    shape = size, min(size, settings.dim + _EXTRA_COLUMNS)
    basis = np.random.default_rng(settings.seed).standard_normal(shape, np.float32)
    for iteration in range(_POWER_ITERATIONS):
        share = iteration / (_POWER_ITERATIONS + 1)
        basis = lu(times(backward, times(forward, basis, share), share), permute_l=True)[0]
    basis = qr(times(forward, basis, share), mode="economic")[0]
    _, values, axes = svd(times(backward, basis, 0.95), full_matrices=False)
    kept = min(settings.dim, size)
    matrix = np.zeros((size, settings.dim), np.float32)
    matrix[:, :kept] = basis @ axes[:kept].T * values[:kept] ** settings.singular_power
    return Vectors(counts.words, matrix, counts.frequencies)


def _row_slices(matrix: csr_array) -> list[csr_array]:
    cuts = even_cuts(matrix.indptr, _CELLS_PER_SLICE)
    return [matrix[start:stop] for start, stop in pairwise(cuts)]
