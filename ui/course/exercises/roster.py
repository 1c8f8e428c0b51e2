"""The teacher's record: who is in the class, and what they answered during it.

It is kept apart from each student's own answers. So clearing those, opening a workspace or
returning from an earlier class changes nothing here. A student is a browser.
"""

import time
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import asdict
from typing import Any, NamedTuple

from engine.storage.notes import Notes, as_text
from ui.course.exercises.attempts import Work
from ui.course.exercises.saved_answers import ANSWERS, STUDENT, Sheet, note_key, sheets_from
from ui.runtime import server_state

LESSON_ANSWERS = "lesson answers"  # a kind of note, with the lesson's id as its key
NAME_CHARACTERS = 80
SETTINGS = "class settings"  # the owner, in the library's notes, of what holds for one class


class Student(NamedTuple):
    name: str
    sheets: dict[str, Sheet]  # by seed
    unreadable: int = 0  # how many of their stored results are damaged
    lessons: Mapping[str, Any] = {}  # by the lesson's id, as `lesson_results` stores them


def attend() -> None:
    """Add the visitor to the class, unless they are the host."""
    if server_state.is_host():
        for note in _results().of(server_state.visitor()):
            _results().remove(note)
    elif not _results().get(server_state.visitor(), None, STUDENT, "name"):
        _results().put(server_state.visitor(), None, STUDENT, "name", "")


def record_name(name: str) -> None:
    """Record the student's name. An empty name does not replace an earlier one."""
    if name and is_student():
        _results().put(server_state.visitor(), None, STUDENT, "name", name)


def recorded_work(exercise: str, seed: str) -> Work:
    note = _results().get(server_state.visitor(), None, ANSWERS, note_key(exercise, seed))
    return Work.from_json(note and note.value)


def record_work(exercise: str, seed: str, work: Work) -> None:
    if is_student():
        _results().put(
            server_state.visitor(), None, ANSWERS, note_key(exercise, seed), asdict(work)
        )


def size() -> int:
    return len({note.owner for note in _results().all()} | {*_results().unreadable()})


def students() -> list[Student]:
    """Return the students in the order in which they joined."""
    unreadable = Counter(_results().unreadable())
    saved: dict[str, dict[str, dict[str, Any]]] = defaultdict(lambda: defaultdict(dict))
    for note in sorted(_results().all(), key=lambda note: note.created):
        saved[note.owner][note.kind][note.key] = note.value
    return [
        Student(
            str(saved[owner][STUDENT].get("name", "")),
            sheets_from(saved[owner][ANSWERS]),
            unreadable[owner],
            saved[owner][LESSON_ANSWERS],
        )
        for owner in dict.fromkeys([*saved, *unreadable])
    ]


def reset() -> None:
    """Empty the record. Students keep their own answers."""
    notes = server_state.library().notes
    for note in notes.of(SETTINGS):
        notes.remove(note)
    notes.put(SETTINGS, None, "class", "started", time.time())
    for note in _results().all():
        _results().remove(note)
    _results().remove_unreadable()


def started() -> float:
    """Return the time at which the record was last emptied, or 0."""
    note = server_state.library().notes.get(SETTINGS, None, "class", "started")
    return note.value if note else 0


def migrate() -> None:
    """In format 2, a class was a list of visitors, and its results were their own notes."""
    notes = server_state.library().notes
    for joined in notes.of("class"):
        theirs = [note for note in notes.all() if note.owner == joined.key]
        name = next((note.text for note in theirs if note.kind == STUDENT), as_text(""))
        _results().add(joined._replace(owner=joined.key, kind=STUDENT, key="name", text=name))
        for note in theirs:
            if note.kind == ANSWERS:
                _results().add(note._replace(created=max(note.created, joined.created)))
        if not _results().unsaved():
            notes.remove(joined)


def _results() -> Notes:
    return server_state.library().class_results


def is_student() -> bool:
    return server_state.serves_class() and not server_state.is_host()
