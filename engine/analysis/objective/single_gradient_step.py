"""One gradient step on one cell, taken on a copy of two words."""

from dataclasses import dataclass

import numpy as np

from engine.analysis.objective import loss_terms
from engine.analysis_registry import analysis
from engine.counts.association_measures import ppmi
from engine.counts.count_matrix import Counts
from engine.errors import InputError
from engine.models.glove import plain
from engine.models.run import Run

NUDGE = 1e-5


@dataclass(frozen=True, eq=False)
class GradientStep:
    """Each array has two rows, the word's and the context's: a vector, and then its bias."""

    count: float
    weight: float
    target: float
    before: np.ndarray
    after: np.ndarray
    row_totals: tuple[float, float]  # X_i and X_k
    table_total: float  # X
    background: tuple[float, float]  # r_i and r_k; 0 if zero cells are left out

    @property
    def expected(self) -> float:
        """E, the count by chance."""
        return self.row_totals[0] * self.row_totals[1] / self.table_total

    def prediction(self, values: np.ndarray) -> float:
        return float(values[0, :-1] @ values[1, :-1] + values[:, -1].sum())

    def error(self, values: np.ndarray) -> float:
        return self.prediction(values) - self.target

    def loss(self, values: np.ndarray) -> float:
        return self.weight * self.error(values) ** 2

    @property
    def coefficient(self) -> float:
        """g, which all four gradients share."""
        return 2 * self.weight * self.error(self.before)

    @property
    def exact_rate(self) -> float:
        """The rate that would remove the whole error, to first order."""
        return float(1 / (2 * self.weight * (np.sum(self.before[:, :-1] ** 2) + 2)))

    @property
    def gradients(self) -> np.ndarray:
        """Each vector receives g times the other, and each bias g."""
        return self.coefficient * np.column_stack([self.before[::-1, :-1], np.ones(2)])

    @property
    def measured_gradients(self) -> np.ndarray:
        """The gradients by central finite differences."""
        slopes = np.zeros_like(self.before)
        for place in np.ndindex(slopes.shape):
            nudge = np.zeros_like(slopes)
            nudge[place] = NUDGE
            slopes[place] = self.loss(self.before + nudge) - self.loss(self.before - nudge)
        return slopes / (2 * NUDGE)

    @property
    def largest_gap(self) -> float:
        return float(np.abs(self.gradients - self.measured_gradients).max())


@analysis(
    lambda call: (
        f"One step of plain gradient descent at the rate {call.rate:g} was taken on the cell of "
        f"“{call.word}” with “{call.context}”, from "
        f"{'a copy of the trained' if call.trained else 'random'} vectors."
    )
)
def gradient_step(
    counts: Counts, run: Run, word: str, context: str, rate: float, trained: bool
) -> GradientStep:
    """A step of plain gradient descent from a copy of the trained model or from random vectors.

    >>> counts = engine.count(engine.sample("four-sentences").corpus(), window=1)
    >>> run = engine.train(counts, engine.GloVe(dim=4))
    >>> step = measures.gradient_step(counts, run, "the", "fox", rate=0.05, trained=False)
    >>> bool(step.loss(step.after) < step.loss(step.before))
    True
    """
    cell = loss_terms.cell_fit(counts, run, word, context)
    settings, factors = loss_terms.parts(run)
    if cell["weight"] == 0:
        raise InputError(
            f"“{word}” never occurs near “{context}”. This model leaves zero cells out of the "
            "loss, so it never trains on this pair. Choose another context word."
        )
    i, k = counts.words.row(word), counts.words.row(context)
    dim = run.vectors.dim
    before = np.zeros((2, dim + 1))
    if trained:
        before[:, :dim] = factors.centre[i], factors.context[k]
        before[:, dim] = factors.centre_bias[i], factors.context_bias[k]
    else:
        before[:, :dim] = np.random.default_rng([i, k]).normal(0, dim**-0.5, (2, dim))

    after = before.copy()
    model = plain.Model(after[:1, :dim], after[1:, :dim], after[:1, dim], after[1:, dim])
    plain.step(model, 0, 0, cell.target, cell.weight, rate)
    totals, r = counts.row_totals, settings.background(counts)
    by_hand = (float(totals[i]), float(totals[k])), float(counts.total), (float(r[i]), float(r[k]))
    return GradientStep(cell["count"], cell.weight, cell.target, before, after, *by_hand)


def informative_context(counts: Counts, word: str) -> str:
    """A context that occurs with the word often, and more often than chance."""
    row = loss_terms.row_with_contexts(counts, word)
    k = np.flatnonzero(row)
    strength = np.log1p(row[k]) * ppmi(counts, row[k], counts.words.row(word), k)
    return counts.words[k[strength.argmax()]]
