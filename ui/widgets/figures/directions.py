"""Words along axes made from pairs, and many pairs' arrows against random ones."""

from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go

from engine.analysis.geometry.directions import Axis, Repetition
from ui.frame import literal
from ui.widgets import charts
from ui.widgets.figures.analogy import add_arrow
from ui.widgets.figures.labels import Label, add_labels, frame
from ui.widgets.figures.word_map import BARE

_BAND = {"fillcolor": charts.GREY, "opacity": 0.14, "line_width": 0, "layer": "below"}


def along_one(axis: Axis, words: Sequence[str], positions: np.ndarray) -> go.Figure:
    order = np.argsort(positions)
    bars = go.Bar(
        x=positions[order],
        y=np.arange(len(words)),
        orientation="h",
        marker_color=np.where(positions[order] < 0, charts.BLUE, charts.ORANGE),
        hovertemplate="%{x:.2f}<extra></extra>",
    )
    reach = 1.08 * max(*np.abs(positions), *np.abs(axis.usual))
    figure = go.Figure(bars).add_vrect(*axis.usual, **_BAND)
    figure.update_xaxes(title=_title(axis), range=[-reach, reach], zeroline=True)
    return figure.update_yaxes(charts.word_axis([words[n] for n in order], "Word"))


def along_two(axes: Sequence[Axis], words: Sequence[str], points: np.ndarray) -> go.Figure:
    figure = go.Figure(_dots(words, points))
    (x0, x1), (y0, y1) = corners = np.array([axis.usual for axis in axes])
    figure.add_shape(type="rect", x0=x0, x1=x1, y0=y0, y1=y1, **_BAND)
    frame(figure, np.vstack([points, corners.T]))
    add_labels(figure, points, [Label(word, size=16, insist=True) for word in words])
    lines = {"zeroline": True, "zerolinecolor": charts.GREY, "showgrid": False}
    return figure.update_xaxes(lines, title=_title(axes[0])).update_yaxes(
        lines, title=_title(axes[1])
    )


def many_arrows(found: Repetition) -> go.Figure:
    ends = (word for pair in found.pairs for word in pair)
    by_word = dict(zip(ends, found.points.reshape(-1, 2), strict=True))
    words, points = list(by_word), np.array(list(by_word.values()))
    figure = go.Figure(_dots(words, points))
    for start, end in found.points:
        add_arrow(figure, start, end, width=2)
    shafts = np.vstack([np.linspace(start, end, 25) for start, end in found.points])
    labels = [Label(word, size=16, insist=True) for word in words]
    frame(figure, points, equal=True, margin=0.12)
    add_labels(figure, points, labels, avoid=shafts)
    return figure.update_xaxes(BARE, title="Component 1").update_yaxes(BARE, title="Component 2")


def against_random(found: Repetition) -> go.Figure:
    heights, edges = np.histogram(found.random_angles, np.arange(0, 184, 3))
    bars = go.Bar(x=edges[:-1] + 1.5, y=heights, marker_color=charts.GREY, name="random pairs")
    own = go.Scatter(
        x=[found.angle] * 2,
        y=[0, int(heights.max())],
        mode="lines",
        line={"color": charts.BLUE, "width": 4},
        name="these pairs",
    )
    widest = max(120, found.angle + 5, found.random_angles.max() + 5)
    figure = go.Figure([own, bars], {"bargap": 0.05})
    figure.update_xaxes(
        title="Mean angle between arrows", range=[-3, widest], dtick=30, ticksuffix="°"
    )
    return figure.update_yaxes(title="Sets of random pairs")


def _dots(words: Sequence[str], points: np.ndarray) -> go.Scatter:
    return go.Scatter(
        x=points[:, 0],
        y=points[:, 1],
        mode="markers",
        marker={"color": charts.BLUE, "size": 10},
        hovertext=[literal.plot(word) for word in words],
        hoverinfo="text",
    )


def _title(axis: Axis) -> str:
    first, second = map(charts.shortened, axis.pairs[0])
    return literal.plot(f"← {first}   (cosine with the axis)   {second} →")
