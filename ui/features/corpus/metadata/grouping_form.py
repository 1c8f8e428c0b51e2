"""Group the values of a column into a new column, such as countries into blocs."""

import re

import streamlit as st
from natsort import natsorted

from engine.errors import InputError
from engine.text.metadata.table_joins import comparable
from engine.text.metadata_options import Grouping
from ui.features.corpus.metadata.metadata_editor import Editor
from ui.frame import escaping

_MOST_VALUES = 5000
_MOST_GROUPS = 30
_NAMED = 30


def show(editor: Editor) -> None:
    metadata, saved = editor.corpus.metadata, editor.reading.value_groups
    if not metadata:
        st.info("There is no column to group yet. Split the file names or attach a table first.")
        return
    with st.container(horizontal=True):
        picked = st.selectbox(
            "Column",
            list(metadata),
            _first_of_words(editor),
            key=editor.key("grouped"),
            help="To change groups that you made, choose their column.",
        )
        earlier = next((grouping for grouping in saved if grouping.name == picked), None)
        start = earlier or Grouping(f"{picked} group", picked, ())
        widget = editor.key(f"groups of {picked}")
        name = st.text_input("New column", start.name, key=f"{widget} name").strip()
        most = max(_MOST_GROUPS, len(start.groups))
        count = st.number_input("Groups", 1, most, len(start.groups) or 2, key=f"{widget} count")
    values = natsorted(set(metadata[start.column]) - {""})
    if len(values) > _MOST_VALUES:
        raise InputError(
            f"“{picked}” has {len(values):,} values. That is too many to group by hand, so attach "
            "a table instead."
        )
    groups, unknown = _groups(widget, start, values, count)
    taken = {value for members in groups.values() for value in members}
    rest = [value for value in values if value not in taken]
    if unknown:
        st.warning(f"These are not values of the column: {escaping.words(unknown[:_NAMED])}.")
    if rest:
        more = " …" if rest[_NAMED:] else ""
        st.caption(f"In no group ({len(rest):,}): {escaping.md(', '.join(rest[:_NAMED]))}{more}")
        label, default = "Put the rest in a group named", "" if earlier else "Other"
        if other := st.text_input(label, default, key=f"{widget} rest", width=300).strip():
            groups[other] = (*groups.get(other, ()), *rest)
    if st.button("Save the groups", type="primary"):
        if not taken:
            raise InputError("Put some values into a group first.")
        new = Grouping(name, start.column, tuple(groups.items()))
        kept = tuple(new if grouping is earlier else grouping for grouping in saved)
        editor.save(value_groups=kept if earlier else (*saved, new))
        st.rerun()


def _first_of_words(editor: Editor) -> int:
    """The first column that starts with a word and recurs. Names are what people mostly group."""
    for place, cells in enumerate(editor.corpus.metadata.values()):
        is_word = cells[0][:1].isalpha() and not any(map(str.isdigit, cells[0]))
        if is_word and 2 < len(set(cells)) < len(cells):
            return place
    return 0


def _groups(
    widget: str, start: Grouping, values: list[str], count: int
) -> tuple[dict[str, tuple[str, ...]], list[str]]:
    """Each group that has values, and what was typed but is no value."""
    known = {comparable(value): value for value in values}
    groups: dict[str, tuple[str, ...]] = {}
    unknown = []
    for place in range(count):
        default = f"Group {place + 1}"
        name, members = start.groups[place] if place < len(start.groups) else (default, ())
        left, right = st.columns([1, 3])
        name = left.text_input(f"Name of group {place + 1}", name, key=f"{widget} name {place}")
        entries = right.multiselect(
            f"Values of group {place + 1}",
            values,
            [known[form] for form in map(comparable, members) if form in known],
            key=f"{widget} values {place}",
            accept_new_options=True,
            placeholder="Choose values, or paste a list with commas",
        )
        listed = [part for entry in entries for part in _parts(entry, known)]
        unknown += [part for part in listed if comparable(part) not in known]
        if found := [known[form] for form in map(comparable, listed) if form in known]:
            name = name.strip() or default
            groups[name] = tuple(dict.fromkeys([*groups.get(name, ()), *found]))
    return groups, unknown


def _parts(entry: str, known: dict[str, str]) -> list[str]:
    """The values in a pasted list. A browser turns a spreadsheet's line breaks into spaces."""
    pieces, parts = re.findall(r"[,;\s]*[^,;\s]+", entry), []
    while pieces and comparable(entry) not in known:
        runs = ("".join(pieces[:size]).strip(",; \t\n") for size in range(1, 11))
        sizes = [size for size, run in enumerate(runs, 1) if comparable(run) in known]
        size = max(sizes, default=1)
        parts.append("".join(pieces[:size]).strip(",; \t\n"))
        del pieces[:size]
    return parts or [entry]
