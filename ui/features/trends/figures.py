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
_DASHES = ("solid", "dash", "dot", "dashdot", "longdash", "longdashdot", "2px,6px")
_FEW_POINTS, _FEW_BANDS = 30, 3
_AXIS_CHARACTERS, _LONGEST_TICK = 90, 22


def rate_lines(
    series: Mapping[str, pd.DataFrame],
    periods: Column,
    scale: str,
    marked: tuple[str, int],
    groups: pd.DataFrame | None = None,
) -> go.Figure:
    """A line and a band for each table of `trend`, over bars for the amount of text.

    A point's customdata holds the number of its series and its step.

    If the series are groups, `groups` is the table of all of them: the others are drawn in grey.
    """
    figure, first = go.Figure(), next(iter(series.values()))
    tokens = (first if groups is None else groups).groupby("step")["tokens"].sum()
    if groups is not None and len(others := groups.drop(list(series), level=0)):
        runs = [run for _, table in others.groupby(level=0) for run in _runs(table)]
        figure.add_scatter(
            **_broken([(run.step, run.rate) for run in runs]),
            mode="lines",
            line={"color": charts.FAINT, "width": 1},
            name="the other groups",
            hoverinfo="skip",
            legendrank=1001,
        )
    for number, (name, table) in enumerate(series.items()):
        colour, symbol = charts.SERIES[number], _SYMBOLS[number]
        table = table.assign(x=table["step"])
        runs = _runs(table)
        band = [_outline(run) for run in runs]
        # Several full bands would hide each other, so the series whose lines are open leads.
        few = len(table) <= _FEW_POINTS and len(series) <= _FEW_BANDS
        opacity = 0.16 if name == marked[0] or few else 0.06
        quiet = {"hoverinfo": "skip", "legendgroup": str(number), "showlegend": False}
        figure.add_scatter(
            **_broken(band),
            mode="lines",
            fill="toself",
            fillcolor=_faded(colour, opacity),
            line_width=0,
            meta={"inPrint": {"fillcolor": _faded(colour, 0.16 if few else 0.09)}},
            **quiet,
        )
        line = _broken([(r.x, r.rate) for r in runs])
        stroke = {"color": colour, "dash": _DASHES[number]}
        figure.add_scatter(**line, mode="lines", line=stroke, **quiet)
        # The legend would take the look of the first point, which may be hollow.
        key = {"color": colour, "symbol": symbol, "size": 9}
        label = escaping.plot(_short(name, 30))
        figure.add_scatter(
            x=[None],
            y=[None],
            mode="lines+markers",
            line=stroke,
            marker=key,
            name=label,
            meta={"inPrint": {"name": escaping.plot(name)}},
            legendgroup=str(number),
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
            customdata=[[number, step] for step in table["step"].tolist()],
            hovertext=[_about(name, row) for row in table.itertuples()],
            hoverinfo="text",
        )
        if name == marked[0]:
            charts.add_ring(figure, *table.loc[table["step"] == marked[1], ["x", "rate"]].iloc[0])
    figure.add_bar(
        x=tokens.index.tolist(),
        y=tokens.tolist(),
        yaxis="y2",
        name="amount of text",
        legendrank=1002,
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


def category_rates(
    series: Mapping[str, pd.DataFrame], categories: Column, scale: str, marked: tuple[str, int]
) -> go.Figure:
    """A row for each category, with a point and its interval for each table of `trend`.

    The highest rate of the first series is at the top. Points have the customdata of `rate_lines`.
    """
    ranked = [table.sort_values("rate", ascending=False)["step"] for table in series.values()]
    rows = {step: row for row, step in enumerate(dict.fromkeys(pd.concat(ranked).tolist()))}
    figure = go.Figure()
    for number, (name, table) in enumerate(series.items()):
        colour, symbol = charts.SERIES[number], _SYMBOLS[number]
        y = table["step"].map(rows) + 0.7 * (number - (len(series) - 1) / 2) / len(series)
        figure.add_scatter(
            x=table["rate"].tolist(),
            y=y.tolist(),
            mode="markers",
            name=escaping.plot(_short(name, 30)),
            meta={"inPrint": {"name": escaping.plot(name)}},
            marker={"color": colour, "size": 10, "symbol": symbol},
            error_x={
                "array": (table["high"] - table["rate"]).tolist(),
                "arrayminus": (table["rate"] - table["low"]).tolist(),
                "color": colour,
                "width": 0,
            },
            customdata=[[number, step] for step in table["step"].tolist()],
            hovertext=[_about(name, row) for row in table.itertuples()],
            hoverinfo="text",
        )
        if name == marked[0]:
            chosen = table["step"] == marked[1]
            charts.add_ring(figure, table["rate"][chosen].iloc[0], y[chosen].iloc[0])
    return figure.update_layout(
        xaxis={"title": scale, "rangemode": "tozero"},
        yaxis=_category_axis([categories.labels[step] for step in rows], categories.name),
        showlegend=len(series) > 1,
    )


def category_height(categories: int, series: int = 1) -> int:
    """In pixels, such that no label is left out."""
    return max(220, 100 + categories * max(24, 12 * series))


def distance_bars(table: pd.DataFrame, marked: int) -> go.Figure:
    """The rows of `Usage.table` for categories, over the range that shuffles give. y is the row."""
    figure, y = go.Figure(), list(range(len(table)))
    figure.add_bar(
        x=table["high"].tolist(),
        y=y,
        orientation="h",
        marker_color=_faded(charts.GREY, 0.25),
        name="range of chance (95% of shuffles)",
        hoverinfo="skip",
    )
    figure.add_scatter(
        x=table["distance"].tolist(),
        y=y,
        mode="markers",
        name="measured",
        marker={"color": charts.BLUE, "size": 10},
        hovertext=[escaping.plot(f"{r.Index}: {', '.join(r.company)}") for r in table.itertuples()],
        hoverinfo="text",
    )
    charts.add_ring(figure, table["distance"].iloc[marked], marked)
    return figure.update_layout(
        xaxis_title="Distance (0 = same use)",
        yaxis=_category_axis(list(table.index), str(table.index.name)),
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
        name="range of chance (95% of shuffles)",
        hoverinfo="skip",
    )
    figure.add_scatter(
        x=x,
        y=table["distance"].tolist(),
        mode="lines+markers",
        name="measured",
        line_color=charts.BLUE,
        marker_size=10,
        hovertext=[escaping.plot(f"{r.Index}: {', '.join(r.company)}") for r in table.itertuples()],
        hoverinfo="text",
    )
    charts.add_ring(figure, marked, table["distance"].iloc[marked])
    labels = [label.split(" to ")[0] + (" …" if " to " in label else "") for label in table.index]
    return figure.update_layout(
        xaxis=_period_axis(labels, str(table.index.name)), yaxis_title="Distance (0 = same use)"
    )


def _runs(table: pd.DataFrame) -> list[pd.DataFrame]:
    """Split the table into runs of consecutive periods."""
    starts = table["step"].diff() != 1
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


def _category_axis(labels: Sequence[str], title: str) -> dict[str, object]:
    axis = charts.word_axis([_short(label, 30) for label in labels], escaping.plot(title))
    return axis | {"range": [len(labels) - 0.4, -0.6], "zeroline": False}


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
