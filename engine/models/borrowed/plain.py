"""The adaptation of background vectors to a text, in plain NumPy and on a dense table.

Row k of B is word k in the background: centred, of length 1, and 0 if the background lacks it.
Row i of M is the direction in which the text moves word i: the vector that best predicts its cells
from the background's vectors of its contexts. `weights` and `targets` are those of GloVe for small
texts. Beside this, that method learns a few dimensions from the text alone.
"""

import numpy as np

HALF_WAY = 3  # the occurrences at which a word makes half of its move
OUTWEIGHS = 300  # and those about which the move comes to outweigh the background
RANDOM_LENGTH = 0.3


def loss(
    M: np.ndarray, B: np.ndarray, weights: np.ndarray, targets: np.ndarray, ridge: float
) -> float:
    return np.sum(weights * (M @ B.T - targets) ** 2) + ridge * np.sum(M**2)


def step(
    M: np.ndarray, B: np.ndarray, weights: np.ndarray, targets: np.ndarray, ridge: float
) -> None:
    """B is fixed, so each row is a ridge regression. The kernel approaches it in a few steps."""
    for i in range(len(M)):
        weighted = B.T * weights[i]
        M[i] = np.linalg.solve(weighted @ B + ridge * np.eye(B.shape[1]), weighted @ targets[i])


def placed(M: np.ndarray, start: np.ndarray, occurrences: np.ndarray) -> np.ndarray:
    """The more often a word occurs, the further it moves from its start.

    That is its row of B. A word that B lacks starts from a short random vector: without one, a
    single occurrence would make it the nearest neighbour of the words beside it.
    """
    n = occurrences[:, None]
    return unit(start + (n / (n + HALF_WAY) + n / (n + OUTWEIGHS)) * centred(M, occurrences))


def centred(rows: np.ndarray, occurrences: np.ndarray) -> np.ndarray:
    """Centre and normalise the rows. Zero rows stay zero, and a few rows are centred less."""
    rows, present = unit(rows), rows.any(axis=1)
    shares = np.sqrt(occurrences) * present
    rows -= np.einsum("i,ij->j", shares, rows) / (shares.sum() + 20)
    rows[~present] = 0
    return unit(rows)


def unit(rows: np.ndarray) -> np.ndarray:
    return rows / np.maximum(np.sqrt(np.einsum("ij,ij->i", rows, rows)), 1e-12)[:, None]
