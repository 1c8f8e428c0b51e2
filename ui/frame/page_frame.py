"""The frame around every page."""

from collections.abc import Callable
from contextlib import suppress
from copy import copy
from functools import cache
from pathlib import Path

import streamlit as st

from engine.errors import InputError
from engine.models.skipgram.method import FastText
from ui.frame import (
    background_offer,
    escaping,
    findings,
    job_progress,
    menu,
    save_status,
    setting_labels,
    sidebar,
    stand_in,
    url,
    view,
)
from ui.frame.assets import static_assets
from ui.frame.error_boundary import guard
from ui.frame.report import export_menu
from ui.frame.view import View
from ui.runtime.data_source import OPENING_SAMPLE, START_SAMPLE
from ui.runtime.server_state import is_host, serves_class

_METHOD_OF_PAGE = {"subwords": FastText}


def show_page(
    banner: Callable[[str], Callable[[View], None] | None],
    selection_bar: Callable[[View, View | None], None],
    scripts: tuple[Path, ...] = (),
) -> None:
    """Draw the current page. `banner(page)` draws above it, and `scripts` are its JavaScript.

    The banner may return a function that is called after the page, when its record is complete.
    `selection_bar` takes the whole source, and the selected view if there is one.
    """
    # Copies, because Streamlit marks the page that a visitor may run.
    page = st.navigation(list(map(copy, _pages())), position="hidden")
    st.set_page_config(f"{page.title} · GloVe Lab", "🧤", "wide", initial_sidebar_state=290)
    url.confirm_navigation()
    static_assets.style()
    if not (page.url_path or view.visit() or st.query_params):
        _open_given_files()
    name = page.url_path or "start"
    if name == "start" and not url.get("corpus") and view.opening_source() == OPENING_SAMPLE:
        url.put(corpus=START_SAMPLE)
    with st.sidebar:
        static_assets.with_scripts(menu.html(is_host() or not serves_class()), scripts)
    job_progress.begin()
    view.note_visit(page.title)
    whole = current = None
    try:
        whole = view.with_asked_settings(view.unselected())
        if not url.get("corpus"):
            url.put(corpus=whole.source)
    except InputError as error:
        st.warning(escaping.md(setting_labels.error_text(error)))
        st.button("Go on without it", type="primary", on_click=_drop_what_is_gone)
    else:
        with suppress(Exception):  # it is reported below, under the selection
            current = view.current() if url.get("where") else whole
    with st.sidebar.container(key="choosers"), guard():
        uses_model = menu.ENTRIES[name].uses_model(st.query_params.get("show", ""))
        sidebar.choosers(current or whole, uses_model, _METHOD_OF_PAGE.get(name))
    if whole and whole.has_text:
        with guard():
            selection_bar(view.unselected(), current)
    if whole and not current:
        with guard():
            view.current()
            st.rerun()  # its job has ended in the meantime
    sidebar.add_footer()
    status = st.container(key="save status")
    if current is not None:
        after_page = banner(name)
        with st.container(), guard():
            stand_in.notice(current)
            background_offer.show(current, name)
        findings.begin(current.title)
        with guard():
            page.run()
        with sidebar.footer(), guard():
            export_menu.show(current, page.title)
        if after_page:
            with guard():
                after_page(current)
    # Last, since the page may have started a job or failed to save a run.
    with status, guard():
        save_status.show()
    with sidebar.footer().container(key="status"), guard():
        job_progress.my_jobs()


@cache
def _pages() -> list[st.Page]:
    return [
        st.Page(url.page_file(name), title=entry.title, default=name == "start")
        for name, entry in menu.ENTRIES.items()
    ]


def _open_given_files() -> None:
    """After `glovelab PATH`, a visit begins on the overview of those files."""
    if (source := view.opening_source()) != OPENING_SAMPLE:
        url.go("corpus", {"corpus": source})


def _drop_what_is_gone() -> None:
    source = url.get("corpus")
    try:
        view.open_source(view.of_source(source).source)
    except InputError:
        view.open_source(OPENING_SAMPLE)
