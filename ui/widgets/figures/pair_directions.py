"""Figures of word pairs' offset vectors, and of their angles against random pairs."""

import numpy as np
import plotly.graph_objects as go

from engine.analysis.bias.semantic_axes import PairAngles
from ui.frame import escaping
from ui.widgets import charts
from ui.widgets.figures.analogy_arrows import add_arrow
from ui.widgets.figures.label_layer import Label, add_labels, frame
from ui.widgets.figures.word_scatter import BARE


def many_arrows(found: PairAngles) -> go.Figure:
    ends = (word for pair in found.pairs for word in pair)
    by_word = dict(zip(ends, found.points.reshape(-1, 2), strict=True))
    words, points = list(by_word), np.array(list(by_word.values()))
    (x, y), marker = points.T, {"color": charts.BLUE, "size": 10}
    hover = {"hovertext": [escaping.plot(word) for word in words], "hoverinfo": "text"}
    figure = go.Figure(go.Scatter(x=x, y=y, mode="markers", marker=marker, **hover))
    for start, end in found.points:
        add_arrow(figure, start, end, width=2)
    shafts = np.vstack([np.linspace(start, end, 25) for start, end in found.points])
    labels = [Label(word, size=16, insist=True) for word in words]
    frame(figure, points, equal=True, margin=0.12)
    add_labels(figure, points, labels, avoid=shafts)
    return figure.update_xaxes(BARE, title="Component 1").update_yaxes(BARE, title="Component 2")


def against_random(found: PairAngles) -> go.Figure:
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
        title="Average angle between arrows", range=[-3, widest], dtick=30, ticksuffix="°"
    )
    return figure.update_yaxes(title="Sets of random pairs")
