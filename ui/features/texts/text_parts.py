"""The controls that say which two texts, or which two parts of one, are compared."""

import json
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import streamlit as st

from engine.analysis.texts import parts as split
from engine.analysis.texts.parts import Parts
from engine.progress import Progress
from engine.text.corpus import Corpus
from ui.frame import url, view
from ui.frame.view import View
from ui.runtime import work

OPENING_THRESHOLDS = {("sotu", "year"): 1945.0}
_COLUMN = "column:"
_MOST_OPTIONS = 2000  # a longer list freezes a select box


def choose_parts(current: View) -> Parts:
    corpus = current.corpus()
    with st.container(horizontal=True, vertical_alignment="bottom"):
        way = url.choice("Compare", "split", _ways(corpus), st.selectbox, width=220)
        if way == "halves":
            return _made(split.by_halves, corpus)
        if way == "corpus":
            return _with_another(current)
        column = way.removeprefix(_COLUMN) if way != "files" else None
        if column and (limits := work.cached(split.thresholds, corpus, column)):
            opening = OPENING_THRESHOLDS.get((current.source, column), limits[1])
            return _made(split.by_threshold, corpus, column, _threshold(opening, limits))
        values = work.cached(split.common_values, corpus, column, _MOST_OPTIONS)
        a = _several("First part", "part_a", values, values[:1])
        others = [value for value in values if value not in a]
        b = _several("Second part", "part_b", others, others[:1] if column else [])
        return _made(split.by_values, corpus, column, a, b)


def _ways(corpus: Corpus) -> dict[str, str]:
    """The first is the default, so the ways that say most come first."""
    ways = {
        _COLUMN + column: f"By {column}"
        for column in corpus.metadata
        if work.cached(split.divides, corpus, column)
    }
    files = {"files": "By file"} if len(corpus.document_names) > 1 else {}
    halves = {"halves": "The two halves"}
    ways |= files | halves if len(corpus.document_names) == 2 else halves | files
    return ways | {"corpus": "With another corpus"}


def _with_another(current: View) -> Parts:
    titles = {
        source: title
        for source, title in view.sources().items()
        if source != current.source and view.of_source(source).has_text
    }
    if url.get("other") and url.get("other") not in titles:  # a link to someone else's upload
        titles[url.get("other")] = view.of_source(url.get("other")).title
    other = view.of_source(url.choice("The other corpus", "other", titles, st.selectbox))
    second = other.title + " (the other)" * (other.title == current.title)
    return _made(split.by_corpora, current.corpus(), other.corpus(), (current.title, second))


def _threshold(value: float, limits: tuple[float, float, float]) -> float:
    with suppress(ValueError):
        if limits[0] <= float(url.get("at")) <= limits[2]:
            value = float(url.get("at"))
    showing = url.showing("url_at", value, lambda new: url.put(at=f"{new:.15g}"))
    label = "The second part starts at"
    st.number_input(label, limits[0], limits[2], step=1.0, format="%g", width=220, **showing)
    return value


def _several(label: str, name: str, values: list[str], default: list[str]) -> list[str]:
    """The URL holds a JSON list, because a value can have any character in it."""
    chosen = default
    with suppress(ValueError, TypeError):
        asked = json.loads(url.get(name))
        chosen = [value for value in asked if value in values] or (default if asked else [])
    showing = url.showing(f"url_{name}", chosen, lambda new: url.put(**{name: json.dumps(new)}))
    empty = "All the rest" if name == "part_b" else "Choose"
    st.multiselect(label, values, placeholder=empty, **showing)
    return chosen


def _made(way: Callable[..., Parts], *arguments: Any) -> Parts:
    return work.job("Splitting the text", _split, way, *arguments)


def _split(way: Callable[..., Parts], *arguments: Any, progress: Progress) -> Parts:
    progress.step("Splitting the text", 0)
    return way(*arguments)
