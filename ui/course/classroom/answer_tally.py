"""Anonymous tallies of the class's answers, and the table of results by student."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import pandas as pd

from ui.course.classroom import lesson_tally
from ui.course.exercises import saved_answers, topics
from ui.course.exercises.attempts import RIGHT
from ui.course.exercises.roster import Student
from ui.course.lessons.lesson_file import Lesson

UNREADABLE = "unreadable"


class Mistake(NamedTuple):
    seed: str
    part: int
    answer: str


class Tally(NamedTuple):
    tried: int
    right: int
    mistakes: list[tuple[Mistake, int]]  # with the number of students, commonest first


def tally(students: Sequence[Student], name: str, only_seed: str | None = None) -> Tally:
    """Count each student once: as right in any version, and for each distinct mistake."""
    tried = right = 0
    mistakes: Counter[Mistake] = Counter()
    for student in students:
        works = {
            seed: answers[name]
            for seed, answers in student.sheets.items()
            if only_seed in (None, seed) and answers[name].attempts
        }
        tried += bool(works)
        right += any(work.status == RIGHT for work in works.values())
        for seed, work in works.items():
            parts = topics.exercise(name, seed).parts
            made = {
                Mistake(seed, number, mistake)
                for attempt in work.counted()
                for number, (part, given, is_right) in enumerate(zip(parts, *attempt, strict=False))
                if given and not is_right
                for mistake in part.mistakes(given)
            }
            mistakes.update(sorted(made))
    return Tally(tried, right, mistakes.most_common())


def seeds(students: Sequence[Student]) -> list[str]:
    """The versions in use, the most used first."""
    used = Counter(seed for student in students for seed in student.sheets)
    return [seed for seed, _ in used.most_common()]


def results(students: Sequence[Student], lessons: Mapping[str, Lesson] = {}) -> pd.DataFrame:
    """A row for each student and exercise, and for each question of a lesson that anyone answered.

    The student's number tells namesakes apart.
    """
    used = [*dict.fromkeys(lesson for student in students for lesson in student.lessons)]
    has_exercises = not used or any(student.sheets for student in students)
    untouched = {"": saved_answers.empty_sheet()} if has_exercises else {}
    rows = []
    for number, student in enumerate(students, 1):
        for lesson in used:
            found = lesson_tally.rows(student, lesson, lessons.get(lesson))
            rows += [{"student": number, "name": student.name} | row for row in found]
        for seed, answers in (student.sheets or untouched).items():
            rows += [
                {"student": number} | row for row in saved_answers.rows(student.name, seed, answers)
            ]
        damaged = {"student": number, "name": student.name, "result": UNREADABLE}
        rows += [damaged] * student.unreadable
    columns = ["student", *saved_answers.rows("", "", saved_answers.empty_sheet())[0], "lesson"]
    return pd.DataFrame(rows, columns=columns, dtype=object).fillna("")
