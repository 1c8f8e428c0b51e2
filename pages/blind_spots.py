"""Why is hot near cold, and where did my word go?"""

import streamlit as st

from ui.features.blind_spots import gaps, static_limit
from ui.frame import url, view
from ui.frame.guard import guard

MADE_FOR_THIS = "opposites"
SECTIONS = {"opposites": "Opposites", "unknown": "Unknown words", "static": "The one cause"}
DRAW = {
    "opposites": gaps.opposites,
    "unknown": gaps.unknown_words,
    "static": static_limit.one_fact,
}

st.title("What can word vectors not see?")
current = view.current()
with st.container(horizontal=True, vertical_alignment="center"):
    section = url.section(SECTIONS)
    if section == "opposites" and current.is_toy and current.source != MADE_FOR_THIS:
        url.sample_link("blind_spots", "Try hot and cold in the Opposites sample", MADE_FOR_THIS)
with guard():
    DRAW[section](current)
