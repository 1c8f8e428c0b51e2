"""A student's name and answers, stored as notes for each version of the exercises."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from ui.course.exercises.attempts import Work
from ui.course.exercises.topics import FIRST_SEED, TITLES, TOPICS
from ui.runtime import visitor_notes

ANSWERS, STUDENT = "answers", "student"  # kinds of note

Sheet = dict[str, Work]  # by the exercise's name


def note_key(name: str, seed: str) -> str:
    return f"{name} {seed}"


def sheets_from(saved: Mapping[str, Any]) -> dict[str, Sheet]:
    """Group the values of one student's notes by seed."""
    found: dict[str, Sheet] = defaultdict(empty_sheet)
    for key, value in saved.items():
        name, _, seed = key.partition(" ")
        if name in TOPICS:
            found[seed][name] = Work.from_json(value)
    return dict(found)


def empty_sheet() -> Sheet:
    return {name: Work() for name in TOPICS}


def load(name: str, seed: str) -> Work:
    return Work.from_json(visitor_notes.get(ANSWERS, note_key(name, seed)))


def save(name: str, seed: str, work: Work) -> None:
    if work.attempts or any(work.draft):
        visitor_notes.put(ANSWERS, note_key(name, seed), asdict(work))
    else:
        visitor_notes.remove(ANSWERS, note_key(name, seed))


def last_seed() -> str:
    """Return the seed of the exercise that the student began last."""
    return next(reversed(visitor_notes.every(ANSWERS)), "").partition(" ")[2] or FIRST_SEED


def student() -> str:
    return str(visitor_notes.get(STUDENT, "name", ""))


def rename(name: str) -> None:
    visitor_notes.put(STUDENT, "name", name.strip())


def rows(name: str, seed: str, of: Sheet) -> list[dict[str, object]]:
    """Return one row for each exercise, for the CSV of results."""
    return [
        {"name": name, "seed": seed, "exercise": TITLES[topic]} | work.result()
        for topic, work in of.items()
    ]
