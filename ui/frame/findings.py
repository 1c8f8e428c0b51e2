"""What the page in view has shown, and the calls that made it. Its report comes from this."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, TypeAlias, TypeVar

import pandas as pd
import plotly.graph_objects as go
import streamlit as st

from ui.runtime import call_trace

Value = TypeVar("Value")
Rows: TypeAlias = pd.DataFrame | Iterable[pd.DataFrame]  # whole, or in blocks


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


Shown = Sentence | Heading | Chart | Table


@dataclass
class PageRecord:
    source: str = ""  # the corpus's title
    question: str = ""
    section: str = ""
    shown: dict[str, Shown] = field(default_factory=dict)  # a fragment that reruns replaces its own
    calls: list[call_trace.Call] = field(default_factory=list)
    grounds: list[object] = field(default_factory=list)


def begin(source: str) -> None:
    st.session_state.page_record = PageRecord(source)
    call_trace.begin(page_record().calls)


def page_record() -> PageRecord:
    return st.session_state.setdefault("page_record", PageRecord())


def keep(key: str, shown: Shown) -> None:
    """For the report: something that the caller draws itself."""
    page_record().shown[key] = shown


def depends_on(result: Value) -> Value:
    """For the report: the page shows this corpus, table, run or supporting result as it is."""
    page_record().grounds.append(result)
    return result


def say(markdown: str, place: Any = st) -> None:
    """State a finding. Users' text in it must have passed through `escaping`."""
    keep(markdown, Sentence(markdown))
    place.markdown(markdown)


def note(markdown: str, place: Any = st, hint: str = "") -> None:
    """A caption that a finding must not be read without. The `hint` is for the screen only."""
    keep(markdown, Sentence(markdown))
    place.caption(f"{markdown} {hint}".rstrip())


def heading(markdown: str) -> None:
    keep(markdown, Heading(markdown))
    st.subheader(markdown, anchor=False)


def formula(latex: str, place: Any = st) -> None:
    keep(latex, Sentence(f"$$\n{latex}\n$$"))
    place.latex(latex)


def figure(label: str, value: str, key: str = "") -> None:
    """One number, drawn large. `key` tells apart two with the same label."""
    keep(f"figure {label} {key}", Sentence(f"{label}: **{value}**"))
    st.metric(label, value)
