"""Who appears near whom?"""

import streamlit as st

from ui.features.matrix import table
from ui.features.matrix.window_walk import window_walk
from ui.frame import url, view
from ui.frame.guard import guard

st.title("Who appears near whom?")
current = view.current()
if url.section({"table": "The table", "window": "Count by eye"}) == "window":
    st.markdown(
        "The window stops at each word. The other words inside it are *contexts*: each adds to a "
        "cell of that word's row."
    )
    window_walk(current)
else:
    counts, suggested = current.counts(), current.suggestions()
    table.size_line(counts)
    with guard():
        highlights = [word for word in suggested.highlights if word in counts.words]
        table.square(counts, highlights)
    with guard():
        table.row(counts, suggested.word)
    url.link("ratios", "Next: compare two rows")
