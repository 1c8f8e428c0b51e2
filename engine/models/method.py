"""The base classes of embedding methods and trainers. CONTRIBUTING.md shows how to add one."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, fields
from functools import partial
from types import ModuleType
from typing import Any, ClassVar, Self

import numpy as np

from engine.analysis_registry import listed
from engine.compute.kernels import ThreadTeam
from engine.counts.count_matrix import Counting
from engine.errors import InputError, require_choice, require_range, require_whole
from engine.limits import MAX_DIM, MAX_EPOCHS
from engine.models.cell_loss import CellLoss
from engine.models.vectors import Vectors
from engine.progress import Progress

Tick = Callable[[float], None]


@dataclass(frozen=True, eq=False)
class Factors:
    """A GloVe fit: centre[i] @ context[k] + centre_bias[i] + context_bias[k] predicts cell ik."""

    centre: np.ndarray
    context: np.ndarray
    centre_bias: np.ndarray
    context_bias: np.ndarray


class Trainer(ABC):
    """One model in training. The loop over epochs is in `training.py`."""

    model_bytes = 0
    kept_share = 1.0  # of the tokens, after subsampling

    def epoch(self, number: int, tick: Tick) -> float:
        """Train once over the data and return the mean loss. A method without epochs needs none.

        `tick(share done)` is called between slices, when the model is consistent. It may raise.
        """
        raise NotImplementedError

    def leading_vectors(self, count: int) -> np.ndarray:
        """The first `count` words' vectors as they are now. Large models do this more cheaply."""
        return self.result()[0].matrix[:count].copy()

    @abstractmethod
    def result(self) -> tuple[Vectors, Factors | None]:
        """The model as it is now."""


class Method(ABC):
    """A frozen dataclass of settings, among them `dim`, whose fields are declared as below."""

    key: ClassVar[str]  # in the names of runs, so it never changes
    name: ClassVar[str]
    objective: ClassVar[str]  # what its loss measures
    description: ClassVar[str] = ""  # for a methods paragraph; it cites as `@analysis` does
    fits_counts: ClassVar[bool] = True  # or reads the text, by its own `window` and `min_count`
    borrows: ClassVar[bool] = False  # whether it starts from background vectors
    set_up_share: ClassVar[float] = 0.05  # roughly, of a run's time; the time left depends on it
    plain_form: ClassVar[ModuleType | None] = None  # its `loss` and `step` in plain NumPy
    __dataclass_fields__: ClassVar[dict[str, Any]]

    dim: int

    def __post_init__(self) -> None:
        for each in fields(self):
            value = getattr(self, each.name)
            if value is not None or each.default is not None:
                each.metadata["check"](each.name, value)

    @classmethod
    def for_size(cls, tokens: int) -> Self:
        """The settings that suit a corpus of so many tokens."""
        return cls()

    @classmethod
    def highest(cls, name: str) -> Any:
        return cls.__dataclass_fields__[name].metadata["high"]

    @property
    def passes(self) -> int:
        """The epochs to train; 0 for a method that is solved in one go."""
        return getattr(self, "epochs", 0)

    @property
    def cell_loss(self) -> CellLoss | None:
        """The terms of the loss, for a method that fits log counts as GloVe does."""
        return None

    @property
    def background_source(self) -> str:
        """The name of the background vectors, for a method that borrows; otherwise empty."""
        return ""

    @property
    def counting(self) -> Counting | None:
        """How the method counts, if it makes a co-occurrence table of its own."""
        return None

    def summary(self, counting: Counting | None = None) -> str:
        """The name and settings, for a methods paragraph; with `counting`, if it fits counts."""
        values = {each.name: getattr(self, each.name) for each in fields(self)}
        values.pop("background", None)  # an id; the report gives its title
        if counting and self.fits_counts:
            values |= vars(counting)
        return f"{self.name} ({listed(values)})"

    @abstractmethod
    def trainer(self, data: Any, team: ThreadTeam, progress: Progress) -> Trainer:
        """`data` is the counts if the method fits them, and otherwise the corpus."""


def require_two_words(words: Sequence[str], min_count: float) -> None:
    """Refuse a vocabulary of one word, since a vector has meaning only relative to others."""
    if len(words) > 1:
        return
    cause, remedy = f"The text has only the word “{words[0]}”", "Add text."
    if min_count > 1:
        cause = f"Only “{words[0]}” reaches the minimum count of {min_count}"
        remedy = "Lower the minimum count or add text."
    raise InputError(f"{cause}, so there is no other word to tell it from. {remedy}")


def whole(default: int, low: int, high: int) -> Any:
    check = partial(require_whole, low=low, high=high)
    return field(default=default, metadata={"check": check, "high": high})


def number(default: float | None, low: float, high: float) -> Any:
    """If the default is None, that is allowed too."""
    check = partial(require_range, low=low, high=high)
    return field(default=default, metadata={"check": check, "high": high})


def choice(default: object, choices: tuple[object, ...] = (True, False)) -> Any:
    return field(default=default, metadata={"check": partial(require_choice, choices=choices)})


dimension = partial(whole, low=1, high=MAX_DIM)
epoch_count = partial(whole, low=1, high=MAX_EPOCHS)
random_seed = partial(whole, 0, 0, 2**32)
