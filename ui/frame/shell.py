"""The frame around every page."""

from collections.abc import Callable
from pathlib import Path

import streamlit as st

from engine.errors import InputError
from ui.frame import findings, literal, sidebar, url, view
from ui.frame.guard import guard

PAGES = {
    "": {"start": "Start", "exercises": "Exercises"},
    "Read": {"corpus": "Corpus", "search": "Search", "trends": "Trends", "texts": "Texts"},
    "Count": {"matrix": "Matrix", "ratios": "Ratios"},
    "Learn": {"objective": "Objective", "train": "Train", "models": "Models"},
    "Explore": {"map": "Map", "analogies": "Analogies", "subwords": "Subwords"},
    "Limits": {"one_vector": "One vector", "blind_spots": "Blind spots"},
    "Keep": {"saved": "Save and export"},
}


def show_page(banner: Callable[[], None]) -> None:
    """`banner` draws what stands above every page, such as the lesson's bar."""
    sections = {
        section: [
            st.Page(url.page_file(name), title=title, default=name == "start")
            for name, title in titles.items()
        ]
        for section, titles in PAGES.items()
    }
    page = st.navigation(sections, position="hidden")
    st.set_page_config(f"{page.title} · GloVe Lab", "🧤", "wide", initial_sidebar_state=290)
    st.sidebar.html(Path(__file__).with_name("style.css"))
    st.session_state.guards = 0
    findings.begin()
    try:
        current = view.current()
        if not url.get("corpus"):
            url.put(corpus=current.source)
    except InputError as error:
        current = None
        st.warning(literal.md(str(error)))
        st.button("Go on without it", type="primary", on_click=_drop_what_is_gone)
    with st.sidebar, guard():
        sidebar.choosers(current)
        sidebar.navigation(sections)
    if current is not None:
        banner()
        with guard():
            page.run()
        with st.sidebar, guard():
            sidebar.downloads(current, page.title)


def _drop_what_is_gone() -> None:
    source = url.get("corpus")
    try:
        view.open_source(view.of_source(source).source)
    except InputError:
        view.open_source(view.OPENING_SAMPLE)
