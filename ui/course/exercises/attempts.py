"""One student's work on one exercise: what is typed, and what was checked."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ui.course.exercises.marking import Exercise, Given

NOT_TRIED, NOT_CHECKED, NOT_YET, RIGHT = "not tried", "not checked", "not yet right", "right"


class Attempt(NamedTuple):
    answers: tuple[Given, ...]
    marks: tuple[bool, ...]


@dataclass
class Work:
    draft: tuple[Given, ...] = ()  # one for each part
    attempts: list[Attempt] = field(default_factory=list)

    @classmethod
    def from_json(cls, saved: Any) -> Work:
        """Invert `dataclasses.asdict`. Invalid data gives an empty `Work`."""
        try:
            attempts = [
                Attempt(_answers(answers), tuple(map(bool, marks)))
                for answers, marks in saved["attempts"]
            ]
            valid = [a for a in attempts if len(a.answers) == len(a.marks) > 0]
            return cls(_answers(saved["draft"]), valid)
        except (TypeError, KeyError, ValueError):
            return cls()

    def given(self, number: int) -> Given:
        return self.draft[number] if number < len(self.draft) else ""

    def check(self, exercise: Exercise) -> None:
        """Record an attempt, unless the answers are empty or unchanged.

        Filling the blanks of the last attempt completes it, so Enter after each part costs nothing.
        """
        answers = tuple(map(self.given, range(len(exercise.parts))))
        if not any(answers) or self.marks() is not None:
            return
        if self.attempts and all(
            before in ("", now)
            for before, now in zip(self.attempts[-1].answers, answers, strict=False)
        ):
            self.attempts.pop()
        self.draft = answers
        self.attempts.append(Attempt(answers, exercise.mark(answers)))

    def marks(self) -> tuple[bool, ...] | None:
        """Return the last marks, or None if the answers have changed since they were checked."""
        if self.attempts and self.attempts[-1].answers == self.draft:
            return self.attempts[-1].marks
        return None

    def mark_of(self, number: int) -> bool | None:
        """Return one part's last mark, or None if its answer has changed since."""
        answers, marks = self.attempts[-1] if self.attempts else ((), ())
        if number < len(answers) and answers[number] == self.given(number):
            return marks[number]
        return None

    def counted(self) -> list[Attempt]:
        """Return the attempts up to the first right one. Later attempts do not count."""
        solved = (n for n, attempt in enumerate(self.attempts, 1) if all(attempt.marks))
        return self.attempts[: next(solved, None)]

    @property
    def status(self) -> str:
        if any(all(attempt.marks) for attempt in self.attempts):
            return RIGHT
        if self.attempts:
            return NOT_YET
        return NOT_CHECKED if any(self.draft) else NOT_TRIED

    def result(self) -> dict[str, object]:
        counted = self.counted()
        answers, marks = counted[-1] if counted else (self.draft if any(self.draft) else (), ())
        is_changed = self.status == NOT_YET and self.marks() is None and any(self.draft)
        return {
            "result": self.status,
            "attempts": len(counted),
            "parts right": f"{sum(marks)} of {len(marks)}" if marks else "",
            "answers": " | ".join(map(_format_answer, answers)),
            "typed since the last check": " | ".join(map(_format_answer, self.draft))
            if is_changed
            else "",
        }


def _format_answer(given: Given) -> str:
    return (given if isinstance(given, str) else " + ".join(given)) or "(blank)"


def _answers(saved: Any) -> tuple[Given, ...]:
    return tuple(given if isinstance(given, str) else tuple(map(str, given)) for given in saved)
