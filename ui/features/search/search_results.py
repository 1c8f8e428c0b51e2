"""The dispersion plot and the concordance of a query's hits."""

from functools import partial
from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go
import streamlit as st

from engine.analysis.search.hit_distribution import forms, hits_by_stretch
from engine.analysis.search.query_matching import Hits
from engine.analysis.search.query_parser import as_query
from engine.text.structure import Column, chapters, documents
from ui.features.search import query_form, related_searches
from ui.features.search.query_form import SearchRequest
from ui.frame import escaping, saved_word_lists, url
from ui.frame.view import View
from ui.runtime import tasks
from ui.widgets import charts, word_links
from ui.widgets.concordance import kwic_table, text_lines
from ui.widgets.concordance.kwic_table import Look

ROWS = 20
_FORMS = 20
_LABEL_CHARACTERS = 16
# The chart's buttons would cover the end of the strip, and a narrow one has room for three labels.
_STYLE = """<style>
.st-key-strip .modebar-container { top: -28px !important; }
.st-key-strip { container-type: inline-size; }
@container (width < 700px) { .st-key-strip .xtick:nth-child(even) { display: none; } }
</style>"""


def show(current: View) -> None:
    asked = query_form.ask(current)
    if asked is None:
        return
    hits, corpus = asked.hits, current.corpus()
    look = text_lines.named_by_chapter(corpus, Look(ROWS, column=asked.column, in_url=True))
    stretches = tasks.cached(hits_by_stretch, hits, 80 if charts.on_phone() else 200)
    st.html(_STYLE)
    with st.container(key="strip", gap=None):
        figure = _figure(stretches, _divisions(asked, look.column))
        charts.show(figure, _finding(asked), "strip", 54, partial(_turn_to, hits, stretches))
        kwic_table.show(hits, "search", look)
    _forms(asked)
    typed = saved_word_lists.reference(asked.query)
    url.link("trends", "See how its frequency changes", q=typed, queries=None, theme=None)
    if isinstance(asked.query, str):
        related_searches.offer_neighbours(current, asked.query)


def _forms(asked: SearchRequest) -> None:
    """List the word forms that a wildcard or a gap matched."""
    listed, total = tasks.cached(forms, asked.hits, _FORMS)
    if total > 1:
        word_links.show(
            [" ".join(words) for words, _ in listed],
            "forms",
            [" ".join(map(as_query, words)) for words, _ in listed],
            [f"{count:,}" for _, count in listed],
            f"{total} forms found"
            if total <= _FORMS
            else f"The commonest of {total:,} forms found",
            **{name: url.get(name) for name in ("column", "per", "sort")},
        )


def _finding(asked: SearchRequest) -> str:
    rate = 1e6 * len(asked.hits) / asked.hits.corpus.n_tokens
    per_million = f"{rate:,.0f}" if rate >= 10 else f"{rate:.2g}"
    extent = text_lines.extent(asked.hits, "hit")
    found = f"“{asked.query}” has {extent}{asked.where}: {per_million} per million tokens (words)"
    return f"{found}. The bars show where."


def _divisions(asked: SearchRequest, column: Column | None) -> Column | None:
    """The strip's labels: a column whose values follow each other, or chapters, or documents."""
    if column and column.divides:
        changes = np.count_nonzero(np.diff(column.codes[column.codes >= 0]))
        if changes < len(column.labels):
            return column
    corpus = asked.hits.corpus
    if found := tasks.cached(chapters, corpus):
        return found
    return documents(corpus) if 1 < len(corpus.document_names) <= 500 else None


def _figure(stretches: pd.DataFrame, column: Column | None) -> go.Figure:
    size = int(stretches["tokens"].sum())
    middles = (stretches["start"] + stretches["tokens"] / 2).to_numpy()
    places = _names(middles, size, column)
    counts = [text_lines.pluralise(count, "hit") for count in stretches["hits"]]
    # The least height keeps one hit visible beside a hundred.
    heights = np.where(stretches["hits"], stretches["hits"] + stretches["hits"].max() / 8, 0)
    bars = go.Bar(
        x=100 * middles / size,
        y=heights,
        width=100 * stretches["tokens"].to_numpy() / size,
        marker={"color": charts.BLUE, "line_width": 0},
        hovertext=[escaping.plot(f"{n} · {at}") for n, at in zip(counts, places, strict=True)],
        hoverinfo="text",
    )
    shares = np.linspace(0.2, 0.8, 5)
    labels = [_short(name) for name in _names(shares * size, size, column)]
    ticks = {"tickvals": 100 * shares, "ticktext": labels, "tickangle": 0, "tickfont_size": 12}
    layout = {
        "xaxis": {"range": [0, 100], "fixedrange": True, "ticklabelstandoff": 0, **ticks},
        "yaxis": {"visible": False, "range": [0, heights.max()], "fixedrange": True},
        "margin": {"l": 0, "r": 0, "t": 2, "b": 22},
        "plot_bgcolor": "rgba(138, 143, 152, 0.14)",
        "hovermode": "x",
        "minreducedheight": 20,
    }
    return go.Figure(bars, layout)


def _names(positions: np.ndarray, size: int, column: Column | None) -> list[str]:
    if column is None:
        return [f"{position / size:.0%}" for position in positions]
    return [column.labels[code] if code >= 0 else "" for code in column.at(positions)]


def _short(name: str) -> str:
    cut = name[: _LABEL_CHARACTERS - 1] + "…"
    return escaping.plot(name if len(name) <= _LABEL_CHARACTERS else cut)


def _turn_to(hits: Hits, stretches: pd.DataFrame, point: dict[str, Any]) -> None:
    """Open the lines of the clicked stretch."""
    earlier = int(stretches["hits"].iloc[: point["point_index"]].sum())
    kwic_table.turn_to(hits, "search", earlier)
    url.put(sort=None)
