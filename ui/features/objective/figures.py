"""The charts of the Objective page."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from engine.analysis.objective.loss_weights import FREQUENT_FROM, MIDDLING_FROM
from engine.analysis.objective.single_gradient_step import GradientStep
from ui.frame import escaping
from ui.widgets import charts
from ui.widgets.figures import label_layer

SHOWN_COORDINATES = 8
BAND_NAMES = {
    "zero": "zero",
    "rare": f"rare (under {MIDDLING_FROM})",
    "middling": "fairly common",
    "frequent": f"frequent ({FREQUENT_FROM}+)",
}
SHARE_NAMES = {"cells": "Cells", "unweighted": "Loss, unweighted", "weighted": "Loss, weighted"}
_BAND_COLOURS = {
    "zero": charts.GREY,
    "rare": charts.ORANGE,
    "middling": charts.GREEN,
    "frequent": charts.BLUE,
}
_LABELS = 12
_DIFFERENCE = "Vectors: c<sub>k</sub> · (w<sub>i</sub> − w<sub>j</sub>) + constant"


def agreement(points: np.ndarray, names: list[str], x_title: str, y_title: str) -> go.Figure:
    """Plot fitted against target values. An exact fit lies on the diagonal."""
    ends = [float(points.min()), float(points.max())]
    many = len(points) > 100
    diagonal = {"color": charts.GREY, "dash": "dash", "width": 1.5}
    figure = go.Figure(go.Scatter(x=ends, y=ends, mode="lines", line=diagonal, hoverinfo="skip"))
    figure.add_scatter(
        x=points[:, 0].round(3),
        y=points[:, 1].round(3),
        mode="markers",
        marker={"color": charts.BLUE, "size": 6 if many else 10, "opacity": 0.45 if many else 0.8},
        text=[escaping.plot(name) for name in names],
        hovertemplate="%{text}<br>target %{x:.2f}, predicted %{y:.2f}<extra></extra>",
    )
    return figure.update_layout(showlegend=False, xaxis_title=x_title, yaxis_title=y_title)


def claim(probes: pd.DataFrame, x_title: str) -> go.Figure:
    points, words = probes[["wanted", "predicted"]].to_numpy(), list(probes.index)
    figure = agreement(points, words, x_title, _DIFFERENCE)
    order = np.argsort(-np.abs(points[:, 0]), kind="stable")
    label_layer.frame(figure, points)
    label_layer.add_labels(
        figure, points[order], [label_layer.Label(words[n]) for n in order], most=_LABELS
    )
    return figure


def weighting(bars: pd.DataFrame, x: np.ndarray, f: np.ndarray) -> go.Figure:
    """Plot f over the histogram. The log axis is manual, so that the bars have equal widths."""
    figure = go.Figure()
    figure.add_bar(
        x=np.log2(bars["low"]) + 0.5,
        y=bars["cells"],
        width=0.92,
        name="cells (left axis)",
        marker_color=charts.FAINT,
        customdata=bars[["low", "high"]],
        hovertemplate="%{y:,} cells from %{customdata[0]} to under %{customdata[1]}<extra></extra>",
    )
    figure.add_scatter(
        x=np.log2(x),
        y=f,
        yaxis="y2",
        name="weight (right axis)",
        line={"color": charts.PURPLE, "width": 4},
        customdata=x,
        hovertemplate="f(%{customdata:.3~g}) = %{y:.2f}<extra></extra>",
    )
    narrow = x[-1] / x[0] < 300
    ticks = [m * 10.0**power for power in range(-2, 9) for m in ((1, 3) if narrow else (1,))]
    names = [f"{tick:,.0f}" if tick >= 1 else f"{tick:g}" for tick in ticks]
    right = {"overlaying": "y", "side": "right", "showgrid": False, "tickvals": [0, 0.5, 1]}
    return figure.update_layout(
        xaxis={
            "title": "Count x in a cell (log scale)",
            "tickvals": np.log2(ticks),
            "ticktext": names,
        },
        yaxis_title="Number of cells",
        yaxis2=right | {"title": "Weight f(x)", "range": [0, 1.05]},
    )


def shares(table: pd.DataFrame) -> go.Figure:
    figure = go.Figure()
    for band, row in table.iterrows():
        figure.add_bar(
            x=[SHARE_NAMES[column].replace(" ", "<br>") for column in table],
            y=row.to_numpy(),
            name=BAND_NAMES[band],
            marker_color=_BAND_COLOURS[band],
            text=[f"{share:.0%}" if share >= 0.12 else "" for share in row],
            textposition="inside",
            insidetextanchor="middle",
            textangle=0,
            textfont_color="white",
            hovertemplate="%{y:.1%}",
        )
    return figure.update_layout(
        barmode="stack", yaxis={"title": "Share", "tickformat": ".0%"}, legend_traceorder="normal"
    )


def before_and_after(step: GradientStep, side: int) -> go.Figure:
    """The first coordinates of the word's vector (side 0) or the context's (side 1)."""
    figure = go.Figure()
    for name, values, colour in (
        ("before", step.before, charts.FAINT),
        ("after", step.after, charts.SERIES[side]),
    ):
        shown = values[side, :-1][:SHOWN_COORDINATES]
        places = np.arange(1, len(shown) + 1)
        figure.add_bar(x=places, y=shown, name=name, marker_color=colour, hovertemplate="%{y:.4f}")
    return figure.update_layout(xaxis={"title": "Dimension", "dtick": 1}, yaxis_title="Value")
