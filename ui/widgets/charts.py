"""Draws Plotly charts in one shared style, with colours that suit light and dark themes."""

import json
from collections.abc import Callable, Sequence
from typing import Any

# Plotly takes pandas from `sys.modules`, and fails if another thread is still loading it.
import pandas  # noqa: F401
import plotly.graph_objects as go
import streamlit as st

from ui.frame import escaping, findings
from ui.runtime import tasks

# After Okabe and Ito's palette for colour-blind readers.
BLUE, ORANGE, GREEN, PURPLE, GREY = "#2a7fc9", "#d9730d", "#009e73", "#b565a7", "#8a8f98"
SERIES = (BLUE, ORANGE, GREEN, PURPLE, "#56b4e9", "#b8a000", GREY)
FAINT = "rgba(138, 143, 152, 0.35)"
HEAT = ((0, "rgba(42, 127, 201, 0.06)"), (1, "rgba(42, 127, 201, 1)"))
SELECTION_MARK = findings.SELECTION_MARK

_FONT = {"size": 15, "color": "rgb(110, 115, 123)"}  # style.css looks for this colour
_MARGIN = {"l": 10, "r": 10, "t": 8, "b": 10}
_LEGEND = {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom", "font": _FONT}
_BYTES_A_CHARACTER = 30  # of memory, for a figure's JSON


class _Encoded(go.Figure):
    """A figure that is serialised once. Plotly would otherwise copy and encode it every run."""

    def __init__(self, figure: go.Figure) -> None:
        super().__init__()
        text = figure.to_json()
        self._original, self._plain, self._size = figure, json.loads(text), len(text)

    @property
    def original(self) -> go.Figure:
        return self._original

    def to_dict(self) -> dict[str, Any]:
        return self._plain

    def __sizeof__(self) -> int:
        return _BYTES_A_CHARACTER * self._size


def show(
    figure: go.Figure | Callable[[], go.Figure],
    title: str,
    key: str,
    height: int = 380,
    on_click: Callable[[dict[str, Any]], None] | None = None,
    caption: str = "",
) -> None:
    """Draw a chart under its title, which is plain text and states the finding.

    `on_click` gets each clicked point (its x, y, customdata, ...) before the page runs again.
    `caption` goes under a saved figure, which has no page around it to explain its marks.
    Give the figure as `partial(function, arguments)`, and it is drawn once for every visitor: see
    `tasks.shared`. A finished figure is changed, so it must not come from the cache.
    """
    source = f"{caption} Data: {findings.page_record().source}.".strip()
    about = {"title": title, "source": source}  # for figure_dialog.js
    if isinstance(figure, go.Figure):
        figure = sent = _styled(figure, height, about)
    else:
        sent = tasks.shared(_draw, figure, height, about, on_phone())
        figure = sent.original
    findings.keep(f"chart {key}", findings.Chart(title, figure))
    st.markdown(f"**{escaping.md(title)}**")
    clicks = st.session_state.get(f"clicks {key}", 0)

    def clicked() -> None:
        st.session_state[f"clicks {key}"] = clicks + 1
        if on_click and (points := st.session_state[f"chart {key}"].selection.points):
            on_click(points[0])

    st.plotly_chart(
        sent,
        key=f"chart {key}",
        on_select=clicked if on_click else "ignore",
        selection_mode="points",
        alt=title,
        config={
            "displaylogo": False,
            "modeBarButtons": [["zoom2d", "pan2d", "resetViews"], ["toImage"]],
            "toImageButtonOptions": {"filename": key},
            # A second click on a point would deselect it. Changing the config resets the selection.
            "clicks": clicks,
        },
    )


def _draw(
    make: Callable[[], go.Figure], height: int, about: dict[str, str], _on_phone: bool
) -> _Encoded:
    """Build a figure. `_on_phone` is only for the cache key, since `make` may depend on it."""
    return _Encoded(_styled(make(), height, about))


def _styled(figure: go.Figure, height: int, about: dict[str, str]) -> go.Figure:
    # Assignments, because Plotly's `update` methods take five times as long.
    for axis in (*figure.select_xaxes(), *figure.select_yaxes()):
        axis.tickfont, axis.title.font, axis.automargin = _FONT, _FONT, True
    layout = figure.layout
    layout.height, layout.font = height, _FONT
    layout.margin = _MARGIN | layout.margin.to_plotly_json()
    layout.legend = _LEGEND | layout.legend.to_plotly_json()
    layout.meta = (layout.meta or {}) | about
    return figure


def on_phone() -> bool:
    """Guess from the user agent, since the server is not told the screen's width."""
    return "Mobi" in st.context.headers.get("User-Agent", "")


def shortened(text: str, most: int = 24) -> str:
    """Cut the middle out of any word longer than `most`, so that it leaves room for the chart."""
    tail = most // 4
    head = most - tail - 1
    return " ".join(w if len(w) <= most else f"{w[:head]}…{w[-tail:]}" for w in text.split(" "))


def word_axis(words: Sequence[str], title: str) -> dict[str, Any]:
    """An axis with a word at 0, 1, 2, ... Plotly would read `1990` as a number."""
    ticks = [escaping.plot(shortened(word)) for word in words]
    return {"tickvals": list(range(len(words))), "ticktext": ticks, "title": title}


def add_ring(
    figure: go.Figure, x: float, y: float, size: int = 20, width: int = 2, colour: str = GREY
) -> None:
    """Circle the selected point."""
    marker = {"symbol": "circle-open", "size": size, "color": colour, "line_width": width}
    ring = go.Scatter(x=[x], y=[y], mode="markers", marker=marker, name=SELECTION_MARK)
    figure.add_trace(ring.update(hoverinfo="skip", showlegend=False))


def add_player(figure: go.Figure, prefix: str, milliseconds: int) -> None:
    """Play, Pause and a slider over the figure's named frames. They run in the browser."""

    def moving(duration: int) -> dict[str, Any]:
        glide = {"duration": duration, "easing": "linear"}
        frame = {"duration": duration, "redraw": False}
        return {"frame": frame, "transition": glide, "mode": "immediate", "fromcurrent": True}

    buttons = [
        {"label": "▶ Play", "method": "animate", "args": [None, moving(milliseconds)]},
        {"label": "Pause", "method": "animate", "args": [[None], moving(0)]},
    ]
    steps = [
        {"label": frame.name, "method": "animate", "args": [[frame.name], moving(0)]}
        for frame in figure.frames
    ]
    below = {"x": 0, "xanchor": "left", "y": 0, "yanchor": "top"}
    style = {"bgcolor": "#dfe3e8", "font": {"color": "#262a31"}, "showactive": False}
    figure.update_layout(
        updatemenus=[
            {"type": "buttons", "direction": "left", "buttons": buttons, "pad": {"t": 62}}
            | below
            | style
        ],
        sliders=[
            {"steps": steps, "currentvalue": {"prefix": prefix, "xanchor": "right"}}
            | below
            | {"pad": {"t": 42, "l": 170}}
        ],
    )


def preload() -> None:
    """Draw an invisible chart, so that the browser has loaded Plotly before a real one arrives."""
    with st.container(key="preload"):
        st.plotly_chart({"data": [{"type": "scatter"}]}, config={"staticPlot": True})
