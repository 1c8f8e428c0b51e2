"""A stop's questions as a student answers them in the app."""

from functools import partial
from typing import Any

import streamlit as st

from ui.course.exercises.marking import Given
from ui.course.exercises.number_parser import possible_values
from ui.course.lessons import course_shelf, lesson_file, lesson_markdown, lesson_results
from ui.course.lessons.lesson_file import Lesson, Question, Stop
from ui.course.lessons.lesson_markdown import safe
from ui.frame.error_boundary import guard
from ui.runtime import server_state, visitor_notes

_WORD_CHARACTERS, _TEXT_CHARACTERS = 60, 1000


@st.fragment
def show(lesson: Lesson, stop: Stop) -> None:
    with st.container(key="questions"):
        st.subheader("Questions" if len(stop.questions) > 1 else "Question", anchor="questions")
        if _is_for_class(lesson):
            st.caption("Your teacher sees the answers that you check or hand in.")
        for question in stop.questions:
            with lesson_markdown.container(question.prompt, f"question {question.id}", True):
                _question(lesson, question)


def _question(lesson: Lesson, question: Question) -> None:
    key = _key(lesson, question)
    draft, checked = _load(key)
    keep = partial(_keep, lesson, question)
    margin = f" :gray[(±{question.margin:g})]" if question.margin else ""
    st.markdown(safe(question.prompt) + (margin if question.kind == "number" else ""))
    options, typed = question.options, draft if isinstance(draft, str) else ""
    box: dict[str, Any] = {"key": key, "on_change": keep, "label_visibility": "collapsed"}
    label = safe(question.prompt)
    if question.kind == "choices":
        for option in options:
            st.checkbox(safe(option), option in draft, f"{key} {option}", on_change=keep)
    elif question.kind == "choice":
        index = options.index(typed) if typed in options else None
        st.radio(label, options, index, format_func=safe, **box)
    elif question.kind == "text":
        st.text_area(label, typed, max_chars=_TEXT_CHARACTERS, **box)
    else:
        st.text_input(label, typed, _WORD_CHARACTERS, autocomplete="off", width=260, **box)
    action = "Hand in" if question.kind == "text" else "Check"
    st.button(action, f"check {key}", type="primary", on_click=keep, args=(True,))
    with st.container():
        if draft and draft == checked:
            _verdict(question, draft)
        elif question.kind == "text" and question.hint:
            st.caption(safe(question.hint))


def _verdict(question: Question, given: Given) -> None:
    is_right = lesson_file.mark(question, given)
    if is_right is None:
        st.info(f"Saved. Free text is not marked.\n\n{safe(question.explanation)}")
    elif is_right:
        st.success(f"Right.\n\n{safe(question.explanation)}", icon=":material/check_circle:")
    elif question.kind == "number" and not possible_values(str(given)):
        st.markdown(":orange[:material/edit: Not a number.] Write it like 2.5, 2,5 or 5/2.")
    else:
        st.markdown(f":orange[:material/lightbulb: Not right.] {safe(question.hint)}")


def _keep(lesson: Lesson, question: Question, and_check: bool = False) -> None:
    key, state = _key(lesson, question), st.session_state
    draft, checked = _load(key)
    if question.kind == "choices":
        draft = tuple(o for o in question.options if state.get(f"{key} {o}", o in draft))
    elif key in state:
        draft = (state[key] or "") if question.options else (state[key] or "").strip()
    if and_check and draft:
        checked = draft
        if _is_for_class(lesson):
            with guard():
                lesson_results.record_answer(lesson, question.id, draft)
    visitor_notes.put("lesson", key, [draft, checked])


def _is_for_class(lesson: Lesson) -> bool:
    """Answers to a lesson that a student wrote are not class results."""
    return server_state.serves_class() and lesson.id in course_shelf.lessons()


def _load(key: str) -> tuple[Given, Given]:
    """Return the answer in the form, and the one that was last checked."""
    match visitor_notes.get("lesson", key):
        case [draft, checked]:
            return _given(draft), _given(checked)
    return "", ""


def _given(saved: object) -> Given:
    return tuple(map(str, saved)) if isinstance(saved, list) else str(saved)


def _key(lesson: Lesson, question: Question) -> str:
    return f"reply {lesson.id} {question.id} {question.kind}"
