"""The map, one word's neighbours, and the text behind both."""

import streamlit as st

from engine.analysis.geometry.analogies import spelling
from engine.analysis.geometry.nearest_neighbours import neighbours
from engine.models.vectors import Vectors
from ui.features.map import map_plot
from ui.frame import background_switch, escaping, findings, url
from ui.frame.error_boundary import guard
from ui.frame.view import View
from ui.runtime import tasks
from ui.widgets import neighbour_lists
from ui.widgets.concordance.text_lines import word_lines
from ui.widgets.rare_word_warning import warn_if_rare


def show(current: View) -> None:
    vectors, suggested = current.vectors(), current.suggestions()
    opening = current.best_supported_word()
    with st.container(horizontal=True):
        typed = url.text("Word", "word", opening, width=200)
        choice = map_plot.choose(vectors, suggested)
    word = _known(vectors, typed, opening)
    near = tasks.cached(neighbours, vectors, word)
    marked = near[:5] if len(vectors.words) < map_plot.SMALL_VOCABULARY else near
    if choice.is_crowded:  # the map takes the whole width, and the list goes below it
        left, right = st.container(), st.container(width=560)
    else:
        left, right = st.columns([9, 8] if current.settings.borrows else [2, 1])
    with left, guard():
        map_plot.draw(current, choice, [word, *dict(marked)])
    with right:
        marks = neighbour_lists.Marks()
        trust = marks.of_model(current, word, dict(near), resample=True)
        findings.say(f"**Nearest to {escaping.word(word)}** {neighbour_lists.tally(trust)}")
        marks.table(trust, f"neighbours-of-{word}", current, word, hint_above=True)
        background_switch.switch(current, "map")
        marks.explain()
        warn_if_rare(vectors, word)
    if current.has_text and word in vectors:
        findings.heading("How does the text use this word?")
        word_lines(word, "map")


def _known(vectors: Vectors, typed: str, otherwise: str) -> str:
    """Return the typed word, or warn that it is unknown and return a fallback."""
    with guard():
        vectors[typed]
        return spelling(vectors, typed)
    return otherwise if otherwise in vectors else vectors.words[0]
