"""The lesson bar, the exercise reminder and the class controls above every page."""

from pathlib import Path

from ui.course import lesson
from ui.course.classroom import shared_view_link
from ui.course.exercises import question_banner, roster
from ui.frame import url
from ui.frame.error_boundary import guard
from ui.runtime import server_state

_HERE = Path(__file__).parent
SCRIPTS = (_HERE / "lesson.js", _HERE / "classroom" / "shared_view_link.js")


def show(page: str) -> None:
    if server_state.serves_class():
        with guard():
            shared_view_link.show(page)
            roster.attend()
            _give_host_the_files_in_view()
    lesson.bar(page)
    with guard():
        question_banner.show(page)


def _give_host_the_files_in_view() -> None:
    """Make the host the owner of files that were imported from the command line."""
    library, source = server_state.library(), url.get("corpus")
    if server_state.is_host() and library.is_uploader(source, server_state.LOCAL_VISITOR):
        library.store.claim(library.store.items[source], server_state.visitor())
