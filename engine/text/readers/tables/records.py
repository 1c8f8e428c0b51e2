"""JSON Lines, and JSON that holds a list of records. Each key is a column."""

import json
import re

from engine.errors import InputError
from engine.text.readers.decoding import Decoded
from engine.text.readers.file import Content, File
from engine.text.readers.tables.columns import read_records, skipped_rows

_LIST_OF_RECORDS = re.compile(r"\s*\[\s*\{")
# Numbers stay as they were written.
_parse = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=str).decode


def read_json_lines(file: File, source: Decoded) -> Content:
    if _LIST_OF_RECORDS.match(source.text) and (value := parse_json(source.text)):
        return read_json(file, value, source.encoding)
    records, bad = [], []
    lines = source.with_plain_line_ends().split("\n")  # U+2028 may stand inside a string
    for number, line in enumerate(lines, 1):
        if number % 10_000 == 0:
            file.step(0)
        try:
            if line.strip():
                records.append((number, _flat(_parse(line))))
        except json.JSONDecodeError:
            bad.append(number)
    cause = "is not valid JSON. Each line must hold one whole record."
    problem = skipped_rows(bad, len(records) + len(bad), cause, "Line")
    return read_records(records, file, f"JSON Lines in {source.encoding}.").noting(problem=problem)


def parse_json(text: str) -> object:
    """None if more follows the first value, as in JSON Lines."""
    try:
        return _parse(text)
    except json.JSONDecodeError as error:
        if error.msg == "Extra data":
            return None
        raise InputError(f"Line {error.lineno:,} is not valid JSON: {error.msg}.") from error


def read_json(file: File, value: object, encoding: str) -> Content:
    if isinstance(value, dict):  # perhaps a wrapper, as in {"data": [...]}
        lists = [v for v in value.values() if isinstance(v, list) and v and isinstance(v[0], dict)]
        value = max(lists, key=len, default=[value])
    records = enumerate(map(_flat, value if isinstance(value, list) else [value]), 1)
    return read_records(list(records), file, f"JSON in {encoding}.")


def _flat(value: object, key: str = "") -> dict[str, str]:
    """{"user": {"name": "Ann"}} becomes {"user.name": "Ann"}; a list becomes lines."""
    if isinstance(value, dict):
        cells = {}
        for name, inner in value.items():
            path = f"{key}.{name}" if key else name
            if isinstance(inner, str) and path:  # nearly all are, and a call for each is slow
                cells[encodable(path)] = encodable(inner)
            else:
                cells |= _flat(inner, path)
        return cells
    if isinstance(value, list):
        columns: dict[str, list[str]] = {}
        for inner in value:
            for name, cell in _flat(inner, key).items():
                columns.setdefault(name, []).append(cell)
        return {name: "\n".join(lines) for name, lines in columns.items()}
    return {encodable(key or "text"): "" if value is None else encodable(str(value))}


def encodable(text: str) -> str:
    """JSON can spell half of an emoji, as in a post that was cut short. UTF-8 cannot."""
    return text if text.isascii() else text.encode(errors="replace").decode()
