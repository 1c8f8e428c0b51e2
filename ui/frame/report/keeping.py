"""“Keep this page”: its report, its Python, and pinning it."""

import streamlit as st

from ui.frame import findings, url
from ui.frame.findings import Sheet
from ui.frame.report import pins
from ui.frame.report.document import report_html
from ui.frame.report.finding import of_sheet
from ui.frame.report.python import Script
from ui.frame.view import View


def show(current: View, page: str) -> None:
    sheet = findings.sheet()
    with st.popover("Keep this page", icon=":material/download:", width="stretch"):
        st.download_button(
            "Report of this page (HTML)",
            lambda: report_html([of_sheet(sheet, page)]),
            "glove-lab-report.html",
            "text/html",
            help="Findings, figures and tables, a methods paragraph, and Python to repeat them.",
            on_click="ignore",
            icon=":material/description:",
        )
        given = sheet, page, current
        st.button("Pin it, for a longer report", on_click=_pin, args=given, icon=":material/keep:")
        if count := len(pins.pinned()):
            url.link("saved", f"Pinned findings ({count:,})", show="findings")
        if st.button("Show as Python", icon=":material/code:"):
            _python(sheet)
        st.radio(
            "The camera button on each chart saves",
            ["png", "svg"],
            format_func=str.upper,
            key="image_format",
            horizontal=True,
        )


def _pin(sheet: Sheet, page: str, current: View) -> None:
    before = len(pins.pinned())
    pins.pin(of_sheet(sheet, page), current.source)
    if len(pins.pinned()) > before:
        st.toast("Pinned. “Save and export” makes one report of your pins.", icon=":material/keep:")


@st.dialog("The same numbers in Python", width="large")
def _python(sheet: Sheet) -> None:
    if text := Script(sheet.calls, sheet.grounds).text():
        st.code(text, "python")
        st.caption("Run it with the Python that runs GloVe Lab; in a checkout, from its folder.")
    else:
        st.markdown("This page has computed nothing.")
