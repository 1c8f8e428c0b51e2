"""The Lessons page: choosing, copying and deleting a lesson, and the sections that work on it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import streamlit as st

from engine.analysis.geometry.suggested_words import Suggestions
from ui.course.lessons import adaptation, course_shelf, lesson_markdown, saved_lessons
from ui.course.lessons.editor import file_exchange, shelf_section, stop_list
from ui.course.lessons.lesson_file import Lesson, built_in, new_id
from ui.frame import escaping, sections, url
from ui.frame.error_boundary import guard
from ui.frame.sections import Section
from ui.frame.unique_labels import disambiguate
from ui.frame.view import View
from ui.runtime.server_state import library
from ui.widgets import confirmation


def show(publish: Callable[[Lesson], None]) -> None:
    """`publish` draws the Publish section, whose code depends on this folder."""
    lesson_markdown.add_style()
    parts = {
        "stops": Section("Stops", partial(_draw, stop_list.show)),
        "publish": Section("Publish", partial(_draw, publish)),
        "file": Section("Send or open a file", partial(_draw, file_exchange.show)),
        "shelf": Section("Course shelf", partial(_draw, shelf_section.show)),
    }
    with st.container(key="authoring page"):
        sections.show("Teach your own lesson", parts, _toolbar)


def _draw(draw: Callable[[Lesson], None], _current: View) -> None:
    draw(_chosen())


def _every() -> dict[str, Lesson]:
    return course_shelf.lessons() | saved_lessons.every()


def _chosen() -> Lesson:
    return _every().get(saved_lessons.chosen_id()) or saved_lessons.being_written() or built_in()


def _toolbar(current: View) -> None:
    lesson, own = _chosen(), saved_lessons.every()
    labels = disambiguate({id: each.title or "Untitled" for id, each in _every().items()})
    # After a click, the buttons have new keys, so a repeated click makes no second lesson.
    count = len(own)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        showing = url.showing("chosen lesson", lesson.id, partial(_choose, labels))
        st.selectbox(
            "Lesson", list(labels), format_func=lambda id: labels.get(id, id), width=300, **showing
        )
        st.button("New", f"new lesson {count}", on_click=_add, args=(_empty,))
        st.button("Copy", f"copy lesson {count}", on_click=_add, args=(partial(_copy, lesson),))
        with (
            st.popover("Use my corpus", key=f"my corpus {count}", disabled=not lesson.stops),
            guard(),
        ):
            _offer_adapting(lesson, current, count)
        if lesson.id in own:
            warning = f"This deletes “{escaping.md(lesson.title)}”. It cannot be undone."
            if lesson.id in course_shelf.lessons():
                warning += " The copy on the course shelf stays."
            remove = partial(saved_lessons.remove, lesson.id)
            confirmation.confirm_button("Delete", warning, "Delete for good", lesson.id, remove)
        for first in lesson.stops[:1]:
            st.page_link(
                url.page_file(first.page),
                label="Preview as a student",
                icon=":material/play_arrow:",
                query_params=lesson.address(first),
            )
    with st.container():
        shelf_section.offer_update(lesson)
        for note, fault in saved_lessons.unreadable():
            st.warning(f"A lesson from a workspace file cannot be read. {escaping.md(fault)}")
            st.button(
                "Delete it", f"unreadable {note.key}", on_click=library().notes.remove, args=(note,)
            )


def _choose(labels: dict[str, str], lesson_id: str) -> None:
    if lesson_id in labels:
        saved_lessons.choose(lesson_id)


def _offer_adapting(lesson: Lesson, current: View, count: int) -> None:
    st.markdown(
        "This copies the lesson onto the corpus that is chosen in the sidebar, proposes words "
        "from it, and marks what you need to check."
    )
    current.require_text()
    make = partial(_adapted, lesson, current, current.suggestions())
    label = f"Copy it onto “{escaping.md(current.title)}”"
    st.button(label, f"adapt {count}", type="primary", on_click=_add, args=(make,))


def _adapted(lesson: Lesson, current: View, words: Suggestions) -> Lesson:
    place = {name: url.get(name) for name in ("corpus", "where", "counts") if url.get(name)}
    return adaptation.onto(lesson, place, current.whole().title, words)


def _empty() -> Lesson:
    return Lesson(new_id(), "My lesson", "en", ())


def _copy(lesson: Lesson) -> Lesson:
    return replace(lesson, id=new_id(), title=f"{lesson.title} (copy)")


def _add(make: Callable[[], Lesson]) -> None:
    with guard():
        saved_lessons.add(make())
        url.put(show=None)
