"""The menu that exports a page as a report or as Python, or pins it."""

import streamlit as st

from ui.frame import findings, url
from ui.frame.findings import PageRecord
from ui.frame.report import pins
from ui.frame.report.chart_code import script_with_charts
from ui.frame.report.html_report import report_html
from ui.frame.report.jupyter_notebook import notebook
from ui.frame.report.python_script import Script
from ui.frame.report.section_snapshot import from_record
from ui.frame.view import View
from ui.runtime.streamlit_internals import Container

_DIALOGS = "python dialogs"


def show(current: View, page: str) -> None:
    record = findings.page_record()
    # A new key closes the popover, which would otherwise lie over the dialog.
    key = f"keep {st.session_state.get(_DIALOGS, 0)}"
    with st.popover("Export this page", icon=":material/download:", width="stretch", key=key):
        st.download_button(
            "Report of this page (HTML)",
            lambda: report_html([from_record(record, page)]),
            "glove-lab-report.html",
            "text/html",
            help="Findings, figures and tables, a methods paragraph, and Python to repeat them.",
            on_click="ignore",
            icon=":material/description:",
        )
        st.session_state.other_exports = st.container()
        given = record, page, current
        st.button(
            "Pin this page for a combined report", on_click=_pin, args=given, icon=":material/keep:"
        )
        if count := len(pins.pinned()):
            url.link("saved", f"Pinned findings ({count:,})", show="findings")
        asked = st.button("Show as Python", on_click=_count_dialog, icon=":material/code:")
    if asked:
        _python(record)


def other_exports() -> Container:
    """The place in the menu for a download that a higher layer makes. Call it after `show`."""
    return st.session_state.other_exports


def _count_dialog() -> None:
    st.session_state[_DIALOGS] = st.session_state.get(_DIALOGS, 0) + 1


def _pin(record: PageRecord, page: str, current: View) -> None:
    before = len(pins.pinned())
    pins.pin(from_record(record, page), current.source, record.calls)
    if len(pins.pinned()) > before:
        st.toast(
            "Pinned. Under “Save and export”, you can download all pinned pages as one report.",
            icon=":material/keep:",
        )


@st.dialog("The same numbers in Python", width="large")
def _python(record: PageRecord) -> None:
    if text := script_with_charts(record, Script(record.calls, record.grounds)):
        st.download_button(
            "Save as a Jupyter notebook",
            lambda: notebook(record),
            "glove-lab.ipynb",
            "application/x-ipynb+json",
            on_click="ignore",
            icon=":material/download:",
        )
        st.code(text, "python")
        st.caption(
            "Use the Python in which GloVe Lab is installed. If you have its source code, run "
            "this from that folder."
        )
    else:
        st.markdown("This page has no results to repeat in Python.")
