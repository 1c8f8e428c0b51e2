"""What happens to a word with two meanings?"""

import streamlit as st

from ui.features.one_vector import choosing, in_context, listing, one_row, planting, remedies
from ui.frame import url, view
from ui.frame.guard import guard
from ui.frame.view import View

SECTIONS = {
    "rows": "One row",
    "senses": "Find senses",
    "fix": "Does more fix it?",
    "plant": "Plant an ambiguity",
    "context": "Vectors in context",
}


def show_split(current: View, section: str) -> None:
    row = st.container(horizontal=True, vertical_alignment="bottom")
    choice = choosing.choose(current, row, prefer_found=section == "senses")
    choosing.warn_if_weak(current, choice)
    if section == "rows":
        one_row.show(current, choice.split)
    elif section == "senses":
        listing.show(current, choice)
    elif section == "fix":
        remedies.show(current, choice.split)
    else:
        in_context.show(current, choice.split)


st.title("What happens to a word with two meanings?")
current = view.current()
if not current.has_text:
    with guard():
        listing.worlds(current)
    st.subheader("Which sentence had which sense?")
    raise view.Lacks("sentences")
section = url.section(SECTIONS)
with guard():
    if section == "plant":
        planting.show(current)
    else:
        show_split(current, section)
if section == "senses":
    listing.ambiguous(current)
