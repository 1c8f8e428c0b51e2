"""What sets a model that borrows apart from the text alone: a switch, and a warning."""

import streamlit as st

from engine.models.method import Method
from engine.models.registry import DEFAULT_METHOD
from ui.frame import escaping, findings, url, view
from ui.frame.view import View
from ui.runtime import background_vectors


def disclose(model: View, what: str) -> None:
    """For a result that cannot be marked word by word."""
    if model.settings.borrows:
        lender = escaping.md(background_vectors.title(model.settings.background_source))
        findings.note(
            f"{model.settings.name} borrows from “{lender}”, "
            f"so {what} may owe nothing to this text."
        )


def switch(current: View, key: str) -> None:
    """Nothing, unless the model borrows or is the one that the switch leads to."""
    last: dict[str, Method] = st.session_state.setdefault("last borrowing", {})
    if current.settings.borrows:
        last[current.source] = current.settings
    borrowing = last.get(current.source) or view.of_source(current.source).settings
    is_alone = current.settings == current.usual(DEFAULT_METHOD)
    if not borrowing.borrows or not (current.settings.borrows or is_alone):
        return
    lender = escaping.md(background_vectors.title(borrowing.background_source))

    def flip(alone: bool) -> None:
        (current.text_alone() if alone else current.using(borrowing)).ask_for()

    st.toggle(
        "Text alone",
        help=f"Off, the model borrows from “{lender}” what this text is too small to teach.",
        **url.showing(f"text alone {key} {current.source}", is_alone, flip),
    )
