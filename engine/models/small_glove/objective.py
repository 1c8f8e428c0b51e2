"""GloVe for small texts: a weighted least-squares fit to log counts that includes the zero cells.

The paper's loss sees only pairs that occurred, so on a small text nothing pushes unrelated rare
words apart. This variant smooths the counts, which gives a zero cell a logarithm, and fits it too:

    J = sum over all cells of  (f(X_ik) + r_i r_k) * (w_i . c_k + b_i + b~_k - log(X_ik + s E_ik))^2
        + ridge * sqrt(words) * (|W|^2 + |C|^2)

E_ik = X_i X_k / X is the count expected by chance, s is `smoothing`, and the biases are fixed at
b_i + b~_k = log(s E_ik). So the dot product fits log(1 + X_ik / (s E_ik)), which is 0 in a zero
cell. With every setting of `AS_IN_THE_PAPER`, J is the paper's. `plain.py` shows the solver.
"""

from dataclasses import dataclass

import numpy as np

from engine.counts.count_matrix import Counts
from engine.errors import SettingError, in_digits
from engine.models.cell_loss import CellLoss
from engine.models.method import Method, choice, dimension, epoch_count, number, random_seed

AS_IN_THE_PAPER = {
    "zero_weight": 0.0,
    "smoothing": 0.0,
    "fixed_biases": False,
    "ridge": 0.0,
    "balance": False,
    "emphasis": 0.0,
    "centred": False,
}


@dataclass(frozen=True)
class AllCells(Method):
    """The settings of that loss, and of what is done to its solution."""

    objective = "weighted squared error of all cells, per non-zero cell"

    dim: int = dimension(128)
    epochs: int = epoch_count(6)
    x_max: float = number(3.0, 0.01, 10**6)
    alpha: float = number(0.75, 0, 2)
    smoothing: float = number(1.5, 0, 1000)
    zero_weight: float = number(0.1, 0, 100)  # the mean of r_i r_k
    fixed_biases: bool = choice(True)
    ridge: float = number(0.07, 0, 100)
    balance: bool = choice(True)
    emphasis: float = number(0.1, 0, 1)  # added to the power, 1/2, of the singular values
    centred: bool = choice(True)
    seed: int = random_seed()

    def __post_init__(self) -> None:
        super().__post_init__()
        if 0 < self.smoothing < 0.001:
            problem = f"must be 0 or at least 0.001, but is {in_digits(self.smoothing)}"
            raise SettingError("smoothing", problem)

    @property
    def cell_loss(self) -> CellLoss:
        return CellLoss(self.x_max, self.alpha, self.smoothing, self.zero_weight, self.fixed_biases)

    def penalty(self, counts: Counts) -> float:
        """The ridge penalty. It grows with the vocabulary, as the table's noise does."""
        return self.ridge * float(np.sqrt(len(counts.words)))
