"""`plain.step` and `plain.adagrad_step`, on 16 floats at a time and for a batch of cells."""

from typing import NamedTuple

import numpy as np

from engine.compute.kernels import Float32, bare_kernel, inlined
from engine.compute.simd import LANES, load, store, total, zeros
from engine.models.glove.plain import BIAS_PACE

BIAS, SQUARES = range(2)  # the columns of `Side.scalars`
_DEFAULT_WIDTH = 64  # 50 dimensions, padded


class Side(NamedTuple):
    """The words in one role, centre or context."""

    vectors: np.ndarray  # padded rows
    scalars: np.ndarray  # the bias, and AdaGrad's accumulator


Cells = tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]  # rows, columns, log X and f(X)


@inlined
def step(
    w: Side, c: Side, cells: Cells, rate: float, adagrad: bool, scratch: np.ndarray, width: int
) -> Float32:
    """Move each cell's word i and context k down its gradient, and return the cells' loss."""
    rows, columns, log_x, f = cells
    dots, w_steps, c_steps = scratch[0], scratch[1], scratch[2]
    for n in range(len(rows)):
        dot = zeros()
        for d in range(0, width, LANES):
            dot += load(w.vectors, rows[n], d) * load(c.vectors, columns[n], d)
        dots[n] = total(dot)

    loss = np.float32(0)
    for n in range(len(rows)):
        i, k = rows[n], columns[n]
        error = dots[n] + w.scalars[i, BIAS] + c.scalars[k, BIAS] - log_x[n]
        loss += f[n] * error * error
        g = (f[n] + f[n]) * error  # the gradient: g for each bias, g * c_k for w_i, g * w_i for c_k
        w_steps[n] = descend(w.scalars, i, g, rate, adagrad)
        c_steps[n] = descend(c.scalars, k, g, rate, adagrad)

    for n in range(len(rows)):
        i, k, w_step, c_step = rows[n], columns[n], w_steps[n], c_steps[n]
        for d in range(0, width, LANES):
            w_i, c_k = load(w.vectors, i, d), load(c.vectors, k, d)
            store(w.vectors, i, d, w_i - w_step * c_k)
            store(c.vectors, k, d, c_k - c_step * w_i)
    return loss


@inlined
def descend(scalars: np.ndarray, row: int, g: float, rate: float, adagrad: bool) -> float:
    """Move a word's bias, and return the size of its vector's step.

    Under AdaGrad, a step is divided by the root of the word's accumulated squared gradients.
    """
    if not adagrad:
        scalars[row, BIAS] -= rate * g
        return rate * g
    size = rate * g / np.sqrt(scalars[row, SQUARES])
    scalars[row, SQUARES] += (rate * g) * (rate * g)
    scalars[row, BIAS] -= np.float32(BIAS_PACE) * size
    return size


@bare_kernel
def train_tiles(
    w: Side,
    c: Side,
    records: tuple[np.ndarray, np.ndarray],
    tiles: np.ndarray,
    descent: tuple[float, float, bool],
    scratch: np.ndarray,
    losses: np.ndarray,
) -> None:
    """Step through each tile's cells. A mirrored tile trains X_ki from the record of X_ik."""
    (slots, values), (rate, decay, adagrad), batch = records, descent, scratch.shape[1]
    width = w.vectors.shape[1]
    for tile in range(len(tiles)):
        start, stop, mirrored, steps_before, number = tiles[tile]
        loss = 0.0
        for first in range(start, stop, batch):
            n = slice(first, min(first + batch, stop))
            cells = slots[n, mirrored], slots[n, 1 - mirrored], values[n, 0], values[n, 1]
            now = rate - decay * np.float32(steps_before + first - start)
            if width == _DEFAULT_WIDTH and adagrad:  # a second copy, compiled for these constants
                loss += step(w, c, cells, now, True, scratch, _DEFAULT_WIDTH)
            else:
                loss += step(w, c, cells, now, adagrad, scratch, width)
        losses[number] = loss
