"""Finding the records in a JSON value: in lists, by id, by column, or inside a wrapper object."""

import math
import re
from collections.abc import Collection, Iterable, Iterator
from itertools import islice
from statistics import pvariance
from typing import Any

from engine.errors import InputError
from engine.text.readers.tables.text_column import is_prose, names_text

MAX_LEVELS = 200
TOO_DEEP = (
    f"It cannot be opened as JSON: its lists and objects are nested over {MAX_LEVELS} levels deep, "
    "which is the limit."
)
_FIELD_NAME = re.compile(
    r"(?:\w+_)?(?:id|name|title|headline|subject|author|source|date|url|label|description|summary)",
    re.IGNORECASE,
)
_SAMPLE = 50  # keys, on each level


def record_lists(value: Any) -> Iterator[tuple[str, list[Any]]]:
    """Yield each list of records with its path. A wrapper's other fields form one more record."""
    records = _records(value)
    if records is not None:
        yield "", records
    elif rest := (yield from _unwrapped(value, "", 0)):
        yield "", [rest]


def _unwrapped(wrapper: dict[str, Any], path: str, level: int) -> Any:
    """Yields the lists below an object, and returns its other fields."""
    if level > MAX_LEVELS:
        raise InputError(TOO_DEEP)
    rest = {}
    for key, value in wrapper.items():
        inner = f"{path}.{key}" if path else key
        if not isinstance(value, dict | list) or _is_field(value, wrapper):
            rest[key] = value
        elif (records := _records(value)) is not None:
            yield inner, records
        elif isinstance(value, dict) and (
            fields := (yield from _unwrapped(value, inner, level + 1))
        ):
            rest[key] = fields
    return rest


def _is_field(value: Any, wrapper: dict[str, Any]) -> bool:
    """Whether a list or an object holds one record's tags, counts or paragraphs."""
    own = [key for key, cell in islice(wrapper.items(), _SAMPLE) if isinstance(cell, str)]
    has_text = any(names_text([key], None) and is_prose(wrapper[key]) for key in own)
    if not _is_flat(value):
        return has_text and not any(is_prose(str(leaf)) for _, leaf in _leaves(value))
    items = value.values() if isinstance(value, dict) else value
    if not any(isinstance(item, str) and (" " in item or is_prose(item)) for item in items):
        return len(wrapper) > 1
    return isinstance(value, list) and (has_text or any(map(_FIELD_NAME.fullmatch, own)))


def _records(value: Any) -> list[Any] | None:
    """Return the value's records, or None for an object that is one record or a wrapper."""
    if isinstance(value, list):
        return _listed(value)
    if not isinstance(value, dict):
        return [value]
    if (rows := _named_rows(value)) is not None:
        return rows
    if _is_tree_of_texts(value):
        return [
            {**{f"key {level}": key for level, key in enumerate(keys, 1)}, "text": text}
            for keys, text in _leaves(value)
        ]
    values = [inner for inner in value.values() if inner is not None]
    if values and all(isinstance(inner, dict) for inner in values):
        return _of_objects({key: inner for key, inner in value.items() if inner is not None})
    if len(values) > 1 and all(isinstance(inner, list) and _is_flat(inner) for inner in values):
        return _of_lists({key: inner for key, inner in value.items() if inner is not None})
    if values and _is_flat(value) and _is_text_by_id(value):
        return _with_keys({key: {"text": text} for key, text in value.items()})
    return None


def _listed(items: list[Any]) -> list[Any]:
    """Return a list's records. An inner list is a page of records, a row, or a sentence's words."""
    if not items or not all(isinstance(item, list) for item in items):
        return items
    if all(isinstance(inner, dict) for item in items for inner in item):
        return [inner for item in items for inner in item]
    first = items[0]
    if all(len(item) == len(first) for item in items):
        columns = [
            any(isinstance(cell, str) and " " in cell for cell in column)
            for column in zip(*items[:_SAMPLE], strict=True)
        ]
        if any(columns) and not all(columns):
            names = [f"column {number}" for number in range(1, len(first) + 1)]
            if _is_flat(first) and _has_field_name([*map(str, first)]):
                names, items = [*map(str, first)], items[1:]
            return [dict(zip(names, item, strict=True)) for item in items]
    return items


def _named_rows(value: dict[str, Any]) -> list[Any] | None:
    """Read layouts like pandas' `split`, with a list of column names and a list for each row."""
    names, rows = value.get("columns"), value.get("data") or value.get("rows")
    if not (isinstance(names, list) and _is_flat(names) and isinstance(rows, list)):
        return None
    if not all(isinstance(row, list) and len(row) == len(names) for row in rows):
        return None
    records = [dict(zip(map(str, names), row, strict=True)) for row in rows]
    index = value.get("index")
    if isinstance(index, list) and len(index) == len(rows):
        return _keyed(index, records)
    return records


