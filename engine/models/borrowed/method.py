"""GloVe with a background, which adapts pretrained vectors to a small text."""

from dataclasses import asdict, dataclass, field
from types import ModuleType
from typing import ClassVar, Self

import numpy as np

from engine.compute.kernels import ThreadTeam
from engine.counts.cooccurrence import count
from engine.counts.count_matrix import Counting, Counts
from engine.limits import MAX_WINDOW
from engine.models.borrowed import plain
from engine.models.borrowed.background import SHIPPED, Background, as_background, require_coverage
from engine.models.borrowed.trainer import BorrowingTrainer
from engine.models.default_settings import by_size, supported_dim
from engine.models.method import (
    Method,
    dimension,
    epoch_count,
    random_seed,
    require_two_words,
    whole,
)
from engine.models.vectors import Vectors
from engine.progress import Progress
from engine.text.corpus import Corpus

_SHIPPED_DIM = 208  # a wider background is reduced by PCA


@dataclass(frozen=True)
class BorrowedGloVe(Method):
    """Start from other vectors, and move each word as far as the text's evidence warrants.

    `background` is any vectors, "wikipedia" for the shipped English ones, or "multilingual" for
    other languages, which is downloaded on first use (480 MB).

    >>> vectors = engine.train(engine.sample("royals").corpus(), engine.BorrowedGloVe()).vectors
    >>> vectors.similarity("king", "queen") > vectors.similarity("king", "the")
    True
    """

    key = "borrowed"
    name = "GloVe with a background"
    description = (
        "This is GloVe Lab's own variant of GloVe [Pennington et al. 2014]. Each word starts from "
        "its background vector. It moves in the direction that best predicts its smoothed log "
        "counts from its contexts' background vectors (ridge regression), and further the more "
        "often it occurs. Dimensions fitted to the text alone are appended. So these vectors are "
        "not the text's alone."
    )
    objective = "weighted squared error of the borrowed and the own part, per non-zero cell"
    fits_counts = False  # it counts by itself, since it keeps the rare words that others drop
    borrows = True
    set_up_share = 0.5  # it counts, and computes the background's vectors and axes
    plain_form: ClassVar[ModuleType] = plain

    dim: int = dimension(240)
    epochs: int = epoch_count(6)
    background: str | Vectors = field(default=SHIPPED, metadata={"check": lambda *_: None})
    window: int = whole(10, 1, MAX_WINDOW)
    min_count: int = whole(1, 1, 10**9)
    seed: int = random_seed()

    def __post_init__(self) -> None:
        super().__post_init__()
        object.__setattr__(self, "background", as_background(self.background))

    @classmethod
    def for_size(cls, tokens: int) -> Self:
        return cls(dim=_SHIPPED_DIM + supported_dim(tokens), epochs=by_size(tokens, 8, 8, 8, 8, 6))

    @property
    def background_source(self) -> Background:
        return as_background(self.background)

    @property
    def counting(self) -> Counting:
        return Counting(self.window, "harmonic", self.min_count)

    def trainer(
        self, data: Corpus | Counts, team: ThreadTeam, progress: Progress
    ) -> BorrowingTrainer:
        background = self.background_source.load(data.words)
        rows = require_coverage(data.words, data.frequencies, background).rows
        if isinstance(data, Corpus):
            counting = asdict(self.counting)
            data = count(data, **counting, threads=team.size, progress=progress.part(0, 0.5))
        require_two_words(data.words, self.min_count)
        rows = rows[: len(data.words)]
        start = np.where(rows[:, None] >= 0, background.matrix[rows], 0).astype(np.float32)
        return BorrowingTrainer(data, start, self.dim, self.seed, team, progress.part(0.5, 1))
