"""Words that the vectors suggest for a list, each with its evidence, to accept or reject."""

from html import escape

import pandas as pd
import streamlit as st

from engine.analysis.word_lists.list_expansion import Suggestion, suggest_entries
from ui.features.search.word_lists.list_edits import OpenList
from ui.frame import escaping, findings, url
from ui.frame.view import View
from ui.runtime import tasks
from ui.widgets.concordance import text_lines

_SHOWN = 5
_MARGIN = 6  # words on each side of a sample line's hit
_STYLE = """<style>
.sample-lines p { margin: 0; font-size: 0.85rem; line-height: 1.35; overflow-wrap: anywhere; }
</style>"""


def show(current: View, opened: OpenList) -> None:
    if not opened.words.entries:
        st.info("Type a few entries, and more will be suggested.")
        return
    rejected = opened.stored().rejected
    asked = current.corpus(), current.vectors(), opened.words, rejected, _SHOWN
    found = tasks.cached(suggest_entries, *asked)
    st.html(_STYLE)
    st.markdown("**Do these belong in the list?**" if found else "No similar words were found.")
    for suggestion in found:
        _card(suggestion, opened)
    rows = pd.DataFrame([each[:3] for each in found], columns=["Word", "In text", "New hits"])
    findings.keep("suggestions", findings.Table("suggested words", rows))
    findings.note(
        "Suggested words are similar to those in the list, and unlike those that you rejected. "
        f"The vectors come from {escaping.md(current.model_name)}."
    )
    if rejected:
        showing = url.showing("rejected words", list(rejected), opened.keep_rejected)
        st.multiselect("Rejected words", rejected, **showing)


def _card(suggestion: Suggestion, opened: OpenList) -> None:
    word = suggestion.word
    with st.container(border=True, gap=None, key=f"suggestion {word}"):
        with st.container(horizontal=True, vertical_alignment="center"):
            adds = text_lines.pluralise(suggestion.new_hits, "hit")
            uses = text_lines.pluralise(suggestion.frequency, "use")
            st.markdown(
                f"**{escaping.md(word)}** · {uses} in the text · adds {adds}",
                width="stretch",
            )
            st.button("Add", f"add {word}", on_click=opened.accept, args=(word,))
            st.button("Reject", f"reject {word}", on_click=opened.reject, args=(word,))
        lines = (
            f'<p dir="auto">{escape(line.left[0])}<b>{escape(line.word)}</b>'
            f"{escape(line.right[0])}</p>"
            for line in suggestion.lines.lines(_MARGIN)
        )
        st.html(f'<div class="sample-lines">{"".join(lines)}</div>')
