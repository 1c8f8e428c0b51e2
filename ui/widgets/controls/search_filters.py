"""Search's filter as URL parameters, so that a link can keep a period or a part."""

import json
from collections.abc import Sequence
from contextlib import suppress

from engine.errors import InputError
from engine.text.structure import Column, in_periods
from ui.frame import url
from ui.frame.view import View
from ui.runtime import tasks
from ui.widgets.controls import column_picker

PARAMETERS = ("column", "per", "value", "to", "among", "outside")
_EXACT = "exact"  # dates or numbers that are not grouped into periods

Filter = dict[str, object]


def between(column: Column, first: int, last: int) -> Filter:
    """Return the filter for the range of labels from code `first` to code `last`."""
    to = column.labels[last] if last != first else None
    return _of(column) | {"value": column.labels[first], "to": to}


def among(column: Column, labels: Sequence[str], outside: bool = False) -> Filter:
    if len(labels) == 1 and not outside:
        return _of(column) | {"value": labels[0]}
    return _of(column) | {"among": json.dumps(list(labels)), "outside": 1 if outside else None}


def asked_column(current: View, name: str) -> Column:
    """The column in the periods that the URL names, or else in its usual ones."""
    column, per = column_picker.get(current, name), url.get("per")
    if per == _EXACT:
        return column
    with suppress(ValueError, InputError):
        if per and name == "slice" and column.kind == "sequence":
            return column_picker.get(current, name, int(per))
        if per:
            return tasks.cached(in_periods, column, per if column.kind == "date" else float(per))
    return tasks.cached(in_periods, column)


def asked_labels() -> tuple[str, ...]:
    with suppress(ValueError, TypeError):
        return tuple(dict.fromkeys(map(str, json.loads(url.get("among")))))
    return ()


def _of(column: Column) -> Filter:
    per: object = column.period
    if column.values is None:
        per = len(column.labels) if column.name == "slice" else None
    elif column.period == "range":
        per = f"{column.values[1] - column.values[0]:.10g}" if len(column.values) > 1 else None
    elif not column.period:
        per = _EXACT
    return {"column": column.name, "per": per}
