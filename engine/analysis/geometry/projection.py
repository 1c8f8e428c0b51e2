"""Principal components: the few directions along which some vectors differ most."""

from dataclasses import dataclass

import numpy as np

_BLOCK = 4096  # rows widened to float64 at a time


@dataclass(frozen=True, eq=False)
class Projection:
    points: np.ndarray  # (rows, dims) float32
    shares: np.ndarray  # (dims,) of the variance, along each axis
    mean: np.ndarray  # (dim,)
    axes: np.ndarray  # (dims, dim) orthonormal; zeros where the rows need no further axis

    @property
    def variance_kept(self) -> float:
        """1 if the rows do not differ, as nothing is then lost."""
        return float(min(1, self.shares.sum())) if self.shares.any() else 1.0

    def place(self, vectors: np.ndarray) -> np.ndarray:
        """Where other vectors, of shape (..., dim), fall on the same axes."""
        return (vectors - self.mean) @ self.axes.T


def pca(matrix: np.ndarray, dims: int = 2) -> Projection:
    """Project the rows. Give unit vectors for a picture of cosines.

    An axis has no sign of its own, so its largest entry is made positive and a map never flips.
    """
    mean = matrix.mean(axis=0, dtype=np.float64)
    scatter = np.zeros((len(mean), len(mean)))
    for start in range(0, len(matrix), _BLOCK):
        centred = matrix[start : start + _BLOCK] - mean
        scatter += centred.T @ centred
    variances, directions = np.linalg.eigh(scatter)
    total = np.trace(scatter)
    axes, shares = np.zeros((dims, len(mean)), np.float32), np.zeros(dims)
    for n, (variance, axis) in enumerate(zip(variances[::-1], directions.T[::-1], strict=True)):
        if n == dims or variance <= 1e-10 * total:
            break
        axes[n], shares[n] = axis * np.sign(axis[np.abs(axis).argmax()]), variance / total
    mean = mean.astype(np.float32)
    return Projection(((matrix - mean) @ axes.T).astype(np.float32), shares, mean, axes)
