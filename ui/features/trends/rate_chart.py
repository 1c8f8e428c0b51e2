"""A chart of rates, and the lines behind the point that was clicked."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import pandas as pd
import streamlit as st

from engine.analysis.search.hit_distribution import filter_hits
from engine.analysis.search.query_matching import Hits
from engine.text.structure import Column
from ui.features.trends.figures import category_height, category_rates, rate_lines
from ui.features.trends.period_controls import during
from ui.frame import escaping, findings, url
from ui.runtime import tasks
from ui.widgets import charts, tables
from ui.widgets.concordance.text_lines import extent, show_lines
from ui.widgets.controls import search_filters
from ui.widgets.controls.word_picker import chosen, word_box

PER_TOKENS = "Hits per 10,000 tokens"
_HEADINGS = {
    "tokens": "Tokens in period",
    "documents": "Documents in period",
    "thin": "Little text",
}


class Series(NamedTuple):
    table: pd.DataFrame  # as `trend` gives it
    query: str
    hits: Callable[[], Hits]
    description: str = ""  # Markdown for what the lines are of, if that is more than the query
    by_group: Callable[..., pd.DataFrame] | None = None  # takes `groups`, as `trend` does
    groups: Column | None = None  # if the series is one label of this column


def draw(
    series: Mapping[str, Series],
    periods: Column,
    title: str,
    scale: str = PER_TOKENS,
    turn: int | None = None,
    groups: pd.DataFrame | None = None,
) -> None:
    """`turn` is a step before which a line is drawn."""
    names = list(series)

    def clicked(point: dict[str, Any]) -> None:
        number, step = point["customdata"][0], point["customdata"][1]
        url.put(series=names[number], point=periods.labels[step])

    marked = _open_point(series, periods)
    rates = {name: each.table for name, each in series.items()}
    if periods.ordered:
        figure = rate_lines(rates, periods, scale, marked, groups)
        height = 320 if groups is None else 400
        caption = "Bands are 95% intervals. A hollow point has little text."
    else:
        figure = category_rates(rates, periods, scale, marked)
        height = category_height(len(figure.layout.yaxis.tickvals), len(series))
        caption = "Lines are 95% intervals."
    if turn is not None:
        figure.add_vline(turn - 0.5, line={"color": charts.GREY, "dash": "dash"})
    charts.show(figure, title, "trend", height, clicked, caption)
    findings.note(caption, hint="Click a point to read examples.")


def lines(series: Mapping[str, Series], periods: Column) -> None:
    name, step = _open_point(series, periods)
    table, query, find, description, _, groups = series[name]
    hits = tasks.cached(filter_hits, find(), periods, periods.labels[step])
    with st.container(horizontal=True, vertical_alignment="center"):
        hidden: dict[str, Any] = {"label_visibility": "collapsed", "width": 220}
        if len(series) > 1:
            word_box("Examples of", "series", list(series), **hidden)
        word_box("Examples from", "point", list(table.index), periods.labels[step], **hidden)
        where = escaping.md(during(periods.labels[step], periods))
        findings.say(
            f"{description or escaping.word(query)} has {extent(hits, 'hit')} **{where}**."
        )
    within = search_filters.between(periods, step, step)
    if groups:
        within = search_filters.both(within, search_filters.among(groups, [name]))
    show_lines(hits, "trend", {"q": query} | within)


def method_and_table(table: pd.DataFrame, periods: Column, scale: str = PER_TOKENS) -> None:
    """`table` holds the rates of every series, indexed by (series, period)."""
    if periods.ordered:
        more = (
            "A band is wider where the hits come from few documents or passages, or from copies of "
            "one. It is also wider where a period has few documents and they differ a lot. The "
            "grey bars show how much text each period has, and a hollow point has very little."
        )
    else:
        more = "An interval is wider where the hits come from few documents."
    hits = "Hits" if scale == PER_TOKENS else "Tokens in the theme"
    rates = {"hits": hits, "rate": scale, "low": "95% from", "high": "95% to"}
    table = table.drop(columns="step").rename(columns=_HEADINGS | rates)
    with st.expander("The numbers as a table, with a CSV"):
        findings.note(more)
        tables.show(
            table.reset_index(names=["Series", "Period" if periods.ordered else "Category"]),
            "trend",
        )


def highest(table: pd.DataFrame) -> pd.Series:
    """Return the row with the highest rate, ignoring small periods with weak evidence."""
    reliable = table[(~table["thin"] & (table["hits"] > 0)) | (table["low"] == table["low"].max())]
    return reliable.iloc[reliable["rate"].argmax()]


def _open_point(series: Mapping[str, Series], periods: Column) -> tuple[str, int]:
    """The series and the step whose lines are open; before any click, the highest."""
    name = chosen("series", list(series))
    table = series[name].table
    labels = list(table.index)
    row = labels.index(chosen("point", labels, str(highest(table).name)))
    return name, int(table["step"].iloc[row])
