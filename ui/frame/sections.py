"""A page is a question and its sections, of which the URL's `show` chooses one."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

import streamlit as st

from ui.frame import findings, url, view
from ui.frame.error_boundary import guard
from ui.frame.view import View
from ui.runtime.streamlit_internals import Container


@dataclass(frozen=True)
class Section:
    label: str
    draw: Callable[[View], None]
    question: str = ""  # the heading, if it is not the page's


def show(
    question: str, sections: Mapping[str, Section], above: Callable[[View], None] | None = None
) -> None:
    """Draw the chosen section; the first by default. `above` draws what all of them share."""
    current = view.current()
    section = sections.get(url.get("show")) or next(iter(sections.values()))
    st.title(section.question or question)
    findings.page_record().question = section.question or question
    if above:
        above(current)
    if len(sections) > 1:
        findings.page_record().section = section.label
        st.session_state.tab_row = st.container(horizontal=True, vertical_alignment="center")
        with tab_row():
            labels = {key: each.label for key, each in sections.items()}
            url.choice("Section", "show", labels, label_visibility="collapsed", wrap=True)
    with guard():
        section.draw(current)


def tab_row() -> Container:
    """The row of the tabs, where a section may put a small control or a link."""
    return st.session_state.tab_row
