"""What happens to a word with two meanings?"""

import streamlit as st

from ui import url, view
from ui.guard import guard
from ui.sections import (
    sense_choice,
    sense_context,
    sense_fix,
    sense_list,
    sense_plant,
    sense_rows,
)
from ui.view import View

SECTIONS = {
    "rows": "One row",
    "senses": "Find senses",
    "fix": "Does more fix it?",
    "plant": "Plant an ambiguity",
    "context": "Vectors in context",
}


def show_split(current: View, section: str) -> None:
    row = st.container(horizontal=True, vertical_alignment="bottom")
    choice = sense_choice.choose(current, row, prefer_found=section == "senses")
    sense_choice.warn_if_weak(current, choice)
    if section == "rows":
        sense_rows.show(current, choice.split)
    elif section == "senses":
        sense_list.show(current, choice)
    elif section == "fix":
        sense_fix.show(current, choice.split)
    else:
        sense_context.show(current, choice.split)


st.title("What happens to a word with two meanings?")
current = view.current()
if not current.has_text:
    with guard():
        sense_list.worlds(current)
    st.subheader("Which sentence had which sense?")
    raise view.Lacks("sentences")
section = url.section(SECTIONS)
with guard():
    if section == "plant":
        sense_plant.show(current)
    else:
        show_split(current, section)
if section == "senses":
    sense_list.ambiguous(current)
