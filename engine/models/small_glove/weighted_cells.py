"""A table's cells with their weights and targets, in slices that threads share."""

from collections import deque
from collections.abc import Callable

import numpy as np

from engine.compute.kernels import ThreadTeam, even_cuts
from engine.compute.simd import padded_rows
from engine.counts.count_matrix import Counts
from engine.models.cell_loss import CellLoss, prominence
from engine.models.glove.plain import weight
from engine.models.method import Tick
from engine.models.small_glove.als import Cells
from engine.progress import Progress

_WORK_PER_SLICE = 20_000_000  # cells x dim
_CELLS_PER_SLICE = 250_000  # at most
_FLOOR = 1e-4  # of the widest coordinate's spread, so that no direction gets a huge step


class WeightedCells:
    def __init__(
        self, counts: Counts, loss: CellLoss, dim: int, team: ThreadTeam, progress: Progress
    ) -> None:
        self.counts, self.loss, self.team = counts, loss, team
        matrix = counts.matrix
        self.cuts = even_cuts(matrix.indptr, min(_WORK_PER_SLICE / dim, _CELLS_PER_SLICE))
        self.chance = loss.chance(counts).astype(np.float32)
        self.prominence = prominence(counts).astype(np.float32)
        self.r = loss.background(counts).astype(np.float32)
        weights, pulls = np.empty_like(matrix.data), np.empty_like(matrix.data)
        self.cells = Cells(matrix.indptr, matrix.indices, weights, pulls, np.empty_like(self.r))
        self.squared_targets = self.over_slices(
            self._prepare, lambda share: progress.step("Weighing the cells", share)
        )

    def curvatures(self, values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """A `Problem`'s gram and spread, from the eigenvalues of the fixed side's Gram matrix."""
        gram, spread = padded_rows(2, len(values))
        gram[: len(values)] = values * self.r.sum() / self.prominence.sum()
        spread[: len(values)] = (values + _FLOOR * values.max()) / self.prominence.sum()
        return gram, spread

    def over_slices(self, work: Callable[[int, int], float], tick: Tick) -> float:
        """The sum of `work(first row, last row + 1)`, in an order that threads do not change."""
        parts = np.zeros(len(self.cuts) - 1)
        queue = iter(range(len(parts)))

        def take(member: int) -> None:
            try:
                for n in queue:
                    if member == 0:
                        tick(n / len(parts))
                    parts[n] = work(self.cuts[n], self.cuts[n + 1])
            finally:
                deque(queue, maxlen=0)  # after a Stop, leave the other threads nothing to take

        self.team.run(take, min(self.team.size, len(parts)))
        return float(parts.sum())

    def _prepare(self, start: int, stop: int) -> float:
        """Fill in the rows' cells; return their loss when every vector is zero."""
        loss, cells = self.loss, self.cells
        bounds = cells.bounds[start : stop + 1]
        part = slice(bounds[0], bounds[-1])
        i, k = np.repeat(np.arange(start, stop), np.diff(bounds)), cells.columns[part]
        x = self.counts.matrix.data[part]
        lift = x / (self.chance[i] * self.chance[k])
        target = np.log1p(lift) if loss.smoothing else np.log(lift)
        cells.weights[part] = f = weight(x, loss.x_max, loss.alpha)
        cells.pulls[part] = pull = (f + self.r[i] * self.r[k]) * target
        cells.row_weights[start:stop] = np.bincount(i - start, f, stop - start)
        return float(np.sum(pull * target, dtype=np.float64))
