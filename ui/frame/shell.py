"""The frame around every page."""

import json
from collections.abc import Callable
from copy import copy
from functools import cache
from itertools import chain
from pathlib import Path

import streamlit as st

from engine.errors import InputError
from engine.models.skipgram.method import FastText
from ui.frame import findings, literal, sidebar, url, view, watching
from ui.frame.guard import guard
from ui.frame.report import keeping
from ui.runtime.server import is_host

PAGES = {
    "": {"start": "Start", "exercises": "Exercises"},
    "Read": {"corpus": "Corpus", "search": "Search", "trends": "Trends", "texts": "Texts"},
    "Count": {"matrix": "Matrix", "ratios": "Ratios"},
    "Learn": {"objective": "Objective", "train": "Train", "models": "Models"},
    "Explore": {"map": "Map", "analogies": "Analogies", "subwords": "Subwords"},
    "Limits": {"one_vector": "One vector", "blind_spots": "Blind spots"},
    "Keep": {"saved": "Save and export"},
}
_METHOD_OF_PAGE = {"subwords": FastText}
_HERE = Path(__file__).parent
_SOURCES = json.dumps([js.read_text("utf-8") for js in sorted(_HERE.glob("*.js"))])
# Streamlit silently drops a script in which anything looks like a tag, so `<` is escaped.
_SCRIPT = "<script>{}.forEach((js) => Function(js)())</script>".format(
    _SOURCES.replace("<", "\\u003c")
)


def show_page(banner: Callable[[str], None]) -> None:
    """`banner(page)` draws what stands above every page, such as the lesson's bar."""
    # Copies, because Streamlit marks the page that a visitor may run.
    sections = {
        section: [copy(_page(name, title)) for name, title in titles.items()]
        for section, titles in PAGES.items()
    }
    host_page = copy(_page("host", "Host"))
    page = st.navigation([*chain(*sections.values()), host_page], position="hidden")
    if is_host():
        sections["Keep"].append(host_page)
    st.set_page_config(f"{page.title} · GloVe Lab", "🧤", "wide", initial_sidebar_state=290)
    st.sidebar.html(_HERE / "style.css")
    if not (page.url_path or view.visit() or st.query_params):
        _open_given_files()
    watching.begin()
    view.note_visit(page.title)
    try:
        current = view.current()
        if not url.get("corpus"):
            url.put(corpus=current.source)
    except InputError as error:
        current = None
        st.warning(literal.md(str(error)))
        st.button("Go on without it", type="primary", on_click=_drop_what_is_gone)
    st.sidebar.container(key="script").html(_SCRIPT, unsafe_allow_javascript=True)
    with st.sidebar, guard():
        sidebar.choosers(current, _METHOD_OF_PAGE.get(page.url_path))
        sidebar.navigation(sections)
    if current is not None:
        banner(page.url_path or "start")
        findings.begin(current.title)
        with guard():
            page.run()
        with st.sidebar, guard():
            keeping.show(current, page.title)
    # Last, since the page may have started a job or failed to save a run.
    with st.sidebar.container(key="status"), guard():
        sidebar.not_saved(current)
        watching.my_jobs()


@cache
def _page(name: str, title: str) -> st.Page:
    return st.Page(url.page_file(name), title=title, default=name == "start")


def _open_given_files() -> None:
    """After `glovelab PATH`, a visit begins on the overview of those files."""
    if (source := view.opening_source()) != view.OPENING_SAMPLE:
        url.go("corpus", {"corpus": source})


def _drop_what_is_gone() -> None:
    source = url.get("corpus")
    try:
        view.open_source(view.of_source(source).source)
    except InputError:
        view.open_source(view.OPENING_SAMPLE)
