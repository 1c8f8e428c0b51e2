"""GloVe in plain NumPy, in the symbols of the paper, with c for its w-tilde.

X[i, k] counts word k near word i. Row i of `w` and `b` belongs to the word, and row k of `c` and
`b_tilde` to the context.
"""

from typing import NamedTuple

import numpy as np

BIAS_PACE = 3


class Model(NamedTuple):
    w: np.ndarray
    c: np.ndarray
    b: np.ndarray
    b_tilde: np.ndarray


def weight(x: np.ndarray, x_max: float, alpha: float) -> np.ndarray:
    """f(x), equation 9."""
    return np.minimum(x / x_max, 1) ** alpha


def loss(model: Model, X: np.ndarray, x_max: float, alpha: float) -> float:
    """J, equation 8. Zero cells are left out."""
    w, c, b, b_tilde = model
    i, k = np.nonzero(X)
    error = np.sum(w[i] * c[k], axis=1) + b[i] + b_tilde[k] - np.log(X[i, k])
    return np.sum(weight(X[i, k], x_max, alpha) * error**2)


def step(model: Model, i: int, k: int, log_x: float, f: float, rate: float) -> None:
    """Move down the gradient of one cell's term, f * error**2."""
    w, c, b, b_tilde = model
    error = w[i] @ c[k] + b[i] + b_tilde[k] - log_x
    g = 2 * f * error
    w[i], c[k] = w[i] - rate * g * c[k], c[k] - rate * g * w[i]
    b[i] -= rate * g
    b_tilde[k] -= rate * g


def adagrad_step(
    model: Model, i: int, k: int, log_x: float, f: float, rate: float, squares: np.ndarray
) -> None:
    """The same, but a word that has moved a lot moves less. `squares` starts as two rows of 1."""
    w, c, b, b_tilde = model
    error = w[i] @ c[k] + b[i] + b_tilde[k] - log_x
    g = 2 * f * error
    w_rate, c_rate = rate / np.sqrt(squares[0, i]), rate / np.sqrt(squares[1, k])
    w[i], c[k] = w[i] - w_rate * g * c[k], c[k] - c_rate * g * w[i]
    b[i] -= BIAS_PACE * w_rate * g
    b_tilde[k] -= BIAS_PACE * c_rate * g
    squares[0, i] += (rate * g) ** 2
    squares[1, k] += (rate * g) ** 2
