"""JSON Lines, and JSON that holds a list of records. Each key is a column."""

import json
from dataclasses import replace

from engine.errors import InputError
from engine.limits import MAX_COLUMNS, TooLarge, require_memory
from engine.text.readers.file import Content, File
from engine.text.readers.table import read_columns, skipped_rows

# Numbers stay as they were written.
_parse = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=str).decode


def read_json_lines(file: File) -> Content:
    text, encoding = file.decoded()
    records, bad = {}, []
    lines = text.split("\n")  # not `splitlines`: U+2028 may stand inside a string
    for number, line in enumerate(lines, 1):
        if number % 10_000 == 0:
            file.step(0)
        try:
            if line.strip():
                records[number] = _flat(_parse(line))
        except json.JSONDecodeError:
            bad.append(number)
    cause = "is not valid JSON. Each line must hold one whole record."
    problem = skipped_rows(bad, len(records) + len(bad), cause)
    content = _read_records(records, file, f"JSON Lines in {encoding}.")
    return replace(content, problem=f"{problem} {content.problem}".strip())


def read_json(file: File) -> Content:
    text, encoding = file.decoded()
    try:
        value = _parse(text)
    except json.JSONDecodeError as error:
        if error.msg == "Extra data":
            return read_json_lines(file)
        raise InputError(f"Line {error.lineno:,} is not valid JSON: {error.msg}.") from error
    if isinstance(value, dict):  # perhaps a wrapper, as in {"data": [...]}
        lists = [v for v in value.values() if isinstance(v, list) and v and isinstance(v[0], dict)]
        value = max(lists, key=len, default=[value])
    records = enumerate(map(_flat, value if isinstance(value, list) else [value]), 1)
    return _read_records(dict(records), file, f"JSON in {encoding}.")


def _read_records(records: dict[int, dict[str, str]], file: File, how: str) -> Content:
    keys = list(dict.fromkeys(key for record in records.values() for key in record))
    if not keys:
        raise InputError("It holds no records.")
    if len(keys) > MAX_COLUMNS:
        raise TooLarge(f"{file.name} has over {MAX_COLUMNS:,} keys. Keep those that you need.")
    require_memory(8 * len(keys) * len(records), f"Reading {file.name}", "Use fewer records.")
    rows = [(number, [record.get(key, "") for key in keys]) for number, record in records.items()]
    return read_columns(keys, rows, file, how)


def _flat(value: object, key: str = "") -> dict[str, str]:
    """{"user": {"name": "Ann"}} becomes {"user.name": "Ann"}; a list becomes lines."""
    if isinstance(value, dict):
        parts = (_flat(inner, f"{key}.{name}" if key else name) for name, inner in value.items())
        return {name: cell for part in parts for name, cell in part.items()}
    if isinstance(value, list):
        columns: dict[str, list[str]] = {}
        for inner in value:
            for name, cell in _flat(inner, key).items():
                columns.setdefault(name, []).append(cell)
        return {name: "\n".join(cells) for name, cells in columns.items()}
    return {_encodable(key or "text"): "" if value is None else _encodable(str(value))}


def _encodable(text: str) -> str:
    """JSON can spell half of an emoji, as in a post that was cut short. UTF-8 cannot."""
    return text if text.isascii() else text.encode(errors="replace").decode()
