"""JSON and JSON Lines as tables. Each key of a record is a column."""

import json
import re
from collections.abc import Callable, Iterator
from typing import Any

from engine.errors import InputError
from engine.text.readers.decoding import Decoded, normalise_newlines
from engine.text.readers.reader_types import Content, File
from engine.text.readers.tables.json_record_lists import MAX_LEVELS, TOO_DEEP, record_lists
from engine.text.readers.tables.multiple_tables import read_together
from engine.text.readers.tables.text_column import (
    Table,
    find_column,
    is_prose,
    propose_column,
    read_table,
    skipped_rows,
)

_LIST_OF_RECORDS = re.compile(r"\s*\[\s*\{")
_INDENTED = re.compile(r"\s*\{[ \t]*[\r\n]")  # records of several lines each, as jq writes them
_GAP = re.compile(r"[\s,]*")
# Numbers stay as they were written.
_DECODER = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=str)


def read_json_lines(file: File, source: Decoded) -> Content:
    if _LIST_OF_RECORDS.match(source.text) and (value := parse_json(source.text)):
        return read_json(file, value, source.encoding)
    if _INDENTED.match(source.text):
        return read_json(file, list(_values(source.text)), source.encoding)
    records, bad = [], []
    lines = normalise_newlines(source.text).split("\n")  # U+2028 may occur inside a string
    for number, line in enumerate(lines, 1):
        if number % 10_000 == 0:
            file.step(0)
        try:
            if line.strip():
                records.append((number, _parse(line)))
        except json.JSONDecodeError:
            bad.append(number)
    cause = "is not valid JSON. Each line must hold one whole record."
    problem = skipped_rows(bad, len(records) + len(bad), cause, "Line")
    how = f"JSON Lines in {source.encoding}."
    return read_table(_table(records, file), file, how).noting(problem=problem)


def parse_json(text: str) -> object:
    """Parse JSON. Return None if more follows the first value, as in JSON Lines."""
    try:
        return _parse(text)
    except json.JSONDecodeError as error:
        if error.msg == "Extra data":
            return None
        raise _invalid(error) from error


def read_json(file: File, value: object, encoding: str) -> Content:
    found = (
        (encodable(path) or "top level", _table(list(enumerate(records, 1)), file))
        for path, records in record_lists(value)
    )
    tables = {path: table for path, table in found if table.names}
    how = f"JSON in {encoding}."
    if len(tables) > 1:
        return read_together(tables, file, how, "list")
    return read_table(next(iter(tables.values()), Table([])), file, how)


def encodable(text: str) -> str:
    """Replace lone surrogates, which JSON allows (as in a truncated emoji) but UTF-8 does not."""
    return text if text.isascii() else text.encode(errors="replace").decode()


def _parse(text: str) -> Any:
    try:
        return _DECODER.decode(text)
    except RecursionError as error:
        raise InputError(TOO_DEEP) from error


def _values(text: str) -> Iterator[Any]:
    end = 0
    while (gap := _GAP.match(text, end)) and gap.end() < len(text):
        try:
            value, end = _DECODER.raw_decode(text, gap.end())
        except json.JSONDecodeError as error:
            raise _invalid(error) from error
        except RecursionError as error:
            raise InputError(TOO_DEEP) from error
        yield value


def _invalid(error: json.JSONDecodeError) -> InputError:
    return InputError(f"Line {error.lineno:,} is not valid JSON: {error.msg}.")


def _table(values: list[tuple[int, Any]], file: File) -> Table:
    """Build a table in which nested records, such as a post's replies, are rows too."""
    nested: set[str] = set()
    records = [
        (number, _flat(value, "", lambda path, _: nested.add(path))) for number, value in values
    ]
    names = list(dict.fromkeys(name for _, cells in records for name in cells))
    if not nested or not names:
        return Table(records, names)
    column = find_column(names, file.column) or propose_column(names, records)
    if not file.column:  # the replies may outweigh the posts, but the posts' column holds both
        column = min((name for name in names if f".{column}".endswith(f".{name}")), key=len)
    is_inside = any(not path or column.startswith(f"{path}.") for path in nested)
    field = column.rpartition(".")[2]
    if not is_inside and not any(n != column and n.endswith(f".{field}") for n in names):
        return Table(records, names)
    rows = [cells for _, value in values for cells in _unnested(value, "", column)]
    if len(rows) > len(records):
        records = list(enumerate(rows, 1))
    return Table(records, list(dict.fromkeys(name for _, cells in records for name in cells)))


def _unnested(record: Any, path: str, column: str) -> Iterator[dict[str, str]]:
    """A row for each record that has the text column, with the cells of those around it."""
    parts: list[tuple[str, Any]] = []
    replies: list[Any] = []
    field = column.removeprefix(f"{path}.").partition(".")[0]

    def take(inner: str, items: list[Any]) -> bool:
        if not inner or column.startswith(f"{inner}."):
            parts.extend((inner, item) for item in items)
        elif any(_is_reply(item, record, field) for item in items):
            replies.extend(items)
        else:
            return False
        return True

    cells = _flat(record, path, take)
    if not parts:
        yield cells
    for inner, item in parts:
        yield from (cells | row for row in _unnested(item, inner, column))
    for item in replies:
        yield from _unnested(item, path, column)


def _is_reply(item: Any, record: Any, field: str) -> bool:
    """A reply is a record like the one that it answers. A tweet's hashtags have a `text` too."""
    if not (isinstance(item, dict) and isinstance(record, dict) and field in item):
        return False
    return 2 * len(item.keys() & record.keys()) > len(item) or " " in str(item[field])


def _is_by_id(value: dict[str, Any]) -> bool:
    """Whether an object inside a record represents a list of records, each under its id."""
    return all(
        isinstance(inner, dict) and not key.replace("_", "").isalpha()
        for key, inner in value.items()
    ) and any(
        isinstance(c, str) and is_prose(c) for inner in value.values() for c in inner.values()
    )


def _flat(
    value: Any, key: str, take: Callable[[str, list[Any]], bool | None], level: int = 0
) -> dict[str, str]:
    """{"user": {"name": "Ann"}} becomes {"user.name": "Ann"}, and a list becomes lines.

    `take` is offered each list of objects, which is left out if it returns True.
    """
    if level > MAX_LEVELS:
        raise InputError(TOO_DEEP)
    if key and isinstance(value, dict) and _is_by_id(value):
        value = list(value.values())
    if isinstance(value, dict):
        cells = {}
        for name, inner in value.items():
            path = f"{key}.{name}" if key else name
            if isinstance(inner, str) and path:  # nearly all are, and a call for each is slow
                cells[encodable(path)] = encodable(inner)
            else:
                cells |= _flat(inner, path, take, level + 1)
        return cells
    if isinstance(value, list):
        if any(isinstance(inner, dict) for inner in value) and take(key, value):
            return {}
        columns: dict[str, list[str]] = {}
        for inner in value:
            for name, cell in _flat(inner, key, take, level + 1).items():
                columns.setdefault(name, []).append(cell)
        return {name: "\n".join(lines) for name, lines in columns.items()}
    return {encodable(key or "text"): "" if value is None else encodable(str(value))}
