"""What an exercise is, how it is marked, and a student's record of answers."""

import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from engine.vocabulary import normalise

NOT_TRIED, NOT_YET, RIGHT = "not tried", "not yet right", "right"


@dataclass(frozen=True)
class Number:
    ask: str
    hint: str
    answer: float
    margin: float = 0

    def accepts(self, given: float) -> bool:
        return abs(given - self.answer) <= self.margin + 1e-9


@dataclass(frozen=True)
class Word:
    ask: str
    hint: str
    answers: tuple[str, ...]  # the best one, and any that tie with it

    def accepts(self, given: str) -> bool:
        return normalise(given.strip(), lowercase=True) in self.answers


@dataclass(frozen=True)
class Choice:
    """One of the options, or with `several` every true one and no other."""

    ask: str
    hint: str
    options: tuple[str, ...]
    answers: frozenset[str]
    several: bool = False

    def accepts(self, given: str | Sequence[str]) -> bool:
        return ({given} if isinstance(given, str) else set(given)) == self.answers


Part = Number | Word | Choice


class Link(NamedTuple):
    """The view that explains an exercise."""

    label: str
    page: str
    corpus: str
    params: Mapping[str, object]


@dataclass(frozen=True)
class Exercise:
    """Its texts are Markdown, with formulas between dollar signs."""

    prompt: str
    parts: tuple[Part, ...]
    link: Link
    moral: str  # shown once it is right
    needs_app: bool = False  # the link is then offered from the start

    def mark(self, answers: Sequence[Any]) -> tuple[bool, ...]:
        pairs = zip(self.parts, answers, strict=True)
        return tuple(not is_blank(given) and part.accepts(given) for part, given in pairs)


class Topic(NamedTuple):
    title: str
    write: Callable[[random.Random], Exercise]


def pose(topic: Topic, seed: str) -> Exercise:
    """The same seed gives the same numbers on every machine."""
    return topic.write(random.Random(f"{seed} {topic.title}"))


def choice(
    rng: random.Random, ask: str, hint: str, true: Sequence[str], false: Sequence[str]
) -> Choice:
    options = [*true, *false]
    return Choice(
        ask, hint, tuple(rng.sample(options, len(options))), frozenset(true), len(true) > 1
    )


def is_blank(given: object) -> bool:
    return given is None or given in ("", [], ())


class Attempt(NamedTuple):
    answers: tuple[Any, ...]
    marks: tuple[bool, ...]


@dataclass
class Work:
    """One student's work on one exercise."""

    draft: dict[int, Any] = field(default_factory=dict)  # by the number of the part
    attempts: list[Attempt] = field(default_factory=list)

    def answers(self, exercise: Exercise) -> tuple[Any, ...]:
        return tuple(self.draft.get(number) for number in range(len(exercise.parts)))

    def check(self, exercise: Exercise) -> None:
        """An empty sheet, or the same answers again, is not an attempt."""
        answers = self.answers(exercise)
        if not all(map(is_blank, answers)) and self.marks(exercise) is None:
            self.attempts.append(Attempt(answers, exercise.mark(answers)))

    def marks(self, exercise: Exercise) -> tuple[bool, ...] | None:
        """None if the answers have changed since they were last checked."""
        if self.attempts and self.attempts[-1].answers == self.answers(exercise):
            return self.attempts[-1].marks
        return None

    def mark_of(self, number: int) -> bool | None:
        """One part's last mark, which stands until that part's answer changes."""
        if self.attempts and self.attempts[-1].answers[number] == self.draft.get(number):
            return self.attempts[-1].marks[number]
        return None

    @property
    def status(self) -> str:
        if any(all(attempt.marks) for attempt in self.attempts):
            return RIGHT
        return NOT_YET if self.attempts else NOT_TRIED

    def result(self) -> dict[str, object]:
        """Up to the first right attempt, so that playing with a solved exercise costs nothing."""
        solved = (n for n, attempt in enumerate(self.attempts, 1) if all(attempt.marks))
        tries = next(solved, len(self.attempts))
        answers, marks = self.attempts[tries - 1] if tries else ((), ())
        return {
            "result": self.status,
            "attempts": tries,
            "parts right": f"{sum(marks)} of {len(marks)}" if tries else "",
            "answers": " | ".join(map(_spell, answers)),
        }


def _spell(given: Any) -> str:
    if is_blank(given):
        return "(blank)"
    if isinstance(given, str):
        return given
    return f"{given:g}" if isinstance(given, int | float) else " + ".join(given)
