"""The query and the filter, which every section shares, and the hits that they give."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import streamlit as st

from engine.analysis.search.hit_distribution import hits_by_label
from engine.analysis.search.query_matching import Hits, search
from engine.analysis.search.query_parser import GAP_WORDS, as_query
from engine.analysis.search.query_suggestions import hints
from engine.analysis.search.semantic_search import opening_word
from engine.analysis.search.word_forms import ignored_signs, related_forms
from engine.analysis.search.word_list import Query
from engine.text.structure import Column
from ui.frame import escaping, findings, saved_word_lists, url, view
from ui.frame.view import View
from ui.runtime import tasks
from ui.widgets import charts
from ui.widgets.concordance import text_lines
from ui.widgets.controls import column_picker, search_filters, word_list_menu

_MOST_VALUES = 500
_SYNTAX = f"""
| Type | To find |
|---|---|
| `mr darcy` | a phrase, whatever its punctuation |
| `marri*`, `*ness` | any letters, or none, in place of `*` |
| `wom?n` | exactly one letter in place of `?` |
| `ship\\|boat` | either word |
| `new york \\| boston` | either phrase |
| `in * of` | any one word in between |
| `not ... but` | up to {GAP_WORDS} words in between |
| `why\\?` | a real question mark or star |
"""


@dataclass(frozen=True)
class SearchRequest:
    query: Query
    hits: Hits
    column: Column | None  # that labels the lines
    where: str = ""  # the selection as plain text, to follow a number of hits

    @property
    def marked_where(self) -> str:
        """The selection, escaped for Markdown."""
        return f" {escaping.md(self.where)}" if self.where else ""


def controls(current: View) -> None:
    """Reserve the row of controls. Each section fills it inside its own error guard."""
    if current.has_text:
        st.session_state.search_row = st.container(horizontal=True, vertical_alignment="center")


def typed_query(current: View) -> str:
    """The query in the address, or else the word that is followed from page to page."""
    corpus, followed = current.corpus(), url.get("word")
    if not (url.get("q").strip() or followed):
        followed = (
            current.suggestions().word if current.sample else tasks.cached(opening_word, corpus)
        )
    return url.get("q").strip() or (as_query(followed) if followed in corpus.words else followed)


def _query_box(current: View) -> Query:
    typed = typed_query(current)
    with st.session_state.search_row:
        box: dict[str, Any] = {"label_visibility": "collapsed", "icon": ":material/search:"}
        box |= saved_word_lists.showing("url_q", typed, partial(_put, current))
        st.text_input("Search for", **box)
        with st.popover("Search tips", type="tertiary"):
            st.markdown(_SYNTAX)
        word_list_menu.show(lambda text: url.put(q=text))
    return word_list_menu.query_of(typed, current.corpus())


def _put(current: View, typed: str) -> None:
    """Store the query, and also select it as the current word if it is in the vocabulary."""
    url.put(q=typed)
    with suppress(tasks.Waiting):
        if current.corpus().frequency(typed) >= current.counting.min_count:
            url.put(word=typed.strip())


def ask(current: View) -> SearchRequest | None:
    """Return the hits. If there are none, say why and return None."""
    if linked := search_filters.asked_filter(current):
        url.put(**linked)
        st.rerun()
    typed, corpus = _query_box(current), current.corpus()
    hits = tasks.cached(search, corpus, typed)
    where = f" where {current.selection.describe()}" if current.selection else ""
    if len(hits) == 0 and (elsewhere := _hits_in_whole(current, typed)):
        total = text_lines.pluralise(elsewhere, "hit")
        findings.say(
            f"{escaping.word(str(typed))} has {total}, but none {escaping.md(where.strip())}."
        )
        st.button("Search all of the text", on_click=view.put_selection, args=([],))
        return None
    if isinstance(typed, str):
        _hint(current, typed, len(hits))
        _offer_related_forms(current, typed)
    elif len(hits) == 0:
        findings.say(f"**No hits for the word list {escaping.word(typed.name)}.**")
    return SearchRequest(typed, hits, _filter_boxes(current, hits), where) if len(hits) else None


def _hits_in_whole(current: View, typed: Query) -> int:
    return len(tasks.cached(search, current.whole().corpus(), typed)) if current.selection else 0


def _hint(current: View, typed: str, count: int) -> None:
    found, causes = tasks.cached(hints, current.corpus(), typed, count), []
    if found.regex:
        causes.append(
            "Regular expressions do not work here. Use `*` for any letters, and `?` for one."
        )
    elif found.absent:
        causes.append(f"The text has no {escaping.words(found.absent[:8])}.")
    if found.left_out:
        causes.append(
            f"{escaping.words(found.left_out)} is in the original text, but was removed or merged "
            "with another word when the text was read in. You can change that on the Corpus page."
        )
    if not found.regex and (signs := ignored_signs(current.corpus(), typed)):
        verb = "was" if len(signs) == 1 else "were"
        causes.append(f"{escaping.words(signs[:8])} {verb} ignored: only words are searched.")
    if count == 0:
        causes = causes or ["These words never occur in this order within one line or paragraph."]
        findings.say(f"**No hits for {escaping.word(typed)}.** " + " ".join(causes))
    elif causes:
        findings.note(" ".join(causes))
    if found.offers:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown("Did you mean", width="content")
            for offer, hits in found.offers:
                label = f"{escaping.word(offer)} ({text_lines.pluralise(hits, 'hit')})"
                st.button(label, on_click=url.put, kwargs={"q": offer})


def _offer_related_forms(current: View, typed: str) -> None:
    if forms := tasks.cached(related_forms, current.corpus(), typed):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown("Include related forms", width="content")
            for form in forms:
                label = f"{escaping.word(form.word)} (+{text_lines.pluralise(form.hits, 'hit')})"
                st.button(label, f"form {form.query}", on_click=url.put, kwargs={"q": form.query})


def _filter_boxes(current: View, hits: Hits) -> Column | None:
    """Offer a column's values with their hits. The chosen one is added to the selection."""
    names = list(column_picker.offered(current))
    name = url.get("column") if url.get("column") in names else None
    with st.session_state.search_row:
        _select("Filter by", names, name, lambda new: url.put(column=new, per=None))
    if name is None:
        return None
    column = search_filters.asked_column(current, name)
    column_picker.ask_day_first(current, column)
    counts, with_text = hits_by_label(hits, column), np.flatnonzero(column.tokens)
    if not column.ordered or len(with_text) > _MOST_VALUES:
        with_text = with_text[np.argsort(-counts[with_text], kind="stable")]
    offered: Counter[str] = Counter()
    for code in with_text[:_MOST_VALUES].tolist():  # documents can share a name
        offered[column.labels[code]] += int(counts[code])

    def narrow(label: str | None) -> None:
        if label is not None and label in offered:
            view.put_selection(str(search_filters.among(column, [label])["where"]))
            url.put(column=None, per=None)

    with st.session_state.search_row:
        shown = {label: f"{label} ({count:,})" for label, count in offered.items()}
        _select("Any value", list(shown), None, narrow, format_func=lambda n: shown.get(n, n))
    return column


def _select(
    label: str,
    options: list[str],
    value: str | None,
    changed: Callable[[str | None], None],
    **more: Any,
) -> None:
    showing = url.showing(f"search {label}", value, changed)
    width = 160 if charts.on_phone() else 185  # two fit a row
    look: dict[str, Any] = {"placeholder": label, "label_visibility": "collapsed", "width": width}
    st.selectbox(label, options, None, **look | more | showing)
