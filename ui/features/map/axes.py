"""Any words, laid along one or two axes that are made from pairs of words."""

import numpy as np
import pandas as pd
import streamlit as st

from engine.analysis.geometry.directions import axis, read_pairs, write_pairs
from engine.errors import require_range
from ui.frame import findings, literal, url
from ui.frame.view import View
from ui.runtime import work
from ui.widgets import charts, tables
from ui.widgets.figures import directions
from ui.widgets.rarity import warn_if_rare

MOST_WORDS = 60


def show(current: View) -> None:
    vectors, suggested = current.vectors(), current.suggestions()
    with st.container(horizontal=True):
        across = url.text("Axis, from one or more pairs", "axis", write_pairs(suggested.axis))
        up = url.text("Second axis", "axis2", "", placeholder="Optional, such as: young old")
    usual = [word for word in suggested.axis_words if word in vectors]
    words = url.words("Words to lay along it", "along", usual or vectors.words[:10], vectors.words)
    require_range("The number of words", len(words), 1, MOST_WORDS)
    axes = [
        work.cached(axis, vectors, read_pairs(typed, vectors.words))
        for typed in (across, up)
        if typed
    ]
    points = np.column_stack([work.cached(each.positions, vectors, words) for each in axes])
    first, second = axes[0].pairs[0]
    lowest, highest = words[points[:, 0].argmin()], words[points[:, 0].argmax()]
    finding = f"from {first} to {second}, the words run from {lowest} to {highest}"
    if len(words) == 1:
        finding = f"{lowest} leans towards {second if points[0, 0] > 0 else first}"
    if len(axes) == 1:
        figure, height = directions.along_one(axes[0], words, points[:, 0]), 100 + 24 * len(words)
    else:
        figure, height = directions.along_two(axes, words, points), 450
    left, right = st.columns([3, 1])
    with left:
        charts.show(figure, f"{current.model_name}: {finding}", "axes", max(260, height))
    with right:
        for each in axes:
            for end, furthest in zip(each.pairs[0], each.ends, strict=True):
                findings.say(f"**Furthest towards {literal.word(end)}**")
                findings.say(literal.md(", ".join(furthest)) or "No other word.")
    findings.note(
        "An axis is the mean step from each pair's first word to its second. Nine in ten common "
        "words fall within the grey band. A word that leans with no reason in its meaning shows "
        "bias: the habits of the text's writers, not a fact about the world."
    )
    warn_if_rare(vectors, *words, *(word for each in axes for pair in each.pairs for word in pair))
    with st.expander("The numbers"):
        names = [f"axis {n}: {write_pairs(each.pairs)}" for n, each in enumerate(axes, 1)]
        tables.show(pd.DataFrame({"word": words} | dict(zip(names, points.T, strict=True))), "axes")
