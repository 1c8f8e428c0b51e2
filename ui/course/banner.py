"""What the course adds above any page."""

from pathlib import Path

from ui.course import lesson
from ui.course.classroom import invitation, roster
from ui.course.exercises import reminder
from ui.frame.guard import guard
from ui.runtime import server

_HERE = Path(__file__).parent
SCRIPTS = (_HERE / "lesson.js", _HERE / "classroom" / "invitation.js")


def show(page: str) -> None:
    if server.serves_class():
        with guard():
            invitation.show(page)
            roster.attend()
    lesson.bar(page)
    with guard():
        reminder.show(page)
