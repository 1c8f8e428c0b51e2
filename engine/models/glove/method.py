"""GloVe (Pennington, Socher and Manning 2014): a weighted least-squares fit to log counts.

    J = sum over the non-zero cells of  f(X_ik) * (w_i . c_k + b_i + b~_k - log X_ik)^2
    f(x) = min(1, (x / x_max) ^ alpha)

The loss reported is J per cell, as met during the epoch (Stanford's tool prints half of that).
Two departures from Stanford's tool make it quick. AdaGrad keeps one accumulator for a word, not one
for each coordinate. And on a large table a step takes 16 cells, so that the processor can overlap
them; on a small one it takes one cell, as in the textbook.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import ClassVar, NamedTuple

import numpy as np

from engine.compute.kernels import Float32, Team, bare_kernel, inlined
from engine.compute.simd import LANES, load, padded_rows, store, total, zeros
from engine.counts.table import Counts
from engine.errors import require_choice, require_range
from engine.limits import MAX_DIM, MAX_EPOCHS, require_memory
from engine.models.glove.tiles import Tiles
from engine.models.run import Factors
from engine.models.vectors import Vectors
from engine.progress import Progress

OPTIMISERS = ("adagrad", "sgd", "sgd-decay")
RESULTS = ("sum", "centre", "context")
DEFAULT_RATES = {"adagrad": 0.125, "sgd": 0.05, "sgd-decay": 0.1}
BIAS, SQUARES = range(2)  # the columns of `Side.scalars`
BIAS_PACE = 3  # under AdaGrad, biases move this much faster than vectors, as in Stanford's tool
BATCH = 16


@dataclass(frozen=True)
class GloVe:
    """The paper's method. A `rate` of None is the optimiser's usual one."""

    name: ClassVar[str] = "GloVe"
    objective: ClassVar[str] = "weighted squared error per non-zero cell"

    dim: int = 50
    epochs: int = 15
    x_max: float = 10.0
    alpha: float = 0.75
    optimiser: str = "adagrad"
    rate: float | None = None
    result: str = "sum"
    seed: int = 0

    def __post_init__(self) -> None:
        require_range("dim", self.dim, 1, MAX_DIM)
        require_range("epochs", self.epochs, 1, MAX_EPOCHS)
        require_range("x_max", self.x_max, 0.01, 10**6)
        require_range("alpha", self.alpha, 0, 2)
        require_choice("optimiser", self.optimiser, OPTIMISERS)
        require_range("rate", self.learning_rate, 1e-6, 100)
        require_choice("result", self.result, RESULTS)
        require_range("seed", self.seed, 0, 2**32)

    @property
    def learning_rate(self) -> float:
        return DEFAULT_RATES[self.optimiser] if self.rate is None else self.rate


def weight(x: np.ndarray, x_max: float, alpha: float) -> np.ndarray:
    """f(x)."""
    return np.minimum(x / x_max, 1) ** alpha


class Side(NamedTuple):
    """The words in one role, centre or context."""

    vectors: np.ndarray  # padded rows
    scalars: np.ndarray  # the bias, and AdaGrad's accumulator


Cells = tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]  # rows, columns, log X and f(X)


@inlined
def step(
    w: Side, c: Side, cells: Cells, rate: float, adagrad: bool, scratch: np.ndarray
) -> Float32:
    """Move each cell's word i and context k down its gradient, and return the cells' loss."""
    rows, columns, log_x, f = cells
    dots, w_steps, c_steps = scratch[0], scratch[1], scratch[2]
    for n in range(len(rows)):
        dot = zeros()
        for d in range(0, w.vectors.shape[1], LANES):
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
        for d in range(0, w.vectors.shape[1], LANES):
            w_i, c_k = load(w.vectors, i, d), load(c.vectors, k, d)
            store(w.vectors, i, d, w_i - w_step * c_k)
            store(c.vectors, k, d, c_k - c_step * w_i)
    return loss


@inlined
def descend(scalars: np.ndarray, row: int, g: float, rate: float, adagrad: bool) -> float:
    """Move a word's bias, and return the size of its vector's step.

    Under AdaGrad, steps shrink with the root of the squared steps that the word has asked for.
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
    for tile in range(len(tiles)):
        start, stop, mirrored, steps_before, number = tiles[tile]
        loss = 0.0
        for first in range(start, stop, batch):
            n = slice(first, min(first + batch, stop))
            cells = slots[n, mirrored], slots[n, 1 - mirrored], values[n, 0], values[n, 1]
            now = rate - decay * np.float32(steps_before + first - start)
            loss += step(w, c, cells, now, adagrad, scratch)
        losses[number] = loss


