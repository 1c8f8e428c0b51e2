"""The controls that say which two texts, or which two parts of one, are compared."""

import json
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np
import streamlit as st

from engine.analysis.compare import metadata_splits
from engine.analysis.compare.subcorpora import SPLITTING, Parts, parts_by_corpora, parts_by_halves
from engine.text.structure import Column, in_periods, slices
from engine.text.structure.column_types import category_key
from ui.features.compare import two_selections
from ui.frame import findings, sections, url, view
from ui.frame.view import View
from ui.runtime import tasks
from ui.runtime.streamlit_internals import Container
from ui.widgets.controls import column_picker, duplicates_switch, search_filters, significance_rule

OPENING_THRESHOLDS = {("sotu", "year"): "1945"}
_COLUMN = "column:"
_OF_A_SPLIT = ("at", "part_a", "part_b")
_MOST_OPTIONS = 2000  # a longer list freezes a select box
_FEW_FILES = 10


Filters = list[search_filters.Filter]


class Split(NamedTuple):
    parts: Parts
    on_search: Filters  # the parameters that show each part there
    options: Container  # the menu for the less used controls


def choose_parts(current: View) -> Split:
    options = sections.tab_row().popover("Options")
    with options:
        significance_rule.rule_box()
    row = st.container(horizontal=True, vertical_alignment="bottom")
    with row:
        way = _way(current)
    once = duplicates_switch.counts_once()
    if way == "halves":
        parts, halves = _made(parts_by_halves, current.corpus(), once), slices(current.corpus(), 2)
        filters = [search_filters.between(halves, side, side) for side in (0, 1)]
    elif way == "selections":
        parts, filters = two_selections.choose(current, once)
    elif way == "corpus":
        with row:
            parts, filters = _with_another(current, once)
    else:
        name = "document" if way == "files" else way.removeprefix(_COLUMN)
        column = column_picker.get(current, name)
        column_picker.ask_day_first(current, column)
        with row:
            parts, filters = _by_column(current, way, column, once)
        if column.name == "theme" and column.name not in current.corpus().metadata:
            findings.note("Themes are defined by their words, so these are bound to differ.")
    if parts.copies:
        duplicates_switch.switch(options)
    return Split(parts, filters, options)


def _way(current: View) -> str:
    kinds = column_picker.offered(current)
    names = sorted(kinds, key=lambda name: kinds[name] == "identifier")
    ways = {_COLUMN + name: f"By {name}" for name in names}
    if "document" in kinds and "document" not in current.corpus().metadata:
        del ways[_COLUMN + "document"]
        ways["files"] = "By file"
    ways |= {"selections": "Any two selections"}
    ways |= {"halves": "The two halves", "corpus": "With another corpus"}
    way = url.get("split") if url.get("split") in ways else _usual_way(current, ways)
    showing = url.showing(
        "url_split", way, lambda new: url.put(split=new, **dict.fromkeys(_OF_A_SPLIT))
    )
    st.selectbox("Compare", list(ways), format_func=ways.__getitem__, width=220, **showing)
    return way


def _usual_way(current: View, ways: dict[str, str]) -> str:
    own = column_picker.own(current)
    names = [name for name in own if _opening_threshold(current, name)]
    # A link that names parts and no split means the first column.
    if any(map(url.get, _OF_A_SPLIT)):
        names = [name for name in current.corpus().metadata if own[name].divides]
    if name := next(iter(names), None) or metadata_splits.usual_column(own):
        return _COLUMN + name
    few = len(current.corpus().document_names) <= _FEW_FILES
    return "files" if few and "files" in ways else "halves"


def _opening_threshold(current: View, name: str) -> str | None:
    return OPENING_THRESHOLDS.get((current.source, name)) if current.sample else None


