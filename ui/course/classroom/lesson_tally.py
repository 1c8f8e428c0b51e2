"""Anonymous tallies of the answers to a lesson's questions, and each student's rows of the CSV."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from ui.course.exercises.attempts import Attempt, Work
from ui.course.exercises.marking import Given
from ui.course.exercises.roster import Student
from ui.course.lessons.lesson_file import Lesson, Question, mark
from ui.course.lessons.lesson_results import answers_of

NOT_MARKED = "not marked"


class QuestionTally(NamedTuple):
    tried: int
    right: int
    answers: list[tuple[str, int]]  # wrong ones or free text, with how many gave each, most first


def tally(students: Sequence[Student], lesson_id: str, question: Question) -> QuestionTally:
    """Count a student once for each mistake before the right answer, or for their last text."""
    histories = Counter(tuple(answers_of(student, lesson_id, question.id)) for student in students)
    del histories[()]
    right = 0
    found: Counter[str] = Counter()
    for history, count in histories.items():
        is_right, answers = _outcome(question, history)
        right += count * is_right
        for answer in answers:
            found[answer] += count
    return QuestionTally(histories.total(), right, found.most_common())


@lru_cache(20_000)  # the board is drawn every few seconds, by the process that takes the answers
def _outcome(question: Question, history: tuple[Given, ...]) -> tuple[bool, tuple[str, ...]]:
    if (part := question.part) is None:
        return False, (_as_text(history[-1]),)
    counted = _marked(question, history).counted()
    wrong = [answers[0] for answers, marks in counted if not marks[0]]
    mistakes = {mistake for answer in wrong for mistake in part.mistakes(answer)}
    return len(wrong) < len(counted), tuple(sorted(mistakes))


def _marked(question: Question, history: Sequence[Given]) -> Work:
    attempts = [Attempt((given,), (bool(mark(question, given)),)) for given in history]
    return Work(tuple(history[-1:]), attempts)


def titles(lesson: Lesson) -> dict[str, str]:
    """Name each question by its stop and its place there, as in “3.1”."""
    return {
        question.id: f"{number}.{count} {' '.join(question.prompt.split())}"
        for number, stop in enumerate(lesson.stops, 1)
        for count, question in enumerate(stop.questions, 1)
    }


def rows(student: Student, lesson_id: str, lesson: Lesson | None) -> list[dict[str, object]]:
    """Answers to a question or a lesson that has since been deleted are kept, and not marked."""
    questions, names = (lesson.questions, titles(lesson)) if lesson else ({}, {})
    found = []
    for id in dict.fromkeys([*questions, *student.lessons.get(lesson_id, ())]):
        history, question = answers_of(student, lesson_id, id), questions.get(id)
        if not history:
            result = Work().result()
        elif question and question.part:
            result = _marked(question, history).result()
        else:
            last = _as_text(history[-1])
            result = {"result": NOT_MARKED, "attempts": len(history), "answers": last}
        title = lesson.title if lesson else lesson_id
        found.append({"lesson": title, "exercise": names.get(id, id)} | result)
    return found


def _as_text(given: Given) -> str:
    return given if isinstance(given, str) else " + ".join(given)
