"""What an exercise is, and how it is marked."""

import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from engine.vocabulary import normalise
from ui.course.exercises.number_parser import possible_values

Given = str | tuple[str, ...]  # what was typed or chosen, or all that was ticked; "" if nothing


@dataclass(frozen=True)
class Number:
    ask: str
    hint: str
    answer: float
    margin: float = 0

    def accepts(self, given: Given) -> bool:
        return any(abs(x - self.answer) <= self.margin + 1e-9 for x in possible_values(str(given)))

    def mistakes(self, wrong: Given) -> list[str]:
        """Normalise a wrong answer, so that all ways of writing it are tallied together."""
        return [next((f"{x:zg}" for x in possible_values(str(wrong))), str(wrong))]


@dataclass(frozen=True)
class Word:
    ask: str
    hint: str
    answers: tuple[str, ...]  # the best one, and any that tie with it

    def accepts(self, given: Given) -> bool:
        return bare(given) in self.answers

    def mistakes(self, wrong: Given) -> list[str]:
        return [bare(wrong)]


def bare(word: Given) -> str:
    return normalise(str(word).strip(" .`'\"“”„"), lowercase=True)


@dataclass(frozen=True)
class Choice:
    """A multiple-choice question. With `several`, exactly the true options must be ticked."""

    ask: str
    hint: str
    options: tuple[str, ...]
    answers: frozenset[str]
    several: bool = False

    def accepts(self, given: Given) -> bool:
        return ({given} if isinstance(given, str) else set(given)) == self.answers

    def mistakes(self, wrong: Given) -> list[str]:
        """Each box counts alone, since few students tick just the same ones."""
        if isinstance(wrong, str):
            return [wrong]
        return [
            f"{'missed' if option in self.answers else 'ticked'}: {option}"
            for option in self.answers.symmetric_difference(wrong)
        ]


Part = Number | Word | Choice


class Link(NamedTuple):
    """The view that explains an exercise."""

    label: str
    page: str
    corpus: str
    params: Mapping[str, object]


@dataclass(frozen=True)
class Exercise:
    """An exercise. Its texts are Markdown, with formulas between dollar signs."""

    prompt: str
    parts: tuple[Part, ...]
    link: Link
    moral: str  # shown once it is right
    needs_app: bool = False  # the link is then offered from the start

    def mark(self, answers: Sequence[Given]) -> tuple[bool, ...]:
        pairs = zip(self.parts, answers, strict=True)
        return tuple(bool(given) and part.accepts(given) for part, given in pairs)


class Topic(NamedTuple):
    id: str  # seeds the numbers, so changing it would make saved answers wrong
    title: str
    write: Callable[[random.Random], Exercise]


def make_exercise(topic: Topic, seed: str) -> Exercise:
    """Generate an exercise. The same seed gives the same numbers on every machine."""
    return topic.write(random.Random(f"{seed} {topic.id}"))


def choice(
    rng: random.Random, ask: str, hint: str, true: Sequence[str], false: Sequence[str]
) -> Choice:
    options = [*true, *false]
    return Choice(
        ask, hint, tuple(rng.sample(options, len(options))), frozenset(true), len(true) > 1
    )