class GloVeTrainer:
    def __init__(self, counts: Counts, settings: GloVe, team: Team, progress: Progress) -> None:
        self.counts, self.settings, self.team = counts, settings, team
        size, dim = len(counts.words), settings.dim
        self.model_bytes = 8 * counts.matrix.nnz + 8 * size * (dim + LANES)
        require_memory(
            self.model_bytes + 12 * size * dim,
            f"Training {size:,} words on {counts.matrix.nnz:,} cells",
            "Lower the dimension or the window, or raise the minimum count.",
        )
        random = np.random.default_rng(settings.seed)
        self.tiles = Tiles(counts.matrix, dim, random, team, progress)
        self.tiles.transform(lambda x: (np.log(x), weight(x, settings.x_max, settings.alpha)), team)
        self.centre, self.context = self._random_side(random), self._random_side(random)

    def _random_side(self, random: np.random.Generator) -> Side:
        """Stanford's start for AdaGrad; a wider one for plain SGD, which would leave it slowly."""
        shape = len(self.counts.words), self.settings.dim
        side = Side(padded_rows(*shape), np.ones((shape[0], 2), np.float32))
        side.scalars[:, BIAS] = 0
        if self.settings.optimiser == "adagrad":
            side.vectors[:, : shape[1]] = (random.random(shape, np.float32) - 0.5) / shape[1]
        else:
            side.vectors[:, : shape[1]] = 0.1 * random.standard_normal(shape, np.float32)
        return side

    def epoch(self, number: int, tick: Callable[[float], None]) -> float:
        settings, tiles = self.settings, self.tiles
        rate, decay = settings.learning_rate, 0.0
        if settings.optimiser == "sgd-decay":
            decay = rate / (settings.epochs * tiles.steps)
            rate *= 1 - number / settings.epochs
        losses = np.zeros(tiles.count)  # one a tile, so that the sum ignores who trained it
        descent = np.float32(rate), np.float32(decay), settings.optimiser == "adagrad"

        def train_share(shares: list[np.ndarray], member: int) -> None:
            scratch = np.zeros((3, 1 if tiles.small else BATCH), np.float32)
            records = tiles.slots, tiles.values
            train_tiles(
                self.centre, self.context, records, shares[member], descent, scratch, losses
            )

        for done, shares in enumerate(tiles.rounds):
            tick(done / len(tiles.rounds))
            self.team.run(partial(train_share, shares), len(shares))
        return float(losses.sum() / self.counts.matrix.nnz)

    def leading_vectors(self, count: int) -> np.ndarray:
        rows = self.tiles.slot_of_word[:count], slice(self.settings.dim)
        return combine(self.centre.vectors[rows], self.context.vectors[rows], self.settings.result)

    def result(self) -> tuple[Vectors, Factors]:
        slots, dim = self.tiles.slot_of_word, self.settings.dim
        w, c = (side.vectors[slots, :dim] for side in (self.centre, self.context))
        biases = (side.scalars[slots, BIAS] for side in (self.centre, self.context))
        matrix = combine(w, c, self.settings.result)
        return Vectors(self.counts.words, matrix, self.counts.frequencies), Factors(w, c, *biases)


def combine(centre: np.ndarray, context: np.ndarray, result: str) -> np.ndarray:
    return centre + context if result == "sum" else centre if result == "centre" else context
