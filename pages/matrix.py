"""Who appears near whom?"""

import streamlit as st

from ui import url, view
from ui.guard import guard
from ui.sections import matrix_table
from ui.sections.window_walk import window_walk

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
    matrix_table.size_line(counts)
    with guard():
        highlights = [word for word in suggested.highlights if word in counts.words]
        matrix_table.square(counts, highlights)
    with guard():
        matrix_table.row(counts, suggested.word)
    url.link("ratios", "Next: compare two rows")