def _by_column(current: View, way: str, column: Column, once: bool) -> tuple[Parts, Filters]:
    corpus, periods = current.corpus(), tasks.cached(in_periods, column)
    periods = periods if periods.divides else column
    if metadata_splits.has_a_middle(column):
        first = json.dumps([periods.labels[int(np.flatnonzero(periods.tokens)[0])]])
        halves = "Low and high" if column.kind == "number" else "Before and after"
        labels = {False: halves, True: "Pick the values"}
        showing = url.showing(
            "url_picking",
            bool(url.get("part_a")),
            lambda picks: url.put(split=way, part_a=first if picks else None, part_b=None),
        )
        st.selectbox("Parts", list(labels), format_func=labels.__getitem__, width=170, **showing)
        if not url.get("part_a"):
            opening = _opening_threshold(current, column.name)
            usual = opening or metadata_splits.usual_threshold(column)
            at = _threshold(way, column, periods, usual)
            parts = _made(metadata_splits.parts_by_threshold, corpus, column, at, once)
            return parts, _around(column, periods, at)
    values = [periods.labels[row] for row in np.flatnonzero(periods.tokens)[:_MOST_OPTIONS]]
    usual_a, usual_b = metadata_splits.usual_values(periods)
    if way == "files" or metadata_splits.has_a_middle(column):
        usual_a, usual_b = values[:1], values[1:] if len(values) == 2 else []
    a = _several(way, "First part", "part_a", values, usual_a)
    others = [value for value in values if value not in a]
    b = _several(way, "Second part", "part_b", others, [v for v in usual_b if v in others])
    parts = _made(metadata_splits.parts_by_values, corpus, periods, a, b, once)
    in_b = search_filters.among(periods, b or a, outside=not b)
    return parts, [search_filters.among(periods, a), in_b]


def _around(column: Column, periods: Column, at: float | str) -> Filters:
    """Return filters for both sides of a threshold, in whole periods where possible."""
    before = column.tokens[: metadata_splits.labels_before(column, at)].sum()
    if periods.tokens[: metadata_splits.labels_before(periods, at)].sum() == before:
        column = periods
    cut, last = metadata_splits.labels_before(column, at), len(column.labels) - 1
    return [search_filters.between(column, 0, cut - 1), search_filters.between(column, cut, last)]


def _with_another(current: View, once: bool) -> tuple[Parts, Filters]:
    titles = {
        source: title
        for source, title in view.sources().items()
        if source != current.source and view.of_source(source).has_text
    }
    if url.get("other") and url.get("other") not in titles:  # a link to someone else's upload
        titles[url.get("other")] = view.of_source(url.get("other")).title
    other = view.of_source(url.choice("The other corpus", "other", titles, st.selectbox))
    second = f"{other.title} (the other)" if other.title == current.title else other.title
    parts = _made(parts_by_corpora, current.corpus(), other.corpus(), (current.title, second), once)
    there: search_filters.Filter = dict.fromkeys(("counts", "model", "word", "a", "b", "themes"))
    return parts, [{}, there | {"corpus": other.source, "where": None}]


def _threshold(way: str, column: Column, periods: Column, usual: float | str) -> float | str:
    """A box for a number, or a list of the dates, chapters or slices."""
    label, asked = "The second part starts at", url.get("at")
    if column.kind == "number" and column.values is not None:
        low, high, value = float(column.values[1]), float(column.values[-1]), float(usual)
        with suppress(ValueError):
            value = float(asked) if low <= float(asked) <= high else value
        showing = url.showing("url_at", value, lambda new: url.put(split=way, at=f"{new:.15g}"))
        st.number_input(label, min(low, value), high, step=1.0, format="%g", width=190, **showing)
        return value
    if column.kind == "date":
        starts = metadata_splits.date_thresholds(column)
        starts = sorted({*starts[:_MOST_OPTIONS], str(usual)}, key=np.datetime64)
        options = {start: metadata_splits.threshold_label(start) for start in starts}
    else:
        options = {
            str(n): name for n, name in enumerate(periods.labels[:_MOST_OPTIONS], 1) if n > 1
        }
        options.setdefault(str(usual), periods.labels[int(usual) - 1])
    at = asked if asked in options else str(usual)
    showing = url.showing("url_from", at, lambda new: url.put(split=way, at=new))
    st.selectbox(label, list(options), format_func=options.__getitem__, width=220, **showing)
    return at


def _several(
    way: str, label: str, name: str, values: Sequence[str], default: list[str]
) -> list[str]:
    """Draw a multiselect. The URL holds a JSON list, since a value may contain any character."""
    chosen = default
    with suppress(ValueError, TypeError):
        asked = json.loads(url.get(name))
        spelled = {category_key(value): value for value in values} | {v: v for v in values}
        found = (spelled.get(value) or spelled.get(category_key(value)) for value in asked)
        chosen = list(dict.fromkeys(filter(None, found))) or (default if asked else [])
    showing = url.showing(
        f"url_{name}", chosen, lambda new: url.put(split=way, **{name: json.dumps(new)})
    )
    empty = "All the rest" if name == "part_b" else "Choose"
    st.multiselect(label, list(dict.fromkeys([*values, *chosen])), placeholder=empty, **showing)
    return chosen


def _made(way: Callable[..., Parts], *arguments: Any) -> Parts:
    return tasks.job(SPLITTING, way, *arguments)
