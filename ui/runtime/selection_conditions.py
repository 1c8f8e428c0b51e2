"""The conditions of a selection, and how the URL spells them: a JSON list of their fields."""

import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from typing import TypeAlias

from engine.errors import InputError
from engine.text.selection import describe

MOST_CONDITIONS = 12

Item: TypeAlias = str | tuple[str | None, str | None]  # a value, or an inclusive range


@dataclass(frozen=True)
class Condition:
    """On a column, or without one, on whether a document contains the query."""

    column: str = ""
    values: tuple[Item, ...] = ()
    query: str = ""
    outside: bool = False
    slices: int = 0  # how many, if the column is the slices of the text
    # If the column is the themes: their names, the number asked for, and the run that they need.
    themes: tuple[str, ...] = ()
    k: int = 0
    model: str = ""

    @property
    def is_complete(self) -> bool:
        return bool(self.values if self.column else self.query)

    def describe(self) -> str:
        if not self.column:
            return f"the document {'lacks' if self.outside else 'contains'} “{self.query}”"
        of_slices = f" (of {self.slices:,})" if self.slices else ""
        return describe(self.column, list(self.values), self.outside) + of_slices


def describe_all(conditions: Iterable[Condition]) -> str:
    return " and ".join(each.describe() for each in conditions if each.is_complete)


def spell_conditions(conditions: Iterable[Condition]) -> str:
    given = [{name: value for name, value in asdict(each).items() if value} for each in conditions]
    return json.dumps(given, ensure_ascii=False, separators=(",", ":")) if given else ""


def read_conditions(text: str) -> list[Condition]:
    try:
        conditions = [_condition(**fields) for fields in json.loads(text or "[]")]
    except (TypeError, ValueError, OverflowError, RecursionError):
        raise InputError("The selection in this link cannot be read. Clear it.") from None
    if len(conditions) > MOST_CONDITIONS:
        raise InputError(f"A selection can have {MOST_CONDITIONS} conditions. Clear this one.")
    return conditions


def _condition(
    column: str = "",
    values: Iterable[object] = (),
    query: str = "",
    outside: bool = False,
    slices: int = 0,
    themes: Iterable[str] = (),
    k: int = 0,
    model: str = "",
) -> Condition:
    items = tuple(map(_item, values if isinstance(values, list | tuple) else [values]))
    names = tuple(map(str, themes))
    return Condition(
        str(column), items, str(query), bool(outside), int(slices), names, int(k), str(model)
    )


def _item(value: object) -> Item:
    if isinstance(value, list):
        low, high = (None if end is None else str(end) for end in value)
        return low, high
    return "" if value is None else str(value)
