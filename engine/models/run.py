"""What training returns, and what a trainer must offer."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol

import numpy as np

from engine.counts.table import Counting
from engine.models.vectors import Vectors

if TYPE_CHECKING:
    from engine.models.defaults import Settings


@dataclass(frozen=True, eq=False)
class Factors:
    """A GloVe fit: centre[i] @ context[k] + centre_bias[i] + context_bias[k] predicts cell ik."""

    centre: np.ndarray
    context: np.ndarray
    centre_bias: np.ndarray
    context_bias: np.ndarray


@dataclass(frozen=True, eq=False)
class Replay:
    """The most frequent words' vectors at some epochs. Epoch 0 is the random start."""

    epochs: tuple[int, ...]
    frames: np.ndarray  # (epochs, words, dim) float32


@dataclass(frozen=True, eq=False)
class Run:
    settings: Settings
    vectors: Vectors
    losses: list[float]  # one a finished epoch
    seconds: float
    model_bytes: int  # the arrays that the trainer held
    stopped: bool = False  # ended by the stop flag, with what was learnt until then
    counting: Counting | None = None  # how the table was made, for a model that fits one
    factors: Factors | None = None
    replay: Replay | None = None
    kept_share: float = 1.0  # of the tokens, after subsampling


class Trainer(Protocol):
    """One model in training. The loop over epochs is in `training.py`."""

    model_bytes: int

    def epoch(self, number: int, tick: Callable[[float], None]) -> float:
        """Train once over the data and return the mean loss.

        `tick(share done)` is called between slices, when the model is whole. It may raise.
        """

    def leading_vectors(self, count: int) -> np.ndarray:
        """The first `count` words' vectors as they are now, cheaply."""

    def result(self) -> tuple[Vectors, Factors | None]:
        """A copy of the model as it is now."""
