"""Projects words onto one or two axes that are defined by word pairs."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
import streamlit as st

from engine.analysis.bias.axis_bootstrap import AxisIntervals, axis_intervals
from engine.analysis.bias.semantic_axes import Axis, read_pairs, word_axis, write_pairs
from engine.analysis.geometry.bootstrap_stability import Resamples
from engine.errors import InputError, require_range
from ui.features.map.bias import bootstrap_controls, figures
from ui.frame import escaping, findings, url
from ui.frame.view import View
from ui.runtime import tasks
from ui.widgets import charts, tables
from ui.widgets.rare_word_warning import warn_if_rare

MOST_WORDS = 60


def show(current: View) -> None:
    current = bootstrap_controls.text_alone(current)
    vectors, suggested = current.vectors(), current.suggestions()
    known = vectors.words
    with st.container(horizontal=True):
        across = url.text("Ends of the axis (word pairs)", "axis", write_pairs(suggested.axis))
        up = url.text("Second axis", "axis2", "", placeholder="Optional, such as: young old")
        times = bootstrap_controls.resample_count_control(current)
    usual = [word for word in suggested.axis_words if word in vectors]
    typed = url.words("Words to place on the axis", "along", usual or known[:10], known)
    require_range("The number of words", len(typed), 1, MOST_WORDS)
    asked = [read_pairs(pairs, known) for pairs in (across, up) if pairs]
    paired = [word for pairs in asked for pair in pairs for word in pair]
    bootstrap_controls.name_missing([*paired, *typed], known, current)
    whole = [tuple(p for p in pairs if p[0] in known and p[1] in known) for pairs in asked]
    axes = [tasks.cached(word_axis, vectors, pairs) for pairs in whole if pairs]
    words = list(dict.fromkeys(known[known.row(word)] for word in typed if word in known))
    if not (axes and words):
        what = "word to place on the axis" if axes else "pair of words"
        raise InputError(f"No {what} is left. Try other words.")
    bootstrap = bootstrap_controls.resamples(current, times)
    points = np.column_stack([tasks.cached(each.positions, vectors, words) for each in axes])
    intervals = (
        [tasks.cached(axis_intervals, bootstrap, each, words) for each in axes] if bootstrap else []
    )
    if len(axes) == 1:
        figure = figures.along_one(axes[0], words, points[:, 0], *intervals)
    else:
        figure = figures.along_two(axes, words, points, intervals)
    height = max(260, 120 + 22 * len(words)) if len(axes) == 1 else 450
    title = f"{current.model_name}: {_finding(axes, words, points[:, 0], intervals)}"
    reading, details = _reading(current, bootstrap, intervals)
    listed = "; ".join(write_pairs(each.pairs) for each in axes)
    caption = f"Pairs: {listed}. {reading} {details}"
    left, right = st.columns([3, 1])
    with left:
        charts.show(figure, title, "axes", height, caption=caption)
    with right:
        _ends(axes, bootstrap)
    findings.note(reading, more=details)
    warn_if_rare(vectors, *words, *(word for each in axes for pair in each.pairs for word in pair))
    with st.expander("The numbers"):
        tables.show(_table(axes, words, points, intervals), "axes")


def _finding(
    axes: Sequence[Axis],
    words: Sequence[str],
    positions: np.ndarray,
    intervals: Sequence[AxisIntervals],
) -> str:
    first, second = axes[0].pairs[0]
    if intervals:
        counts = [
            f"{found.sure.sum() or 'none'} between {each.pairs[0][0]} and {each.pairs[0][1]}"
            for each, found in zip(axes, intervals, strict=True)
        ]
        if len(axes) > 1:
            return f"of {len(words)} words, these lean significantly: {', and '.join(counts)}"
        if not (sure := int(intervals[0].sure.sum())):
            return f"no word here leans significantly towards {first} or {second}"
        if len(words) > 1:
            leans = "leans" if sure == 1 else "lean"
            return f"{sure} of {len(words)} words {leans} significantly towards {first} or {second}"
    lowest, highest = words[int(positions.argmin())], words[int(positions.argmax())]
    if len(words) == 1:
        return f"{lowest} lies on the side of {second if positions[0] > 0 else first}"
    return f"from {first} to {second}, the words run from {lowest} to {highest}"


def _ends(axes: Sequence[Axis], bootstrap: Resamples | None) -> None:
    for each in axes:
        for end, furthest in zip(each.pairs[0], each.ends, strict=True):
            findings.say(f"**Furthest towards {escaping.word(end)}**")
            if bootstrap and furthest:
                sure = tasks.cached(axis_intervals, bootstrap, each, furthest).sure
                furthest = [word for word, kept in zip(furthest, sure, strict=True) if kept]
            findings.say(escaping.md(", ".join(furthest)) or "No other word leans that way.")


def _reading(
    current: View, bootstrap: Resamples | None, intervals: Sequence[AxisIntervals]
) -> tuple[str, str]:
    """The line under the chart, and the details that are folded."""
    details = (
        "An axis is the average direction from each pair's first word to its second. Nine in ten "
        "common words fall within the grey band."
    )
    if bootstrap is None:
        why = "Until the text is resampled" if current.has_text else "Without the original text"
        return f"{why}, there are no intervals, and any of these positions may be chance.", details
    line = "Each line is a 95% interval. A hollow dot means that the word could lean either way."
    if any(found.sure.any() for found in intervals):
        line += " A lean shows how the authors write, and is not a fact about the world."
    return line, (
        f"{details} The intervals come from training again on {len(bootstrap)} resamples of the "
        "text. A lean is significant if its interval does not include zero."
    )


def _table(
    axes: Sequence[Axis],
    words: Sequence[str],
    points: np.ndarray,
    intervals: Sequence[AxisIntervals],
) -> pd.DataFrame:
    table = pd.DataFrame({"word": words})
    for n, each in enumerate(axes):
        table[f"axis {n + 1}: {write_pairs(each.pairs)}"] = points[:, n]
        if intervals:
            found, which = intervals[n], f" {n + 1}" if len(axes) > 1 else ""
            table[f"low{which}"], table[f"high{which}"] = found.low, found.high
            table[f"resamples on this side{which}"] = found.same_side
    return table
