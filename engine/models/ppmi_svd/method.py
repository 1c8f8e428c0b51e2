"""PPMI-SVD (Levy, Goldberg and Dagan 2015): no training, only a factorisation of the counts.

The vectors are U * S^power of the truncated SVD of the PPMI table. The SVD is the randomised one
(Halko, Martinsson and Tropp 2011), written out so that it uses every thread and can be stopped.
scikit-learn's cannot be stopped, and takes 8 s of CPU time for a text of only 2M tokens.
"""

from __future__ import annotations

from dataclasses import dataclass
from itertools import pairwise
from types import ModuleType
from typing import TYPE_CHECKING, ClassVar, Self

import numpy as np

from engine.compute.kernels import ThreadTeam, even_cuts
from engine.counts.association_measures import ppmi_matrix
from engine.counts.count_matrix import Counts
from engine.errors import InputError
from engine.limits import require_memory
from engine.models.default_settings import supported_dim
from engine.models.method import Method, Trainer, dimension, number, random_seed
from engine.models.ppmi_svd import plain
from engine.models.vectors import Vectors
from engine.progress import Progress

if TYPE_CHECKING:
    from scipy.sparse import csr_array

_POWER_ITERATIONS = 5
_EXTRA_COLUMNS = 28
_CELLS_PER_SLICE = 500_000


@dataclass(frozen=True)
class PpmiSvd(Method):
    """A factorisation of the table, with no epochs.

    >>> run = engine.train(engine.sample("royals").corpus(), engine.PpmiSvd(dim=8))
    >>> run.vectors.dim, run.losses
    (8, [])
    """

    key = "ppmi-svd"
    name = "PPMI-SVD"
    description = "It is a truncated SVD of the table of PPMI [Levy et al. 2015]."
    objective = "none: the factorisation has no epochs"
    plain_form: ClassVar[ModuleType] = plain

    dim: int = dimension(100)
    context_power: float = number(0.75, 0.1, 1)
    singular_power: float = number(0.5, 0, 1)
    seed: int = random_seed()

    @classmethod
    def for_size(cls, tokens: int) -> Self:
        return cls(min(cls.dim, supported_dim(tokens)))

    def trainer(self, data: Counts, team: ThreadTeam, progress: Progress) -> Trainer:
        return _Solved(factorise(data, self, team, progress), model_bytes(data, self))


@dataclass
class _Solved(Trainer):
    vectors: Vectors
    model_bytes: int

    def result(self) -> tuple[Vectors, None]:
        return self.vectors, None


def model_bytes(counts: Counts, settings: PpmiSvd) -> int:
    return 16 * counts.matrix.nnz + 12 * len(counts.words) * (settings.dim + _EXTRA_COLUMNS)


def factorise(counts: Counts, settings: PpmiSvd, team: ThreadTeam, progress: Progress) -> Vectors:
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
