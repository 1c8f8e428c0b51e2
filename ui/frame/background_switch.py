"""The switch and the warning for models that use background vectors."""

import streamlit as st

from engine.models.method import Method
from engine.models.registry import DEFAULT_METHOD
from ui.frame import escaping, findings, url, view
from ui.frame.view import View
from ui.runtime import background_vectors


def disclose(model: View, what: str) -> None:
    """Note that a result may come from the background, where words cannot be marked singly."""
    if model.settings.borrows:
        background = escaping.md(background_vectors.title(model.settings.background_source))
        findings.note(
            f"{model.settings.name} borrows from “{background}”, "
            f"so {what} may come from there and not from this text."
        )


def switch(current: View, key: str) -> None:
    """Draw the switch, if the model uses a background or is its text-only counterpart."""
    last: dict[str, Method] = st.session_state.setdefault("last borrowing", {})
    if current.settings.borrows:
        last[current.source] = current.settings
    borrowing = last.get(current.source) or view.of_source(current.source).settings
    is_alone = current.settings == current.usual(DEFAULT_METHOD)
    if not borrowing.borrows or not (current.settings.borrows or is_alone):
        return
    background = escaping.md(background_vectors.title(borrowing.background_source))

    def flip(alone: bool) -> None:
        (current.text_alone() if alone else current.using(borrowing)).ask_for()

    st.toggle(
        "Text alone",
        help=f"Off, the model borrows from “{background}” what this text is too small to teach.",
        **url.showing(f"text alone {key} {current.source}", is_alone, flip),
    )
