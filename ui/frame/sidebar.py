"""The corpus and the model in view, and the way to every page."""

from collections.abc import Mapping

import streamlit as st

from engine.models.registry import METHODS
from ui.frame import findings, literal, url, view
from ui.frame.report import report_html
from ui.frame.view import View
from ui.runtime import runs


def choosers(current: View | None) -> None:
    titles = view.sources() | ({current.source: current.title} if current else {})
    showing = url.showing("corpus", current.source if current else None, view.open_source)
    st.selectbox("Corpus", list(titles), format_func=_distinct(titles).__getitem__, **showing)
    if current is None:
        return
    offered = [current]
    if current.has_text:
        offered += [earlier for earlier, _ in current.earlier_runs()]
        offered += [current.using(current.usual(method)) for method in METHODS.values()]
    models = {model.recipe.name: model for model in offered}
    labels = _distinct({name: model.describe() for name, model in models.items()})
    showing = url.showing("model", current.recipe.name, lambda name: models[name].select())
    st.selectbox("Model", list(models), format_func=labels.__getitem__, **showing)
    if reason := runs.why_not_saved(current):
        st.warning(f"This run is in memory only. {literal.md(reason)}")


def navigation(sections: Mapping[str, list[st.Page]]) -> None:
    """Links that carry the view. Streamlit's own menu would clear the URL."""
    carried = url.carried()
    with st.container(key="navigation", gap=None):
        for section, pages in sections.items():
            if section:
                st.caption(section)
            with st.container(horizontal=True, gap=None):
                for page in pages:
                    st.page_link(page, query_params=carried)


def downloads(current: View, page_title: str) -> None:
    figures = [
        (shown.title, shown.figure)
        for shown in findings.sheet().shown.values()
        if isinstance(shown, findings.Chart)
    ]
    with st.popover("Keep this page", icon=":material/download:", width="stretch"):
        st.download_button(
            "Report with these figures (HTML)",
            lambda: report_html(current, page_title, figures),
            "glove-lab-report.html",
            "text/html",
            on_click="ignore",
        )
        st.radio(
            "The camera button on each chart saves",
            ["png", "svg"],
            format_func=str.upper,
            key="image_format",
            horizontal=True,
        )


def _distinct(labels: Mapping[str, str]) -> dict[str, str]:
    """A select box tells its options apart by their labels."""
    seen: dict[str, int] = {}
    numbered = {}
    for key, label in labels.items():
        seen[label] = seen.get(label, 0) + 1
        numbered[key] = label if seen[label] == 1 else f"{label} ({seen[label]})"
    return numbered
