"""Rates and distances over periods. A clicked point's x is its period's step."""

import math
from collections.abc import Iterable, Mapping, Sequence

import numpy as np
import pandas as pd
import plotly.graph_objects as go
from plotly.colors import hex_to_rgb

from engine.text.structure import Column
from ui.frame import escaping
from ui.widgets import charts

_SYMBOLS = ("circle", "square", "diamond", "triangle-up", "triangle-down", "star", "hexagon")
_FEW_POINTS = 30
_AXIS_CHARACTERS, _LONGEST_TICK = 90, 22


def rate_lines(
    series: Mapping[str, pd.DataFrame], periods: Column, scale: str, marked: tuple[str, int]
) -> go.Figure:
    """A line and a band for each table of `trend`, over bars for the amount of text.

    A point's customdata holds the number of its series.
    """
    figure, first = go.Figure(), next(iter(series.values()))
    for number, (name, table) in enumerate(series.items()):
        colour, symbol = charts.SERIES[number], _SYMBOLS[number]
        dodge = 0 if periods.ordered else 0.6 * (number - (len(series) - 1) / 2) / len(series)
        table = table.assign(x=table["step"] + dodge)
        runs = _runs(table, periods.ordered)
        band = [_outline(run) for run in runs]
        # Several full bands would hide each other, so the series whose lines are open leads.
        opacity = 0.16 if name == marked[0] or len(table) <= _FEW_POINTS else 0.05
        quiet = {"hoverinfo": "skip", "legendgroup": str(number), "showlegend": False}
        figure.add_scatter(
            **_broken(band),
            mode="lines",
            fill="toself",
            fillcolor=_faded(colour, opacity),
            line_width=0,
            **quiet,
        )
        line = _broken([(r.x, r.rate) for r in runs])
        figure.add_scatter(**line, mode="lines", line_color=colour, **quiet)
        # The legend would take the look of the first point, which may be hollow.
        key = {"color": colour, "symbol": symbol, "size": 9}
        label = escaping.plot(_short(name, 30))
        figure.add_scatter(
            x=[None], y=[None], mode="markers", marker=key, name=label, legendgroup=str(number)
        )
        figure.add_scatter(
            x=table["x"].tolist(),
            y=table["rate"].tolist(),
            mode="markers",
            name=label,
            legendgroup=str(number),
            showlegend=False,
            marker={
                "color": colour,
                "size": 9 if len(table) <= _FEW_POINTS else 6,
                "symbol": [f"{symbol}-open" if thin else symbol for thin in table["thin"]],
            },
            customdata=[[number]] * len(table),
            hovertext=[_about(name, row) for row in table.itertuples()],
            hoverinfo="text",
        )
        if name == marked[0]:
            _ring(figure, *table.loc[table["step"] == marked[1], ["x", "rate"]].iloc[0])
    figure.add_bar(
        x=first["step"].tolist(),
        y=first["tokens"].tolist(),
        yaxis="y2",
        name="amount of text",
        marker_color=charts.FAINT,
        hoverinfo="skip",
    )
    # The widest intervals are cut off, or they would flatten the lines.
    highest = max(table["rate"].max() for table in series.values())
    widest = max(table["high"].max() for table in series.values())
    top = 1.06 * min(widest, 1.5 * highest or widest)
    return figure.update_layout(
        xaxis=_period_axis(periods.labels, periods.name) | {"anchor": "y2"},
        yaxis={"domain": [0.15, 1], "range": [-0.04 * top, top], "title": scale},
        yaxis2={"domain": [0, 0.11], "visible": False},
    )


def distance_line(table: pd.DataFrame, marked: int) -> go.Figure:
    """The rows of `Usage.table`, over the band that shuffles give. Here x is the row."""
    figure, x = go.Figure(), list(range(len(table)))
    figure.add_scatter(
        x=x,
        y=[table["high"].iloc[1], *table["high"].iloc[1:]],
        mode="none",
        fill="tozeroy",
        fillcolor=_faded(charts.GREY, 0.25),
        name="95% of shuffled periods",
        hoverinfo="skip",
    )
    figure.add_scatter(
        x=x,
        y=table["distance"].tolist(),
        mode="lines+markers",
        name="the real periods",
        line_color=charts.BLUE,
        marker_size=10,
        hovertext=[escaping.plot(f"{r.Index}: {', '.join(r.company)}") for r in table.itertuples()],
        hoverinfo="text",
    )
    _ring(figure, marked, table["distance"].iloc[marked])
    labels = [label.split(" to ")[0] + (" …" if " to " in label else "") for label in table.index]
    return figure.update_layout(
        xaxis=_period_axis(labels, str(table.index.name)), yaxis_title="Distance"
    )


def _ring(figure: go.Figure, x: float, y: float) -> None:
    """Circle the point whose lines are shown."""
    ring = {"symbol": "circle-open", "size": 20, "color": charts.GREY, "line_width": 2}
    figure.add_scatter(
        x=[x], y=[y], name=charts.SELECTION_MARK, marker=ring, hoverinfo="skip", showlegend=False
    )


def _runs(table: pd.DataFrame, ordered: bool) -> list[pd.DataFrame]:
    """Split the table into runs of consecutive periods. Each category is a run by itself."""
    starts = table["step"].diff() != 1 if ordered else table["step"] >= 0
    return [run for _, run in table.groupby(starts.cumsum().to_numpy())]


def _outline(run: pd.DataFrame) -> tuple[np.ndarray, np.ndarray]:
    """Return the outline of a run's confidence band. A single point gets a narrow bar."""
    if len(run) == 1:
        run = run.iloc[[0, 0]].assign(x=run["x"].iloc[0] + np.array([-0.06, 0.06]))
    return np.r_[run.x, run.x[::-1]], np.r_[run.high, run.low[::-1]]


def _broken(lines: Sequence[tuple[Iterable[float], Iterable[float]]]) -> dict[str, list]:
    return {
        axis: [value for line in lines for value in (*map(float, line[n]), None)]
        for n, axis in enumerate("xy")
    }


def _period_axis(labels: Sequence[str], title: str) -> dict[str, object]:
    """Build an axis with as many labels as fit without rotation."""
    ticks = [_short(label.removeprefix("week of "), _LONGEST_TICK) for label in labels]
    room = _AXIS_CHARACTERS // (3 if charts.on_phone() else 1)
    every = math.ceil(len(ticks) * (max(map(len, ticks)) + 2) / room)
    says_it = all(label.lower().startswith(f"{title} ") for label in labels)
    axis = charts.word_axis(ticks[::every], "" if says_it else escaping.plot(title))
    return axis | {
        "tickvals": list(range(0, len(ticks), every)),
        "range": [-0.6, len(ticks) - 0.4],
        "zeroline": False,
    }


def _about(name: str, row: tuple) -> str:
    label, hits, tokens, rate, low, high, *_ = row
    lines = [
        f"{_short(name, 40)}, {label}",
        f"{rate:,.1f} (95%: {low:,.1f} to {high:,.1f})",
        f"{hits:,} of {tokens:,} tokens",
    ]
    return "<br>".join(map(escaping.plot, lines))


def _short(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1].rstrip() + "…"


def _faded(colour: str, opacity: float) -> str:
    return "rgba({}, {}, {}, {})".format(*hex_to_rgb(colour), opacity)
