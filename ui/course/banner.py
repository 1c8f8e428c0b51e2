"""What the course adds above any page."""

from pathlib import Path

from ui.course import lesson
from ui.course.classroom import invitation
from ui.course.exercises import reminder, roster
from ui.frame import url
from ui.frame.guard import guard
from ui.runtime import server

_HERE = Path(__file__).parent
SCRIPTS = (_HERE / "lesson.js", _HERE / "classroom" / "invitation.js")


def show(page: str) -> None:
    if server.serves_class():
        with guard():
            invitation.show(page)
            roster.attend()
            _give_host_the_files_in_view()
    lesson.bar(page)
    with guard():
        reminder.show(page)


def _give_host_the_files_in_view() -> None:
    """What was read from the command line is the host's, to read again or to delete."""
    library, source = server.library(), url.get("corpus")
    if server.is_host() and library.is_uploader(source, server.LOCAL_VISITOR):
        library.shelf.claim(library.shelf.items[source], server.visitor())
