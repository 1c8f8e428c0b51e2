"""Evaluation sets: analogy questions, and word pairs with human similarity ratings."""

import tomllib
from dataclasses import dataclass
from functools import cache
from itertools import permutations
from pathlib import Path
from typing import NamedTuple

from engine.analysis.evaluation.evaluation_set_parser import Entry, entries, number
from engine.analysis_registry import analysis
from engine.errors import InputError
from engine.text.readers.reader_types import File

MAX_FILE_BYTES = 10_000_000
MEANING, WORD_FORM = "meaning", "word form"

Question = tuple[str, ...]  # a is to b as c is to d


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


@analysis("The built-in analogies are a model-written English set.", supporting=True)
@cache
def built_in_analogies() -> Analogies:
    """The model-written English analogies that the Models page scores on, by relation.

    >>> test = measures.built_in_analogies()
    >>> len(test.relations), test.relations[0].questions[0]
    (16, ('man', 'woman', 'king', 'queen'))
    """
    kinds = tomllib.loads(Path(__file__).with_name("analogy_set.toml").read_text("utf-8"))
    relations = [
        Relation(name, kind, [(*x.split(), *y.split()) for x, y in permutations(pairs, 2)])
        for kind, named in kinds.items()
        for name, pairs in named.items()
    ]
    return Analogies("Built-in analogies", relations)


@analysis(supporting=True)
def read_question_set(name: str, data: bytes) -> Analogies | RatedPairs:
    r"""Read analogies (four words per row, with optional `: headings`) or rated word pairs.

    The file is a workbook, or text set apart by tabs, semicolons, commas or spaces, in which `#`
    starts a comment line. A header and a column of ids are left out.

    >>> measures.read_question_set("mine.csv", b"cup,mug,8.5\ncup,car,1\ncar,bus,6").pairs[0]
    ('cup', 'mug', 8.5)
    """
    try:
        if len(data) > MAX_FILE_BYTES:
            raise InputError(f"It is over {MAX_FILE_BYTES / 1e6:.0f} MB. Use a part of it.")
        rows = entries(File(name, data))
        if not rows:
            raise InputError("It is empty. Put a question or a rated pair on each line.")
        rated = sum(_rating(row) is not None for row in rows)
        if 2 * rated > len(rows) or not any(row.group or len(row.cells) == 4 for row in rows):
            return RatedPairs(name, list(map(_rated_pair, rows)))
        return Analogies(name, _relations(rows))
    except InputError as error:
        raise InputError(f"“{name}” cannot be used for scoring. {error}") from error


def _relations(rows: list[Entry]) -> list[Relation]:
    found: dict[str, list[Question]] = {}
    for line, group, words in rows:
        if len(words) != 4:
            raise InputError(
                f"Line {line:,} needs four words, as in “man king woman queen”, and has "
                f"{len(words)}."
            )
        found.setdefault(group or "no heading", []).append(tuple(words))
    # word2vec's own file starts the headings of its word-form sections with "gram".
    other = MEANING if any(name.startswith("gram") for name in found) else ""
    return [
        Relation(name, WORD_FORM if name.startswith("gram") else other, questions)
        for name, questions in found.items()
    ]


def _rating(row: Entry) -> float | None:
    """The first number after the words, so a column of word classes does no harm."""
    return next((x for x in map(number, row.cells[2:]) if x is not None), None)


def _rated_pair(row: Entry) -> tuple[str, str, float]:
    if (rating := _rating(row)) is None:
        raise InputError(
            f"Line {row.line:,} needs two words and a rating, as in “cup mug 8.5”, or the four "
            "words of an analogy."
        )
    return row.cells[0], row.cells[1], rating
