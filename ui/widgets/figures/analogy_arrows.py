"""The figure of an analogy: one offset vector, drawn from two starting words."""

import numpy as np
import plotly.graph_objects as go

from engine.analysis.geometry.analogies import Analogy
from ui.frame import escaping
from ui.widgets import charts
from ui.widgets.figures.label_layer import Label, add_labels, frame
from ui.widgets.figures.word_scatter import BARE

_CIRCLE = 34  # pixels across


def finding(found: Analogy) -> str:
    """The chart's title."""
    a, b, c = found.inputs
    return f"{a} is to {b} as {c} is to {found.answer}"


def arrows(found: Analogy, others: int = 0) -> go.Figure:
    """`others` is how many runners-up to draw."""
    a, b, c = found.inputs
    words = [a, b, c, *(word for word, _ in found.answers[: 1 + others])]
    points, landing = found.points[: len(words)], found.landing
    colours = [charts.BLUE] * 3 + [charts.ORANGE] + [charts.GREY] * (len(words) - 4)
    figure = go.Figure(
        [
            go.Scatter(
                x=points[2:4, 0],
                y=points[2:4, 1],
                mode="lines",
                line={"color": charts.ORANGE, "dash": "dot", "width": 2},
                name="direction to the answer",
                hoverinfo="skip",
            ),
            go.Scatter(
                x=landing[:1],
                y=landing[1:],
                mode="markers",
                marker={"symbol": "circle-open", "size": _CIRCLE, "color": charts.BLUE},
                marker_line_width=2.5,
                name=escaping.plot(f"{b} − {a} + {c}"),
                hoverinfo="name",
                hoverlabel_namelength=-1,
            ),
            go.Scatter(
                x=points[:, 0],
                y=points[:, 1],
                mode="markers",
                marker={"color": colours, "opacity": 1, "size": [12] * 4 + [7] * (len(words) - 4)},
                hovertext=[escaping.plot(word) for word in words],
                hoverinfo="text",
                showlegend=False,
            ),
        ]
    )
    steps = (points[0], points[1]), (points[2], landing)
    for start, end in steps:
        add_arrow(figure, start, end)
    frame(figure, np.vstack([points, landing]), equal=True, margin=0.16)
    lines = np.vstack([np.linspace(start, end, 40) for start, end in (*steps, points[2:4])])
    avoid = np.vstack([np.column_stack([lines, np.zeros(len(lines))]), [*landing, _CIRCLE / 2]])
    labels = [Label(word, size=18, bold=True, insist=True) for word in (a, b, c)]
    labels += [Label(found.answer, charts.ORANGE, 20, bold=True, insist=True)]
    labels += [Label(word, charts.GREY) for word in words[4:]]
    add_labels(figure, points, labels, avoid=avoid)
    figure.update_xaxes(BARE, title=escaping.plot(f"From {a} towards {b}"))
    return figure.update_yaxes(BARE, title=escaping.plot(f"Towards {c}"))


def add_arrow(figure: go.Figure, start: np.ndarray, end: np.ndarray, width: int = 3) -> None:
    tail = {"ax": float(start[0]), "ay": float(start[1]), "axref": "x", "ayref": "y"}
    style = {"arrowcolor": charts.BLUE, "arrowwidth": width, "arrowhead": 2, "standoff": 7}
    figure.add_annotation(x=float(end[0]), y=float(end[1]), text="", **tail, **style)
