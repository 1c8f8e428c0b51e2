"""Shows the concordance lines for a query, a word or a cell of the co-occurrence matrix."""

from collections.abc import Mapping
from dataclasses import replace

import streamlit as st

from engine.analysis.search.concordance import Concordance, Pairs, cell_concordance
from engine.analysis.search.query_matching import search
from engine.analysis.search.query_parser import MAX_PLACES, as_query
from engine.text.corpus import Corpus
from engine.text.structure import chapters
from ui.frame import escaping, findings, view
from ui.frame.error_boundary import guard
from ui.runtime import tasks
from ui.widgets.concordance import kwic_table
from ui.widgets.concordance.kwic_table import Look

_MOST_FORMS = 12
MOST_CELL_LINES = 500_000


def word_lines(word: str, key: str) -> None:
    """Every line of a word in the corpus in view."""
    with guard():
        corpus = view.current().corpus()
        query = as_query(corpus.words[corpus.words.row(word)])
        found = tasks.cached(search, corpus, query)
        findings.say(f"{escaping.word(query)} has {extent(found)}.")
        show_lines(found, key, {"q": query})


def cell_lines(word: str, context: str, key: str, current: view.View | None = None) -> None:
    """The lines that add up to a cell of a table; by default, the one in view."""
    with guard():
        current = current or view.current()
        cell = current.corpus(), current.counting, word, context
        found = tasks.cached(cell_concordance, *cell, most=MOST_CELL_LINES)
        both = f"{escaping.word(word)} with {escaping.word(context)}"
        if len(found) == 0:
            findings.say(f"There is no occurrence of {both}, so the cell is **0**.")
            return
        twice = " A word's pair with itself counts once from each end." if word == context else ""
        lines = extent(found)
        if (every := sum(found.tally)) > len(found):
            lines = f"{every:,} occurrences, of which the first {len(found):,} are listed"
        flat = current.counting.weighting == "flat"
        less = "" if flat else " Each adds 1 if the words are side by side, and less if apart."
        findings.say(f"{both}: **{format_count(found.cell)}**, from {lines}.{less}{twice}")
        show_lines(found, key)


def show_lines(
    found: Concordance,
    key: str,
    search: Mapping[str, object] | None = None,
    look: Look | None = None,
) -> None:
    """Show a concordance. `search` holds the parameters of its link to the Search page."""
    if len(found) == 0:
        st.caption("There are no occurrences to show.")
        return
    look = look or Look(weights=isinstance(found, Pairs))
    look = replace(
        look, search=search if search and "q" in search else {**_matched(found), **(search or {})}
    )
    kwic_table.show(found, key, named_by_chapter(found.corpus, look))


def named_by_chapter(corpus: Corpus, look: Look) -> Look:
    if look.column or corpus.label_columns:
        return look
    return replace(look, column=tasks.cached(chapters, corpus))


def _matched(found: Concordance) -> dict[str, object]:
    """Build a query from the first few distinct words or phrases that the lines match."""
    corpus, some = found.corpus, found.take(slice(1000))
    spans = zip(some.positions.tolist(), (some.lasts + 1).tolist(), strict=True)
    forms = dict.fromkeys(tuple(corpus.tokens[a:b][:MAX_PLACES].tolist()) for a, b in spans)
    queries = [" ".join(as_query(corpus.words[row]) for row in form) for form in forms]
    return {"q": " | ".join(queries[:_MOST_FORMS])}


def format_count(count: float) -> str:
    """A count as it is written everywhere: whole, or to two places if weights split it."""
    return f"{count:,.2f}".removesuffix(".00")


def pluralise(count: int, noun: str) -> str:
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


def extent(found: Concordance, noun: str = "occurrence") -> str:
    if len(found.corpus.document_names) == 1:
        return pluralise(len(found), noun)
    return f"{pluralise(len(found), noun)} in {pluralise(found.documents(), 'document')}"
