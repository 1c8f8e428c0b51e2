"""The Zipf plot of count against rank, on log scales."""

from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go

from engine.analysis.overview.word_frequencies import Zipf
from ui.frame import escaping
from ui.widgets import charts
from ui.widgets.figures.label_layer import Label, add_labels


def plot(zipf: Zipf, words: Sequence[str], marked: tuple[int, int] | None) -> go.Figure:
    """`marked` is the rank and count of a word to point at; by default, the first."""
    traces = [
        go.Scatter(
            x=zipf.ranks,
            y=zipf.counts,
            name="This text",
            mode="lines+markers",
            text=[escaping.plot(words[rank - 1]) for rank in zipf.ranks],
            hovertemplate="%{text}<br>rank %{x:,}, count %{y:,}<extra></extra>",
            line={"color": charts.BLUE, "width": 3},
            marker={"size": 5},
        ),
        go.Scatter(
            x=zipf.ranks,
            y=zipf.expected,
            name="Zipf's law",
            mode="lines",
            hoverinfo="skip",
            line={"color": charts.GREY, "dash": "dash"},
        ),
    ]
    rank, count = marked or (1, int(zipf.counts[0]))
    traces.append(
        go.Scatter(
            x=[rank],
            y=[count],
            mode="markers",
            marker={"color": charts.ORANGE, "size": 13},
            hoverinfo="skip",
            showlegend=False,
            cliponaxis=False,
        )
    )
    layout = {
        "xaxis": _log_axis("Rank by frequency (log scale)", len(words)),
        "yaxis": _log_axis("Count (log scale)", max(zipf.counts[0], zipf.expected[0])),
        "legend": {"orientation": "v", "x": 1, "xanchor": "right", "yanchor": "top"},
    }
    figure = go.Figure(traces, layout)
    label = Label(words[rank - 1], bold=True, insist=True)
    curve = np.column_stack([zipf.ranks, zipf.counts])
    add_labels(figure, np.array([[rank, count]]), [label], avoid=curve)
    return figure


def finding(zipf: Zipf, size: int) -> str:
    if zipf.half > size:
        return f"These {size:,} words make up less than half of the text"
    if zipf.half == 1:
        return "One word makes up at least half of the text"
    return f"The {zipf.half:,} most frequent words make up half of the text"


def _log_axis(title: str, top: float) -> dict[str, object]:
    steps = [1] if top > 500 else [1, 2, 5]
    ticks = np.outer(10 ** np.arange(10), steps).ravel()
    return {"title": title, "type": "log", "tickvals": ticks, "tickformat": "~s"}