def _of_objects(outer: dict[str, dict[str, Any]]) -> list[Any] | None:
    """Objects that share their keys are records by id, or columns as pandas writes them."""
    sample = list(islice(outer.values(), _SAMPLE))
    if len(outer) == 1:
        (key,) = outer
        if _is_flat(sample[0]) and _is_text_by_id(sample[0]):
            return _with_keys({row: {key: text} for row, text in sample[0].items()})
        is_id = any(map(str.isdigit, key)) and _has_field_name(sample[0])
        return _with_keys(outer) if is_id else None
    shared = sum(not sample[0].keys().isdisjoint(inner) for inner in sample[1:])
    if 2 * shared < len(sample) - 1:
        return None
    if _is_by_column(outer):
        rows: dict[str, dict[str, Any]] = {}
        for name, column in outer.items():
            for key, cell in column.items():
                rows.setdefault(key, {})[name] = cell
        return _with_keys(rows)
    if all(isinstance(v, dict) for inner in sample for v in inner.values()) and not names_text(
        [key for inner in sample for key in inner], None
    ):
        return _with_keys(outer) if len(outer) >= _SAMPLE else None  # groups of records by id
    return _with_keys(outer)


def _is_by_column(outer: dict[str, dict[str, Any]]) -> bool:
    """Whether the outer keys are column names, judged by the keys or else by the cells' lengths."""
    names = list(islice(outer, _SAMPLE))
    keys = list(islice(outer[names[0]], _SAMPLE))
    if not keys or all(
        isinstance(cell, dict | list) for name in names for cell in outer[name].values()
    ):
        return False
    for looks_like_names in (_has_field_name, lambda found: not all(map(str.isdigit, found))):
        if looks_like_names(names) != looks_like_names(keys):
            return looks_like_names(names)
    sizes = [[math.log1p(len(str(outer[name].get(key, "")))) for key in keys] for name in names]
    within_outer = sum(map(pvariance, sizes)) / len(names)
    return within_outer < sum(map(pvariance, zip(*sizes, strict=True))) / len(keys)


def _of_lists(lists: dict[str, list[Any]]) -> list[Any] | None:
    """Lists of one length are columns, unless each holds texts, as in {"pos": …, "neg": …}."""
    if len(set(map(len, lists.values()))) > 1:
        return None
    texts = (any(is_prose(str(cell)) for cell in cells[:_SAMPLE]) for cells in lists.values())
    if all(texts) and not _has_field_name(lists):
        return None
    return [dict(zip(lists, row, strict=True)) for row in zip(*lists.values(), strict=True)]


def _is_tree_of_texts(value: dict[str, Any]) -> bool:
    """Whether texts are nested by keys like book, chapter and verse. pandas' keys start at 0."""
    leaves = list(islice(_leaves(value), _SAMPLE))
    if not leaves or leaves[0][0][1:] == ("0",):
        return False
    return 2 * sum(is_prose(str(text)) for _, text in leaves) > len(leaves) and all(
        len(keys) > 1 and any(map(str.isdigit, keys[-1])) and not _has_field_name(keys)
        for keys, _ in leaves
    )


def _leaves(value: Any, keys: tuple[str, ...] = (), level: int = 0) -> Iterator[tuple[Any, Any]]:
    """Each plain value, with the keys that lead to it."""
    if level > MAX_LEVELS:
        raise InputError(TOO_DEEP)
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _leaves(inner, (*keys, key), level + 1)
    elif isinstance(value, list):
        for inner in value:
            yield from _leaves(inner, keys, level + 1)
    else:
        yield keys, value


def _is_text_by_id(fields: dict[str, Any]) -> bool:
    if all(any(map(str.isdigit, key)) for key in fields):
        return True
    texts = sum(isinstance(text, str) and is_prose(text) for text in fields.values())
    is_many = len(fields) > _SAMPLE
    return (is_many or not _has_field_name(fields)) and 2 * texts > max(2, len(fields))


def _has_field_name(keys: Collection[str]) -> bool:
    return names_text(list(keys), None) or any(map(_FIELD_NAME.fullmatch, keys))


def _with_keys(records: dict[str, dict[str, Any]]) -> list[Any]:
    return _keyed(list(records), records.values())


def _keyed(keys: list[Any], records: Iterable[dict[str, Any]]) -> list[Any]:
    """The keys become the column `key`, unless they only count the rows."""
    if all(key == str(number) for number, key in enumerate(keys)):
        return list(records)
    return [{"key": key, **record} for key, record in zip(keys, records, strict=True)]


def _is_flat(value: dict[str, Any] | list[Any]) -> bool:
    items = value.values() if isinstance(value, dict) else value
    return not any(isinstance(item, dict | list) for item in items)
