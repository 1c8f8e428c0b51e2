"""The record of what the current page showed and computed, from which its report is made."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeAlias, TypeVar

import pandas as pd
import plotly.graph_objects as go
import streamlit as st

from ui.runtime import call_trace

Value = TypeVar("Value")
Rows: TypeAlias = pd.DataFrame | Iterable[pd.DataFrame]  # whole, or in blocks
SELECTION_MARK = "selection mark"  # a trace or shape of this name is left out of a saved figure


@dataclass(frozen=True)
class Sentence:
    markdown: str


@dataclass(frozen=True)
class Heading:
    markdown: str


@dataclass(frozen=True, eq=False)
class Chart:
    title: str
    figure: go.Figure


@dataclass(frozen=True, eq=False)
class Table:
    name: str
    rows: pd.DataFrame | Callable[[], Rows]  # a function, if the page has only its download


@dataclass(frozen=True)
class Animation:
    """A custom component that needs no server, so a published lesson can play it."""

    script: Path
    data: dict[str, Any]


@dataclass(frozen=True)
class Widget:
    """A widget that sets a URL parameter. `options` are labels by value; a text box has none."""

    label: str
    value: str
    options: Mapping[str, str] = field(default_factory=dict)


Shown = Sentence | Heading | Chart | Table


@dataclass
class PageRecord:
    source: str = ""  # the corpus's title
    question: str = ""
    section: str = ""
    shown: dict[str, Shown] = field(default_factory=dict)  # a fragment that reruns replaces its own
    calls: list[call_trace.Call] = field(default_factory=list)
    grounds: list[object] = field(default_factory=list)
    widgets: dict[str, Widget] = field(default_factory=dict)  # by URL parameter
    parameters: set[str] = field(default_factory=set)  # those that the page has read
    animation: Animation | None = None


def begin(source: str) -> None:
    st.session_state.page_record = PageRecord(source)
    call_trace.begin(page_record().calls)


def page_record() -> PageRecord:
    return st.session_state.setdefault("page_record", PageRecord())


def keep(key: str, shown: Shown) -> None:
    """Add something that the caller draws itself to the report."""
    page_record().shown[key] = shown


def depends_on(result: Value) -> Value:
    """Record for the report that the page shows this corpus, table, run or result directly."""
    page_record().grounds.append(result)
    return result


def say(markdown: str, place: Any = st) -> None:
    """State a finding. Users' text in it must have passed through `escaping`."""
    keep(markdown, Sentence(markdown))
    place.markdown(markdown)


def note(markdown: str, place: Any = st, hint: str = "", more: str = "") -> None:
    """Show a caption that also goes into the report. The `hint` is for the screen only.

    Keep the caption to one line, and give the rest as `more`, which is folded on the screen.
    """
    keep(markdown, Sentence(markdown))
    place.caption(f"{markdown} {hint}".rstrip())
    if more:
        note(more, place.expander("More about this", type="compact"))


def heading(markdown: str) -> None:
    keep(markdown, Heading(markdown))
    st.subheader(markdown, anchor=False)


def formula(latex: str, place: Any = st) -> None:
    keep(latex, Sentence(f"$$\n{latex}\n$$"))
    place.latex(latex)


def figure(label: str, value: str, key: str = "") -> None:
    """Show one number as a metric. `key` distinguishes two with the same label."""
    keep(f"figure {label} {key}", Sentence(f"{label}: **{value}**"))
    st.metric(label, value)
