"""An experiment that trains GloVe at two dimensions on the same counts."""

from functools import partial
from typing import cast

import numpy as np
import pandas as pd
import streamlit as st

from engine.analysis.objective.dimension_comparison import DimensionComparison, compare_dimensions
from engine.models.glove.method import GloVe
from ui.frame import escaping, findings, url
from ui.frame.view import View
from ui.runtime import tasks
from ui.widgets import charts, neighbour_lists, tables
from ui.widgets.figures import loss_curves

_FEW, _MORE = (1, 2, 3, 4, 5), (6, 8, 16, 32, 50, 100)
_MOST = 0.75  # of the neighbours, for "they stay"


def show(current: View) -> None:
    model = current.of_method(GloVe)
    counts, settings = model.counts(), cast(GloVe, model.settings)
    first, second, third = st.columns(3, gap="medium")
    with first:
        word = url.text("Word", "word", current.suggestions().word)
    with second:
        few = url.number("Few dimensions", "few", _FEW, 3)
    with third:
        more = url.number("More dimensions", "more", _MORE, 8)
    result = tasks.job_on_click(
        f"Train with {few} and with {more} dimensions",
        "Training both models",
        compare_dimensions,
        counts,
        settings,
        (few, more),
    )
    if result is not None:
        _result(model, result, word, few, more)
    findings.note(
        "A lower loss means a closer fit to these counts. It cannot reveal what the counts do "
        "not contain.",
        more="Both models are the paper's GloVe, trained on the same table with the same seed. "
        "Function words are left out of the neighbours.",
    )


def _result(model: View, result: DimensionComparison, word: str, few: int, more: int) -> None:
    kept, named = tasks.cached(result.kept, word)
    share = tasks.cached(result.kept_share)
    low, high = (fit.losses for fit in result.fits)
    stay = (
        "The neighbours stay mostly the same" if kept >= _MOST * named else "The neighbours change"
    )
    findings.say(
        f"From {few} to {more} dimensions the loss per cell goes from **{_plain(low[-1])}** to "
        f"**{_plain(high[-1])}**. {stay}: {escaping.word(word)} keeps "
        f"**{kept} of its {named}** nearest words. "
        f"The {len(result.compared)} commonest words keep {share:.0%} of theirs."
    )
    left, right = st.columns([2, 3])
    with left:
        curves = {f"dimension {few}": low, f"dimension {more}": high}
        figure = partial(loss_curves.curves, curves)
        charts.show(figure, _finding(result.loss_ratio, more), "dimension", 300)
        tables.download(lambda: pd.DataFrame(curves), "losses")
    found = tasks.cached(result.neighbours, word)
    marks = neighbour_lists.Marks()
    for column, fit, nearest in zip(right.columns(2), result.fits, found, strict=True):
        dim, trust = fit.vectors.dim, marks.of_vectors(fit.vectors, word, dict(nearest), GloVe.key)
        with column:
            findings.say(f"**Nearest words, dimension {dim}**")
            marks.table(trust, f"neighbours-{dim}", model, word)
    with right:
        marks.explain()


def _plain(number: float) -> str:
    return np.format_float_positional(number, 2, fractional=False, trim="-")


def _finding(ratio: float, more: int) -> str:
    if ratio > 0.99:
        return f"Dimension {more} does not lower the loss"
    if ratio > 0.4:
        return f"Dimension {more} lowers the loss by {1 - ratio:.0%}"
    return f"Dimension {more} divides the loss by {1 / ratio:,.0f}"
