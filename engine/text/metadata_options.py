"""The values of the reading options that add columns to documents."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple

from engine.errors import InputError

FILE_NAME = "file name"  # as a key, it stands for the file that a document came from

Key = tuple[tuple[str, str], ...]  # pairs of a table's column and the documents' column
Columns = Mapping[str, Sequence[str]]


@dataclass(frozen=True)
class MetadataTable:
    """A table about the documents. It is stored with the corpus, to be joined on every reading."""

    name: str
    cells: str  # the columns as JSON, which is cheap to copy and compare; "" if they are withheld
    key: Key = ()  # empty to have one proposed

    def __post_init__(self) -> None:
        object.__setattr__(self, "key", as_key(self.key))

    @classmethod
    def of(cls, name: str, columns: Columns, key: Any = ()) -> MetadataTable:
        return cls(name, json.dumps(columns, ensure_ascii=False), key)

    def columns(self) -> dict[str, list[str]]:
        """The cells may come from a workspace file, so their shape is checked."""
        with suppress(ValueError, TypeError, AttributeError):
            columns = {name: list(map(str, c)) for name, c in json.loads(self.cells).items()}
            if len(set(map(len, columns.values()))) == 1 and all(columns.values()):
                return columns
        raise InputError("The stored table is damaged. Attach it again.")


class Grouping(NamedTuple):
    """A new column, whose values are groups of another column's values."""

    name: str
    column: str
    groups: tuple[tuple[str, tuple[str, ...]], ...]  # each group's name and its values


def as_key(key: Any) -> Key:
    """Accept a column's name, several names, or a dict from the table's names to the corpus's."""
    items = key.items() if isinstance(key, Mapping) else [key] if isinstance(key, str) else key
    try:
        pairs = ((item, item) if isinstance(item, str) else item for item in items or ())
        return tuple((str(own), str(theirs)) for own, theirs in pairs)
    except (TypeError, ValueError) as error:
        raise InputError(
            f"metadata_key must be like 'country' or {{'iso': 'country'}}, not {key!r}."
        ) from error


def as_groupings(given: Any) -> tuple[Grouping, ...]:
    """Accept `{"bloc": ("country", {"Islands": ["FJI", "TUV"]})}`, or the stored form."""
    try:
        items = [(n, *rest) for n, rest in given.items()] if isinstance(given, Mapping) else given
        return tuple(
            Grouping(name, column, tuple((str(g), _texts(v)) for g, v in dict(groups).items()))
            for name, column, groups in items
        )
    except (TypeError, ValueError) as error:
        raise InputError(
            "value_groups must be like {'bloc': ('country', {'Islands': ['FJI', 'TUV']})}."
        ) from error


def _texts(values: Iterable[object]) -> tuple[str, ...]:
    return (values,) if isinstance(values, str) else tuple(map(str, values))
