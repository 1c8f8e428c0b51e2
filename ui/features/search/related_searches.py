"""Vector-based search: neighbours to add to the query, and passages related to it."""

from collections.abc import Sequence
from contextlib import suppress
from html import escape

import numpy as np
import pandas as pd
import streamlit as st

from engine.analysis.search.excerpt import marked_text
from engine.analysis.search.query_parser import expand_query
from engine.analysis.search.semantic_search import Related, passages_about, related_words
from engine.errors import InputError
from engine.text.corpus import Corpus
from engine.text.structure import Column
from ui.features.search import query_form
from ui.frame import escaping, findings, sections, url
from ui.frame.error_boundary import guard
from ui.frame.view import View
from ui.runtime import call_trace, tasks, training_jobs
from ui.widgets import tables
from ui.widgets.concordance import text_lines
from ui.widgets.concordance.kwic_table import Look, direction
from ui.widgets.neighbour_lists import Marks, plain
from ui.widgets.rare_word_warning import warn_if_rare

_TRAINED_UNASKED = 1_000_000  # tokens
_ROW_CHARACTERS = 42  # that fit beside the tabs
_NEIGHBOURS = 14
_PASSAGES = 5
_ABOUT_ALSO = (
    "These words have the most similar vectors. Click one to add it to the search. With another "
    "sample of the text, ● would stay in the list, ◐ might, and ○ probably would not. A source in "
    "brackets means that this text alone does not confirm the word."
)
_BUTTONS = """<style>
.st-key-also { row-gap: 0; }
.st-key-also button { min-height: 1.8rem; }
.st-key-also button p { font-size: 0.95rem; text-decoration: underline #8a8f9880; }
</style>"""
_STYLE = """<style>
.about p { margin: 0 0 0.9rem; font-size: 0.92rem; line-height: 1.45; white-space: pre-line;
  overflow-wrap: anywhere; }
.about small { display: block; opacity: 0.8; }
.about mark { color: inherit; font-weight: 700; border-radius: 0.2em; background: #d9730d4d; }
</style>"""


def offer_neighbours(current: View, query: str) -> None:
    """Offer neighbours beside the tabs. A large text or a selection is trained on request."""
    with sections.tab_row(), guard(), call_trace.unreported():
        is_costly = current.selection_tag or current.tokens > _TRAINED_UNASKED
        if is_costly and not training_jobs.is_started(current):
            st.button(
                "Train vectors to see similar words", on_click=training_jobs.start, args=(current,)
            )
            return
        corpus, vectors = current.corpus(), current.vectors()
        with suppress(InputError):  # nothing to place the query by, so nothing to offer
            words = _marked(current, tasks.cached(related_words, corpus, vectors, query), Marks())
            fitting = np.cumsum([len(label) + 4 for _, label in words]) <= _ROW_CHARACTERS
            _neighbours(query, words[: int(fitting.sum())])


def _marked(current: View, related: Related, marks: Marks) -> list[tuple[str, str]]:
    """Pair each word with its label. Only a single word's neighbours get stability marks."""
    words = [word for word, _ in related.words[:_NEIGHBOURS]]
    is_one = len(related.own) == 1 and not related.by_context
    labels = plain(marks.of_model(current, related.own[0], words)) if is_one else words
    return list(zip(words, labels, strict=True))


def _neighbours(query: str, words: Sequence[tuple[str, str]]) -> None:
    if not words:
        return
    st.html(_BUTTONS)
    with st.container(horizontal=True, vertical_alignment="center", key="also"):
        st.markdown("Similar:", width="content", help=_ABOUT_ALSO)
        for word, label in words:
            wider = {"q": expand_query(query, word)}
            st.button(escaping.md(f"+ {label}"), type="tertiary", on_click=url.put, kwargs=wider)


def show(current: View) -> None:
    asked = query_form.ask(current)
    if asked is None:
        return
    corpus, vectors, query = current.corpus(), current.vectors(), asked.query
    related = tasks.cached(related_words, corpus, vectors, query)
    if isinstance(query, str):  # a word list grows in its own section
        marks = Marks()
        _neighbours(query, _marked(current, related, marks))
        marks.explain()
    if related.by_context:
        findings.note(
            f"{escaping.word(str(query))} has no vector, so the words around its hits are used "
            "instead."
        )
    elif len(related.own) <= 3:
        warn_if_rare(vectors, *related.own)
    table = tasks.job("Finding passages", passages_about, corpus, vectors, query)
    about = f"{escaping.word(str(query))}{asked.marked_where}"
    if table.empty:
        findings.say(f"No passage that lacks the search words is related to {about}.")
        return
    findings.say(f"These passages are the closest to {about} that do not use the search words.")
    _passages(corpus, table, text_lines.named_by_chapter(corpus, Look(column=asked.column)).column)
    findings.note(
        "The highlighted words are similar to what you searched for.",
        more="Passages are ranked by these words, and closer and rarer ones count for more. So "
        "the ranking is only as good as the vectors, which come from "
        f"{escaping.md(current.model_name)}.",
    )


def _passages(corpus: Corpus, table: pd.DataFrame, column: Column | None) -> None:
    text, page, pages = st.container(), 1, -(-len(table) // _PASSAGES)
    table = table.assign(words=table["words"].map(" ".join))
    if column and column.name not in table:
        table[column.name] = [column.labels[c] if c >= 0 else "" for c in column.at(table["first"])]
    with st.container(horizontal=True, vertical_alignment="center"):
        if pages > 1:
            page = st.pagination(pages, max_visible_pages=5, key=f"about {table['first'].sum()}")
        tables.download(lambda: table, "related-passages", f"CSV of the best {len(table)}")
    shown = table.iloc[(page - 1) * _PASSAGES : page * _PASSAGES]
    findings.keep("passages", findings.Table("related passages", shown))
    paragraphs = []
    for number, row in shown.iterrows():
        pieces = marked_text(corpus, row["first"], row["last"], _places(corpus, row))
        marked = (f"<mark>{escape(p)}</mark>" if n % 2 else escape(p) for n, p in enumerate(pieces))
        source = dict.fromkeys(filter(None, [row["document"], column and row[column.name]]))
        heading = f"<small>{number + 1}. {escape(' · '.join(map(str, source)))}</small>"
        paragraphs.append(f'<p dir="{direction(row["text"])}">{heading}{"".join(marked)}</p>')
    text.html(f'{_STYLE}<div class="about">{"".join(paragraphs)}</div>')


def _places(corpus: Corpus, row: pd.Series) -> list[tuple[int, int]]:
    wanted = [corpus.words.rows[word] for word in row["words"].split()]
    tokens = corpus.tokens[row["first"] : row["last"] + 1]
    return [(place, place) for place in row["first"] + np.flatnonzero(np.isin(tokens, wanted))]
