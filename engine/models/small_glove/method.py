"""GloVe for small texts, the default method. `objective.py` states what it minimises."""

from dataclasses import dataclass
from types import ModuleType
from typing import ClassVar, Self

from engine.compute.kernels import ThreadTeam
from engine.counts.count_matrix import Counts
from engine.models.default_settings import by_size, supported_dim
from engine.models.method import Trainer
from engine.models.small_glove import plain
from engine.models.small_glove.objective import AllCells
from engine.models.small_glove.trainer import SmallTextTrainer
from engine.progress import Progress


@dataclass(frozen=True)
class SmallTextGloVe(AllCells):
    """GloVe with smoothed counts, in which the zero cells are fitted too.

    >>> run = engine.train(engine.sample("royals").corpus(), engine.SmallTextGloVe(dim=8))
    >>> run.losses == sorted(run.losses, reverse=True)
    True
    """

    key = "small-glove"
    name = "GloVe for small texts"
    description = (
        "This is a variant of GloVe [Pennington et al. 2014] that fits smoothed log counts in "
        "every cell, including the zero ones."
    )
    plain_form: ClassVar[ModuleType] = plain

    @classmethod
    def for_size(cls, tokens: int) -> Self:
        return cls(
            dim=supported_dim(tokens),
            epochs=by_size(tokens, 15, 10, 10, 10, 6),
            emphasis=by_size(tokens, 0.1, 0.1, 0.1, 0.1, 0.1, 0.02),
        )

    def trainer(self, data: Counts, team: ThreadTeam, progress: Progress) -> Trainer:
        return SmallTextTrainer(data, self, team, progress)
