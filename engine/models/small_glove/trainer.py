"""Fit GloVe for small texts by alternating least squares: centre vectors, then context vectors.

Half a sweep works on copies, which replace the model only when it is done. So the model is
consistent at every tick, and Stop loses half a sweep at most.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from engine.compute.kernels import ThreadTeam
from engine.compute.simd import LANES, padded_rows
from engine.counts.count_matrix import Counts
from engine.limits import require_memory
from engine.models.method import Factors, Tick, Trainer
from engine.models.small_glove.als import Problem, balancing, improve_rows, improve_shifts
from engine.models.small_glove.objective import AllCells
from engine.models.small_glove.weighted_cells import WeightedCells
from engine.models.vectors import Vectors
from engine.progress import Progress

_WORK_PER_BLOCK = 1_000_000_000  # rows x dim x dim, in a dense product
_STRIDE = 1.4  # overshooting anticipates the other side's move; under 2, the loss stable falls


class Side(NamedTuple):
    """The words in one role. `gram` weighs each word by its prominence."""

    vectors: np.ndarray  # padded rows
    shifts: np.ndarray  # how far each bias has moved from its start
    gram: np.ndarray


class SmallTextTrainer(Trainer):
    def __init__(
        self, counts: Counts, settings: AllCells, team: ThreadTeam, progress: Progress
    ) -> None:
        self.counts, self.settings = counts, settings
        matrix, size = counts.matrix, len(counts.words)
        self.dim = dim = min(settings.dim, size)  # the table's rank is no higher
        self.model_bytes = 8 * matrix.nnz + 8 * size * (dim + LANES)
        require_memory(
            self.model_bytes + 16 * size * (settings.dim + LANES),
            f"Training {size:,} words on {matrix.nnz:,} cells",
            "Lower the dimension or the window, or raise the minimum count.",
        )
        height = _WORK_PER_BLOCK // dim**2
        self.blocks = [slice(start, start + height) for start in range(0, size, height)]
        self.table = WeightedCells(counts, settings.cell_loss, dim, team, progress)
        self.prominence, self.r = self.table.prominence, self.table.r
        self.penalty = settings.penalty(counts)
        random = np.random.default_rng(settings.seed)
        self.context = self._random_side(random, 1, progress)
        self.centre = self._random_side(random, 0.01, progress)
        self.rotation = np.eye(dim)  # the rotation from the initial axes to the current ones

    def _random_side(self, random: np.random.Generator, length: float, progress: Progress) -> Side:
        """Random initial vectors. A word without contexts starts at zero, and stays there."""
        lengths = np.float32(length / np.sqrt(self.dim)) * (self.prominence > 0)
        vectors = padded_rows(len(lengths), self.dim)
        for block in self.blocks:
            progress.step("Setting up", 1)
            rows = vectors[block, : self.dim]
            rows[:] = random.standard_normal(rows.shape, np.float32) * lengths[block, None]
        gram = self._gram(vectors, lambda: progress.step("Setting up", 1))
        return Side(vectors, np.zeros_like(lengths), gram)

    def epoch(self, number: int, tick: Tick) -> float:
        stride = np.float32(_STRIDE if number else 1)
        self.centre, self.context, _ = self._improve(
            self.centre, self.context, stride, lambda share: tick(share / 2)
        )
        self.context, self.centre, loss = self._improve(
            self.context, self.centre, stride, lambda share: tick(0.5 + share / 2)
        )
        # The terms that the last half sweep could not change.
        r = self.r.astype(np.float64)
        a, b, w = self.centre.shifts, self.context.shifts, self.centre.vectors
        loss += self.table.squared_targets + r.sum() * (r @ (a * a + b * b)) + 2 * (r @ a) * (r @ b)
        loss += self.penalty * np.einsum("ij,ij->i", w, w).sum(dtype=np.float64)
        return max(float(loss), 0) / self.counts.matrix.nnz

    def _improve(
        self, free: Side, fixed: Side, stride: np.float32, tick: Tick
    ) -> tuple[Side, Side, float]:
        """Both sides after improving `free`, and the part of the loss that depends on it."""
        values, axes = np.linalg.eigh(fixed.gram)
        values = np.maximum(values, 0)
        w, c = (self._rotate(side.vectors, axes, lambda: tick(0)) for side in (free, fixed))
        gram, spread = self.table.curvatures(values)
        moments = np.einsum("mk,kd->md", np.stack([self.r, self.r * fixed.shifts]), c)
        shifts, ridge = free.shifts.copy(), np.float32(self.penalty)
        problem = Problem(c, shifts, fixed.shifts, self.r, gram, moments, spread, ridge)

        def improve(start: int, stop: int) -> float:
            if not self.settings.fixed_biases:
                improve_shifts(w, self.table.cells, problem, start, stop)
            return improve_rows(w, self.table.cells, problem, stride, start, stop)

        loss = self.table.over_slices(improve, tick)
        improved = Side(w, shifts, self._gram(w, lambda: tick(1)))
        self.rotation = self.rotation @ axes
        return improved, Side(c, fixed.shifts, np.diag(values)), loss

    def _rotate(
        self, vectors: np.ndarray, axes: np.ndarray, tick: Callable[[], None]
    ) -> np.ndarray:
        rotated, dim = padded_rows(len(vectors), self.dim), self.dim
        for block in self.blocks:
            tick()
            np.matmul(vectors[block, :dim], axes.astype(np.float32), out=rotated[block, :dim])
        return rotated

    def _gram(self, vectors: np.ndarray, tick: Callable[[], None]) -> np.ndarray:
        gram = np.zeros((self.dim, self.dim))
        for block in self.blocks:
            tick()
            scaled = vectors[block, : self.dim] * np.sqrt(self.prominence[block, None])
            gram += scaled.T @ scaled
        return gram

    def leading_vectors(self, count: int) -> np.ndarray:
        """The result so far, on axes that stay the same from epoch to epoch."""
        maps = self._final_maps()
        u, _, vt = np.linalg.svd(self.rotation @ maps[0])
        stable = self._finished(count, *maps)[2]
        stable[:, : self.dim] = stable[:, : self.dim] @ (u @ vt).T.astype(np.float32)
        return stable

    def result(self) -> tuple[Vectors, Factors]:
        w, c, matrix = self._finished(len(self.counts.words), *self._final_maps())
        bias = np.log(self.table.chance)
        factors = Factors(w, c, bias + self.centre.shifts, bias + self.context.shifts)
        return Vectors(self.counts.words, matrix, self.counts.frequencies), factors

    def _final_maps(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """A transform for each side that leaves the fit unchanged, and a scale for each axis."""
        if self.settings.balance:
            to_centre, to_context, strengths = balancing(self.centre.gram, self.context.gram)
        else:
            strengths, axes = np.linalg.eigh(self.centre.gram + self.context.gram)
            to_centre = to_context = axes
        strengths = np.maximum(strengths, 1e-20)
        return to_centre, to_context, (strengths / strengths.mean()) ** self.settings.emphasis

    def _finished(
        self, count: int, to_centre: np.ndarray, to_context: np.ndarray, scales: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The first words' centre, context and final vectors, at the dimension that was asked."""
        seen, dim = self.prominence[:count] > 0, self.dim
        w, c, matrix = (np.zeros((len(seen), self.settings.dim), np.float32) for _ in range(3))
        mean = np.zeros(dim)
        for side, rotation, out in ((self.centre, to_centre, w), (self.context, to_context, c)):
            np.matmul(side.vectors[:count, :dim], rotation.astype(np.float32), out=out[:, :dim])
            mean += side.vectors[:, :dim].sum(axis=0) @ rotation / np.count_nonzero(self.prominence)
        np.add(w, c, out=matrix)
        if self.settings.centred:
            matrix[:, :dim] -= mean.astype(np.float32)
            matrix[~seen] = 0
        matrix[:, :dim] *= scales.astype(np.float32)
        return w, c, matrix
