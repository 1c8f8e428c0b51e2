"""The findings pinned on other pages, and the one report of them all."""

import streamlit as st

from ui.frame import escaping
from ui.frame.report import pins
from ui.frame.report.html_report import report_html
from ui.frame.view import View
from ui.widgets import confirmation
from ui.widgets.concordance.text_lines import pluralise


def show(_current: View) -> None:
    pinned = {pin: finding for pin in pins.pinned() if (finding := pin.finding())}
    if not pinned:
        st.info(
            "Nothing is pinned yet. To collect a page's results for a report, open “Export this "
            "page” in the sidebar and pin it."
        )
        return
    st.download_button(
        f"One report of {pluralise(len(pinned), 'finding')} (HTML)",
        lambda: report_html(list(pinned.values())),
        "glove-lab-findings.html",
        "text/html",
        type="primary",
        icon=":material/download:",
        on_click="ignore",
    )
    st.caption(
        "Each finding shows the page as it was when you pinned it. Deleting a corpus deletes its "
        "findings."
    )
    for pin, finding in pinned.items():
        row = st.container(
            border=True, horizontal=True, vertical_alignment="center", key=f"pin {pin.key}"
        )
        with row:
            about = f"{escaping.md(finding.place)} · {escaping.md(finding.made)}"
            st.markdown(f"**{escaping.md(finding.headline)}**  \n{about}", width="stretch")
            confirmation.confirm_button(
                "Remove",
                "This removes the pinned finding, but not its corpus.",
                "Remove it",
                pin.key,
                pin.remove,
            )
