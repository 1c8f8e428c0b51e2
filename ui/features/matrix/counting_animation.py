"""An animation of the window moving over a short text and filling the matrix."""

from dataclasses import asdict
from pathlib import Path

import pandas as pd
import streamlit as st

from engine.analysis.matrix.counting_steps import opening_text, walk_window
from engine.counts.count_matrix import Counting
from ui.frame import findings, url, view
from ui.frame.view import View
from ui.runtime import tasks
from ui.widgets import custom_component, tables

_WEIGHTINGS = {"flat": "1", "harmonic": "1/distance", "linear": "Less with distance"}


def show(current: View) -> None:
    source = current if current.has_text else view.of_source("four-sentences")
    corpus, usual = source.corpus(), source.counting
    player = st.container()
    left, right = st.columns(2)
    with left:
        text = url.get("walk") or opening_text(corpus)
        showing = url.showing("url_walk", text, lambda typed: url.put(walk=typed.strip()))
        st.text_area("Text to count (each line is counted separately)", height=140, **showing)
    with right:
        window = url.number("Window: words on each side", "reach", range(1, 11), usual.window)
        weighting = url.choice(
            "Each pair adds to the count", "adds", _WEIGHTINGS, default=usual.weighting
        )
        with st.expander("Rare words"):
            least = url.number("Minimum count in this text", "least", range(1, 6), 1)
            st.caption("Rarer words are removed before counting, so the window skips them.")
    counting = Counting(window, weighting, least)
    walk = tasks.cached(walk_window, text, counting, corpus)
    with player:
        findings.say(
            "The window moves along the text, one word at a time. Each other word inside it is a "
            "context word, and adds to one cell in the row of the centre word."
        )
        if unlike := _differences(current, len(walk.tokens), counting):
            findings.note(f"These counts differ from the main table: {'; '.join(unlike)}.")
        animation = findings.Animation(Path(__file__).with_suffix(".js"), asdict(walk))
        findings.page_record().animation = animation
        custom_component.mount(__file__, "window walk", animation.data)
    table = pd.DataFrame(tasks.cached(walk.table), walk.words, walk.words).reset_index(
        names="word / context"
    )
    tables.download(lambda: table, "window-walk", "CSV of the finished table")


def _differences(current: View, tokens: int, counting: Counting) -> list[str]:
    if not current.has_text:
        return ["these vectors came without their text, so a sample text is counted here"]
    usual, whole, found = current.counting, current.corpus().n_tokens, []
    if url.get("walk"):
        found.append("they come from the text that you typed")
    elif tokens < whole:
        found.append(f"they cover the first {tokens} of the text's {whole:,} tokens")
    if counting.window != usual.window:
        found.append(f"the table's window is {usual.window}")
    if counting.weighting != usual.weighting:
        found.append(f"in the table a pair adds {_WEIGHTINGS[usual.weighting].lower()}")
    if counting.min_count != usual.min_count:
        found.append(f"the table's minimum count is {usual.min_count:,}")
    return found
