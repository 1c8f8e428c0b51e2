"""Widgets for choosing a word by typing it, selecting it or ticking its row."""

from collections.abc import Sequence
from typing import Any

import streamlit as st

from engine.vocabulary import Vocabulary
from ui.frame import escaping, findings, url
from ui.frame.error_boundary import guard

_WARNINGS = 3


def known_words(typed: Sequence[str], vocabulary: Vocabulary) -> list[str]:
    """The typed words as the vocabulary spells them. The others get a warning."""
    rows = [vocabulary.find(word) for word in typed]
    unknown = [word for word, row in zip(typed, rows, strict=True) if row is None]
    for word in unknown[:_WARNINGS]:
        with guard():
            vocabulary.row(word)
    if len(unknown) > _WARNINGS:
        st.warning(f"Also left out: {escaping.words(unknown[_WARNINGS:])}.")
    return list(dict.fromkeys(vocabulary[row] for row in rows if row is not None))


def chosen(name: str, words: Sequence[str], default: str | None = None) -> str:
    """The word that a URL parameter holds, if it is still one of the words."""
    return url.get(name) if url.get(name) in words else default or words[0]


def row_selection(name: str, words: Sequence[str], default: str | None = None) -> dict[str, Any]:
    """Arguments for a table of the words, whose ticked row is always that of a URL parameter."""
    row = words.index(chosen(name, words, default))
    return {"ticked": row, "on_tick": lambda ticked: url.put(**{name: words[ticked]})}


def word_box(
    label: str, name: str, words: Sequence[str], default: str | None = None, **options: Any
) -> str:
    """A select box for a URL parameter that a click can also set."""
    value = chosen(name, words, default)
    showing = url.showing(f"url_{name}", value, lambda word: url.put(**{name: word}))
    findings.page_record().widgets[name] = findings.Widget(label, value, {it: it for it in words})
    st.selectbox(label, words, **showing, **options)
    return value
