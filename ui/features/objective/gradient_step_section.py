"""Shows one gradient step on one cell, with a finite-difference check."""

from functools import partial

import pandas as pd
import streamlit as st

from engine.analysis.objective import loss_terms
from engine.analysis.objective.single_gradient_step import (
    NUDGE,
    GradientStep,
    gradient_step,
    informative_context,
)
from engine.counts.count_matrix import Counts
from engine.models.glove import plain
from engine.models.run import Run
from ui.features.objective import figures, numpy_listing
from ui.features.objective.worked_example import WorkedExample
from ui.frame import escaping, findings, url, view
from ui.runtime import tasks
from ui.widgets import charts, tables

_STARTS = {"random": "Random vectors", "trained": "The trained model"}
_RATES = (0.0001, 0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5)
_GRADIENTS = (
    r"{g = 2 \cdot \text{weight} \cdot \text{error} = %s} \quad \allowbreak"
    r"{\frac{\partial \ell}{\partial w} = g\,c} \quad \allowbreak"
    r"{\frac{\partial \ell}{\partial c} = g\,w} \quad \allowbreak"
    r"{\frac{\partial \ell}{\partial b} = \frac{\partial \ell}{\partial \tilde b} = g}"
)


def show(counts: Counts, run: Run) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        word = url.text("Word", "a", view.current().suggestions().pair[0])
        context = url.text("Context word", "probe", tasks.cached(informative_context, counts, word))
        trained = url.choice("Start from", "start", _STARTS) == "trained"
        limit = tasks.shared(gradient_step, counts, run, word, context, 0, trained).exact_rate / 2
        gentle = max((rate for rate in _RATES if rate <= limit), default=_RATES[0])
        with st.popover("Step size"):
            rate = url.number("Learning rate: the size of the step", "rate", _RATES, gentle)
    step = tasks.cached(gradient_step, counts, run, word, context, rate, trained)

    example = WorkedExample(step, loss_terms.parts(run)[0])
    with st.container(horizontal=True, gap="medium"):
        for label, value, origin in example.in_short():
            with st.container(width="content", gap=None):
                findings.figure(label, value)
                st.caption(origin, width="content")
    findings.say(_finding(step))
    findings.formula(_GRADIENTS % example.coefficient)
    names = (
        f"The vector w of “{word}” moves along c",
        f"The vector c of “{context}” moves along w",
    )
    for side, column in enumerate(st.columns(2)):
        with column:
            charts.show(
                partial(figures.before_and_after, step, side), names[side], f"step-{side}", 190
            )
    dim, shown = run.vectors.dim, figures.SHOWN_COORDINATES
    findings.note(
        f"Each number moves against its gradient: after = before − {rate:g} × gradient.",
        more="This step is a demonstration, so the model itself is not changed."
        + (f" The charts show {shown} of the {dim} dimensions." if dim > shown else ""),
    )

    findings.heading("Worked example of this cell's loss")
    findings.say(example.in_full())
    findings.note(
        "Each line uses the rounded numbers before it. The loss, the charts and the table use "
        "unrounded ones, so their last digits can differ."
    )

    findings.heading("What are the gradients?")
    checked = st.button("Check the gradients numerically (finite differences)")
    if checked:
        findings.say(
            f"Each of the {step.before.size} numbers was changed by ±{NUDGE:g}, and the loss "
            f"measured again. The slopes differ from the formulas by **{step.largest_gap:.0e}** "
            "at most."
        )
    table = tasks.shared(_numbers, step, checked)
    tables.show(table.copy, "step", dict.fromkeys(table.columns[1:], "%.5f"), rows=9)
    _source(run, word)


def _finding(step: GradientStep) -> str:
    before, after = step.loss(step.before), step.loss(step.after)
    change = (
        f"this cell's loss, $\\ell$ = weight × error² before rounding, "
        f"from **{before:.4g}** to **{after:.4g}**"
    )
    if before < 1e-9:
        return "This cell is already predicted exactly, so the step changes nothing."
    if after > before:
        return f"The step is too large, and raises {change}. Lower the learning rate."
    return f"One step lowers {change}."


def _numbers(step: GradientStep, checked: bool) -> pd.DataFrame:
    coordinates = range(1, step.before.shape[1])
    names = [
        name for v, b in ("wb", ("c", "b̃")) for name in (*(f"{v} {d}" for d in coordinates), b)
    ]
    columns = {"Before": step.before, "Gradient": step.gradients}
    if checked:
        columns["Measured slope"] = step.measured_gradients
    columns["After"] = step.after
    return pd.DataFrame({"Number": names} | {name: x.ravel() for name, x in columns.items()})


def _source(run: Run, word: str) -> None:
    if run.settings.plain_form is not plain:
        fixed = loss_terms.parts(run)[0].fixed_biases
        findings.say(
            f"The step above follows the GloVe paper. {run.settings.name} does not go cell by "
            f"cell: it adds up this gradient over every cell in the row of {escaping.word(word)}, "
            "and moves the vector once."
            + (" Its biases are fixed, so they do not move in training." if fixed else "")
        )
    numpy_listing.show(run.settings)
