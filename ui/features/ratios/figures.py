"""Ratios with their intervals, on a logarithmic axis."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from engine.counts.probability_ratios import (
    BELONGS_TO_A,
    BELONGS_TO_B,
    TELLING_RATIO,
    TELLS_NOTHING,
    UNSEEN,
)
from ui.frame import escaping
from ui.widgets import charts
from ui.widgets.concordance.text_lines import format_count

_COLOURS = {BELONGS_TO_B: charts.ORANGE, TELLS_NOTHING: charts.GREY, BELONGS_TO_A: charts.BLUE}


def group_names(a: str, b: str) -> dict[str, str]:
    return {
        BELONGS_TO_A: f"typical of {a}",
        TELLS_NOTHING: "no clear difference",
        BELONGS_TO_B: f"typical of {b}",
        UNSEEN: "never near either",
    }


def ratio_text(ratio: float) -> str:
    if not 0 < ratio < np.inf:
        return {0: "0", np.inf: "∞"}.get(ratio, "none")
    if not 1e-4 <= ratio <= 1e4:
        return "over 10,000" if ratio > 1 else "under 0.0001"
    return f"{ratio:,.0f}" if ratio >= 100 else f"{ratio:.2f}" if ratio >= 0.1 else f"{ratio:.2g}"


def ratio_chart(table: pd.DataFrame, a: str, b: str) -> go.Figure:
    """Plot the ratios, with 0 and ∞ as arrows at the edge. A point's y is its row."""
    table = table.assign(y=range(len(table)))
    narrow = charts.on_phone()  # no room for counts beside the arrows; a tap still shows them
    ends = table[["ratio", "low", "high"]].to_numpy().ravel()
    ends = ends[(ends > 0) & np.isfinite(ends)]
    decades = float(np.clip(np.abs(np.log10(ends)).max(initial=0) + 0.2, 1, 2.8))
    edge = 10**decades
    figure = go.Figure()
    for group, colour in _COLOURS.items():
        members = table[table["group"] == group]
        x, low, high = (members[end].clip(1 / edge, edge) for end in ("ratio", "low", "high"))
        shapes = np.select(
            [x == edge, x == 1 / edge], ["triangle-right", "triangle-left"], "circle"
        )
        # A neutral probe's interval should include 1, so it is never hollow.
        hollow = ~members["sure"] & (group != TELLS_NOTHING)
        figure.add_scatter(
            x=x,
            y=members["y"].tolist(),
            name=escaping.plot(group_names(a, b)[group]),
            mode="markers",
            marker={"color": colour, "size": 13, "symbol": shapes + np.where(hollow, "-open", "")},
            error_x={"array": high - x, "arrayminus": x - low, "width": 0, "color": colour},
            unselected={"marker": {"opacity": 1}},
            hovertext=[f"{_tally(row)}: {ratio_text(row.ratio)}" for row in members.itertuples()],
            hoverinfo="text",
        )
    line = {"mode": "lines", "line_color": charts.GREY}
    figure.add_scatter(x=[None], y=[None], name="95% interval", **line)  # for the legend
    with_zero = (table["count_a"] == 0) | (table["count_b"] == 0)
    for row in table[table["group"] == UNSEEN if narrow else with_zero].itertuples():
        side = 0 if row.group == UNSEEN else 1 if row.group == BELONGS_TO_A else -1
        figure.add_annotation(
            x=side * decades,
            y=row.y,
            text=_tally(row),
            showarrow=False,
            xanchor=("right", "center", "left")[side + 1],
            xshift=10 * side,
            font_size=13,
        )
    band = {"fillcolor": charts.GREY, "opacity": 0.15, "line_width": 0, "layer": "below"}
    figure.add_vrect(1 / TELLING_RATIO, TELLING_RATIO, **band)
    reach = int(decades)
    ticks = [10.0**power for power in range(-reach, reach + 1, reach if narrow else 1)]
    room = [1.85 if not narrow and (table["ratio"] == end).any() else 1.1 for end in (0, np.inf)]
    figure.update_xaxes(
        type="log",
        range=[-decades * room[0], decades * room[1]],
        tickvals=ticks,
        ticktext=[f"{tick:g}" for tick in ticks],
        showgrid=True,
        title="Ratio (log scale)" if narrow else "Ratio (each gridline is 10 times the last)",
    )
    labels = [f"{probe}: {ratio_text(ratio)}" for probe, ratio in table["ratio"].items()]
    probes = charts.word_axis(labels, "" if narrow else "Probe word k and its ratio")
    return figure.update_yaxes(probes, range=[len(table) - 0.5, -0.5], zeroline=False)


def _tally(row: pd.Series) -> str:
    return f"{format_count(row.count_a)} against {format_count(row.count_b)}"
