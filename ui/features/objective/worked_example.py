"""A worked example of one cell's target, weight and error.

Each number is computed from the rounded ones before it, as a reader with a calculator would.
"""

from decimal import Decimal

from engine.analysis.objective.single_gradient_step import GradientStep
from engine.models.cell_loss import CellLoss
from ui.widgets.concordance.text_lines import format_count
from ui.widgets.printed_numbers import operand, rounded, signed, significant


class WorkedExample:
    def __init__(self, step: GradientStep, settings: CellLoss) -> None:
        self.zero_weight = settings.zero_weight
        self.smoothing, self.x_max, self.alpha = (
            significant(x, 6) for x in (settings.smoothing, settings.x_max, settings.alpha)
        )
        self.count = rounded(step.count, 2)
        self.totals = [rounded(total, 2) for total in (*step.row_totals, step.table_total)]
        self.expected = significant(self.totals[0] * self.totals[1] / self.totals[2], 4)
        self.added = (self.smoothing * self.expected).normalize()
        self.target = rounded((self.count + self.added).ln(), 3)

        share = min(Decimal(1), self.count / self.x_max)
        self.f = rounded(share**self.alpha if share else 0, 3)
        self.background = [rounded(r, 4) for r in step.background]
        self.weight = rounded(self.f + self.background[0] * self.background[1], 3)

        (w, c), biases = step.before[:, :-1], step.before[:, -1]
        self.terms = [rounded(term, 3) for term in (w @ c, *biases)]
        self.prediction = sum(self.terms, Decimal(0))
        self.error = self.prediction - self.target
        self.coefficient = rounded(2 * self.weight * self.error, 3)

    def in_short(self) -> list[tuple[str, str, str]]:
        """Each number's label, its value, and where it comes from."""
        count, extra = _count(self.count), self.weight - self.f
        target = f"ln {count}"
        if self.added:
            target = f"ln({count} + {self.smoothing:f} × {self.expected:f})"
        return [
            ("Count", count, "from the table"),
            ("Target", signed(self.target), target),
            ("Prediction", signed(self.prediction), "w · c + both bias terms"),
            ("Error", signed(self.error), "prediction − target"),
            ("Weight", signed(self.weight), f"f({count}) + {extra}" if extra else f"f({count})"),
        ]

    def in_full(self) -> str:
        """The whole calculation, as a numbered Markdown list."""
        lines = [
            *self._target_lines(),
            *self._weight_lines(),
            "The prediction is *w* · *c* plus both bias terms, from the table below: "
            f"{' + '.join(map(operand, self.terms))} = **{signed(self.prediction)}**.",
            f"The error is {signed(self.prediction)} − {operand(self.target)} = "
            f"**{signed(self.error)}**, and *g* = 2 × {self.weight} × {operand(self.error)} = "
            f"**{signed(self.coefficient)}**.",
        ]
        return "\n".join(f"{number}. {line}" for number, line in enumerate(lines, 1))

    def _target_lines(self) -> list[str]:
        count, target = _count(self.count), signed(self.target)
        if not self.smoothing:
            return [f"The target is the natural logarithm of the count: ln {count} = **{target}**."]
        s, expected = f"{self.smoothing:f}", f"{self.expected:f}"
        own, other, table = map(_count, self.totals)
        return [
            "The count expected by chance, *E*, is the two row totals multiplied, divided by the "
            f"table's total: {own} × {other} / {table} = **{expected}**.",
            "The target is the natural logarithm of the count plus *s* × *E*, with the smoothing "
            f"*s* = {s}: ln({count} + {s} × {expected}) = **{target}**.",
        ]

    def _weight_lines(self) -> list[str]:
        curve = rf"$\min(1, ({self.count.normalize():f} / {self.x_max:f})^{{{self.alpha:f}}})$"
        lines = [
            f"From x_max and alpha, the weight is *f* = {curve} = **{self.f}**."
            if self.count
            else "A count of zero has the weight *f* = **0**."
        ]
        if any(self.background):
            r_i, r_k = self.background
            lines.append(
                "Every cell, zero or not, gets an extra weight $r_i r_k$. A word's *r* is the "
                "square root of its row's total, divided by the mean of all such roots, times "
                f"√{self.zero_weight:g} (the setting “Fit the zero cells”). So the weight is "
                f"{self.f} + {r_i} × {r_k} = **{self.weight}**."
            )
        return lines


def _count(count: Decimal) -> str:
    return format_count(float(count))
