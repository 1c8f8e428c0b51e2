"""The Exercises page: the list, one exercise, and the student's results."""

import pandas as pd
import streamlit as st

from ui.course.exercises import form, roster, saved_answers
from ui.course.exercises.attempts import NOT_CHECKED, NOT_TRIED, NOT_YET, RIGHT, Work
from ui.course.exercises.saved_answers import Sheet
from ui.course.exercises.topics import GROUPS, TOPICS
from ui.frame import url
from ui.frame.error_boundary import guard
from ui.frame.view import View
from ui.runtime import server_state
from ui.widgets import confirmation, tables

_NAME_CHARACTERS = 80
_MARKS = {
    NOT_TRIED: "",
    NOT_CHECKED: ":material/edit: ",
    NOT_YET: ":material/lightbulb: ",
    RIGHT: ":material/check: ",
}
WHAT_THE_TEACHER_SEES = (
    "Your teacher can download your name, answers and number of attempts. The class may be shown "
    "how many have each exercise right, and the commonest wrong answers, without names."
)


def show(_current: View) -> None:
    seed = _remembered("seed", saved_answers.last_seed())
    names = list(TOPICS)
    chosen = _remembered("exercise", names[0])
    chosen = chosen if chosen in TOPICS else names[0]
    answers = {name: saved_answers.load(name, seed) for name in TOPICS}
    if server_state.serves_class():
        st.caption(WHAT_THE_TEACHER_SEES)
    _overview(answers, chosen)
    number = names.index(chosen)
    with st.container(border=True, key="exercise"), guard():
        st.subheader(f"{number + 1} of {len(names)}: {TOPICS[chosen].title}")
        questions = form.Form(chosen, seed)
        is_right = questions.draw(answers[chosen])
        with st.container(horizontal=True):
            st.button(
                "Check",
                "check",
                type="secondary" if is_right else "primary",
                on_click=questions.keep,
                kwargs={"and_check": True},
            )
            for following in names[number + 1 : number + 2]:
                st.button(
                    "Next",
                    f"next {following}",  # a new button, which a double-click does not press
                    type="primary" if is_right else "secondary",
                    on_click=url.put,
                    kwargs={"exercise": following},
                )
    _results(answers, seed)
    form.mount_script(chosen)


def _remembered(name: str, default: str) -> str:
    """Read a URL parameter, or its last value, since changing the corpus clears the URL."""
    value = url.get(name).strip() or st.session_state.get(f"last {name}", default)
    st.session_state[f"last {name}"] = value
    if url.get(name) != value:
        url.put(**{name: value})
    return value


def _overview(answers: Sheet, chosen: str) -> None:
    for group, topics in GROUPS.items():
        # A row that wrapped would push the question off a phone's first screen.
        with st.container(horizontal=True, wrap=False, vertical_alignment="center", gap="xsmall"):
            st.caption(group, width=72)
            for name, topic in topics.items():
                st.button(
                    _MARKS[answers[name].status] + topic.title,
                    f"open {name}",
                    type="primary" if name == chosen else "secondary",
                    on_click=url.put,
                    kwargs={"exercise": name},
                )


def _results(answers: Sheet, seed: str) -> None:
    right = sum(done.status == RIGHT for done in answers.values())
    st.markdown(f"**{right} of {len(answers)} right so far**")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        student = saved_answers.student()
        st.text_input(
            "Your name, for the results",
            student,
            key="student",
            on_change=_rename,
            width=220,
        )
        tables.download(
            lambda: pd.DataFrame(saved_answers.rows(student, seed, answers)),
            "my-results",
            "Download my results",
        )
        with st.popover("Another version"):
            url.text("Seed", "seed", seed)
            st.caption(
                "The seed decides the numbers in the exercises. Share this page's address, and a "
                "class gets the same version. Each version keeps its own answers."
            )
        warning = "This erases your answers and attempts in this version. It cannot be undone."
        if server_state.serves_class():
            warning += " Your teacher keeps the results so far."
        confirmation.confirm_button(
            "Clear my answers", warning, "Clear for good", "answers", lambda: _clear(seed)
        )


def _rename() -> None:
    saved_answers.rename(st.session_state.student[:_NAME_CHARACTERS])
    roster.record_name(saved_answers.student())


def _clear(seed: str) -> None:
    for name in TOPICS:
        saved_answers.save(name, seed, Work())
    form.empty_the_boxes()
