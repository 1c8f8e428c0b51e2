"""Messages that explain why a word is missing from the current source."""

from contextlib import suppress

import streamlit as st

from engine.analysis.search.query_matching import search
from engine.analysis.search.query_parser import as_query
from engine.analysis.word_list_parser import split_words
from engine.errors import InputError, UnknownWord
from ui.frame import escaping, url, view
from ui.frame.view import View
from ui.runtime import tasks


def explain(error: UnknownWord) -> None:
    """Show a warning, with a link to Search if that can help."""
    message, query = str(error), ""
    with suppress(InputError, tasks.Waiting, tasks.Halted):
        current = view.current()
        message, query = (
            _in_text(current, error) if current.has_text else _in_vectors(current, error)
        )
    st.warning(escaping.md(message))
    if query:
        url.search_link(q=query)


def _in_text(current: View, error: UnknownWord) -> tuple[str, str]:
    corpus, word = current.corpus(), error.word
    if not corpus.frequency(word) and (count := current.whole().corpus().frequency(word)):
        return f"“{word}” occurs {_times(count)} in the text, but not in the selection.", ""
    if count := corpus.frequency(word):
        least = max(current.recipe.counting.min_count, getattr(current.settings, "min_count", 1))
        cause = f"needs the minimum count of {least:,} to get a vector"
        if count >= least:
            cause = f"is not among the {error.size:,} words that are used here"
        return f"“{word}” occurs {_times(count)} in the text, but {cause}.", as_query(word)
    count = len(tasks.cached(search, corpus, word))
    if _is_one_word(word) and len(corpus.split(word)) <= 1:
        if count:
            return f"The text has “{word}” {_times(count)}, but under another spelling.", word
        return f"“{word}” is not in the vocabulary: it never occurs in the text. {error.advice}", ""
    found = (
        f"finds it {_times(count)}"
        if count
        else "accepts phrases and patterns, but finds no match for this one"
    )
    return f"“{word}” is a phrase or a pattern, and this page takes one word. Search {found}.", word


def _in_vectors(current: View, error: UnknownWord) -> tuple[str, str]:
    word, words = error.word, current.vectors().words
    if word in words:
        kept = f"counts are kept only for the {error.size:,} most frequent words"
        return f"“{word}” has a vector, but {kept} of this source.", ""
    if not _is_one_word(word):
        return f"“{word}” has no vector. Type one word at a time, without *, ? or |.", ""
    return f"“{word}” is not in the vocabulary of these {len(words):,} vectors. {error.advice}", ""


def _is_one_word(typed: str) -> bool:
    return len(split_words(typed)) <= 1 and not set(typed) & set("*?|")


def _times(count: int) -> str:
    return "once" if count == 1 else f"{count:,} times"
