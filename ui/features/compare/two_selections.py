"""The controls for comparing any two selections of the text in view."""

from dataclasses import replace
from textwrap import shorten

import streamlit as st

from engine.analysis.compare.selection_pairs import parts_by_selections
from engine.analysis.compare.subcorpora import SPLITTING, Parts
from engine.errors import InputError
from engine.text.corpus import Corpus
from engine.text.selection import mask_in
from ui.frame import escaping, findings, url
from ui.frame.view import View
from ui.runtime import tasks
from ui.runtime.selection_conditions import Condition, describe_all, read_conditions
from ui.widgets.controls import search_filters
from ui.widgets.selection import condition_editor, saved_selections

_SIDES = {"first": "First part", "second": "Second part"}  # by their parameters in the URL
_NAME_CHARACTERS = 60


def choose(current: View, once: bool) -> tuple[Parts, list[search_filters.Filter]]:
    """Return the parts, and the parameters that show each on Search."""
    row = st.container(horizontal=True, vertical_alignment="center")
    for parameter, title in _SIDES.items():
        with row.popover(title, key=f"{parameter} part").container(width=680, gap="xsmall"):
            condition_editor.show(current, parameter)
        empty = "all the rest" if parameter == "second" else "not chosen yet"
        row.markdown(escaping.md(describe_all(_conditions(parameter)) or empty), width="content")
    first, second = map(_conditions, _SIDES)
    if not first:
        raise InputError("Open “First part”, add a condition and choose its values.")
    a, b = current.narrowed(first), current.narrowed(second)
    names = _name(current, a, "first"), _name(current, b, "second") if second else "the rest"
    if names[0] == names[1]:
        names = f"first: {names[0]}", f"second: {names[1]}"
    corpora = current.corpus(), a.corpus(), b.corpus()
    parts = tasks.job(SPLITTING, parts_by_selections, *corpora, names, once)
    if second and (shared := tasks.shared(_shared_tokens, *corpora)):
        is_inside = shared == min(a.tokens, b.tokens)
        fate = "count only for the smaller one" if is_inside else "are left out of both"
        findings.note(f"The two selections share {shared:,} tokens, which {fate}.")
    if not second and len(first) == 1:
        second = [replace(first[0], outside=not first[0].outside)]
    return parts, [search_filters.narrowing(*first), search_filters.narrowing(*second)]


def _conditions(parameter: str) -> list[Condition]:
    return [each for each in read_conditions(url.get(parameter)) if each.is_complete]


def _name(current: View, part: View, parameter: str) -> str:
    assert part.selection
    steps = part.selection.steps[-len(_conditions(parameter)) :]
    described = shorten(
        ", ".join(step.describe_last() for step in steps), _NAME_CHARACTERS, placeholder=" …"
    )
    return saved_selections.name_of(current, url.get(parameter)) or described


def _shared_tokens(corpus: Corpus, a: Corpus, b: Corpus) -> int:
    return int((mask_in(corpus, a) & mask_in(corpus, b)).sum())
