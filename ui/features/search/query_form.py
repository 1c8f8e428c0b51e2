"""The query and the filter, which every section shares, and the hits that they give."""

import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import streamlit as st

from engine.analysis.search.hit_distribution import (
    Labels,
    filter_hits,
    hits_by_label,
    tokens_within,
)
from engine.analysis.search.query_matching import Hits, search
from engine.analysis.search.query_parser import GAP_WORDS, as_query
from engine.analysis.search.query_suggestions import hints
from engine.analysis.search.semantic_search import opening_word
from engine.analysis.search.word_forms import ignored_signs, related_forms
from engine.text.structure import Column
from ui.frame import escaping, findings, url
from ui.frame.view import View
from ui.runtime import tasks
from ui.widgets import charts
from ui.widgets.concordance import text_lines
from ui.widgets.controls import column_picker, search_filters

_MOST_VALUES = 500
_NO_VALUES = dict.fromkeys(("value", "to", "among", "outside"))
_SYNTAX = f"""
| Type | To find |
|---|---|
| `mr darcy` | a phrase, whatever its punctuation |
| `marri*`, `*ness` | any letters, or none |
| `wom?n` | one letter |
| `ship\\|boat` | either word |
| `new york \\| boston` | either phrase |
| `in * of` | one word between |
| `not ... but` | up to {GAP_WORDS} words between |
| `why\\?` | the sign itself |
"""


@dataclass(frozen=True)
class SearchRequest:
    query: str
    hits: Hits
    column: Column | None = None
    value: Labels = ""  # "" for all of the text
    to: str | None = None
    outside: bool = False

    @property
    def tokens(self) -> int:
        """How much text was searched."""
        if self.column and self.value:
            return tokens_within(self.column, self.value, self.to, self.outside)
        return self.hits.corpus.n_tokens

    @property
    def where(self) -> str:
        """The filter as plain text, to follow a number of hits."""
        if not (self.column and self.value):
            return ""
        values = self.value if isinstance(self.value, str) else " or ".join(self.value)
        if self.to:
            values += f" to {self.to}"
        return f" where {self.column.name} is {'not ' if self.outside else ''}{values}"

    @property
    def marked_where(self) -> str:
        """The filter, escaped for Markdown."""
        return f" {escaping.md(self.where)}" if self.where else ""


def controls(current: View) -> None:
    """Reserve the row of controls. Each section fills it inside its own error guard."""
    if current.has_text:
        st.session_state.search_row = st.container(horizontal=True, vertical_alignment="center")


def query(current: View) -> str:
    """Draw the box. It opens on the word that is followed from page to page."""
    corpus, followed = current.corpus(), url.get("word")
    if not (url.get("q").strip() or followed):
        followed = (
            current.suggestions().word if current.sample else tasks.cached(opening_word, corpus)
        )
    default = as_query(followed) if followed in corpus.words else followed
    with st.session_state.search_row:
        box: dict[str, Any] = {"label_visibility": "collapsed", "icon": ":material/search:"}
        typed = url.get("q").strip() or default
        st.text_input("Search for", **box | url.showing("url_q", typed, partial(_put, current)))
        with st.popover("Syntax", type="tertiary"):
            st.markdown(_SYNTAX)
    return typed


def _put(current: View, typed: str) -> None:
    """Store the query, and also select it as the current word if it is in the vocabulary."""
    url.put(q=typed)
    with suppress(tasks.Waiting):
        if current.corpus().frequency(typed) >= current.counting.min_count:
            url.put(word=typed.strip())


def ask(current: View, in_filter: bool = True) -> SearchRequest | None:
    """The hits under the filter. If there are none, this says why, and gives None.

    Without `in_filter`, it is enough that there are hits anywhere.
    """
    typed, corpus = query(current), current.corpus()
    hits = tasks.cached(search, corpus, typed)
    _hint(current, typed, len(hits))
    _offer_related_forms(current, typed)
    if len(hits) == 0:
        return None
    asked = _filtered(current, typed, hits)
    if in_filter and len(asked.hits) == 0:
        total = text_lines.pluralise(len(hits), "hit")
        findings.say(f"{escaping.word(typed)} has {total}, but none{asked.marked_where}.")
        st.button("Search all of the text", on_click=lambda: url.put(**_NO_VALUES))
        return None
    return asked


