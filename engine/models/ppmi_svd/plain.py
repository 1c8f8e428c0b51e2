"""PPMI-SVD in plain NumPy, on a dense table. X[i, k] counts word k near word i."""

import numpy as np


def ppmi(X: np.ndarray, context_power: float) -> np.ndarray:
    """max(0, log P(k|i) / P(k)). A power under 1 makes rare contexts seem less rare."""
    p_k_given_i = X / X.sum(axis=1, keepdims=True)
    p_k = X.sum(axis=0) ** context_power / np.sum(X.sum(axis=0) ** context_power)
    return np.log(np.maximum(p_k_given_i / p_k, 1))


def loss(W: np.ndarray, C: np.ndarray, M: np.ndarray) -> float:
    """Every cell of the PPMI table M counts the same."""
    return np.sum((W @ C.T - M) ** 2)


def step(M: np.ndarray, dim: int, singular_power: float) -> tuple[np.ndarray, np.ndarray]:
    """The exact solution, in one step. W holds the word vectors."""
    U, S, Vt = np.linalg.svd(M)
    W = U[:, :dim] * S[:dim] ** singular_power
    C = Vt[:dim].T * S[:dim] ** (1 - singular_power)
    return W, C
