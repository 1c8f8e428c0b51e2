"""Skip-gram with negative sampling in plain NumPy. fastText is the same with more `rows`.

V holds the input vectors, and C the context vectors. `rows` are the centre word's rows of V: its
own, and under fastText its n-grams'. `near` are the words in its window, and `noise` random words.
"""

import numpy as np


def sigmoid(x: np.ndarray) -> np.ndarray:
    return 1 / (1 + np.exp(-x))


def loss(V: np.ndarray, C: np.ndarray, rows: list[int], near: list[int], noise: list[int]) -> float:
    """True neighbours should get a large dot product, and random words a small one."""
    h = V[rows].mean(axis=0)
    return -np.sum(np.log(sigmoid(C[near] @ h))) - np.sum(np.log(sigmoid(-C[noise] @ h)))


def step(
    V: np.ndarray, C: np.ndarray, rows: list[int], near: list[int], noise: list[int], rate: float
) -> None:
    """Move down the gradient of that loss."""
    h = V[rows].mean(axis=0)
    words, labels = near + noise, np.array([1] * len(near) + [0] * len(noise))
    errors = sigmoid(C[words] @ h) - labels
    gradient = np.zeros_like(h)
    for k, error in zip(words, errors, strict=True):
        gradient += error * C[k]
        C[k] -= rate * error * h
    for row in rows:
        V[row] -= rate * gradient  # as in fastText, each row takes all of it
