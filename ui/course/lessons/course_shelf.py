"""The lessons that the host offers to every student.

The shelf holds a copy of each, so students do not see the author's work in progress.
"""

from contextlib import suppress

from engine.errors import InputError
from engine.storage.notes import LESSON
from ui.course.lessons import lesson_file, saved_lessons
from ui.course.lessons.lesson_file import BUILT_IN_ID, Lesson, Stop, built_in
from ui.frame import saved_word_lists
from ui.runtime import shelf_notes
from ui.runtime.server_state import library

_CHOICE = "choice"


def lessons() -> dict[str, Lesson]:
    """Return the built-in lesson and those on the shelf, by id."""
    found = {BUILT_IN_ID: built_in()}
    for note in library().notes.of(shelf_notes.OWNER):
        if note.kind == LESSON:
            with suppress(InputError):  # saved by a newer version
                found[note.key] = saved_lessons.read(note)
    return found


def class_lesson() -> Lesson:
    return lessons().get(str(shelf_notes.every(_CHOICE).get("class"))) or built_in()


def choose_for_class(lesson_id: str) -> None:
    shelf_notes.put(_CHOICE, "class", lesson_id)


def put(lesson: Lesson) -> None:
    if not lesson.stops:
        raise InputError("This lesson has no stops yet.")
    for each in saved_lessons.word_lists(lesson):
        saved_word_lists.shelve(each)
    shelf_notes.put(LESSON, lesson.id, lesson_file.to_data(lesson.for_students()))


def remove(lesson_id: str) -> None:
    shelf_notes.remove(LESSON, lesson_id)
    if shelf_notes.every(_CHOICE).get("class") == lesson_id:
        shelf_notes.remove(_CHOICE, "class")


def is_outdated(lesson: Lesson) -> bool:
    """Whether the shelf holds an earlier version of the lesson."""
    return lesson.id in lessons() and lessons()[lesson.id] != lesson.for_students()


def find(link: str) -> tuple[Lesson, Stop] | None:
    """Invert `Lesson.link`. An author gets their own latest version, as students would see it."""
    lesson_id, _, stop_id = link.rpartition(".")
    lesson = (lessons() | saved_lessons.every()).get(lesson_id) if lesson_id else built_in()
    lesson = lesson.for_students() if lesson and lesson_id else lesson
    stop = lesson.find(stop_id) if lesson else None
    return (lesson, stop) if lesson and stop else None
