"""Skip-gram with negative sampling in plain NumPy. fastText is the same with more `rows`.

V holds the input vectors, and C the context vectors. A step takes a few centre words at once.
`rows[j]` are centre j's rows of V: its own, and under fastText its n-grams'. `targets` are rows of
C. `signs[j, t]` is +1 if target t is in centre j's window, -1 if it is one of that centre's random
words, and otherwise 0.
"""

import numpy as np

Rows = list[list[int]]


def sigmoid(x: np.ndarray) -> np.ndarray:
    return 1 / (1 + np.exp(-x))


def loss(V: np.ndarray, C: np.ndarray, rows: Rows, targets: list[int], signs: np.ndarray) -> float:
    """True neighbours should get a large dot product, and random words a small one."""
    H = np.array([V[own].mean(axis=0) for own in rows])
    margins = signs * (H @ C[targets].T)
    return -np.sum(np.log(sigmoid(margins[signs != 0])))


def step(
    V: np.ndarray, C: np.ndarray, rows: Rows, targets: list[int], signs: np.ndarray, rate: float
) -> None:
    """Move down the gradient of that loss."""
    H = np.array([V[own].mean(axis=0) for own in rows])
    errors = -signs * sigmoid(-signs * (H @ C[targets].T))
    gradients = np.zeros_like(H)
    for k, error in zip(targets, errors.T, strict=True):
        gradients += np.outer(error, C[k])
        C[k] -= rate * error @ H
    for own, gradient in zip(rows, gradients, strict=True):
        for row in own:
            V[row] -= rate * gradient  # as in fastText, each row takes all of it
