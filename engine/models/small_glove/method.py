"""GloVe for small texts: a weighted least-squares fit to log counts that includes the zero cells.

The paper's loss sees only pairs that occurred, so on a small text nothing pushes unrelated rare
words apart. This variant smooths the counts, which gives a zero cell a logarithm, and fits it too:

    J = sum over all cells of  (f(X_ik) + r_i r_k) * (w_i . c_k + b_i + b~_k - log(X_ik + s E_ik))^2
        + ridge * sqrt(words) * (|W|^2 + |C|^2)

E_ik = X_i X_k / X is the count expected by chance, s is `smoothing`, and the biases are fixed at
b_i + b~_k = log(s E_ik). So the dot product fits log(1 + X_ik / (s E_ik)), which is 0 in a zero
cell. With every one of the `DEPARTURES` off, J is the paper's. The solver is in `small_trainer.py`.
"""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from engine.counts.table import Counts
from engine.errors import require_range
from engine.limits import MAX_DIM, MAX_EPOCHS


@dataclass(frozen=True)
class SmallTextGloVe:
    name: ClassVar[str] = "GloVe for small texts"
    objective: ClassVar[str] = "weighted squared error of all cells, per non-zero cell"

    dim: int = 128
    epochs: int = 6
    x_max: float = 3.0
    alpha: float = 0.75
    smoothing: float = 1.5
    zero_weight: float = 0.1  # the mean of r_i r_k
    fixed_biases: bool = True
    ridge: float = 0.07
    balance: bool = True
    emphasis: float = 0.1  # added to the power, 1/2, of the singular values in the result
    centred: bool = True
    seed: int = 0

    def __post_init__(self) -> None:
        require_range("dim", self.dim, 1, MAX_DIM)
        require_range("epochs", self.epochs, 1, MAX_EPOCHS)
        require_range("x_max", self.x_max, 0.01, 10**6)
        require_range("alpha", self.alpha, 0, 2)
        if self.smoothing != 0:
            require_range("smoothing, unless it is 0,", self.smoothing, 0.001, 1000)
        require_range("zero_weight", self.zero_weight, 0, 100)
        require_range("ridge", self.ridge, 0, 100)
        require_range("emphasis", self.emphasis, 0, 1)
        require_range("seed", self.seed, 0, 2**32)

    @property
    def fits_zero_cells(self) -> bool:
        """Without smoothing they have no logarithm, whatever their weight."""
        return self.zero_weight > 0 and self.smoothing > 0

    def penalty(self, counts: Counts) -> float:
        """The price of length. It grows with the vocabulary, as the table's noise does."""
        return self.ridge * float(np.sqrt(len(counts.words)))

    def chance(self, counts: Counts) -> np.ndarray:
        """e such that e_i e_k = s E_ik, or E_ik without smoothing. Each bias starts at log e."""
        return np.maximum(counts.row_totals, 1e-9) * np.sqrt((self.smoothing or 1) / counts.total)

    def background(self, counts: Counts) -> np.ndarray:
        """r such that every cell, zero or not, has r_i r_k added to its weight."""
        return prominence(counts) * np.sqrt(self.zero_weight * self.fits_zero_cells)


def prominence(counts: Counts) -> np.ndarray:
    """The root of each row's total, scaled to a mean of 1."""
    root = np.sqrt(counts.row_totals)
    return root / root.mean()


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
        "emphasis",
        "Stress the main directions",
        "The strongest directions of the result are stretched, which helps analogies.",
        0.0,
    ),
    Departure(
        "centred",
        "Subtract the mean",
        "What all the vectors share is removed, so that cosines show what differs.",
        False,
    ),
)
