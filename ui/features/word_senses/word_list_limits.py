"""Limits a word of a word list to one sense, and keeps that in step with the visitor's edits."""

from dataclasses import replace

import numpy as np
import streamlit as st

from engine.analysis.search.query_matching import search
from engine.analysis.search.query_parser import as_query
from engine.analysis.search.word_list import WordList
from engine.analysis.senses.sense_splits import Split
from engine.text.corpus import Corpus
from ui.frame import escaping, saved_word_lists, url


def offer(corpus: Corpus, split: Split, sense: int) -> None:
    """A menu beside a sense's name. The list in the address comes first."""
    lists = sorted(saved_word_lists.every().values(), key=lambda each: not _is_open(each))
    using = [each.name for each in lists if _sense_of(each, corpus, split) == sense]
    with st.popover("Add to list", type="tertiary"):
        st.caption(f"The list will count {escaping.word(split.word)} only in this sense.")
        for each in [*lists, None]:
            st.button(
                escaping.md(each.name) if each else "A new list",
                f"limit {sense} {each.name if each else ''}",
                disabled=each is not None and each.name in using,
                on_click=_limit,
                args=(each and each.name, corpus, split, sense),
            )
    for each in (each for each in lists if each.name in using):
        label = f"Counted in {escaping.word(each.name)}"
        url.link("search", label, show="lists", q=saved_word_lists.reference(each))


def _is_open(words: WordList) -> bool:
    return saved_word_lists.reference(words) == url.get("q")


def _limit(name: str | None, corpus: Corpus, split: Split, sense: int) -> None:
    word, wanted, tag = split.word, split.labels == sense, split.tags[sense]
    if (stored := saved_word_lists.saved().get(name or "")) is None:
        new = WordList(f"{word[:40]} ({tag[:30]})", [as_query(word)])
        saved_word_lists.add(new.limited_to(corpus, word, wanted, tag))
        return
    words = stored.words
    hits = search(corpus, WordList(words.name, words.entries))
    if corpus.words.row(word) not in corpus.tokens[hits.positions[hits.positions == hits.lasts]]:
        words = replace(words, entries=[*words.entries, as_query(word)])
    if _sense_of(words, corpus, split) is not None:  # the visitor now wants another sense
        words = words.without_limit(word)
    saved_word_lists.update(stored, replace(stored, words=_limited(words, corpus, split, sense)))


def follow_edits(corpus: Corpus, found: Split, edited: Split) -> None:
    """If lines were moved or a sense was renamed since the last run, update the lists that use it.

    `found` is the split before any edit. Another method or number of senses changes no list.
    """
    last = st.session_state.get("senses shown")
    now = st.session_state["senses shown"] = (corpus.digest, found.word), found.labels, edited
    if last is None or last[0] != now[0] or not np.array_equal(last[1], found.labels):
        return
    before: Split = last[2]
    if before.tags == edited.tags and not edited.lines_changed(before):
        return
    for stored in saved_word_lists.saved().values():
        sense = _sense_of(stored.words, corpus, before)
        if sense is not None and sense < len(edited.tags):
            words = _limited(stored.words, corpus, edited, sense)
            saved_word_lists.update(stored, replace(stored, words=words))


def _limited(words: WordList, corpus: Corpus, split: Split, sense: int) -> WordList:
    """The labels from other texts stay, even though the sense may have another name here."""
    tag = split.tags[sense]
    senses = [
        each._replace(sense=tag) if each.word == split.word else each for each in words.senses
    ]
    return replace(words, senses=senses).limited_to(corpus, split.word, split.labels == sense, tag)


def _sense_of(words: WordList, corpus: Corpus, split: Split) -> int | None:
    """The sense of this split whose very lines the list counts, if there is one."""
    for limit in (each for each in words.senses if each.word == split.word):
        for sense in range(len(split.tags)):
            if words.limited_to(corpus, split.word, split.labels == sense, limit.sense) == words:
                return sense
    return None
