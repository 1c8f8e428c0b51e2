"""The table with a row for each document, and its CSV."""

import json
from contextlib import suppress
from functools import partial

import pandas as pd
import streamlit as st

from engine.analysis.overview.document_table import document_table
from ui.frame import escaping, findings, saved_word_lists, url
from ui.frame.view import View
from ui.runtime import tasks
from ui.widgets import large_downloads, tables
from ui.widgets.concordance.text_lines import pluralise
from ui.widgets.controls import theme_selection

_MOST_QUERIES = 100
_PREVIEW_ROWS, _PREVIEW_CHARACTERS = 100, 200
_BYTES_A_NUMBER = {"i": 4, "f": 12}  # in the CSV, by NumPy's kind
_LABEL = "Download the table (CSV)"


def show(current: View) -> None:
    corpus = current.corpus()
    queries = [saved_word_lists.resolve(text) for text in _choose_queries()]
    showing = url.showing(
        "url_shares", url.get("shares") == "yes", lambda new: url.put(shares="yes" if new else None)
    )
    with_themes = st.checkbox("Add each theme's share of the document", **showing)
    themes = theme_selection.theme_column(current) if with_themes else None
    table = tasks.job("Counting in each document", document_table, corpus, queries, themes)
    findings.say(
        f"**{pluralise(len(table), 'document')}** of {escaping.md(current.title)}, one in each "
        "row, with its metadata, its length in tokens and its number of matches."
    )
    for query in queries:
        saved_word_lists.say_where_senses_are_unknown(query, corpus)
    size = tasks.shared(_csv_size, table)
    findings.keep("table documents", findings.Table("documents", table))
    if size > large_downloads.MOST_DIRECT_BYTES:
        large_downloads.offer(
            _LABEL, "documents.csv", size, partial(tables.write_csv, table), table
        )
    else:
        st.download_button(
            _LABEL,
            partial(tables.csv_bytes, table),
            "documents.csv",
            "text/csv",
            key="download documents",
            on_click="ignore",
            type="primary",
            icon=":material/download:",
        )
    st.dataframe(tasks.shared(_preview, table), hide_index=True, alt="The first rows of the table")
    if len(table) > _PREVIEW_ROWS:
        st.caption(f"These are the first {_PREVIEW_ROWS} rows. The file has all {len(table):,}.")


def _choose_queries() -> list[str]:
    """Start with the query from Search, or else with all of the visitor's word lists."""
    lists = {
        saved_word_lists.reference(words): f"{name} (word list)"
        for name, words in saved_word_lists.every().items()
    }
    asked = [url.get("q")] if url.get("q") else list(lists)
    with suppress(ValueError, TypeError):
        asked = [text for text in json.loads(url.get("counted")) if isinstance(text, str)]
    asked = list(dict.fromkeys(filter(None, map(str.strip, asked))))[:_MOST_QUERIES]
    st.multiselect(
        "Words to count in each document",
        list(dict.fromkeys([*lists, *asked])),
        format_func=lambda text: lists.get(text, text),
        accept_new_options=True,
        max_selections=_MOST_QUERIES,
        placeholder="Choose a word list, or type a query and press Enter",
        **url.showing("url_counted", asked, lambda new: url.put(counted=json.dumps(new))),
    )
    return asked


def _csv_size(table: pd.DataFrame) -> int:
    return sum(
        _BYTES_A_NUMBER[column.dtype.kind] * len(column)
        if column.dtype.kind in _BYTES_A_NUMBER
        else len(column) + sum(len(cell.encode(errors="replace")) for cell in column.dropna())
        for _, column in table.items()
    )


def _preview(table: pd.DataFrame) -> pd.DataFrame:
    first = table.head(_PREVIEW_ROWS)
    for name in first.select_dtypes(exclude="number"):
        first[name] = first[name].str[:_PREVIEW_CHARACTERS]
    return first
