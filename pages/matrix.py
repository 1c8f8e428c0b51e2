"""Who appears near whom?"""

import streamlit as st

from engine.counts.table import Counting
from ui import url, view
from ui.guard import guard
from ui.sections import matrix_table
from ui.sections.window_walk import window_walk

ADDS = {"flat": "1", "harmonic": "1/distance", "linear": "less the further apart it is"}


def rules(counting: Counting) -> str:
    rare = f" Words seen under {counting.min_count:,} times are removed first."
    return (
        f"A pair is two words at most {counting.window} apart (the window), and adds "
        f"{ADDS[counting.weighting]} to its cell." + rare * (counting.min_count > 1)
    )


st.title("Who appears near whom?")
current = view.current()
if url.section({"table": "The table", "window": "Count by eye"}) == "window":
    st.markdown(
        "The window stops at each word in turn. Every other word inside it is a *context*, and "
        "adds to one cell of the centre word's row."
    )
    window_walk(current)
else:
    counts, suggested = current.counts(), current.suggestions()
    matrix_table.size_line(counts)
    with guard():
        highlights = [word for word in suggested.highlights if word in counts.words]
        matrix_table.square(counts, highlights)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption(rules(counts.counting), width="content")
        if current.has_text:
            url.link("corpus", "Change how pairs are counted")
    with guard():
        matrix_table.row(counts, suggested.word)
    url.link("ratios", "Next: compare two rows")
