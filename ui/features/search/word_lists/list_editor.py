"""The section in which a word list is made, edited and checked against the text."""

import re
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from engine.analysis.search.query_matching import search
from engine.analysis.search.word_list import MAX_NAME_CHARACTERS, WordList
from engine.analysis.word_lists.list_expansion import hits_by_entry
from engine.errors import InputError
from engine.text.corpus import Corpus
from ui.features.search import query_form
from ui.features.search.word_lists import list_files, list_suggestions
from ui.features.search.word_lists.list_edits import OpenList
from ui.frame import escaping, findings, saved_word_lists, url
from ui.frame.error_boundary import guard
from ui.frame.view import View
from ui.runtime import tasks
from ui.widgets import tables
from ui.widgets.concordance import text_lines
from ui.widgets.confirmation import confirm_button

_SEPARATOR = re.compile(r"\n|\t|\s\|\s|[，、،;]|(?<!\d),|,(?!\d)")
_ENTRY_COLUMNS = {"entry": "Entry", "hits": "Hits", "excluded": "Excluded", "forms": "Forms found"}


def show(current: View) -> None:
    corpus, opened = current.corpus(), None
    with guard():  # if a link's list is missing, it can still be imported here
        opened = _open(query_form.typed_query(current))
    with st.session_state.search_row:
        _choose(opened)
        list_files.importer()
        if opened:
            _manage(opened)
    list_files.say_what_was_imported()
    if opened is None:
        return
    with guard():
        _summary(corpus, opened)
    entries, suggestions = st.columns([2, 3], gap="medium")
    with entries:
        _boxes(opened)
        _senses(corpus, opened)
    with suggestions, guard():
        list_suggestions.show(current, opened)
    if opened.words.entries:
        with guard():
            _entry_table(corpus, opened.words)


def _open(typed: str) -> OpenList:
    """The list that the query names, or else a draft that is seeded with the query's terms."""
    query = saved_word_lists.resolve(typed)
    if isinstance(query, WordList):
        return OpenList(query, is_saved=True)
    terms = [each.strip() for each in _SEPARATOR.split(query) if each.strip()]
    seeds = [s for term in terms for s in ([term] if " " in term else re.split(r"(?<!\\)\|", term))]
    name = next((stem for seed in seeds if (stem := seed.strip("*? "))), "new list")
    name = saved_word_lists.free_name(name[:MAX_NAME_CHARACTERS], saved_word_lists.every())
    return OpenList(WordList(name, seeds), is_saved=False)


def _choose(opened: OpenList | None) -> None:
    lists = saved_word_lists.every()

    def choose(name: str | None) -> None:
        if name in lists:
            url.put(q=saved_word_lists.reference(lists[name]))

    if lists:
        name = opened.words.name if opened and opened.is_saved else None
        showing = url.showing("open word list", name, choose)
        look: dict[str, Any] = {"label_visibility": "collapsed", "width": 220}
        st.selectbox("Open a list", list(lists), None, placeholder="Open a list", **look | showing)
    st.text_input(
        "Start a new list from seed words",
        placeholder="New list: type a few words, separated by commas",
        label_visibility="collapsed",
        icon=":material/add:",
        **url.showing("seed words", "", _start),
    )


def _start(seeds: str) -> None:
    with guard():
        if seeds.strip():
            _open(seeds).save()


def _manage(opened: OpenList) -> None:
    name = opened.words.name
    list_files.exporter(opened.words)
    if not opened.is_saved:
        st.button("Save list", type="primary", on_click=opened.save)
        return

    def delete() -> None:
        saved_word_lists.remove(name)
        url.put(q=None, queries=None, term=None)

    warning = f"Delete the word list {escaping.word(name)}? Links that use it will stop working."
    confirm_button("Delete", warning, "Delete the list", "word list", delete)


def _summary(corpus: Corpus, opened: OpenList) -> None:
    words = opened.words
    hits = tasks.cached(search, corpus, words)
    with st.container(horizontal=True, vertical_alignment="center"):
        findings.say(
            f"The list {escaping.word(words.name)} has **{text_lines.extent(hits, 'hit')}**."
        )
        if opened.is_saved:
            text = saved_word_lists.reference(words)
            url.link("trends", "See its trend", q=text, queries=None, theme=None)
            url.link("texts", "Compare its use", show="word", term=text, word=None)
        else:
            st.caption("This draft comes from your search. It is saved when you change it.")
    saved_word_lists.say_where_senses_are_unknown(words, corpus)


def _boxes(opened: OpenList) -> None:
    words = opened.words
    naming = url.showing(
        "list name", words.name, lambda new: opened.edit(partial(replace, name=new))
    )
    st.text_input("Name", max_chars=MAX_NAME_CHARACTERS, **naming)
    hint = "A word, a phrase or a wildcard such as `emission*`. Commas also separate entries."
    _box(opened, "entries", "Words or phrases, one per line", 220, hint)
    hint = "Hits inside these phrases are not counted: `climate of` excludes “a climate of trust”."
    _box(opened, "exclude", "Phrases to exclude", 70, hint)


def _box(opened: OpenList, field: str, label: str, height: int, hint: str) -> None:
    """Text that is refused stays in the box, so that a long paste is not lost."""
    key, known = f"list {field} {opened.words.name}", getattr(opened.words, field)

    def changed(text: str) -> None:
        lines = [[line] if line in known else _SEPARATOR.split(line) for line in text.splitlines()]
        typed: dict[str, Any] = {field: [entry for line in lines for entry in line]}
        try:
            replace(opened.words, **typed)
        except InputError as error:
            st.session_state[f"refused {key}"] = text, str(error)
        else:
            st.session_state.pop(f"refused {key}", None)
            opened.edit(partial(replace, **typed))

    text, problem = st.session_state.get(f"refused {key}", ("\n".join(known), ""))
    st.text_area(label, height=height, help=hint, **url.showing(key, text, changed))
    if problem:
        st.warning(f"Not saved. {escaping.md(problem)}")


def _senses(corpus: Corpus, opened: OpenList) -> None:
    for limit in opened.words.senses:
        with st.container(horizontal=True, vertical_alignment="center"):
            word, sense = escaping.word(limit.word), escaping.word(limit.sense)
            findings.note(f"{word} counts only in the sense {sense}.")
            lift = partial(WordList.without_limit, word=limit.word)
            st.button("Count every sense", f"lift {limit.word}", on_click=opened.edit, args=(lift,))
    with guard():
        hits = tasks.cached(search, corpus, opened.words)
        rows = dict.fromkeys(corpus.tokens[hits.positions[hits.positions == hits.lasts]].tolist())
        words = [corpus.words[row] for row in sorted(rows)]
        words = list(dict.fromkeys([*(limit.word for limit in opened.words.senses), *words]))
        if chosen := st.selectbox("Limit a word to one sense", words[:2000], None):
            opened.save()
            text = saved_word_lists.reference(opened.words)
            fresh = dict.fromkeys(("k", "cues", "one", "two"))
            params = url.carried(show="senses", by="found", word=chosen, q=text, **fresh)
            url.go("one_vector", params)


def _entry_table(corpus: Corpus, words: WordList) -> None:
    table = tasks.cached(hits_by_entry, corpus, words)
    found = int((table["hits"] > 0).sum())
    findings.heading(f"Entries found in this text: {found:,} of {len(table):,}")
    tables.show(tables.renamed(table.reset_index(), _ENTRY_COLUMNS), "hits-by-entry")
    findings.note("Each entry is counted on its own, so entries that overlap share some hits.")
