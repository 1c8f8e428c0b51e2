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
SPLIT_LENGTH = 0.6  # of the start of a word that the multilingual model splits into pieces
ADDED, APPENDED = 0.25, 0.7  # the weights of the move in `concatenated`
FUNCTION_VALUE = 0.7  # of a function word, in the dimension that marks function words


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
    return unit(start + reach(occurrences) * centred(M, occurrences))


def concatenated(
    M: np.ndarray,
    start: np.ndarray,
    occurrences: np.ndarray,
    axes: np.ndarray,
    is_function: np.ndarray,
) -> np.ndarray:
    """With the multilingual background, most of the move is appended, on its principal `axes`.

    A move points at the starts of the word's contexts, so adding it all puts “night” near “whole”.
    A last dimension sets function words apart, since they share contexts with every word. To make
    room, the start has lost its first columns, which matter least.
    """
    moves, far = centred(M, occurrences), reach(occurrences)
    added = start + ADDED * far * unit(moves[:, -start.shape[1] :])
    both = unit(np.hstack([added, APPENDED * far * unit(moves @ axes)]))
    return unit(np.hstack([both, np.float32(FUNCTION_VALUE) * is_function[:, None]]))


def reach(occurrences: np.ndarray) -> np.ndarray:
    n = occurrences[:, None]
    return n / (n + HALF_WAY) + n / (n + OUTWEIGHS)


def centred(rows: np.ndarray, occurrences: np.ndarray) -> np.ndarray:
    """Centre and normalise the rows. Zero rows stay zero, and a few rows are centred less."""
    rows, present = unit(rows), rows.any(axis=1)
    shares = np.sqrt(occurrences) * present
    rows -= np.einsum("i,ij->j", shares, rows) / (shares.sum() + 20)
    rows[~present] = 0
    return unit(rows)


def unit(rows: np.ndarray) -> np.ndarray:
    return rows / np.maximum(np.sqrt(np.einsum("ij,ij->i", rows, rows)), 1e-12)[:, None]
