"""GloVe with a background, which adapts pretrained vectors to a small text."""

from dataclasses import asdict, dataclass, field, replace
from types import ModuleType
from typing import ClassVar, Self

import numpy as np

from engine.compute.kernels import ThreadTeam
from engine.counts.cooccurrence import count
from engine.counts.count_matrix import Counting, Counts
from engine.errors import InputError
from engine.limits import MAX_WINDOW
from engine.models.borrowed import multilingual, plain
from engine.models.borrowed.background import (
    MULTILINGUAL,
    SHIPPED,
    Background,
    as_background,
    require_coverage,
)
from engine.models.borrowed.trainer import BorrowingTrainer
from engine.models.default_settings import by_size, default_counting, supported_dim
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

    @classmethod
    def for_background(cls, background: str | Vectors, tokens: int) -> Self:
        """The multilingual background leaves out rare words, which it knows mostly by spelling."""
        usual = replace(cls.for_size(tokens), background=background)
        if usual.background != MULTILINGUAL:
            return usual
        return replace(usual, min_count=default_counting(tokens).min_count)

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
        is_multilingual = self.background == MULTILINGUAL
        if isinstance(data, Corpus):
            # The multilingual background has a vector for a rare word too, so it is a context.
            least = 1 if is_multilingual else self.min_count
            counting = asdict(replace(self.counting, min_count=least))
            data = count(data, **counting, threads=team.size, progress=progress.part(0, 0.5))
        if not (kept := int(np.count_nonzero(data.frequencies >= self.min_count))):
            raise InputError(f"No word reaches the minimum count of {self.min_count}. Lower it.")
        require_two_words(data.words[:kept], self.min_count)
        rows = rows[: len(data.words)]
        start = np.where(rows[:, None] >= 0, background.matrix[rows], 0).astype(np.float32)
        whole = None
        if is_multilingual:  # it matters only for the words that get a vector
            whole = np.pad(multilingual.is_one_piece(data.words[:kept]), (0, len(rows) - kept))
        rest = progress.part(0.5, 1)
        return BorrowingTrainer(data, start, self.dim, self.min_count, self.seed, team, rest, whole)
