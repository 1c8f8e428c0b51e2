"""The selections that a visitor has named. They are notes, so they travel in a workspace."""

from functools import partial

import streamlit as st

from engine.storage.library import TITLE_CHARACTERS
from ui.frame import escaping, url, view
from ui.frame.view import View
from ui.runtime import visitor_notes

_NOTE = "selection"


def name_of(current: View, spelt: str) -> str:
    return next((name for name, saved in _saved(current).items() if saved == spelt), "")


def chooser(current: View, parameter: str) -> None:
    """Offer the saved selections, if there are any."""
    if not (saved := _saved(current)):
        return

    def chosen(name: str | None) -> None:
        if name in saved:
            view.put_selection(saved[name], parameter)

    name, label = name_of(current, url.get(parameter)) or None, "Open a saved selection"
    showing = url.showing(f"{parameter} saved", name, chosen)
    st.selectbox(
        label, saved, None, placeholder=label, label_visibility="collapsed", width=230, **showing
    )


def name_box(current: View, spelt: str) -> None:
    name, label = name_of(current, spelt), "Type a name to save it"
    st.text_input(
        label,
        placeholder=label,
        max_chars=TITLE_CHARACTERS,
        label_visibility="collapsed",
        width=230,
        **url.showing("selection name", name, partial(_rename, current, spelt)),
    )
    if name:
        forget = _NOTE, name, current.source
        st.button("Delete", "selection delete", on_click=visitor_notes.remove, args=forget)


def _rename(current: View, spelt: str, typed: str) -> None:
    old, new = name_of(current, spelt), " ".join(typed.split())
    if new in ("", old):
        return
    if new in _saved(current):
        st.toast(f"Another selection is called {escaping.word(new)}. Choose another name.")
        return
    visitor_notes.put(_NOTE, new, spelt, current.source)
    if old and new in _saved(current):
        visitor_notes.remove(_NOTE, old, current.source)


def _saved(current: View) -> dict[str, str]:
    notes = visitor_notes.every(_NOTE, current.source)
    return {name: spelt for name, spelt in notes.items() if isinstance(spelt, str)}
