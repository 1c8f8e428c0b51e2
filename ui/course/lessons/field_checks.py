"""Reading the fields of a lesson file, with messages that name the place and the field."""

import math
import re
from collections.abc import Collection
from dataclasses import fields
from typing import Any, NoReturn

from engine.errors import InputError

MAX_TEXT_CHARACTERS = 10_000

_ID = re.compile(r"[a-z0-9][a-z0-9_-]{0,39}")


def fail(place: str, name: str, fault: str) -> NoReturn:
    raise InputError(f"{place}, field “{name:.60}”: {fault}.")


class Table:
    """A table of a lesson file, which may have only the fields of the dataclass `shape`."""

    def __init__(self, data: object, place: str, shape: type, *others: str) -> None:
        if not isinstance(data, dict):
            raise InputError(f"{place} must be a table of fields.")
        self.data, self.place = data, place
        known = [*(each.name for each in fields(shape)), *others]
        for name in data:
            if name not in known:
                self.fail(name, f"there is no such field. The fields are {', '.join(known)}")

    def fail(self, name: str, fault: str) -> NoReturn:
        fail(self.place, name, fault)

    def as_text(self, name: str, value: object) -> str:
        if not isinstance(value, str | int | float):
            self.fail(name, "it must be text")
        if len(str(value)) > MAX_TEXT_CHARACTERS:
            self.fail(name, f"it may have at most {MAX_TEXT_CHARACTERS:,} characters")
        return str(value)

    def text(self, name: str) -> str:
        return self.as_text(name, self.data.get(name, ""))

    def items(self, name: str, most: int) -> list[Any]:
        found = self.data.get(name, [])
        found = list(found) if isinstance(found, list | tuple) else [found]
        if len(found) > most:
            self.fail(name, f"it has {len(found):,} entries, and may have at most {most}")
        return found

    def texts(self, name: str, most: int) -> tuple[str, ...]:
        found = (self.as_text(name, value) for value in self.items(name, most))
        return tuple(dict.fromkeys(filter(str.strip, found)))

    def number(self, name: str) -> float:
        value = self.data.get(name, 0)
        if type(value) not in (int, float) or abs(value) > 1e300 or math.isnan(value):
            self.fail(name, "it must be a number, written without quotes")
        return value

    def flag(self, name: str) -> bool:
        if not isinstance(value := self.data.get(name, False), bool):
            self.fail(name, "it must be true or false")
        return value

    def one_of(self, name: str, allowed: Collection[str]) -> str:
        if self.text(name) not in allowed:
            self.fail(name, f"it must be one of {', '.join(allowed)}")
        return self.text(name)

    def id(self) -> str:
        if not _ID.fullmatch(self.text("id")):
            self.fail("id", "it must be 1 to 40 small letters, digits or hyphens")
        return self.text("id")
