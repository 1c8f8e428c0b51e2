"""GloVe for small texts: a weighted least-squares fit to log counts that includes the zero cells.

The paper's loss sees only pairs that occurred, so on a small text nothing pushes unrelated rare
words apart. This variant smooths the counts, which gives a zero cell a logarithm, and fits it too:

    J = sum over all cells of  (f(X_ik) + r_i r_k) * (w_i . c_k + b_ik - log(X_ik + s E_ik))^2
        + ridge * (|W|^2 + |C|^2)

E_ik = X_i X_k / X is the count expected by chance, s is `smoothing`, and the biases are fixed at
b_ik = log(s E_ik). So the dot product fits log(1 + X_ik / (s E_ik)), which is 0 in a zero cell.

The solver is alternating least squares. With C fixed, each w_i has a linear system of its own. One
dim x dim Gram matrix stands for all the zero cells, so the cost follows the non-zero ones.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

import numpy as np

from engine.counts.table import Counts
from engine.errors import require_range
from engine.kernels import Team, even_cuts, inlined, kernel
from engine.limits import MAX_DIM, MAX_EPOCHS, require_memory
from engine.models.glove import weight
from engine.models.run import Factors
from engine.models.vectors import Vectors
from engine.simd import LANES, load, padded_rows, prefetch, store, total, zeros

_WORK_PER_SLICE = 30_000_000  # cells x dim
_LOOK_AHEAD = 4


@dataclass(frozen=True)
class SmallTextGloVe:
    name: ClassVar[str] = "GloVe for small texts"
    objective: ClassVar[str] = "weighted squared error of all cells, per non-zero cell"

    dim: int = 100
    epochs: int = 5
    x_max: float = 3.0
    alpha: float = 0.75
    smoothing: float = 3.0
    zero_weight: float = 0.3  # the mean of r_i r_k; 0 leaves the zero cells out
    ridge: float = 1.0
    fixed_biases: bool = True
    balance: bool = True
    centred: bool = True
    seed: int = 0

    def __post_init__(self) -> None:
        require_range("dim", self.dim, 1, MAX_DIM)
        require_range("epochs", self.epochs, 1, MAX_EPOCHS)
        require_range("x_max", self.x_max, 0.01, 10**6)
        require_range("alpha", self.alpha, 0, 2)
        require_range("smoothing", self.smoothing, 0.001, 1000)
        require_range("zero_weight", self.zero_weight, 0, 100)
        require_range("ridge", self.ridge, 0, 10**4)
        require_range("seed", self.seed, 0, 2**32)

    def chance(self, counts: Counts) -> np.ndarray:
        """e such that e_i e_k = s E_ik. Each bias is log e."""
        return np.maximum(counts.row_totals, 1e-9) * np.sqrt(self.smoothing / counts.total)

    def background(self, counts: Counts) -> np.ndarray:
        """r such that every cell, zero or not, has r_i r_k added to its weight."""
        root = np.sqrt(counts.row_totals)
        return root * np.sqrt(self.zero_weight) / root.mean()


@dataclass(frozen=True)
class Departure:
    """A field of `SmallTextGloVe`, and the value `off` at which it does as the paper does."""

    field: str
    label: str
    explanation: str
    off: float | bool


DEPARTURES = (
    Departure(
        "zero_weight",
        "Fit the zero cells",
        "Pairs that never met count too, with this mean weight. It pushes unrelated words apart.",
        0.0,
    ),
    Departure(
        "smoothing",
        "Smooth the counts",
        "Each cell gains this many times its chance count. Without it, zero cells are left out.",
        0.0,
    ),
    Departure(
        "fixed_biases",
        "Fix the biases",
        "The biases are set from how frequent the words are, not learnt.",
        False,
    ),
    Departure(
        "ridge",
        "Keep vectors short",
        "A penalty on length stops a rare word from fitting its few counts too closely.",
        0.0,
    ),
    Departure(
        "balance",
        "Balance the two vectors",
        "Centre and context vectors are put on the same axes and scale before they are added.",
        False,
    ),
    Departure(
        "centred",
        "Subtract the mean",
        "What all the vectors share is removed, so that cosines show what differs.",
        False,
    ),
)


class Cells(NamedTuple):
    bounds: np.ndarray
    columns: np.ndarray
    weights: np.ndarray  # f(X_ik)
    pulls: np.ndarray  # (f(X_ik) + r_i r_k) * target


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


RESIDUAL, DIRECTION, PRODUCT = range(3)


@kernel
def solve_rows(
    w: np.ndarray,
    c: np.ndarray,
    cells: Cells,
    r: np.ndarray,
    gram: np.ndarray,
    ridge: float,
    steps: int,
    start: int,
    stop: int,
) -> float:
    """Improve rows of `w` by conjugate gradients; return their part of J, less a constant.

    Row i minimises w A w - 2 b w, where A = sum of f c c' + r_i gram + ridge and b = sum of pull c.
    `c` is rotated so that `gram`, the sum of r_k c_k c_k', is diagonal.
    """
    work = np.zeros((3, w.shape[1]), np.float32)
    residual, direction, product = work[RESIDUAL], work[DIRECTION], work[PRODUCT]
    diagonal, scale = residual.copy(), residual.copy()
    loss = 0.0
    for i in range(start, stop):
        first, last = np.uint64(cells.bounds[i]), np.uint64(cells.bounds[i + 1])
        row = w[i]
        for d in range(len(row)):
            diagonal[d] = r[i] * gram[d] + ridge
            residual[d] = -diagonal[d] * row[d]
            loss += diagonal[d] * row[d] * row[d]
        mass = np.float32(0)
        for n in range(first, last):
            ahead = cells.columns[
                min(n + np.uint64(_LOOK_AHEAD), np.uint64(len(cells.columns) - 1))
            ]
            for d in range(0, c.shape[1], LANES):
                prefetch(c, ahead, d)
            k, f, pull = cells.columns[n], cells.weights[n], cells.pulls[n]
            fitted = _dot(w, i, c, k)
            _add(work, RESIDUAL, pull - f * fitted, c, k)
            loss += fitted * (f * fitted - pull - pull)
            mass += f * r[np.uint32(k)]
        previous = np.float32(1)
        direction[:] = 0
        for _ in range(steps):
            size = np.float32(0)
            for d in range(len(row)):
                scale[d] = residual[d] / (gram[d] + np.float32(1e-3) * gram[0] + ridge)
                size += scale[d] * residual[d]
            if not size > 1e-20:
                break
            for d in range(len(row)):
                direction[d] = scale[d] + size / previous * direction[d]
                product[d] = diagonal[d] * direction[d]
            for n in range(first, last):
                ahead = cells.columns[min(n + np.uint64(_LOOK_AHEAD), last - np.uint64(1))]
                for d in range(0, c.shape[1], LANES):
                    prefetch(c, ahead, d)
                k = cells.columns[n]
                _add(work, PRODUCT, cells.weights[n] * _dot(work, DIRECTION, c, k), c, k)
            curvature = _dot(work, DIRECTION, work, PRODUCT)
            if not curvature > 1e-20:
                break
            _add(w, i, size / curvature, work, DIRECTION)
            _add(work, RESIDUAL, -size / curvature, work, PRODUCT)
            loss -= size * size / curvature
            previous = size
    return loss


class SmallTextTrainer:
    def __init__(self, counts: Counts, settings: SmallTextGloVe, team: Team) -> None:
        self.counts, self.settings, self.team = counts, settings, team
        matrix, size, dim = counts.matrix, len(counts.words), settings.dim
        self.model_bytes = 8 * matrix.nnz + 8 * size * (dim + LANES)
        require_memory(
            self.model_bytes + 24 * size * dim,
            f"Training {size:,} words on {matrix.nnz:,} cells",
            "Lower the dimension or the window, or raise the minimum count.",
        )
        self.cuts = even_cuts(matrix.indptr, _WORK_PER_SLICE / dim)
        self.chance = settings.chance(counts).astype(np.float32)
        self.r = settings.background(counts).astype(np.float32)
        weights, pulls = np.empty_like(matrix.data), np.empty_like(matrix.data)
        self.cells = Cells(matrix.indptr, matrix.indices, weights, pulls)
        self.constant = self._over_slices(self._prepare)
        random = np.random.default_rng(settings.seed)
        self.centre, self.context = padded_rows(size, dim), padded_rows(size, dim)
        self.context[:, :dim] = random.standard_normal((size, dim), np.float32) / np.sqrt(dim)

    def _over_slices(self, work: Callable[[int, int], float]) -> float:
        """The sum of `work(first row, last row + 1)`, in an order that threads do not change."""
        parts = np.zeros(len(self.cuts) - 1)

        def run(n: int) -> None:
            parts[n] = work(self.cuts[n], self.cuts[n + 1])

        self.team.share(run, range(len(parts)))
        return float(parts.sum())

    def _prepare(self, start: int, stop: int) -> float:
        """Fill in the rows' cells; return their loss when every vector is zero."""
        bounds = self.cells.bounds[start : stop + 1]
        part = slice(bounds[0], bounds[-1])
        i, k = np.repeat(np.arange(start, stop), np.diff(bounds)), self.cells.columns[part]
        x = self.counts.matrix.data[part]
        target = np.log1p(x / (self.chance[i] * self.chance[k]))
        self.cells.weights[part] = f = weight(x, self.settings.x_max, self.settings.alpha)
        self.cells.pulls[part] = pull = (f + self.r[i] * self.r[k]) * target
        return float(np.sum(pull * target, dtype=np.float64))

    def epoch(self, number: int, tick: Callable[[float], None]) -> float:
        self._solve(self.centre, self.context, lambda share: tick(share / 2))
        loss = self._solve(self.context, self.centre, lambda share: tick(0.5 + share / 2))
        penalty = self.settings.ridge * float(np.sum(self.centre**2, dtype=np.float64))
        return (loss + penalty + self.constant) / self.counts.matrix.nnz

    def _solve(self, free: np.ndarray, fixed: np.ndarray, tick: Callable[[float], None]) -> float:
        tick(0)
        dim = self.settings.dim
        scaled = fixed[:, :dim] * np.sqrt(self.r)[:, None]
        values, axes = np.linalg.eigh((scaled.T @ scaled).astype(np.float64))
        axes = axes[:, ::-1].astype(np.float32)
        gram = np.ones(free.shape[1], np.float32)
        gram[:dim] = np.maximum(values[::-1], 0)
        for side in (free, fixed):
            side[:, :dim] = side[:, :dim] @ axes
        ridge = np.float32(self.settings.ridge)
        return self._over_slices(
            lambda start, stop: solve_rows(
                free, fixed, self.cells, self.r, gram, ridge, 2, start, stop
            )
        )

    def leading_vectors(self, count: int) -> np.ndarray:
        return (self.centre[:count] + self.context[:count])[:, : self.settings.dim]

    def result(self) -> tuple[Vectors, Factors]:
        dim = self.settings.dim
        w, c = self.centre[:, :dim].copy(), self.context[:, :dim].copy()
        if self.settings.balance:
            w, c = balanced(w, c)
        matrix = w + c
        if self.settings.centred:
            matrix -= matrix.mean(axis=0)
        bias = np.log(self.chance)
        return Vectors(self.counts.words, matrix, self.counts.frequencies), Factors(
            w, c, bias, bias
        )


def balanced(w: np.ndarray, c: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """U sqrt(S) and V sqrt(S), where U S V' = w c'. The product stays; the scales become equal."""

    def root(factor: np.ndarray) -> np.ndarray:
        values, axes = np.linalg.eigh((factor.T @ factor).astype(np.float64))
        return axes * np.sqrt(np.maximum(values, 0))

    w_root, c_root = root(w), root(c)
    u, s, vt = np.linalg.svd(w_root.T @ c_root)
    inverse = np.where(s > 1e-6 * s[0], 1 / np.sqrt(np.maximum(s, 1e-30)), 0)
    to_u, to_v = c_root @ vt.T * inverse, w_root @ u * inverse
    return w @ to_u.astype(np.float32), c @ to_v.astype(np.float32)
