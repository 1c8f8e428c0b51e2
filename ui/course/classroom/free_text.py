"""What students type is projected only once the host has shown it. Numbers and options are safe."""

import re
from collections.abc import Sequence

from engine.storage.item_store import digest
from ui.course.exercises import roster
from ui.course.exercises.marking import Choice, Number, Part
from ui.frame import escaping
from ui.runtime.server_state import library

VERSION = "version"  # the place of a seed, which a student can type too

_KIND = "free text"
_NUMBER = re.compile(r"-?[0-9]+(\.[0-9]+)?(e[-+][0-9]+)?")  # as `Number.mistakes` writes one


def needs_review(part: Part | None, answer: str) -> bool:
    """`answer` is free text if there is no `part`, and otherwise one of its `mistakes`."""
    if isinstance(part, Choice):
        return {answer, re.sub("^(missed|ticked): ", "", answer)}.isdisjoint(part.options)
    return not (isinstance(part, Number) and _NUMBER.fullmatch(answer))


def decision(place: str, text: str) -> bool | None:
    """Whether the host has shown or hidden a text at a question or an exercise. None if neither."""
    note = library().notes.get(roster.SETTINGS, None, _KIND, digest(f"{place}\n{text}"))
    return note.value if note else None


def decide(place: str, texts: Sequence[str], is_shown: bool) -> None:
    for text in texts:
        library().notes.put(roster.SETTINGS, None, _KIND, digest(f"{place}\n{text}"), is_shown)


def may_project(part: Part | None, place: str, answer: str) -> bool:
    return not needs_review(part, answer) or bool(decision(place, answer))


def is_plain_seed(seed: str) -> bool:
    return bool(re.fullmatch("[0-9]{1,10}|[A-Za-z]", seed))


def version_name(seed: str, seeds: Sequence[str]) -> str:
    if is_plain_seed(seed) or decision(VERSION, seed):
        return seed
    return f"with a typed name, no. {sorted(seeds).index(seed) + 1}"


def as_lines(part: Part | None, place: str, answers: Sequence[tuple[str, int]], most: int) -> str:
    """Write the commonest answers that may be projected, and say how many are held back."""
    shown = [(answer, count) for answer, count in answers if may_project(part, place, answer)]
    lines = [f"**{count:,} ×** {escaping.word(answer)}" for answer, count in shown[:most]]
    if held := len(answers) - len(shown):
        lines.append(f"{held:,} not shown")
    return "  \n".join(lines)
