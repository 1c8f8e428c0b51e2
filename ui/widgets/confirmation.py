"""A button that asks before it destroys something."""

from collections.abc import Callable

import streamlit as st

from ui.frame.error_boundary import guard


def confirm_button(label: str, warning: str, yes: str, key: str, act: Callable[[], None]) -> None:
    """Ask for confirmation in a popover, which a double-click cannot answer by accident."""

    def confirmed() -> None:
        st.session_state[f"asked {key}"] = times + 1
        with guard():
            act()

    # A popover stays open until its key changes.
    times = st.session_state.get(f"asked {key}", 0)
    with st.popover(label, key=f"ask {key} {times}"):
        st.markdown(warning)
        st.button(yes, f"delete {key}", type="primary", on_click=confirmed)
