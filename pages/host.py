"""The teacher's page, which only the private link opens."""

import streamlit as st

from ui.course.classroom import results_board
from ui.features.host import job_list
from ui.frame import sections
from ui.frame.sections import Section
from ui.runtime.server_state import is_host

if is_host():
    sections.show(
        "What is the class doing?",
        results_board.SECTIONS | {"jobs": Section("Jobs", job_list.show)},
    )
else:
    st.title("This page is the host's")
    st.info(
        "Open it by the private link that the terminal prints when GloVe Lab starts with `--class`."
    )
