"""A window walks across a short text and fills the table. The playing runs in the browser."""

from dataclasses import asdict
from pathlib import Path

import pandas as pd
import streamlit as st

from engine.analysis.matrix.window_walk import opening_text, walk_window
from engine.counts.table import Counting
from engine.samples import samples
from ui.frame import findings, url
from ui.frame.view import View
from ui.runtime import work
from ui.widgets import tables

_WEIGHTINGS = {"flat": "1", "harmonic": "1/distance", "linear": "Less with distance"}
_PLAYER = {
    part: Path(__file__).with_suffix(f".{part}").read_text("utf-8") for part in ("js", "css")
}


def show(current: View) -> None:
    findings.say(
        "The window stops at each word. The other words inside it are *contexts*: each adds to a "
        "cell of that word's row."
    )
    corpus = current.corpus() if current.has_text else samples()["four-sentences"].corpus()
    player = st.container()
    left, right = st.columns(2)
    with left:
        text = url.get("walk") or opening_text(corpus)
        showing = url.showing("url_walk", text, lambda typed: url.put(walk=typed.strip()))
        st.text_area("Text: a window stops at the end of a line", height=140, **showing)
    with right:
        window = url.number("Window: words on each side", "reach", range(1, 11), 2)
        weighting = url.choice("A pair adds", "adds", _WEIGHTINGS)
        with st.expander("Rare words"):
            least = url.number("Minimum count in this text", "least", range(1, 6), 1)
            findings.note("Rarer words are struck out first, so the window reaches past them.")
    walk = work.cached(walk_window, text, Counting(window, weighting, least), corpus)
    with player:
        st.components.v2.component("window_walk", js=_PLAYER["js"], css=_PLAYER["css"])(
            data=asdict(walk), key="window walk"
        )
    table = pd.DataFrame(work.cached(walk.table), walk.words, walk.words).reset_index(
        names="word / context"
    )
    tables.download(lambda: table, "window-walk", "CSV of the finished table")