def _hint(current: View, typed: str, count: int) -> None:
    found, causes = tasks.cached(hints, current.corpus(), typed, count), []
    if found.regex:
        causes.append("This is no regular expression: `*` stands for any letters, and `?` for one.")
    elif found.absent:
        causes.append(f"The text has no {escaping.words(found.absent[:8])}.")
    if found.left_out:
        causes.append(
            f"{escaping.words(found.left_out)} is written in the text, but the reading left it out "
            "or merged it. That is set on the Corpus page."
        )
    if not found.regex and (signs := ignored_signs(current.corpus(), typed)):
        verb = "was" if len(signs) == 1 else "were"
        causes.append(f"{escaping.words(signs[:8])} {verb} ignored: only words are searched.")
    if count == 0:
        causes = causes or ["Its words never stand like this within one line or paragraph."]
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
        scope = " (hits in the whole text)" if url.get("column") else ""
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown(f"Include related forms{scope}", width="content")
            for form in forms:
                label = f"{escaping.word(form.word)} (+{text_lines.pluralise(form.hits, 'hit')})"
                st.button(label, f"form {form.query}", on_click=url.put, kwargs={"q": form.query})


def _filtered(current: View, typed: str, hits: Hits) -> SearchRequest:
    names = list(column_picker.offered(current))
    name = url.get("column") if url.get("column") in names else None
    with st.session_state.search_row:
        _select("Filter by", names, name, lambda new: url.put(column=new, per=None, **_NO_VALUES))
    if name is None:
        return SearchRequest(typed, hits)
    column = search_filters.asked_column(current, name)
    column_picker.ask_day_first(current, column)
    if labels := search_filters.asked_labels():
        outside = bool(url.get("outside"))
        _several(column, labels, outside)
        chosen = tasks.cached(filter_hits, hits, column, labels, outside=outside)
        return SearchRequest(typed, chosen, column, labels, outside=outside)
    value, to = _values(column, hits)
    chosen = tasks.cached(filter_hits, hits, column, value, to) if value else hits
    return SearchRequest(typed, chosen, column, value, to)


def _several(column: Column, labels: tuple[str, ...], outside: bool) -> None:
    """Draw a multiselect for a filter with several values, which a link can supply."""

    def changed(new: list[str]) -> None:
        url.put(**({"among": json.dumps(new)} if new else _NO_VALUES))

    st.session_state.search_row.multiselect(
        "Values",
        list(dict.fromkeys([*labels, *column.labels[:_MOST_VALUES]])),
        format_func=lambda label: f"not {label}" if outside else label,
        label_visibility="collapsed",
        **url.showing("search among", list(labels), changed),
    )


def _values(column: Column, hits: Hits) -> tuple[str, str | None]:
    """One value, or of an ordered column a range. Each is offered with its number of hits."""
    counts, value = hits_by_label(hits, column), url.get("value")
    is_range = column.ordered and len(column.labels) <= _MOST_VALUES
    codes = np.arange(len(counts)) if is_range else np.argsort(-counts, kind="stable")
    offered: dict[str, int] = {}
    for code in codes[:_MOST_VALUES].tolist():
        offered[column.labels[code]] = offered.get(column.labels[code], 0) + int(counts[code])
    labels = {label: f"{label} ({count:,})" for label, count in offered.items()}
    later = list(labels)[list(labels).index(value) + 1 :] if is_range and value in labels else []
    if value and column.ordered and not is_range and url.get("to"):
        later = [url.get("to")]  # too many to list, but a link can bring one
    to = url.get("to") if url.get("to") in later else None
    with st.session_state.search_row:
        _select(
            "Any value",
            list(labels | ({value: value} if value else {})),
            value or None,
            lambda new: url.put(value=new),
            format_func=lambda label: labels.get(label, label),
            accept_new_options=len(column.labels) > _MOST_VALUES,
        )
        if later:
            _select("Up to", later, to, lambda new: url.put(to=new))
    return value, to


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
