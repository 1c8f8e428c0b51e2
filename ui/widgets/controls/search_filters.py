"""A period or a part of the text in view, as a further condition of the selection."""

import json
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np

from engine.errors import InputError
from engine.text.structure import Column, in_periods
from ui.frame import url, view
from ui.frame.view import View
from ui.runtime import call_trace, tasks
from ui.runtime.selection_conditions import Condition, Item, read_conditions, spell_conditions
from ui.widgets.controls import column_picker
from ui.widgets.controls.theme_selection import chosen_themes, proposed_themes, theme_model

_EXACT = "exact"  # dates or numbers that are not grouped into periods
_YEARS = re.compile(r"(\d{1,4})–\d{1,4}")

Filter = dict[str, object]  # the parameters of a link


def between(column: Column, first: int, last: int) -> Filter:
    """Return the filter for the range of labels from code `first` to code `last`."""
    return _filter(column, [(first, last)])


def among(column: Column, labels: Sequence[str], outside: bool = False) -> Filter:
    wanted = set(labels)
    return _filter(
        column, [(n, n) for n, label in enumerate(column.labels) if label in wanted], outside
    )


def narrowing(*conditions: Condition) -> Filter:
    """Return the filter that adds conditions to the selection."""
    return {"where": spell_conditions([*read_conditions(url.get("where")), *conditions])}


def both(first: Filter, second: Filter) -> Filter:
    """Return the filter that adds the conditions of two filters to the selection."""
    added = (read_conditions(str(each["where"]))[-1] for each in (first, second))
    # Themes and slices go first, since they are made from the text that is left before them.
    return first | narrowing(*sorted(added, key=lambda each: not (each.themes or each.slices)))


def blank_condition(current: View, column: Column) -> Condition:
    """Return a condition without values, with all that is needed to make its column again."""
    if column.name in current.corpus().metadata:
        return Condition(column.name)
    if column.name == "theme":
        count, model = len(chosen_themes(current)), theme_model(current)
        k = 0 if count == len(proposed_themes(current)) else count
        run = model.recipe.name if model else ""
        return Condition("theme", themes=tuple(column.labels), k=k, model=run)
    return Condition(column.name, slices=len(column.labels) if column.name == "slice" else 0)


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


def asked_filter(current: View) -> Filter | None:
    """Translate a link's `column`, `value`, `to`, `among` and `outside` into the selection."""
    labels = []
    with suppress(ValueError, TypeError):
        labels = list(map(str, json.loads(url.get("among"))))
    if not (url.get("column") and (labels or url.get("value"))):
        return None
    column = asked_column(current, url.get("column"))
    if labels:
        codes = [_code(column, label) for label in labels]
        found = _filter(column, [(code, code) for code in codes], bool(url.get("outside")))
    else:
        first = _code(column, url.get("value"))
        last = _code(column, url.get("to")) if url.get("to") and column.ordered else first
        found = between(column, first, max(first, last))
    return found | dict.fromkeys(("per", "value", "to", "among", "outside"))


def _code(column: Column, label: str) -> int:
    if label in column.labels:
        return column.labels.index(label)
    # A period such as 2020–2024 is labelled 2020–2022 if the dates end in 2022.
    if column.period and column.kind == "date" and (years := _YEARS.fullmatch(label)):
        starts = np.asarray(column.values) == np.datetime64(years[1].zfill(4), "s")
        if starts.any():
            return int(starts.argmax())
    raise InputError(f"“{column.name}” has no value “{label}”. Choose another.")


def _filter(column: Column, spans: list[tuple[int, int]], outside: bool = False) -> Filter:
    """`spans` are inclusive ranges of the column's codes."""
    with call_trace.unreported():
        current = view.current()
        exact = column_picker.get(current, column.name) if column.period else column
        items = tuple(dict.fromkeys(_item(column, exact, *span) for span in spans))
        condition = replace(blank_condition(current, column), values=items, outside=outside)
    # The column labels the lines. Themes and slices would be made anew from the selected text.
    return narrowing(condition) | {
        "column": None if condition.themes or condition.slices else column.name
    }


def _item(column: Column, exact: Column, first: int, last: int) -> Item:
    """Periods are given by the first and last value in them, so a condition needs no period."""
    if column is not exact and column.values is not None and exact.values is not None:
        starts = np.searchsorted(exact.values, _nudged(column.values))
        low, high = int(starts[first]), int(np.r_[starts, len(exact.values)][last + 1]) - 1
        if low <= high:  # an empty period keeps its label, which the selection then refuses
            column, first, last = exact, low, high
    return column.labels[first] if first == last else (column.labels[first], column.labels[last])


def _nudged(starts: np.ndarray) -> np.ndarray:
    """A range of width 0.1 starts at 0.30000000000000004, and still holds 0.3."""
    if starts.dtype.kind != "f" or len(starts) < 2:
        return starts
    return starts - 1e-9 * (starts[1] - starts[0])
