"""Derives GloVe's loss from probability ratios, with the model's numbers at each step."""

import math

import pandas as pd
import streamlit as st

from engine.analysis.objective import loss_terms
from engine.counts.count_matrix import Counts
from engine.errors import InputError
from engine.models.run import Run
from ui.frame import escaping, findings, url, view
from ui.runtime import tasks
from ui.widgets.controls.word_picker import word_box
from ui.widgets.printed_numbers import rounded, signed, significant


def pair(counts: Counts) -> tuple[str, str]:
    suggested = view.current().suggestions().pair
    a, b = url.text("Word i", "a", suggested[0]), url.text("Word j", "b", suggested[1])
    return counts.words[counts.words.row(a)], counts.words[counts.words.row(b)]


def target_name(run: Run) -> str:
    return "log smoothed count" if loss_terms.smoothing(run) else "log count"


def show(counts: Counts, run: Run) -> None:
    with st.container(horizontal=True):
        a, b = pair(counts)
        probe = _probe(counts, a, b)
    ratio = tasks.cached(loss_terms.probe_fit, counts, run, a, b, probe)
    cell = tasks.cached(loss_terms.cell_fit, counts, run, a, probe)
    s = loss_terms.smoothing(run)
    # Sums use the numbers as they are printed, so that they add up on paper.
    difference = rounded(ratio["dot"], 2)
    dot, bias, context_bias, target, weight = (
        rounded(cell[name], 2)
        for name in ("dot", "centre_bias", "context_bias", "target", "weight")
    )
    fitted = dot + bias + context_bias
    error = fitted - target
    i, j, k = map(escaping.word, (a, b, probe))
    steps = [
        (
            "Start from a ratio, which shows how two words differ",
            "We want some function $F$ of the vectors to give the ratio. Each word has a vector "
            "$w$, and a second one, $c$, for when it is the context word.",
            r"F(w_i, w_j, c_k) = \frac{P(k \mid i)}{P(k \mid j)}",
            f"In the counts, {k} is **{math.exp(ratio.raw):.3g}** times as likely near {i} as "
            f"near {j}.",
        ),
        (
            "Subtract the two vectors, then take the dot product",
            "Dividing cancels what two counts share. For vectors, subtracting does that. The dot "
            "product then makes one number.",
            r"F\big(c_k \cdot (w_i - w_j)\big) = \frac{P(k \mid i)}{P(k \mid j)}",
            f"In this model, $c_k \\cdot (w_i - w_j)$ is **{signed(difference)}**.",
        ),
        (
            "The exponential turns that difference into a ratio",
            "$F$ must turn a subtraction into a division. Among continuous functions only "
            "exponentials do, and their base merely rescales the vectors.",
            r"F(x - y) = \frac{F(x)}{F(y)} \;\Rightarrow\; F(x) = e^x",
            f"$e^{{{difference}}}$ is **{significant(difference.exp(), 3):f}**, the ratio from the "
            "vectors alone.",
        ),
        (
            "Add a bias term, for how common each word is",
            "$P(k \\mid i)$ is the count $X_{ik}$ over the row's total. The total does not "
            "depend on $k$, so one number for each word, its bias term $b_i$, can replace the "
            "total's logarithm.",
            r"{c_k \cdot (w_i - w_j) + b_i - b_j} = \log \frac{X_{ik}}{X_{jk}}",
            _model_ratio(ratio, smoothed=bool(s)),
        ),
        (
            "This gives one equation for each cell of the table",
            "The table is symmetric, so context words get a bias term too. Each equation now "
            "involves two words instead of three.",
            r"c_k \cdot w_i + b_i + \tilde b_k = \log X_{ik}",
            f"Dot product + bias terms: ${dot} {bias:+} {context_bias:+}$ is "
            f"**{signed(fitted)}**; the {target_name(run)} is {signed(target)}.",
        ),
        (
            "The loss adds up the errors, and training makes it small",
            "A real table cannot be fitted exactly. So square each error, multiply it by a "
            "weight $f$, which is lower for small counts, and make the sum small.",
            r"J = {\textstyle\sum_{X_{ik} > 0} f(X_{ik})} \allowbreak"
            r"{(c_k \cdot w_i + b_i + \tilde b_k - \log X_{ik})^2}",
            f"The cell's weight × step 5's error, squared: ${weight} \\times ({error})^2$ is "
            f"**{rounded(weight * error**2, 4)}**{', using the loss below' if s else ''}.",
        ),
    ]
    # The reasons go below, so that all six steps fit on one screen.
    for number, (title, _, formula, numbers) in enumerate(steps, 1):
        words, symbols = st.container(key=f"derivation-{number}").columns(
            [5, 3], vertical_alignment="center"
        )
        findings.say(f"**{number}. {title}**  \n{numbers}", words)
        findings.formula(formula, symbols)
    findings.heading("Why does each step follow?")
    findings.say("\n".join(f"{n}. {reason}" for n, (_, reason, _, _) in enumerate(steps, 1)))
    if run.losses:
        findings.note(f"The last epoch's loss per cell was {run.losses[-1]:.4f}.")
    if s:
        _departures(run, s)
    url.next_link("objective", "check the vectors against every probe word", show="claim")


def _model_ratio(ratio: pd.Series, smoothed: bool) -> str:
    """Say what the bias terms do to the ratio, and which ratio the model was trained to give."""
    change = "With the bias terms,"
    if abs(ratio.predicted - ratio["dot"]) < 0.01:
        change = "Here it only offsets word frequency, so"
    model = f"{change} the model's ratio is **{math.exp(ratio.predicted):.3g}**"
    wanted = f"{math.exp(ratio.wanted):.3g}"
    if not smoothed:
        return f"{model} (target: {wanted})."
    return f"{model}. It aims for {wanted}, the ratio of smoothed counts (each is raised a little)."


def _probe(counts: Counts, a: str, b: str) -> str:
    """Choose a context of both words: from the URL, suggested, or the most informative."""
    liked = (url.get("probe"), *view.current().suggestions().probes)
    probes = tasks.cached(loss_terms.informative_probes, counts, a, b, liked)
    if not probes:
        raise InputError(
            f"“{a}” and “{b}” share no context word, so there is no ratio to work with. Choose "
            "two words that are more alike."
        )
    return word_box("Probe k", "probe", probes)


def _departures(run: Run, s: float) -> None:
    cells = "all cells, zero or not" if loss_terms.fits_zero_cells(run) else "the non-zero cells"
    with st.container(border=True):
        findings.say(
            f"**{run.settings.name} changes the last step**\n\nIt smooths each count by adding $s "
            f"= {s:g}$ times the count $E$ expected by chance, and sums over {cells}. The numbers "
            "above use this loss. The Train page explains each change and can switch it off."
        )
        findings.formula(
            r"J = {\sum \big(f(X_{ik}) + r_i r_k\big)} \allowbreak"
            r"\big(c_k \cdot w_i + b_i + \tilde b_k"
            r" - \log(X_{ik} + s E_{ik})\big)^2 + {\lambda\,(|W|^2 + |C|^2)}"
        )
        findings.note(
            "$r_i r_k$ is the weight of a zero cell, and $\\lambda$ is the penalty on long vectors."
        )
