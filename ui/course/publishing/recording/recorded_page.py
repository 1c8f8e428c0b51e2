"""The script that the recorder runs for each view: the app's page, without the lesson bar."""

from contextlib import suppress

import streamlit as st

from engine.errors import InputError
from ui.frame import view
from ui.frame.page_frame import show_page

if __name__ == "__main__":
    show_page(lambda _page: None, lambda _whole, _selected: None)
    with suppress(InputError):  # the page has shown the message
        st.session_state.recorded_view = view.current()
