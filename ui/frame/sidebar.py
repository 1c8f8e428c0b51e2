"""The sidebar's selectors for the corpus and the model, and its footer."""

from collections.abc import Callable

import streamlit as st

from engine.models.method import Method
from ui.frame import background_switch, escaping, url, view
from ui.frame.unique_labels import disambiguate
from ui.frame.view import View
from ui.runtime.streamlit_internals import Container


def choosers(current: View | None, uses_model: bool, only: type[Method] | None = None) -> None:
    """Draw the selectors. If `only` is given, offer only that method's models."""
    titles = view.sources() | ({current.source: current.whole().title} if current else {})
    source, about = current and current.source, "The text in view: a sample, or one of your own."
    _chooser("Corpus", "corpus", disambiguate(titles), source, view.open_source, about)
    if current is None or not current.has_text:  # ready-made vectors leave nothing to choose
        return
    if only:
        current = current.of_method(only)
    if uses_model:
        _model_chooser(current, only)
        background_switch.switch(current, "sidebar")


def add_footer() -> None:
    st.session_state.sidebar_footer = st.sidebar.container(key="footer", gap=None)


def footer() -> Container:
    """The foot of the sidebar, which stays in view: the page's actions and the visitor's jobs."""
    return st.session_state.sidebar_footer


def _model_chooser(current: View, only: type[Method] | None) -> None:
    models = current.models()
    if only:
        models = {name: it for name, it in models.items() if it[0].settings.key == only.key}
    labels = disambiguate({name: label for name, (_, label) in models.items()})
    # A key for each corpus, or a quick second click would bring the last corpus's model along.
    key = f"model {current.source}"
    about = f"The way in which the word vectors are learnt: {escaping.md(current.describe())}."
    _chooser(
        "Model", key, labels, current.recipe.name, lambda name: models[name][0].ask_for(), about
    )


def _chooser(
    label: str,
    key: str,
    labels: dict[str, str],
    value: object,
    choose: Callable[[str], None],
    about: str,
) -> None:
    def changed(option: str) -> None:
        if option in labels:  # a browser that is one step behind can report a label that is gone
            choose(option)

    showing = url.showing(key, value, changed)
    st.selectbox(label, labels, format_func=lambda key: labels.get(key, key), help=about, **showing)
