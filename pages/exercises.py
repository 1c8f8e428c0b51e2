"""Did I understand it?"""

import pandas as pd
import streamlit as st

from ui.course.exercises.form import exercise_form
from ui.course.exercises.in_app import IN_THE_APP
from ui.course.exercises.marking import NOT_TRIED, NOT_YET, RIGHT, Work, pose
from ui.course.exercises.on_paper import ON_PAPER
from ui.frame import url
from ui.frame.guard import guard
from ui.runtime import work
from ui.runtime.server import visitor
from ui.widgets import tables

GROUPS = {"On paper": ON_PAPER, "In the app": IN_THE_APP}
TOPICS = ON_PAPER | IN_THE_APP
MARKS = {NOT_TRIED: "", NOT_YET: ":material/lightbulb: ", RIGHT: ":material/check: "}


@st.cache_resource(max_entries=5000, show_spinner=False)
def answer_sheet(student: str, seed: str) -> dict[str, Work]:
    """Kept on the server, so that a reload or a second tab loses nothing."""
    return {name: Work() for name in TOPICS}


def remembered(name: str, default: str) -> str:
    """Choosing another corpus clears the URL, and must not change the student's version."""
    value = url.get(name).strip() or st.session_state.get(f"last {name}", default)
    st.session_state[f"last {name}"] = value
    if url.get(name) != value:
        url.put(**{name: value})
    return value


def overview(sheet: dict[str, Work], chosen: str) -> None:
    for group, topics in GROUPS.items():
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            st.caption(group, width=72)
            for name, topic in topics.items():
                st.button(
                    MARKS[sheet[name].status] + topic.title,
                    f"open {name}",
                    type="primary" if name == chosen else "secondary",
                    on_click=url.put,
                    kwargs={"exercise": name},
                )


def results(sheet: dict[str, Work], seed: str, student: str) -> pd.DataFrame:
    return pd.DataFrame(
        {"name": student, "seed": seed, "exercise": f"{number}. {topic.title}"}
        | sheet[name].result()
        for number, (name, topic) in enumerate(TOPICS.items(), 1)
    )


st.title("Did I understand it?")
seed = remembered("seed", "1")
names = list(TOPICS)
chosen = remembered("exercise", names[0])
chosen = chosen if chosen in TOPICS else names[0]
sheet = answer_sheet(visitor(), seed)
overview(sheet, chosen)

number = names.index(chosen)
with st.container(border=True), guard():
    st.subheader(f"{number + 1} of {len(names)}: {TOPICS[chosen].title}")
    exercise = work.cached(pose, TOPICS[chosen], seed)
    way_back = {"seed": seed, "exercise": chosen}
    is_right = exercise_form(exercise, sheet[chosen], f"answer {seed} {chosen}", way_back)
    with st.container(horizontal=True):
        st.button(
            "Check",
            type="secondary" if is_right else "primary",
            on_click=sheet[chosen].check,
            args=(exercise,),
        )
        if number + 1 < len(names):
            st.button(
                "Next",
                type="primary" if is_right else "secondary",
                on_click=url.put,
                kwargs={"exercise": names[number + 1]},
            )

right = sum(done.status == RIGHT for done in sheet.values())
st.markdown(f"**{right} of {len(names)} right so far**")
with st.container(horizontal=True, vertical_alignment="bottom"):
    student = st.text_input(
        "Your name, for the results", key="student", persist_state="session", width=220
    )
    tables.download(lambda: results(sheet, seed, student), "my-results", "Download my results")
    with st.popover("Another version"):
        url.text("Seed", "seed", seed)
        st.caption(
            "The seed picks the numbers. Share this page's address, and a class gets the same "
            "version. Each version keeps its own answers."
        )
        st.button("Clear my answers", on_click=answer_sheet.clear, args=(visitor(), seed))
