"""The lessons that the visitor is writing. Each is one note, so it travels in a workspace."""

import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

import streamlit as st

from engine.errors import InputError
from engine.storage.notes import LESSON, Note
from ui.course.lessons import lesson_file
from ui.course.lessons.lesson_file import BUILT_IN_ID, Lesson, Question, Stop
from ui.frame import escaping, saved_word_lists
from ui.frame.saved_word_lists import SavedList
from ui.runtime import server_state, visitor_notes
from ui.runtime.server_state import library


def owners() -> list[str]:
    """The host of a class also has what was prepared on this machine before the class."""
    earlier = [server_state.LOCAL_VISITOR] if server_state.is_host() else []
    return [server_state.visitor(), *earlier]


def every() -> dict[str, Lesson]:
    found: dict[str, Lesson] = {}
    for note in _notes():
        with suppress(InputError):  # `unreadable` reports it
            found.setdefault(note.key, read(note))
    return found


def unreadable() -> list[tuple[Note, str]]:
    """Return the lessons that a workspace file brought in a bad state, each with its fault."""
    found = []
    for note in _notes():
        try:
            read(note)
        except InputError as error:
            found.append((note, str(error)))
    return found


def read(note: Note) -> Lesson:
    lesson = _from_json(note.text)
    if lesson.id != note.key or lesson.id == BUILT_IN_ID:
        raise InputError("The lesson, field “id”: it belongs to another lesson.")
    return lesson


def save(lesson: Lesson) -> None:
    data = lesson_file.to_data(lesson)
    lesson_file.from_data(data)  # what could not be read again must not replace what can
    has_it = (who for who in owners() if library().notes.get(who, None, LESSON, lesson.id))
    library().put_note(next(has_it, owners()[0]), None, LESSON, lesson.id, data)


def add(lesson: Lesson) -> Lesson:
    """Save a lesson and open it in the editor. It never replaces a different one."""
    if lesson.id == BUILT_IN_ID or every().get(lesson.id, lesson) != lesson:
        twins = (own for own in every().values() if replace(own, id=lesson.id) == lesson)
        lesson = next(twins, replace(lesson, id=lesson_file.new_id()))
    save(lesson)
    choose(lesson.id)
    return lesson


def remove(lesson_id: str) -> None:
    for note in _notes():
        if note.key == lesson_id:
            library().notes.remove(note)


def chosen_id() -> str:
    return str(visitor_notes.get("lesson", "editing", ""))


def choose(lesson_id: str) -> None:
    visitor_notes.put("lesson", "editing", lesson_id)


def being_written() -> Lesson | None:
    """Return the lesson to which new stops go: the one open in the editor, or the newest."""
    own = every()
    return own.get(chosen_id()) or next(reversed(own.values()), None)


def change(lesson_id: str, edit: Callable[[Lesson], Lesson]) -> None:
    """Edit the lesson as it is stored now, so that one callback cannot undo another."""
    try:
        if lesson := every().get(lesson_id):
            save(edit(lesson))
    except InputError as error:
        st.toast(escaping.md(f"Not saved. {error}"), icon=":material/warning:", duration="long")


def change_stop(lesson_id: str, stop_id: str, edit: Callable[[Stop], Stop]) -> None:
    def edited(lesson: Lesson) -> Lesson:
        return replace(lesson, stops=tuple(edit(s) if s.id == stop_id else s for s in lesson.stops))

    change(lesson_id, edited)


def change_question(
    lesson_id: str, stop_id: str, question_id: str, edit: Callable[[Question], Question]
) -> None:
    def edited(stop: Stop) -> Stop:
        questions = (edit(q) if q.id == question_id else q for q in stop.questions)
        return replace(stop, questions=tuple(questions))

    change_stop(lesson_id, stop_id, edited)


def word_lists(lesson: Lesson) -> list[SavedList]:
    """Return the word lists that the lesson's views count."""
    lists = {each.key: each for each in saved_word_lists.on_shelf()}
    for owner in reversed(owners()):
        notes = (note for note in library().notes.of(owner) if note.kind == saved_word_lists.KIND)
        own = saved_word_lists.from_notes({note.key: note.value for note in notes})
        lists |= {each.key: each for each in own.values()}
    return saved_word_lists.named_in(lesson.settings_text(), lists.values())


def _notes() -> list[Note]:
    notes = (note for owner in owners() for note in library().notes.of(owner))
    return [note for note in notes if (note.source, note.kind) == (None, LESSON)]


@lru_cache(64)
def _from_json(text: str) -> Lesson:
    return lesson_file.from_data(json.loads(text))
