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
from ui.widgets.similarity_explanation import why_close


def show(current: View) -> None:
    vectors, suggested = current.vectors(), current.suggestions()
    with st.container(horizontal=True):
        typed = url.text("Word", "word", suggested.word, width=200)
        choice = map_plot.choose(vectors, suggested)
    word = _known(vectors, typed, suggested.word)
    near = tasks.cached(neighbours, vectors, word)
    marked = near[:5] if len(vectors.words) < map_plot.SMALL_VOCABULARY else near
    if choice.is_crowded:  # the map takes the whole width, and the list goes below it
        left, right = st.container(), st.container(width=560)
    else:
        left, right = st.columns([3, 2] if current.settings.borrows else [2, 1])
    with left, guard():
        map_plot.draw(current, choice, [word, *dict(marked)])
    with right:
        table, marks = f"neighbours-of-{word}", neighbour_lists.Marks()
        trust = marks.of_model(current, word, dict(near), resample=True)
        findings.say(f"**Nearest to {escaping.word(word)}** {neighbour_lists.tally(trust)}")
        picked = neighbour_lists.table(trust, table, pick=True)
        background_switch.switch(current, "map")
        marks.explain(hint="Click a word to see why it is close.")
        warn_if_rare(vectors, word)
    if current.has_text and word in vectors:
        findings.heading("Where does this vector come from?")
        word_lines(word, "map")
    if picked is not None:
        source = trust["source"][picked] if "source" in trust else neighbour_lists.THIS_TEXT
        _explain(word, near[picked][0], table, source)


def _known(vectors: Vectors, typed: str, otherwise: str) -> str:
    """Return the typed word, or warn that it is unknown and return a fallback."""
    with guard():
        vectors[typed]
        return spelling(vectors, typed)
    return otherwise if otherwise in vectors else vectors.words[0]


def _explain(word: str, neighbour: str, table: str, source: str) -> None:
    def untick() -> None:
        st.session_state[f"table {table}"] = {"selection": {"rows": []}}

    @st.dialog("Why are these two close?", width="large", on_dismiss=untick)
    def dialog() -> None:
        below = "Below is what the text has of the two."
        if source == neighbour_lists.UNCONFIRMED:
            st.info(
                "This neighbour is unconfirmed: neither the text alone nor the background gives "
                f"enough evidence that the two words are close. {below}"
            )
        elif source != neighbour_lists.THIS_TEXT:
            st.info(f"These words are close in {source}, but this text cannot confirm it. {below}")
        why_close(word, neighbour, "map")

    dialog()
