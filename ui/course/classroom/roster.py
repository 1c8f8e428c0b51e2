"""Who is in the class, and what they have answered. A student is a browser."""

from collections import defaultdict
from typing import Any, NamedTuple

from engine.storage.shelf import digest
from ui.course.exercises.answers import ANSWERS, STUDENT, Sheet, sheets_from
from ui.runtime import server

_CLASS = "class"  # the owner of the roster's notes; no visitor has this id
_JOINED = "joined"


class Student(NamedTuple):
    name: str
    sheets: dict[str, Sheet]  # by seed


def attend() -> None:
    """Count this visitor, unless it is the host. After the first time it costs one look-up."""
    library, key = server.library(), digest(server.visitor())
    listed = library.notes.get(_CLASS, None, _JOINED, key)
    if server.is_host():
        if listed:
            library.notes.remove(listed)
    elif not listed:
        library.put_note(_CLASS, None, _JOINED, key, True)


def size() -> int:
    return len(server.library().notes.of(_CLASS))


def students() -> list[Student]:
    """In the order in which they joined."""
    notes = server.library().notes
    saved: dict[tuple[str, str], dict[str, Any]] = defaultdict(dict)
    for note in notes.where(lambda note: note.kind in (ANSWERS, STUDENT)):
        saved[note.owner, note.kind][note.key] = note.value
    return [
        Student(str(saved[owner, STUDENT].get("name", "")), sheets_from(saved[owner, ANSWERS]))
        for owner in (listed.key for listed in notes.of(_CLASS))
    ]


def start_anew() -> None:
    """Students keep their answers, and count again when they next use the app."""
    notes = server.library().notes
    for listed in notes.of(_CLASS):
        notes.remove(listed)
