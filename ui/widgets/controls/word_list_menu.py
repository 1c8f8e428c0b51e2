"""A menu of the visitor's word lists, which stands beside a box for a query."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from engine.analysis.search.word_list import Query
from engine.text.corpus import Corpus
from ui.frame import saved_word_lists, url


def show(chosen: Callable[[str], None]) -> None:
    """`chosen` gets the text that stands for the list. Without any list, nothing is drawn."""
    lists = saved_word_lists.every()

    def choose(name: str | None) -> None:
        if name in lists:
            chosen(saved_word_lists.reference(lists[name]))

    if lists:
        st.selectbox(
            "Use a word list",
            list(lists),
            None,
            placeholder="Word list",
            label_visibility="collapsed",
            width=150,
            **url.showing("word list menu", None, choose),
        )


def term_box(default: str, corpus: Corpus, **look: Any) -> str:
    """A box for a word, a phrase or a list. Only a word is followed to other pages."""

    def put(text: str) -> None:
        is_word = text in corpus.words
        url.put(word=text.strip() if is_word else None, term=None if is_word else text.strip())

    typed = url.get("word").strip() or url.get("term").strip() or default
    st.text_input("Word or phrase", **look | saved_word_lists.showing("url_word", typed, put))
    show(put)
    return typed


def query_of(typed: str, corpus: Corpus) -> Query:
    """The typed query or the list that it names. Says where a list's senses are not known."""
    query = saved_word_lists.resolve(typed)
    saved_word_lists.say_where_senses_are_unknown(query, corpus)
    return query
