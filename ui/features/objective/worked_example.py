"""A worked example of one cell's target, weight and error."""

from engine.analysis.objective.single_gradient_step import GradientStep
from engine.models.cell_loss import CellLoss
from ui.widgets.concordance.text_lines import format_count


def in_short(step: GradientStep, settings: CellLoss) -> list[tuple[str, str, str]]:
    """Each number's label, its value, and where it comes from."""
    count, prediction = format_count(step.count), step.prediction(step.before)
    added = settings.smoothing * step.expected
    _, extra = _parts_of_weight(step)
    target = f"ln({count} + {added:.4g})" if added else f"ln {count}"
    weight = f"f({count}) + {extra:.3f}" if extra else f"f({count})"
    return [
        ("Count", count, "from the table"),
        ("Target", f"{step.target:.3f}", target),
        ("Prediction", f"{prediction:.3f}", "w · c + both biases"),
        ("Error", f"{step.error(step.before):.3f}", "prediction − target"),
        ("Weight", f"{step.weight:.3f}", weight),
    ]


def in_full(step: GradientStep, settings: CellLoss) -> str:
    """Return the whole calculation as a numbered Markdown list."""
    count, s = format_count(step.count), settings.smoothing
    f, extra = _parts_of_weight(step)
    lines = []
    if s:
        own, other = map(format_count, step.row_totals)
        lines += [
            f"By chance the count would be *E* = the two rows' totals over the table's: {own} × "
            f"{other} / {format_count(step.table_total)} = **{step.expected:.4g}**.",
            f"The target is the natural logarithm of the count plus *s* × *E*, with the smoothing "
            f"*s* = {s:g}: ln({count} + {s:g} × {step.expected:.4g}) = **{step.target:.3f}**.",
        ]
    else:
        lines.append(
            f"The target is the natural logarithm of the count: ln {count} = **{step.target:.3f}**."
        )
    curve = rf"$\min(1, ({step.count:.6g} / {settings.x_max:g})^{{{settings.alpha:g}}})$"
    lines.append(
        f"The count weighs *f* = {curve} = **{f:.3f}**, by x_max and alpha."
        if step.count
        else "A count of zero weighs *f* = **0**."
    )
    if extra:
        r_i, r_k = step.background
        lines.append(
            f"Every cell, zero or not, weighs $r_i r_k$ more. A word's *r* is the square root of "
            f"its row's total, over the mean of all such roots, times √{settings.zero_weight:g} "
            f"(the zero weight). So the weight is {f:.3f} + {r_i:.4f} × {r_k:.4f} = "
            f"**{step.weight:.3f}**."
        )
    (w, c), (own_bias, other_bias) = step.before[:, :-1], step.before[:, -1]
    prediction, error = step.prediction(step.before), step.error(step.before)
    lines += [
        f"The prediction is *w* · *c* plus both biases, from the table below: {_term(w @ c)} + "
        f"{_term(own_bias)} + {_term(other_bias)} = **{prediction:.3f}**.",
        f"The error is {prediction:.3f} − {_term(step.target)} = **{error:.3f}**, and *g* = 2 × "
        f"{step.weight:.3f} × {_term(error)} = **{step.coefficient:.3f}**.",
    ]
    return "\n".join(f"{number}. {line}" for number, line in enumerate(lines, 1))


def _parts_of_weight(step: GradientStep) -> tuple[float, float]:
    extra = step.background[0] * step.background[1]
    return step.weight - extra, extra


def _term(number: float) -> str:
    return f"({number:.3f})" if number < 0 else f"{number:.3f}"
