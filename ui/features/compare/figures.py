"""Figures that compare two subcorpora. Differences that are not significant are grey."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from ui.frame import escaping
from ui.widgets import charts
from ui.widgets.controls.significance_rule import NOT_SIGNIFICANT, SIGNIFICANT
from ui.widgets.figures.label_layer import Label, add_labels


def contrast_bars(table: pd.DataFrame, names: tuple[str, str]) -> go.Figure:
    """Draw a bar for each word, pointing left for the first part. A bar's y is its row."""
    table = table.assign(y=range(len(table)))
    sure = table["beats_control"]
    groups = [
        (f"← {names[0]}", sure & (table["side"] == 0), charts.BLUE),
        (f"{names[1]} →", sure & (table["side"] == 1), charts.ORANGE),
        (NOT_SIGNIFICANT, ~sure, charts.FAINT),
    ]
    figure = go.Figure()
    for name, members, colour in groups:
        rows = table[members]
        figure.add_bar(
            x=rows["log_ratio"].tolist() or [None],  # a part is named even with no bar
            y=rows["y"].tolist() or [None],
            orientation="h",
            width=0.75,
            name=escaping.plot(name),
            marker_color=colour,
            hoverinfo="none",
            showlegend=len(rows) > 0 or name != NOT_SIGNIFICANT,
        )
    for row in table.itertuples():  # on the side that the bar leaves empty
        figure.add_annotation(
            x=0,
            y=row.y,
            text=f"{row.count_a:,} vs {row.count_b:,} uses",
            showarrow=False,
            xanchor="left" if row.log_ratio > 0 else "right",
            font_size=13,
        )
    reach = max(1.0, float(table["log_ratio"].abs().max())) * 1.05
    ticks = np.arange(-2, 3) * max(1, int(reach / 2.2))
    has_zero = (table[["count_a", "count_b"]] == 0).any(axis=None)
    figure.update_xaxes(
        tickvals=ticks,
        ticktext=[f"×{2 ** abs(tick):,}" if tick else "same" for tick in ticks],
        range=[reach, -reach],
        showgrid=True,
        tickangle=0,
        title="Times as frequent (0 uses is taken as ½)" if has_zero else "Times as frequent",
    )
    words = charts.word_axis(list(table.index), "Word")
    figure.update_yaxes(words, range=[len(table) - 0.5, -0.5], zeroline=False)
    return figure.update_layout(barmode="overlay")


def shift_scatter(table: pd.DataFrame, word: str, names: tuple[str, str]) -> go.Figure:
    """A clicked point's customdata holds its row of the table."""
    table = table.assign(row=range(len(table)))
    figure = go.Figure()
    for name, sure, colour in (
        (NOT_SIGNIFICANT, False, charts.FAINT),
        (SIGNIFICANT, True, charts.GREEN),
    ):
        rows = table[table["beats_control"] == sure]
        figure.add_scatter(
            x=rows["expected"],
            y=rows["shift"],
            mode="markers",
            name=name,
            marker={"color": colour, "size": 6 if len(table) > 200 else 11},
            customdata=rows[["row"]].to_numpy().tolist(),
            hovertext=[escaping.plot(other) for other in rows.index],
            hoverinfo="text",
        )
    reach = float(table["expected"].max())
    figure.add_shape(type="line", x0=0, y0=0, x1=reach, y1=reach, line_color=charts.GREY)
    point = table.loc[[word], ["expected", "shift"]].to_numpy()
    x, y = point[0]
    charts.add_ring(figure, x, y, size=16, width=3, colour=charts.ORANGE)
    add_labels(figure, point, [Label(word, charts.ORANGE, 17, bold=True, insist=True)])
    figure.update_xaxes(title="Shift expected by chance<br>(words above the line shift more)")
    between = escaping.plot(f"{names[0]} against {names[1]}")
    figure.update_layout(legend_title_text=between, legend_title_side="top")
    return figure.update_yaxes(title="Measured shift")
