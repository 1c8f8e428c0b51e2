"""GloVe for small texts in plain NumPy, on a dense table and with its biases fixed.

X[i, k] counts word k near word i. The rows of W are the words' vectors, and those of C the
contexts'. An epoch is a step for W, and then a step for C with the roles swapped.
"""

import numpy as np

from engine.models.glove.plain import weight


def terms(
    X: np.ndarray, x_max: float, alpha: float, smoothing: float, zero_weight: float
) -> tuple[np.ndarray, np.ndarray]:
    """Each cell's weight, and what its dot product should be."""
    totals = X.sum(axis=1)
    E = np.outer(totals, totals) / X.sum()  # the count expected by chance
    r = np.sqrt(totals) / np.sqrt(totals).mean()
    weights = weight(X, x_max, alpha) + zero_weight * np.outer(r, r)  # so a zero cell has one
    biases = np.log(smoothing * E)
    return weights, np.log(X + smoothing * E) - biases


def loss(
    W: np.ndarray, C: np.ndarray, weights: np.ndarray, targets: np.ndarray, ridge: float
) -> float:
    error = W @ C.T - targets
    return np.sum(weights * error**2) + ridge * (np.sum(W**2) + np.sum(C**2))


def step(
    W: np.ndarray, C: np.ndarray, X: np.ndarray, weights: np.ndarray, targets: np.ndarray,
    ridge: float, stride: float = 1,
) -> None:  # fmt: skip
    """With C held still, move each word downhill, `stride` times as far as is best."""
    spread = (C.T * np.sqrt(X.sum(axis=1))) @ C / np.sqrt(X.sum(axis=1)).sum()
    for i, w in enumerate(W):
        error = C @ w - targets[i]
        gradient = 2 * (weights[i] * error) @ C + 2 * ridge * w  # summed over all its cells
        # Newton's direction, if this word's contexts were spread like everyone's.
        d = -np.linalg.solve(weights[i].sum() * spread + ridge * np.eye(len(w)), gradient)
        curvature = 2 * weights[i] @ (C @ d) ** 2 + 2 * ridge * d @ d
        W[i] = w - stride * (gradient @ d / curvature) * d
