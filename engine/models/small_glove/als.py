"""Half a sweep of alternating least squares over a table whose zero cells have weight too.

With the vectors c_k held still, row i has a small problem of its own. It is to minimise

    sum over every k of  (f_k + r_i r_k) * (w . c_k + a_i + a_k - t_k)^2  +  ridge * |w|^2

The shifts a are 0 while the biases are fixed. In a zero cell, f and the target t are 0. So those
cells enter only through the Gram matrix, the sum of r_k c_k c_k', and cost nothing each.
The other side is about to move anyway, so a row takes one good step and is not solved exactly.
"""

from typing import NamedTuple

import numpy as np

from engine.compute.kernels import inlined, kernel
from engine.compute.simd import LANES, load, prefetch, store, store_totals, total, zeros

_LOOK_AHEAD = 4
_TINY = np.float32(1e-20)
_FLAT = np.float32(1e-6)  # along a line with less curvature, a slope is only rounding error
DIAGONAL, SLOPE, DIRECTION, DOTS = range(4)


class Cells(NamedTuple):
    """The non-zero cells, row by row. The table is symmetric, so they serve both sides."""

    bounds: np.ndarray
    columns: np.ndarray
    weights: np.ndarray  # f
    pulls: np.ndarray  # (f + r_i r_k) * t
    row_weights: np.ndarray  # the sum of f in each row


class Problem(NamedTuple):
    """What a half sweep holds still, on axes that make the Gram matrix diagonal."""

    c: np.ndarray  # padded rows
    row_shifts: np.ndarray  # a_i
    column_shifts: np.ndarray  # a_k
    r: np.ndarray
    gram: np.ndarray  # its diagonal
    moments: np.ndarray  # two rows: the sums of r_k c_k and of r_k a_k c_k
    spread: np.ndarray  # the mean of c_k^2 in each coordinate
    ridge: np.float32


@inlined
def _dot(a: np.ndarray, i: int, b: np.ndarray, k: int) -> float:
    dot = zeros()
    for d in range(0, a.shape[1], LANES):
        dot += load(a, i, d) * load(b, k, d)
    return total(dot)


@inlined
def _add(a: np.ndarray, i: int, factor: float, b: np.ndarray, k: int) -> None:
    for d in range(0, a.shape[1], LANES):
        store(a, i, d, load(a, i, d) + factor * load(b, k, d))


Four = tuple[np.uint32, np.uint32, np.uint32, np.uint32]


@inlined
def _columns(columns: np.ndarray, n: int) -> Four:
    """The columns of four cells from n on. Past the table's end, its last column stands in."""
    last = len(columns) - 1
    return (
        np.uint32(columns[np.uint64(min(n, last))]),
        np.uint32(columns[np.uint64(min(n + 1, last))]),
        np.uint32(columns[np.uint64(min(n + 2, last))]),
        np.uint32(columns[np.uint64(min(n + 3, last))]),
    )


@inlined
def _dots(a: np.ndarray, i: int, c: np.ndarray, ks: Four, later: Four, work: np.ndarray) -> None:
    """Put a_i . c_k for four contexts into work[DOTS], and start fetching four later ones."""
    dot0 = dot1 = dot2 = dot3 = zeros()
    for d in range(0, c.shape[1], LANES):
        a_i = load(a, i, d)
        dot0 += a_i * load(c, ks[0], d)
        dot1 += a_i * load(c, ks[1], d)
        dot2 += a_i * load(c, ks[2], d)
        dot3 += a_i * load(c, ks[3], d)
        for k in later:
            prefetch(c, k, d)
    store_totals(work, DOTS, 0, dot0, dot1, dot2, dot3)


