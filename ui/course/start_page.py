"""The Start page: a word's nearest words, and three ways into the app.

It is the first thing that a visitor waits for. So on the Wikipedia sample it trains and counts
nothing, and it draws its bars in HTML, because Plotly's script is several megabytes.
"""

from collections.abc import Callable
from html import escape
from pathlib import Path

import pandas as pd
import streamlit as st

from engine.analysis.geometry.analogies import Ranking, analogy
from engine.analysis.geometry.nearest_neighbours import neighbours
from ui.course import lesson
from ui.course.lessons import course_shelf
from ui.frame import background_switch, escaping, findings, url
from ui.frame.assets import static_assets
from ui.frame.error_boundary import guard
from ui.frame.view import View
from ui.runtime import tasks
from ui.widgets.rare_word_warning import warn_if_rare

_NEAREST = 8
_LONGEST_BAR = 75  # percent of the column, which also holds the number


def _nearest_words(current: View) -> None:
    vectors = current.vectors()
    label = "Type a word of this text" if current.has_text else "Type any common word"
    word = url.text(label, "word", current.best_supported_word(), width=320)
    near = tasks.cached(neighbours, vectors, word, _NEAREST)
    findings.say(f"**The words that are used most like** {escaping.word(word)}")
    findings.keep(
        "table nearest", findings.Table("nearest", pd.DataFrame(near, columns=["word", "cosine"]))
    )
    st.html(_bars(near))
    warn_if_rare(vectors, word)
    constructed = ", a constructed sample" if current.sample and current.sample.constructed else ""
    findings.note(
        f"Each of {len(vectors.words):,} words from “{escaping.md(current.title)}”{constructed} "
        f"has a *word vector*: a list of {vectors.dim:,} numbers, learnt from the words around it."
    )
    background_switch.disclose(current, "these words")


def _bars(near: Ranking) -> str:
    rows = "".join(
        f'<tr><th scope="row"><bdi>{escape(word)}</bdi></th><td>'
        f'<span style="width: {max(cosine, 0) * _LONGEST_BAR:.0f}%"></span>{cosine:.2f}</td></tr>'
        for word, cosine in near
    )
    head = "<tr><th>Word</th><th>Similarity (cosine): 0 is unrelated, 1 is the same</th></tr>"
    return f'<table class="nearest-words"><thead>{head}</thead><tbody>{rows}</tbody></table>'


def _analogy(current: View) -> None:
    if inputs := current.expected_analogy():
        found = tasks.cached(analogy, current.vectors(), *inputs)
        a, b, c, answer = map(escaping.word, (*found.inputs, found.answer))
        findings.say(f"Vectors can be added: {b} − {a} + {c} gives {answer}.")
        url.link("analogies", "Try another analogy", qa=inputs[0], qb=inputs[1], qc=inputs[2])


def _lessons() -> None:
    chosen = course_shelf.class_lesson()
    with st.container(horizontal=True):
        if st.button("Take the lesson", icon=":material/school:", type="primary"):
            lesson.begin(chosen, chosen.stops[0])
        last = lesson.last_stop(chosen)
        if chosen.number(last) > 1 and st.button(f"Go on from stop {chosen.number(last)}"):
            lesson.begin(chosen, last)
    length = f"{len(chosen.stops)} short stops" if len(chosen.stops) > 1 else "one stop"
    st.caption(f"{escaping.md(chosen.title)}, in {length}.")
    for other in course_shelf.lessons().values():
        label = f"Another lesson: {escaping.md(other.title)}"
        if other.id != chosen.id and st.button(label, f"take {other.id}", type="tertiary"):
            lesson.begin(other, lesson.last_stop(other))


def show(drop_box: Callable[[], None], current: View) -> None:
    static_assets.style(Path(__file__).with_suffix(".css"))
    st.markdown(
        "See how plain text becomes word vectors, from the first count to the last analogy."
    )
    result, ways_in = st.columns([5, 3], gap="large")
    with ways_in:
        with st.container(border=True):
            _lessons()
        with st.container(border=True):
            if st.button("Bring your own text", icon=":material/note_add:"):
                url.go("corpus", url.carried(show="add"))
            st.caption("Or drop files here. They go no further than this server.")
            with guard():
                drop_box()
            url.link("corpus", "Or get published vectors", show="add", way="published")
        with st.container(border=True):
            if st.button("Explore the map", icon=":material/scatter_plot:"):
                url.go("map", url.carried(word=st.session_state.get("url_word")))
            st.caption("See this word among its neighbours, and move on from there.")
    with result, guard():
        current.vectors()  # so that one progress bar stands for both parts
        with guard():
            _nearest_words(current)
        _analogy(current)
