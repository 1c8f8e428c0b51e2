"""The figure that compares word pairs' cosines with those of random pairs."""

from collections.abc import Mapping

import numpy as np
import plotly.graph_objects as go

from ui.frame import escaping
from ui.widgets import charts

_BIN = 0.04
_SYMBOLS = ("circle", "diamond", "square")


def against_chance(cosines: Mapping[str, float], chance: np.ndarray) -> go.Figure:
    """A row for each pair, so that labels cannot collide, over the cosines of random pairs."""
    counts, edges = np.histogram(chance, round(2 / _BIN), (-1, 1))
    histogram = go.Bar(
        x=edges[:-1] + _BIN / 2,
        y=counts / counts.max(),
        marker_color=charts.GREY,
        hovertext=[f"{count:,} of {len(chance):,} random pairs" for count in counts],
        hoverinfo="text",
    )
    heights = [1.4 + 0.55 * n for n in reversed(range(len(cosines)))]
    colours = (charts.ORANGE, charts.BLUE, charts.GREY)
    marks = [
        go.Scatter(
            x=[cosine, cosine],
            y=[0, height],
            mode="lines+markers",
            cliponaxis=False,
            line={"color": colour, "dash": "dot"},
            marker={"size": [0, 16], "symbol": symbol, "opacity": 1},
            hovertemplate="%{x:.2f}<extra></extra>",
        )
        for cosine, height, colour, symbol in zip(
            cosines.values(), heights, colours, _SYMBOLS, strict=True
        )
    ]
    names = [escaping.plot(charts.shortened(name)) for name in cosines]
    if charts.on_phone():
        names = [name.replace(": ", ":<br>", 1) for name in names]
    lowest = min(float(chance.min()), *cosines.values(), 0)
    layout = {
        "xaxis": {"title": "Cosine", "range": [lowest - _BIN, 1 + _BIN], "zeroline": False},
        "yaxis": {
            "tickvals": [*heights, 0.4],
            "ticktext": [*names, f"{len(chance):,} random pairs"],
        },
        "showlegend": False,
        "bargap": 0.05,
    }
    return go.Figure([histogram, *marks], layout)
