"""The lines of text behind a word or a cell: marked, paged and downloadable."""

import math
from html import escape

import numpy as np
import streamlit as st

from engine.analysis.search.concordance import (
    Concordance,
    Line,
    Pairs,
    cell_concordance,
    word_concordance,
)
from engine.analysis.search.hits import search
from engine.text.corpus import Corpus
from ui.frame import literal, view
from ui.frame.guard import guard
from ui.runtime import work
from ui.widgets import tables

PAGE_LINES = 5
DOWNLOAD_LINES = 20_000

_STYLE = """<style>
.quoted { width: 100%; border-collapse: collapse; line-height: 1.4; font-size: 0.95rem; }
.quoted td, .quoted th { padding: 0.3rem 0.4rem; border-bottom: 1px solid #8a8f9859; }
.quoted td { overflow-wrap: anywhere; }
.quoted th, .quoted small { font-size: 0.8rem; font-weight: 400; opacity: 0.8; text-align: start; }
.quoted small { display: inline-block; padding: 0 0.4em; border-radius: 0.6em;
  border: 1px solid rgba(138, 143, 152, 0.5); }
.quoted :is(td, th) + :is(td, th) { text-align: end; white-space: nowrap; }
.quoted mark { color: inherit; font-weight: 700; padding: 0 0.15em; border-radius: 0.2em;
  background: rgba(42, 127, 201, 0.3); }
.quoted mark.context { background: rgba(217, 115, 13, 0.3); text-decoration: underline; }
</style>"""


def word_lines(word: str, key: str) -> None:
    """Every line of a word in the corpus in view."""
    with guard():
        found = word_concordance(view.current().corpus(), word)
        st.markdown(f"{literal.word(word)} has {extent(found)}.")
        show_lines(found, key)


def query_lines(query: str, key: str) -> None:
    """Every hit of a query in the corpus in view."""
    with guard():
        found = work.cached(search, view.current().corpus(), query)
        st.markdown(f"{literal.word(query)} has {extent(found)}.")
        show_lines(found, key)


def cell_lines(word: str, context: str, key: str) -> None:
    """The lines that add up to a cell of the table in view."""
    with guard():
        current = view.current()
        found = cell_concordance(current.corpus(), current.counting, word, context)
        both = f"{literal.word(word)} with {literal.word(context)}"
        if len(found) == 0:
            st.markdown(f"No window holds {both}, so the cell is **0**.")
            return
        twice = " A word's pair with itself counts once from each end." if word == context else ""
        st.markdown(f"{both}: **{amount(found.weights.sum())}**, from {extent(found)}.{twice}")
        show_lines(found, key)


def position_lines(corpus: Corpus, positions: np.ndarray, key: str) -> None:
    """The lines of some tokens, in the order given."""
    show_lines(Concordance(corpus, np.asarray(positions, np.int64)), key)


def show_lines(found: Concordance, key: str) -> None:
    if len(found) == 0:
        st.caption("There are no such lines.")
    else:
        _pages(found, key)


def amount(count: float) -> str:
    """A count as it is written everywhere: whole, or to two places if weights split it."""
    return f"{count:,.2f}".removesuffix(".00")


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def extent(found: Concordance) -> str:
    many = len(found.corpus.document_names) > 1
    return counted(len(found), "line") + f" in {counted(found.documents(), 'document')}" * many


@st.fragment
def _pages(found: Concordance, key: str) -> None:
    text = st.container()
    page, pages = 1, math.ceil(len(found) / PAGE_LINES)
    with st.container(horizontal=True, vertical_alignment="center"):
        if pages > 1:
            # Other lines get another key, and so open on their first page.
            pager = f"page {key} {len(found)} {found.positions[0]}"
            page = st.pagination(pages, max_visible_pages=5, key=pager)
        label = "CSV" if len(found) <= DOWNLOAD_LINES else f"CSV of the first {DOWNLOAD_LINES:,}"
        tables.download(found.take(slice(DOWNLOAD_LINES)).table, f"lines-{key}", label)
    text.html(_STYLE + _html(found.take(slice((page - 1) * PAGE_LINES, page * PAGE_LINES))))


def _html(page: Concordance) -> str:
    named = len(page.corpus.document_names) > 1
    head, rows = "", [f'<td dir="auto">{_marked(line, named)}</td>' for line in page.lines()]
    if isinstance(page, Pairs):
        head = "<tr><th>Line</th><th>Distance</th><th>Adds</th></tr>"
        rows = [
            f"{row}<td>{distance}</td><td>{amount(weight)}</td>"
            for row, distance, weight in zip(rows, page.distances, page.weights, strict=True)
        ]
    return f'<table class="quoted">{head}{"".join(f"<tr>{row}</tr>" for row in rows)}</table>'


def _marked(line: Line, named: bool) -> str:
    def side(pieces: tuple[str, ...]) -> str:
        return ('{}<mark class="context">{}</mark>{}' if len(pieces) > 1 else "{}").format(
            *map(escape, pieces)
        )

    source = f" <small>{escape(line.document)}</small>" if named else ""
    return f"{side(line.left)}<mark>{escape(line.word)}</mark>{side(line.right)}{source}"
