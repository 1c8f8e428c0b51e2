"""The selection above every page: its size, and the buttons that edit and clear it."""

import streamlit as st

from ui.frame import escaping, saved_word_lists, url, view
from ui.frame.error_boundary import guard
from ui.frame.view import View
from ui.widgets.concordance.text_lines import pluralise
from ui.widgets.selection import condition_editor, saved_selections

_EDITING = "selection editor"  # the visit during which it is open


def show(whole: View, current: View | None) -> None:
    """`current` is None if the selection cannot be applied, or not yet."""
    is_editing = st.session_state.get(_EDITING) == view.visit()
    if not (is_editing or url.get("where")):
        st.sidebar.button(
            "Select part of the text",
            "selection open",
            icon=":material/filter_alt:",
            type="tertiary",
            on_click=_edit,
        )
        return
    with st.container(border=True, key="selection", gap="xsmall"):
        summary, buttons = st.columns([4, 1], vertical_alignment="center")
        summary.markdown(f":material/filter_alt: {_summary(whole, current)}")
        with buttons.container(horizontal=True, horizontal_alignment="right", gap="xsmall"):
            if is_editing:
                st.button("Done", "selection done", on_click=_close, type="primary")
            else:
                st.button("Edit", "selection edit", on_click=_edit)
            st.button("Clear", "selection clear", on_click=_clear)
        for step in current.selection.steps if current and current.selection else ():
            query = saved_word_lists.resolve(step.condition.query)  # says if a list was edited
            if saved_word_lists.is_reference(step.condition.query):
                with guard():
                    saved_word_lists.say_where_senses_are_unknown(query, whole.corpus())
        if is_editing:
            condition_editor.show(whole, "where", saving=True)


def _summary(whole: View, current: View | None) -> str:
    if current is None:
        return "**Selection**"
    if current.selection is None:
        return f"**All of the text**: {pluralise(whole.tokens, 'token')}"
    name = saved_selections.name_of(whole, url.get("where")) or "Selection"
    size = f"{current.tokens:,} of {pluralise(whole.tokens, 'token')}"
    if (documents := len(whole.corpus().document_names)) > 1:
        size = f"{len(current.corpus().document_names):,} of {documents:,} documents, {size}"
    return f"**{escaping.md(name)}**: {escaping.md(current.selection.describe())} · {size}"


def _edit() -> None:
    st.session_state[_EDITING] = view.visit()


def _close() -> None:
    st.session_state.pop(_EDITING, None)


def _clear() -> None:
    _close()
    view.put_selection([])