@kernel
def improve_rows(
    w: np.ndarray, cells: Cells, problem: Problem, stride: float, start: int, stop: int
) -> float:
    """Move rows of `w` downhill, `stride` times as far as the lowest point on that line.

    Returns the rows' new loss, less the terms in t^2 and in r_i r_k (a_i + a_k)^2.
    """
    c, row_shifts, column_shifts, r, gram, moments, spread, ridge = problem
    work = np.zeros((4, w.shape[1]), np.float32)
    diagonal, slope, direction, dots = work[DIAGONAL], work[SLOPE], work[DIRECTION], work[DOTS]
    loss = 0.0
    for i in range(start, stop):
        row, shift = w[i], row_shifts[i]
        first, last = int(cells.bounds[i]), int(cells.bounds[i + 1])
        for d in range(len(row)):
            diagonal[d] = r[i] * gram[d] + ridge
            tilt = r[i] * (shift * moments[0, d] + moments[1, d])
            slope[d] = -diagonal[d] * row[d] - tilt  # minus half the gradient
            loss += row[d] * (tilt - slope[d])
        for n in range(first, last, 4):
            ks = _columns(cells.columns, n)
            _dots(w, i, c, ks, _columns(cells.columns, n + _LOOK_AHEAD), work)
            for j in range(4):
                cell, is_own = np.uint64(min(n + j, last - 1)), np.float32(n + j < last)
                f, pull = is_own * cells.weights[cell], is_own * cells.pulls[cell]
                fitted = dots[j] + shift + column_shifts[ks[j]]
                dots[j] = pull - f * fitted
                loss += fitted * (f * fitted - pull - pull)
            g0, g1, g2, g3 = dots[0], dots[1], dots[2], dots[3]
            for d in range(0, c.shape[1], LANES):
                pulled = g0 * load(c, ks[0], d) + g1 * load(c, ks[1], d)
                pulled += g2 * load(c, ks[2], d) + g3 * load(c, ks[3], d)
                store(work, SLOPE, d, load(work, SLOPE, d) + pulled)

        # Newton's direction, if the row's contexts were spread like everyone's.
        fall = curvature = np.float32(0)
        for d in range(len(row)):
            direction[d] = slope[d] / (diagonal[d] + cells.row_weights[i] * spread[d] + _TINY)
            fall += direction[d] * slope[d]
            curvature += diagonal[d] * direction[d] * direction[d]
        for n in range(first, last, 4):
            ks = _columns(cells.columns, n)
            _dots(work, DIRECTION, c, ks, _columns(cells.columns, n + _LOOK_AHEAD), work)
            for j in range(min(4, last - n)):
                curvature += cells.weights[np.uint64(n + j)] * dots[j] * dots[j]
        if curvature > max(_FLAT * fall, _TINY):
            _add(w, i, stride * fall / curvature, work, DIRECTION)
            loss -= np.float64(stride * (2 - stride) * fall * fall / curvature)
    return loss


@kernel
def improve_shifts(w: np.ndarray, cells: Cells, problem: Problem, start: int, stop: int) -> None:
    """Set the rows' shifts a_i to their best values."""
    c, row_shifts, column_shifts, r, _, moments, _, _ = problem
    r_sum = r_shift_sum = 0.0
    for k in range(len(r)):
        r_sum += r[k]
        r_shift_sum += r[k] * column_shifts[k]
    for i in range(start, stop):
        misfit = -r[i] * (_dot(w, i, moments, 0) + r_shift_sum)
        for n in range(np.uint64(cells.bounds[i]), np.uint64(cells.bounds[i + 1])):
            k = cells.columns[n]
            misfit += cells.pulls[n] - cells.weights[n] * (_dot(w, i, c, k) + column_shifts[k])
        row_shifts[i] = misfit / (cells.row_weights[i] + r[i] * r_sum + _TINY)


def balancing(gram_w: np.ndarray, gram_c: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Matrices that turn W into U sqrt(S) and C into V sqrt(S), where U S V' = W C'; and S.

    The product stays as it was. U and V are orthonormal under the weights of the Gram matrices.
    """

    def root(gram: np.ndarray) -> np.ndarray:
        values, axes = np.linalg.eigh(gram)
        return axes * np.sqrt(np.maximum(values, 0))

    w_root, c_root = root(gram_w), root(gram_c)
    u, s, vt = np.linalg.svd(w_root.T @ c_root)
    inverse = np.where(s > 1e-6 * s[0], 1 / np.sqrt(np.maximum(s, _TINY)), 0)
    return c_root @ vt.T * inverse, w_root @ u * inverse, s
