"""The lesson bar, the exercise reminder and the class controls above every page."""

from collections.abc import Callable
from pathlib import Path

import streamlit as st

from ui.course import lesson
from ui.course.classroom import shared_view_link
from ui.course.exercises import question_banner, roster
from ui.course.lessons import lesson_markdown, question_form
from ui.course.lessons.editor import stop_editor
from ui.course.lessons.lesson_file import STOP_PAGES
from ui.course.publishing import single_view
from ui.frame import sidebar, url
from ui.frame.error_boundary import guard
from ui.frame.view import View
from ui.runtime import server_state

_HERE = Path(__file__).parent
SCRIPTS = (_HERE / "lesson.js", _HERE / "autosave.js", _HERE / "classroom" / "shared_view_link.js")


def show(page: str) -> Callable[[View], None]:
    """Draw what goes above the page, and return a function that draws what needs its record."""
    if server_state.serves_class():
        with guard():
            shared_view_link.show(page)
            roster.attend()
            _give_host_the_files_in_view()
    is_editing = page in STOP_PAGES and stop_editor.in_url() is not None
    editor = st.container(key="stop editor") if is_editing else None
    place = None if is_editing else lesson.bar(page)
    if is_editing or place:
        lesson_markdown.add_style()
    with guard():
        question_banner.show(page)

    def after_page(current: View) -> None:
        single_view.offer()
        with sidebar.footer():
            stop_editor.add_button(page, current)
        if editor:
            with editor:
                stop_editor.show(page, current)
        if place and place[1].questions:
            question_form.show(*place)

    return after_page


def _give_host_the_files_in_view() -> None:
    """Make the host the owner of files that were imported from the command line."""
    library, source = server_state.library(), url.get("corpus")
    if server_state.is_host() and library.is_uploader(source, server_state.LOCAL_VISITOR):
        library.store.claim(library.store.items[source], server_state.visitor())
