"""The boxes for an analogy: one for the whole sum, and one for each word. They stay in step."""

from typing import Any

import streamlit as st

from engine.vocabulary import Vocabulary
from ui.features.analogies.typed_analogy import MAX_CHARACTERS, Inputs, as_sum, parse
from ui.frame import escaping, url

_LABELS = {"qa": "This word", "qb": "is to", "qc": "as this word"}
_EXAMPLE = "king - man + woman"
_UNREAD = "unread analogy"  # the words that were in view, and what was typed over them


def ask(words: Vocabulary, defaults: Inputs, row: Any) -> Inputs:
    """Draw the boxes in `row`. The URL holds the three words, however they were typed."""

    def put(inputs: Inputs) -> None:
        url.put(**dict(zip(_LABELS, inputs, strict=True)))

    for name in _LABELS:  # a whole sum may be typed into a word's box too
        if url.get(name) not in words and (whole := parse(url.get(name), words.__contains__)):
            put(whole)
    first = row.container(width=270)
    with row:
        a, b, c = (
            url.text(label, name, default, width=125)
            for (name, label), default in zip(_LABELS.items(), defaults, strict=True)
        )

    def read(typed: str) -> None:
        inputs = parse(typed, words.__contains__) if typed.strip() else ("", "", "")
        st.session_state[_UNREAD] = None if inputs else ((a, b, c), typed)
        if inputs:
            put(inputs)

    typed_over, unread = st.session_state.get(_UNREAD) or (None, "")
    if typed_over != (a, b, c):
        st.session_state[_UNREAD], unread = None, ""
    showing = url.showing("analogy sum", unread or as_sum(a, b, c), read)
    first.text_input("Analogy as a sum", placeholder=_EXAMPLE, **showing)
    if unread:
        st.warning(
            f"{escaping.word(unread[:MAX_CHARACTERS])} is not an analogy of three words. Write it "
            f"like `{_EXAMPLE}` or `man : king :: woman`."
        )
    return a, b, c
