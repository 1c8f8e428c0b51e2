"""Choosing words: typed ones that may be unknown, and clicked ones with a keyboard way."""

from collections.abc import Sequence

import streamlit as st

from engine.errors import InputError
from engine.vocabulary import Vocabulary
from ui.frame import literal, url

_WARNINGS = 3


def known_words(typed: Sequence[str], vocabulary: Vocabulary) -> list[str]:
    """The typed words as the vocabulary spells them. The others get a warning."""
    rows = [vocabulary.find(word) for word in typed]
    unknown = [word for word, row in zip(typed, rows, strict=True) if row is None]
    for word in unknown[:_WARNINGS]:
        try:
            vocabulary.row(word)
        except InputError as error:
            st.warning(literal.md(str(error)))
    if len(unknown) > _WARNINGS:
        st.warning(f"Also not in the vocabulary: {literal.words(unknown[_WARNINGS:])}.")
    return list(dict.fromkeys(vocabulary[row] for row in rows if row is not None))


def is_new(key: str, picked: object) -> bool:
    """Whether a chart or table was just clicked. It goes on reporting a click until the next."""
    before = st.session_state.get(f"picked {key}")
    st.session_state[f"picked {key}"] = picked
    return picked is not None and picked != before


def word_box(label: str, name: str, words: Sequence[str], default: str | None = None) -> str:
    """A select box for a URL parameter that a click can also set."""
    value = url.get(name) if url.get(name) in words else default or words[0]
    showing = url.showing(f"url_{name}", value, lambda word: url.put(**{name: word}))
    st.selectbox(label, words, **showing)
    return value
