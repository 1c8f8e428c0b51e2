"""Words along axes, each with its interval, and the words of an association test."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go

from engine.analysis.bias.axis_bootstrap import AxisIntervals
from engine.analysis.bias.semantic_axes import Axis
from engine.analysis.bias.weat import WeatResult
from ui.frame import escaping
from ui.widgets import charts
from ui.widgets.figures.label_layer import Label, add_labels, frame

_BAND = {"fillcolor": charts.GREY, "opacity": 0.14, "line_width": 0, "layer": "below"}
_ZERO = {"zeroline": True, "zerolinecolor": charts.GREY, "showgrid": False}
_UNSURE = "could lean either way"
_TICK = 16  # characters; a phone has little room beside a chart


def along_one(
    axis: Axis, words: Sequence[str], positions: np.ndarray, found: AxisIntervals | None = None
) -> go.Figure:
    order = np.argsort(positions)
    lines = np.argsort(order)
    sure = found.sure if found else np.ones(len(words), bool)
    first, second = map(charts.shortened, axis.pairs[0])
    figure = go.Figure(layout={"showlegend": found is not None})
    for name, chosen, colour in (
        (f"towards {first}", sure & (positions < 0), charts.BLUE),
        (f"towards {second}", sure & (positions >= 0), charts.ORANGE),
        (_UNSURE, ~sure, charts.GREY),
    ):
        if chosen.any():
            figure.add_scatter(
                x=positions[chosen],
                y=lines[chosen],
                error_x=_interval(found, chosen, colour) if found else None,
                hovertemplate="%{x:.2f}<extra></extra>",
                **_dots(name, colour),
            )
    ends = [positions, np.array(axis.usual), *((found.low, found.high) if found else ())]
    reach = 1.08 * np.abs(np.concatenate(ends)).max()
    figure.add_vrect(*axis.usual, **_BAND)
    figure.update_xaxes(_ZERO, title=_title(axis), range=[-reach, reach])
    ticks = charts.word_axis([charts.shortened(words[n], _TICK) for n in order], "")
    return figure.update_yaxes(ticks, range=[-0.6, len(words) - 0.4], zeroline=False)


def along_two(
    axes: Sequence[Axis], words: Sequence[str], points: np.ndarray, found: Sequence[AxisIntervals]
) -> go.Figure:
    """Plot words on two axes. Intervals that include zero are grey."""
    figure = go.Figure(layout={"showlegend": bool(found)})
    for letter, each in zip("xy", found, strict=False):
        for chosen, colour in ((each.sure, charts.BLUE), (~each.sure, charts.FAINT)):
            x, y = points[chosen].T
            bars = {f"error_{letter}": _interval(each, chosen, colour) | {"thickness": 1.5}}
            figure.add_scatter(x=x, y=y, mode="none", hoverinfo="skip", showlegend=False, **bars)
    sure = found[0].sure | found[1].sure if found else np.ones(len(words), bool)
    names = np.array([escaping.plot(word) for word in words], object)
    for name, chosen, colour in (
        ("leans significantly along its blue line", sure, charts.BLUE),
        ("no significant lean", ~sure, charts.GREY),
    ):
        x, y = points[chosen].T
        figure.add_scatter(
            x=x, y=y, hovertext=names[chosen], hoverinfo="text", **_dots(name, colour)
        )
    (x0, x1), (y0, y1) = corners = np.array([axis.usual for axis in axes])
    figure.add_shape(type="rect", x0=x0, x1=x1, y0=y0, y1=y1, **_BAND)
    ends = [np.transpose([getattr(each, end) for each in found]) for end in ("low", "high")]
    frame(figure, np.vstack([points, corners.T, *(ends if found else ())]))
    add_labels(figure, points, [Label(word, bold=True, insist=True) for word in words])
    figure.update_xaxes(_ZERO, title=_title(axes[0]))
    return figure.update_yaxes(_ZERO, title=_title(axes[1]))


def association(found: WeatResult) -> go.Figure:
    """Each word of X and Y at its score, and a line at each list's mean."""
    x, y, a, b = found.lists
    lines, figure = np.argsort(np.argsort(found.scores)), go.Figure()
    for name, words, part, colour, symbol in (
        ("X", x, slice(len(x)), charts.BLUE, "circle"),
        ("Y", y, slice(len(x), None), charts.ORANGE, "square"),
    ):
        figure.add_scatter(
            x=found.scores[part],
            y=lines[part],
            hovertemplate="%{x:.2f}<extra></extra>",
            marker_symbol=symbol,
            **_dots(f"{name}: {list_name(words, 1)}", colour),
        )
        figure.add_vline(found.scores[part].mean(), line={"color": colour, "dash": "dash"})
    ends = f"← B: {list_name(b, 1)}   A: {list_name(a, 1)} →"
    figure.update_xaxes(
        _ZERO, title=f"{escaping.plot(ends)}<br>Average cosine with A minus that with B"
    )
    ticks = [charts.shortened((x + y)[n], _TICK) for n in np.argsort(found.scores)]
    return figure.update_yaxes(
        charts.word_axis(ticks, ""), range=[-0.6, len(ticks) - 0.4], zeroline=False
    )


def list_name(words: Sequence[str], most: int = 2) -> str:
    """Name a word list by its first words."""
    return charts.shortened(", ".join(words[:most]), _TICK) + ("…" if len(words) > most else "")


def _dots(name: str, colour: str) -> dict[str, Any]:
    """Style the markers. Grey ones are also hollow, so that colour is not the only cue."""
    marker: dict[str, Any] = {"color": colour, "size": 11}
    if colour == charts.GREY:
        marker |= {"symbol": "circle-open", "line": {"width": 2}}
    return {"mode": "markers", "name": escaping.plot(name), "marker": marker}


def _interval(found: AxisIntervals, chosen: np.ndarray, colour: str) -> dict[str, Any]:
    above, below = found.high - found.positions, found.positions - found.low
    return {"array": above[chosen], "arrayminus": below[chosen], "color": colour, "width": 0}


def _title(axis: Axis) -> str:
    first, second = (charts.shortened(word, _TICK) for word in axis.pairs[0])
    return escaping.plot(f"← {first}   (cosine)   {second} →")
