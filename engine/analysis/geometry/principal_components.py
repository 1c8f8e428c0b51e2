"""Principal components: the few directions along which some vectors differ most."""

from dataclasses import dataclass

import numpy as np

from engine.compute.scikit_learn import sklearn

_LEAST_SHARE = 1e-6  # of the variance; less is rounding error


@dataclass(frozen=True, eq=False)
class Projection:
    points: np.ndarray  # (rows, dims) float32
    shares: np.ndarray  # (dims,) of the variance, along each axis
    mean: np.ndarray  # (dim,)
    axes: np.ndarray  # (dims, dim) orthonormal; zeros where the rows need no further axis

    @property
    def variance_kept(self) -> float:
        """The share of the variance that the axes keep; 1 if the rows do not differ."""
        return float(min(1, self.shares.sum())) if self.shares.any() else 1.0

    def place(self, vectors: np.ndarray) -> np.ndarray:
        """Where other vectors, of shape (..., dim), fall on the same axes."""
        return (vectors - self.mean) @ self.axes.T


def pca(matrix: np.ndarray, dims: int = 2) -> Projection:
    """Project the rows. Give unit vectors for a picture of cosines.

    An axis has no sign of its own, so its largest entry is made positive and a map never flips.
    """
    mean = matrix.mean(axis=0, dtype=np.float64).astype(np.float32)
    centred = matrix - mean
    axes, shares = np.zeros((dims, len(mean)), np.float32), np.zeros(dims)
    if len(matrix) > 1 and np.ptp(centred, axis=0).any():
        model = sklearn().decomposition.PCA(min(dims, *matrix.shape), svd_solver="covariance_eigh")
        ratios = model.fit(centred).explained_variance_ratio_
        kept = np.count_nonzero(ratios > _LEAST_SHARE)
        axes[:kept], shares[:kept] = model.components_[:kept], ratios[:kept]
    return Projection((centred @ axes.T).astype(np.float32), shares, mean, axes)
