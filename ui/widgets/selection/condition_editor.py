"""The controls that build a selection, with a row for each condition."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import streamlit as st

from engine.errors import InputError
from engine.text.selection import describe
from engine.text.structure import Column
from ui.frame import escaping, saved_word_lists, url, view
from ui.frame.error_boundary import guard
from ui.frame.view import View
from ui.runtime import call_trace, tasks
from ui.runtime.selection_conditions import MOST_CONDITIONS, Condition, Item, read_conditions
from ui.widgets.controls import column_picker, search_filters
from ui.widgets.selection import saved_selections

_MOST_OPTIONS = 1000  # a longer list freezes a select box; other values can be typed
_QUERY = "Words in the document"
_BARE: dict[str, Any] = {"label_visibility": "collapsed"}

Change = Callable[..., None]  # takes the fields of a condition that change


def show(within: View, parameter: str, saving: bool = False) -> None:
    """Edit the conditions in a URL parameter, which narrow the view `within` one after another."""
    with guard(), call_trace.unreported():
        conditions, narrowed = read_conditions(url.get(parameter)), within
        for number, condition in enumerate(conditions):
            key, change = f"{parameter} {number}", partial(_change, parameter, number)
            with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
                with guard():
                    _row(within, narrowed, condition, key, change)
                st.button("Remove", f"{key} remove", type="tertiary", on_click=change)
            with suppress(InputError, tasks.Waiting, tasks.Halted):  # the page says why
                narrowed = narrowed.narrowed([condition])
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            if len(conditions) < MOST_CONDITIONS:
                _add_box(within, parameter)
            saved_selections.chooser(within, parameter)
            if saving and any(condition.is_complete for condition in conditions):
                saved_selections.name_box(within, url.get(parameter))


def _add_box(within: View, parameter: str) -> None:
    def add(name: str | None) -> None:
        if name is not None:
            view.put_selection([*read_conditions(url.get(parameter)), Condition(name)], parameter)

    names = list(column_picker.offered(within))
    if len(within.corpus().document_names) > 1:
        names.append("")
    label = "Add a condition"
    st.selectbox(
        label,
        names,
        None,
        format_func=lambda name: name or _QUERY,
        placeholder=label,
        width=230,
        **_BARE | url.showing(f"{parameter} add", None, add),
    )


def _change(parameter: str, number: int, **fields: Any) -> None:
    """Without fields, remove the condition."""
    conditions = read_conditions(url.get(parameter))
    changed = [replace(each, **fields) for each in conditions[number : number + 1] if fields]
    view.put_selection([*conditions[:number], *changed, *conditions[number + 1 :]], parameter)


def _row(within: View, narrowed: View, condition: Condition, key: str, change: Change) -> None:
    name = condition.column
    verbs = ["is", "is not"] if name else ["contains", "lacks"]
    st.markdown(f"**{escaping.md(name or 'The document')}**", width="content")
    showing = url.showing(
        f"{key} verb", verbs[condition.outside], lambda verb: change(outside=verb == verbs[1])
    )
    st.selectbox("Condition", verbs, width=120, **_BARE | showing)
    if not name:
        _query(condition, key, change)
        return
    # Slices and themes are those of the text that the earlier conditions leave.
    owner = within if name in column_picker.own(within) else narrowed
    column = column_picker.get(owner, name, condition.slices or 10)
    blank = search_filters.blank_condition(owner, column)

    def choose(values: tuple[Item, ...]) -> None:
        change(**vars(replace(blank, values=values, outside=condition.outside)))

    if column.ordered and name != "document" and len(condition.values) <= 1:
        _range(column, condition, key, choose)
    else:
        _values(column, condition, key, choose)


def _query(condition: Condition, key: str, change: Change) -> None:
    showing = saved_word_lists.showing(
        f"{key} query", condition.query, lambda q: change(query=q.strip())
    )
    st.text_input("Query", placeholder="A word or phrase, as on Search", **_BARE | showing)
    names = {saved_word_lists.reference(each): n for n, each in saved_word_lists.every().items()}
    if names:
        chosen = condition.query if condition.query in names else None
        st.selectbox(
            "Word list",
            list(names),
            None,
            format_func=lambda reference: names.get(reference, reference),
            placeholder="Or a word list",
            width=190,
            **_BARE | url.showing(f"{key} list", chosen, lambda new: change(query=new or "")),
        )


def _range(column: Column, condition: Condition, key: str, choose: Change) -> None:
    item = condition.values[0] if condition.values else (None, None)
    ends = item if isinstance(item, tuple) else (item, item)

    def moved(side: int, end: str | None) -> None:
        new = (end, ends[1]) if side == 0 else (ends[0], end)
        choose((new,) if any(new) else ())

    for side, (word, label) in enumerate([("from", "The first"), ("to", "The last")]):
        st.markdown(word, width="content")
        st.selectbox(
            label,
            list(dict.fromkeys([*_range_ends(column), *filter(None, ends)])),
            None,
            placeholder=label,
            accept_new_options=True,
            width=170,
            **_BARE | url.showing(f"{key} end {side}", ends[side] or None, partial(moved, side)),
        )


def _range_ends(column: Column) -> list[str]:
    """Every label if they are few. Otherwise months or years, or evenly spaced values."""
    labels = list(column.labels)
    if column.kind == "date" and column.values is not None:
        for unit in "DMY":
            if len(labels) > _MOST_OPTIONS:
                labels = list(map(str, np.unique(column.values.astype(f"datetime64[{unit}]"))))
    return labels[:: len(labels) // _MOST_OPTIONS + 1]


def _values(column: Column, condition: Condition, key: str, choose: Change) -> None:
    chosen = {_label(item): item for item in condition.values}
    showing = url.showing(
        f"{key} values", list(chosen), lambda new: choose(tuple(chosen.get(n, n) for n in new))
    )
    st.multiselect(
        "Values",
        list(dict.fromkeys([*column.labels[:_MOST_OPTIONS], *chosen])),
        placeholder="Choose one or more values",
        accept_new_options=len(column.labels) > _MOST_OPTIONS,
        **_BARE | showing,
    )


def _label(item: Item) -> str:
    return describe("", item).removeprefix(" is ")
