"""What the page in view has shown, kept in order so that its report can show the same."""

from dataclasses import dataclass, field

import pandas as pd
import plotly.graph_objects as go
import streamlit as st


@dataclass(frozen=True)
class Sentence:
    markdown: str


@dataclass(frozen=True, eq=False)
class Chart:
    title: str
    figure: go.Figure


@dataclass(frozen=True, eq=False)
class Table:
    name: str
    rows: pd.DataFrame


Shown = Sentence | Chart | Table


@dataclass
class Sheet:
    question: str = ""
    section: str = ""
    shown: dict[str, Shown] = field(default_factory=dict)  # a fragment that reruns replaces its own


def begin() -> None:
    st.session_state.sheet = Sheet()


def sheet() -> Sheet:
    return st.session_state.setdefault("sheet", Sheet())


def keep(key: str, shown: Shown) -> None:
    """For the report: something that the caller draws itself."""
    sheet().shown[key] = shown


def say(markdown: str) -> None:
    """State a finding. Users' text in it must have passed through `literal`."""
    keep(markdown, Sentence(markdown))
    st.markdown(markdown)


def note(markdown: str) -> None:
    """A caption that a finding must not be read without."""
    keep(markdown, Sentence(markdown))
    st.caption(markdown)
