"""What vectors are scored on: analogy questions, and word pairs that people rated."""

import csv
import math
import tomllib
from dataclasses import dataclass
from functools import cache
from itertools import permutations
from pathlib import Path
from typing import NamedTuple

from engine.errors import InputError
from engine.text.readers.file import File

MAX_FILE_BYTES = 10_000_000
MEANING, WORD_FORM = "meaning", "word form"

Question = tuple[str, ...]  # a is to b as c is to d
Line = tuple[int, str]  # with its number in the file


class Relation(NamedTuple):
    name: str
    kind: str  # MEANING, WORD_FORM, or "" if the file does not say
    questions: list[Question]


@dataclass(frozen=True, eq=False)
class Analogies:
    name: str
    relations: list[Relation]


@dataclass(frozen=True, eq=False)
class RatedPairs:
    name: str
    pairs: list[tuple[str, str, float]]


@cache
def built_in_analogies() -> Analogies:
    kinds = tomllib.loads(Path(__file__).with_name("analogy_set.toml").read_text("utf-8"))
    relations = [
        Relation(name, kind, [(*x.split(), *y.split()) for x, y in permutations(pairs, 2)])
        for kind, named in kinds.items()
        for name, pairs in named.items()
    ]
    return Analogies("Built-in analogies", relations)


def read_question_set(name: str, data: bytes) -> Analogies | RatedPairs:
    """word2vec's questions (four words a line, under `: headings`), or two words and a rating.

    Fields are set apart by tabs, semicolons, commas or spaces. `#` starts a comment line.
    """
    try:
        lines = _lines(name, data)
        delimiter = next((d for d in "\t;," if len(_fields(lines[-1][1], d)) >= 3), None)
        last = _fields(lines[-1][1], delimiter)
        has_headings = any(text.startswith(": ") for _, text in lines)
        if has_headings or (len(last) == 4 and all(_number(x) is None for x in last[2:])):
            return Analogies(name, _relations(lines, delimiter))
        return RatedPairs(name, _rated_pairs(lines, delimiter))
    except (InputError, csv.Error) as error:
        raise InputError(f"“{name}” cannot be used for scoring. {error}") from error


def _lines(name: str, data: bytes) -> list[Line]:
    if len(data) > MAX_FILE_BYTES:
        raise InputError(f"It is over {MAX_FILE_BYTES / 1e6:.0f} MB. Use a part of it.")
    text = File(name, data).decoded()[0]
    numbered = enumerate(text.splitlines(), 1)
    lines = [(n, line) for n, line in numbered if line.strip(" \t,;")[:1] not in ("", "#")]
    if not lines:
        raise InputError("It is empty. Put a question or a rated pair on each line.")
    return lines


def _fields(line: str, delimiter: str | None) -> list[str]:
    cells = next(csv.reader([line], delimiter=delimiter)) if delimiter else line.split()
    return [cell.strip() for cell in cells if cell.strip()]


def _number(field: str) -> float | None:
    try:
        value = float(field.replace(",", "."))
    except ValueError:
        return None
    return value if math.isfinite(value) else None


def _relations(lines: list[Line], delimiter: str | None) -> list[Relation]:
    found: dict[str, list[Question]] = {}
    heading = "no heading"
    for number, text in lines:
        words = _fields(text, delimiter)
        if text.startswith(":"):
            heading = text[1:].strip(" \t,;") or "no heading"
        elif len(words) == 4:
            found.setdefault(heading, []).append(tuple(words))
        else:
            raise InputError(
                f"Line {number:,} needs four words, as in “man king woman queen”, and has "
                f"{len(words)}."
            )
    if not found:
        raise InputError("It has headings, but no questions. Put four words on each line.")
    # word2vec's own file starts the headings of its word-form sections with "gram".
    other = MEANING if any(name.startswith("gram") for name in found) else ""
    return [
        Relation(name, WORD_FORM if name.startswith("gram") else other, questions)
        for name, questions in found.items()
    ]


def _rated_pairs(lines: list[Line], delimiter: str | None) -> list[tuple[str, str, float]]:
    """The rating is the first number after the words, so a column of word classes does no harm."""
    rows = [(number, _fields(text, delimiter)) for number, text in lines]
    if len(rows) > 1 and all(_number(field) is None for field in rows[0][1][2:]):
        rows = rows[1:]  # a header
    numbered = all(len(fields) > 3 and fields[0].isdigit() for _, fields in rows)
    pairs = []
    for number, fields in rows:
        fields = fields[numbered:]
        rating = next((x for x in map(_number, fields[2:]) if x is not None), None)
        if rating is None:
            raise InputError(
                f"Line {number:,} needs two words and a rating, as in “cup mug 8.5”, or the four "
                "words of an analogy."
            )
        pairs.append((fields[0], fields[1], rating))
    return pairs
