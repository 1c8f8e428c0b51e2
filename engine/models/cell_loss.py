"""The weight and the target of each cell in the loss of either variant of GloVe."""

from dataclasses import dataclass

import numpy as np

from engine.counts.count_matrix import Counts


@dataclass(frozen=True)
class CellLoss:
    """With the defaults, it is the paper's. `small_glove/objective.py` explains the rest."""

    x_max: float
    alpha: float
    smoothing: float = 0.0
    zero_weight: float = 0.0
    fixed_biases: bool = False

    @property
    def fits_zero_cells(self) -> bool:
        """Without smoothing they have no logarithm, whatever their weight."""
        return self.zero_weight > 0 and self.smoothing > 0

    def chance(self, counts: Counts) -> np.ndarray:
        """e such that e_i e_k = s E_ik, or E_ik without smoothing. Each bias starts at log e."""
        return np.maximum(counts.row_totals, 1e-9) * np.sqrt((self.smoothing or 1) / counts.total)

    def background(self, counts: Counts) -> np.ndarray:
        """r such that every cell, zero or not, has r_i r_k added to its weight."""
        return prominence(counts) * np.sqrt(self.zero_weight * self.fits_zero_cells)


def prominence(counts: Counts) -> np.ndarray:
    """The root of each row's total, scaled to a mean of 1."""
    root = np.sqrt(counts.row_totals)
    return root / root.mean()
