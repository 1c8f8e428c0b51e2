"""GloVe (Pennington, Socher and Manning 2014): a weighted least-squares fit to log counts.

    J = sum over the non-zero cells of  f(X_ik) * (w_i . c_k + b_i + b~_k - log X_ik)^2
    f(x) = min(1, (x / x_max) ^ alpha)

The loss reported is J per cell, as met during the epoch (Stanford's tool prints half of that).
There are three departures from Stanford's tool. AdaGrad keeps one accumulator for a word, not one
for each coordinate. A bias shares that accumulator and moves at three times the rate; there, it has
an accumulator of its own and takes no rate. And on a large table a step takes 16 cells, so that the
processor can overlap them; on a small one it takes one cell, as in `plain.py`.
"""

from dataclasses import dataclass
from functools import partial
from types import ModuleType
from typing import ClassVar, Self

import numpy as np

from engine.compute.kernels import ThreadTeam
from engine.compute.simd import LANES, padded_rows
from engine.counts.count_matrix import Counts
from engine.limits import require_memory
from engine.models.cell_loss import CellLoss
from engine.models.default_settings import by_size, supported_dim
from engine.models.glove import plain
from engine.models.glove.kernel import BIAS, Side, train_tiles
from engine.models.glove.plain import weight
from engine.models.glove.tiles import Tiles
from engine.models.method import (
    Factors,
    Method,
    Tick,
    Trainer,
    choice,
    dimension,
    epoch_count,
    number,
    random_seed,
)
from engine.models.vectors import Vectors
from engine.progress import Progress

OPTIMISERS = ("adagrad", "sgd", "sgd-decay")
RESULTS = ("sum", "centre", "context")
DEFAULT_RATES = {"adagrad": 0.125, "sgd": 0.05, "sgd-decay": 0.1}
BATCH = 16


@dataclass(frozen=True)
class GloVe(Method):
    """The paper's method. A `rate` of None is the optimiser's usual one.

    >>> run = engine.train(engine.sample("royals").corpus(), engine.GloVe(dim=4, epochs=20))
    >>> run.vectors.dim, len(run.losses), run.losses[-1] < run.losses[0]
    (4, 20, True)
    """

    key = "glove"
    name = "GloVe"
    description = "GloVe fits the logarithms of the non-zero counts [Pennington et al. 2014]."
    objective = "weighted squared error per non-zero cell"
    plain_form: ClassVar[ModuleType] = plain

    dim: int = dimension(50)
    epochs: int = epoch_count(15)
    x_max: float = number(10.0, 0.01, 10**6)
    alpha: float = number(0.75, 0, 2)
    optimiser: str = choice("adagrad", OPTIMISERS)
    rate: float | None = number(None, 1e-6, 100)
    result: str = choice("sum", RESULTS)
    seed: int = random_seed()

    @classmethod
    def for_size(cls, tokens: int) -> Self:
        return cls(min(cls.dim, supported_dim(tokens)), by_size(tokens, 200, 50, 15))

    @property
    def cell_loss(self) -> CellLoss:
        return CellLoss(self.x_max, self.alpha)

    def trainer(self, data: Counts, team: ThreadTeam, progress: Progress) -> Trainer:
        return GloVeTrainer(data, self, team, progress)

    @property
    def learning_rate(self) -> float:
        return DEFAULT_RATES[self.optimiser] if self.rate is None else self.rate


class GloVeTrainer(Trainer):
    def __init__(
        self, counts: Counts, settings: GloVe, team: ThreadTeam, progress: Progress
    ) -> None:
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

    def epoch(self, number: int, tick: Tick) -> float:
        settings, tiles = self.settings, self.tiles
        rate, decay = settings.learning_rate, 0.0
        if settings.optimiser == "sgd-decay":
            decay = rate / (settings.epochs * tiles.steps)
            rate *= 1 - number / settings.epochs
        losses = np.zeros(tiles.count)  # one per tile, so that threads cannot change the sum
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
