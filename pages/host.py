"""What is the class doing? Only the private link leads here."""

import streamlit as st

from ui.course.classroom import board
from ui.features.host import every_job
from ui.frame import sections
from ui.frame.sections import Section
from ui.runtime.server import is_host

if is_host():
    sections.show(
        "What is the class doing?", board.SECTIONS | {"jobs": Section("Jobs", every_job.show)}
    )
else:
    st.title("This page is the host's")
    st.info(
        "Open it by the private link that the terminal prints when GloVe Lab starts with `--class`."
    )
