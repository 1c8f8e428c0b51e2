"""The class's answers to lessons: from the full app, the light lesson and handed-in files.

A student's answers to one lesson are one note in the teacher's record, which maps each question's
id to a list of `[attempt id, answer]`. An attempt that arrives twice is stored once. Marks are not
stored, so none can come from a browser.
"""

import json
import re
import secrets
import threading
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from engine.errors import InputError
from engine.storage.notes import as_text
from ui.course.exercises import roster
from ui.course.exercises.marking import Given
from ui.course.exercises.saved_answers import STUDENT, student
from ui.course.lessons.lesson_file import MAX_OPTIONS, Lesson, Question, mark
from ui.runtime import server_state

MAX_ANSWER_CHARACTERS = 2_000
MAX_ATTEMPTS = 20  # that are kept for one question
MAX_FILE_BYTES = 1_000_000
MAX_STUDENT_BYTES = 200_000  # for one lesson
MAX_STUDENTS = 5_000

_NOT_RESULTS = "It is not a results file from a GloVe Lab lesson."
_SURROGATE = re.compile("[\ud800-\udfff]")  # JSON can hold half a character, and UTF-8 cannot

_writing = threading.Lock()


class Attempt(NamedTuple):
    question: str
    id: str
    answer: Given


class ResultsFile(NamedTuple):
    lesson: Lesson
    student: str
    name: str
    attempts: list[Attempt]


def record_answer(lesson: Lesson, question_id: str, answer: Given | list[str]) -> None:
    """Record the current visitor's answer, if they are a student in a class."""
    if roster.is_student():
        attempt = Attempt(question_id, secrets.token_hex(4), read_answer(answer))
        record(server_state.visitor(), lesson, [attempt])
        if not name_of(server_state.visitor()):
            roster.record_name(student())


def record(visitor: str, lesson: Lesson, attempts: Sequence[Attempt], name: str = "") -> bool:
    """Add a student and their attempts to the class, and return whether anything was new."""
    results, questions = server_state.library().class_results, lesson.questions
    with _writing:
        is_known = results.get(visitor, None, STUDENT, "name") is not None
        if not is_known and roster.size() >= MAX_STUDENTS:
            raise InputError(f"The class is full: it holds at most {MAX_STUDENTS:,} students.")
        note = results.get(visitor, None, roster.LESSON_ANSWERS, lesson.id)
        answers = note.value if note else {}
        for attempt in attempts:
            if attempt.question in questions and attempt.answer:
                _add(answers.setdefault(attempt.question, []), attempt, questions[attempt.question])
        if len(text := as_text(answers)) > MAX_STUDENT_BYTES:
            raise InputError(
                f"One student's answers to a lesson may take at most {MAX_STUDENT_BYTES:,} bytes."
            )
        if has_new_name := (not is_known or name not in ("", name_of(visitor))):
            results.put(visitor, None, STUDENT, "name", name)
        if has_new_answers := (text != (note.text if note else "{}")):
            results.put(visitor, None, roster.LESSON_ANSWERS, lesson.id, answers)
        return has_new_name or has_new_answers


def _add(stored: list[list], attempt: Attempt, question: Question) -> None:
    answer = attempt.answer if isinstance(attempt.answer, str) else list(attempt.answer)
    if [attempt.id, answer] in stored or (stored and stored[-1][1] == answer):
        return
    if len(stored) < MAX_ATTEMPTS:
        stored.append([attempt.id, answer])
    elif not mark(question, stored[-1][1]):
        stored[-1] = [attempt.id, answer]


def name_of(visitor: str) -> str:
    note = server_state.library().class_results.get(visitor, None, STUDENT, "name")
    return str(note.value) if note else ""


def answers_of(of: roster.Student, lesson_id: str, question_id: str) -> list[Given]:
    stored = of.lessons.get(lesson_id, {}).get(question_id, ())
    return [answer if isinstance(answer, str) else tuple(answer) for _, answer in stored]


def read_answer(sent: object) -> Given:
    """Check an answer from outside. One that is too long is cut."""
    if isinstance(sent, list | tuple) and len(sent) <= MAX_OPTIONS:
        return tuple(map(_text, sent))
    return _text(sent)


def read_name(sent: object) -> str:
    return " ".join(_text(sent).split())[: roster.NAME_CHARACTERS]


def _text(sent: object) -> str:
    if not isinstance(sent, str):
        raise InputError("An answer or a name in it is not text.")
    return _SURROGATE.sub("\ufffd", sent[:MAX_ANSWER_CHARACTERS])


def read_file(content: bytes, lessons: Mapping[str, Lesson]) -> ResultsFile:
    """Read what a student handed in, for one of `lessons`, which are given by id."""
    if len(content) > MAX_FILE_BYTES:
        raise InputError(f"{_NOT_RESULTS} Those have at most {MAX_FILE_BYTES:,} bytes.")
    try:
        data = json.loads(content)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{_NOT_RESULTS} Those are JSON, and this cannot be read.") from error
    if not isinstance(data, dict) or data.get("format") != "glovelab-results":
        raise InputError(_NOT_RESULTS)
    if data.get("version") != 1:
        raise InputError("It was written by another version of GloVe Lab.")
    if (lesson := lessons.get(str(data.get("lesson")))) is None:
        raise InputError("It answers a lesson that you do not have. Open that lesson's file first.")
    browser, answers = data.get("student"), data.get("answers")
    if not (browser and isinstance(browser, str)):
        raise InputError("It is damaged: the field “student” is missing.")
    if not (isinstance(answers, dict) and all(isinstance(a, list) for a in answers.values())):
        raise InputError("It is damaged: the field “answers” is not a list for each question.")
    attempts = [
        Attempt(question, str(number), read_answer(answer))
        for question, given in answers.items()
        for number, answer in enumerate(given)
    ]
    # With the prefix, a file cannot stand for a visitor.
    return ResultsFile(lesson, f"file {browser}", read_name(data.get("name", "")), attempts)
