"""The sidebar's selectors for the corpus and the model."""

from collections.abc import Callable

import streamlit as st

from engine.models.method import Method
from ui.frame import background_switch, url, view
from ui.frame.unique_labels import disambiguate
from ui.frame.view import View


def choosers(current: View | None, only: type[Method] | None = None) -> None:
    """Draw the selectors. If `only` is given, offer only that method's models."""
    titles = view.sources() | ({current.source: current.whole().title} if current else {})
    _chooser("Corpus", "corpus", disambiguate(titles), current and current.source, view.open_source)
    if current is None:
        return
    models = current.models()
    if only and current.has_text:
        current = current.of_method(only)
        models = {name: it for name, it in models.items() if it[0].settings.key == only.key}
    labels = disambiguate({name: label for name, (_, label) in models.items()})
    # A key for each corpus, or a quick second click would bring the last corpus's model along.
    key = f"model {current.source}"
    _chooser("Model", key, labels, current.recipe.name, lambda name: models[name][0].ask_for())
    background_switch.switch(current, "sidebar")


def _chooser(
    label: str, key: str, labels: dict[str, str], value: object, choose: Callable[[str], None]
) -> None:
    def changed(option: str) -> None:
        if option in labels:  # a browser that is one step behind can report a label that is gone
            choose(option)

    showing = url.showing(key, value, changed)
    st.selectbox(label, labels, format_func=lambda option: labels.get(option, option), **showing)
