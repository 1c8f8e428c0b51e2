"""The heat map of a submatrix of the co-occurrence counts."""

import numpy as np
import plotly.graph_objects as go

from engine.analysis.matrix.submatrix import HeatMap
from ui.frame import escaping
from ui.widgets import charts

_MOST_WORDS_WITH_NUMBERS, _MOST_ON_A_PHONE = 14, 13
_LONGEST_TICK = 14  # characters; hovering gives the whole word


def heat_map(table: HeatMap, measure: str, chosen: tuple[str, str]) -> go.Figure:
    """A clicked point's x and y are the cell's column and row."""
    size = len(table.words)
    narrow = charts.on_phone()  # the cells then get the room of the scale and of a title
    numbered = size <= (_MOST_ON_A_PHONE if narrow else _MOST_WORDS_WITH_NUMBERS)
    numbers = [[_short(value) for value in row] for row in table.values]
    cells = go.Heatmap(
        z=table.values,
        colorscale=charts.HEAT,
        opacity=0.7 if numbered else 1,  # numbers must stay readable on the darkest cell
        zmin=float(np.nanmin(table.values, initial=0)),
        zmax=float(np.nanmax(table.values, initial=0)) or 1,  # Plotly needs both zmin and zmax
        colorbar={"title": {"text": measure, "side": "right"}, "thickness": 12},
        showscale=not (narrow and numbered),
        xgap=1,
        ygap=1,
        hoverinfo="skip",
    )
    # A heat map reports no clicks, so a point that cannot be seen lies on every cell.
    rows, columns = np.divmod(np.arange(size * size), size)
    names = [escaping.plot(word) for word in table.words]
    points = go.Scatter(
        x=columns.tolist(),
        y=rows.tolist(),
        mode="markers+text" if numbered else "markers",
        text=[number for row in numbers for number in row],
        hovertext=[
            f"{names[i]} with {names[k]}: {numbers[i][k] or 0}"
            for i, k in zip(rows, columns, strict=True)
        ],
        hoverinfo="text",
        textfont={"size": 18 if size < 7 else 14 if size < 12 and not narrow else 11},
        marker={"opacity": 0, "size": 300 / size, "symbol": "square", "color": charts.BLUE},
        unselected={"marker": {"opacity": 0}, "textfont": {"color": charts.GREY}},
        showlegend=False,
    )
    figure = go.Figure([cells, points])
    i, k = map(table.words.index, chosen)
    outline = {"color": charts.ORANGE, "width": 3}
    cell = {"x0": k - 0.5, "x1": k + 0.5, "y0": i - 0.5, "y1": i + 0.5}
    figure.add_shape(type="rect", name=charts.SELECTION_MARK, line=outline, **cell)
    plain = {"showgrid": False, "zeroline": False, "fixedrange": True}
    ticks = [charts.shortened(word, _LONGEST_TICK) for word in table.words]
    across = charts.word_axis(ticks, "Context word k")
    down = charts.word_axis(ticks, "" if narrow else "Word i")
    figure.update_xaxes(
        across | plain, range=[-0.5, size - 0.5], tickangle=-60 if size < 20 and not narrow else -90
    )
    return figure.update_yaxes(down | plain, range=[size - 0.5, -0.5])


def _short(value: float) -> str:
    """Format a value with as few digits as fit in a cell. An empty cell gets no text."""
    if np.isnan(value) or value == 0:
        return ""
    if value >= 10_000:
        return f"{value / 1000:.0f}k"
    return f"{value:.0f}" if value >= 10 else f"{value:.2g}"
