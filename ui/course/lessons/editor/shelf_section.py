"""The section in which the host fills the course shelf and chooses the class's lesson."""

from functools import partial

import streamlit as st

from ui.course.lessons import course_shelf, saved_lessons
from ui.course.lessons.lesson_file import BUILT_IN_ID, Lesson
from ui.frame import escaping, url
from ui.frame.error_boundary import guard
from ui.frame.unique_labels import disambiguate
from ui.runtime import shelf_notes
from ui.runtime.server_state import library
from ui.widgets import confirmation


def show(_lesson: Lesson) -> None:
    if not shelf_notes.may_change():
        st.info(
            "The host chooses what the course shelf offers to all students. Its lessons are on "
            "the Start page."
        )
        return
    st.markdown(
        "Every student sees what is on the shelf. You can fill it before you start with `--class`. "
        "Students can read and download the whole of each corpus that is on the shelf, or that a "
        "lesson on the shelf uses."
    )
    lessons, corpora = st.columns(2, border=True)
    with lessons:
        _lessons()
    with corpora:
        _corpora()


def offer_update(lesson: Lesson) -> None:
    if shelf_notes.may_change() and course_shelf.is_outdated(lesson):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown(":orange[Students see an earlier version of this lesson.]", width="content")
            st.button("Update the shelf", on_click=_put_lesson, args=(lesson.id, True))


def _lessons() -> None:
    shelved, own = course_shelf.lessons(), saved_lessons.every()
    labels = disambiguate({id: it.title for id, it in (shelved | own).items() if it.stops})
    st.selectbox(
        "The class's lesson",
        list(labels),
        format_func=lambda id: labels.get(id, id),
        help="It goes on the shelf. “Take the lesson” and the QR code open it.",
        **url.showing("class lesson", course_shelf.class_lesson().id, _choose),
    )
    st.markdown("**Lessons on the shelf**")
    for id, label in labels.items():
        if id in own:
            showing = url.showing(f"shelf {id}", id in shelved, partial(_put_lesson, id))
            st.checkbox(escaping.md(label) or "Untitled", **showing)
        elif id != BUILT_IN_ID:
            warning = "You have no other copy of this lesson. Copy it first, to keep it."
            remove = partial(course_shelf.remove, id)
            asking = f"Remove “{escaping.md(label)}”"
            confirmation.confirm_button(asking, warning, "Remove for good", f"shelf {id}", remove)
    if len(labels) == 1:
        st.caption("You have written no lesson yet.")


def _corpora() -> None:
    st.markdown("**Corpora on the shelf**")
    shelved = {source.id: source.title for source in shelf_notes.corpora()}
    own = {it.id: it.title for who in saved_lessons.owners() for it in library().sources(who)}
    for id, label in disambiguate(own | shelved).items():
        showing = url.showing(f"shelf {id}", id in shelved, partial(_put_corpus, id))
        st.checkbox(escaping.md(label), **showing)
    if not (own or shelved):
        st.caption("You have added no corpus yet.")


def _choose(lesson_id: str) -> None:
    _put_lesson(lesson_id, True)
    with guard():
        if lesson_id in course_shelf.lessons():
            course_shelf.choose_for_class(lesson_id)


def _put_lesson(lesson_id: str, is_on: bool) -> None:
    with guard():
        if not is_on:
            course_shelf.remove(lesson_id)
        elif lesson := saved_lessons.every().get(lesson_id):
            course_shelf.put(lesson)


def _put_corpus(source: str, is_on: bool) -> None:
    with guard():
        if is_on:
            shelf_notes.put(shelf_notes.CORPUS, source, source)  # so it is deleted with the upload
        else:
            shelf_notes.remove(shelf_notes.CORPUS, source)
