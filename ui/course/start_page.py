"""The Start page: a live example, and links to the lesson, the upload form and the map."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from engine.analysis.geometry.analogies import analogy
from ui.course import lesson
from ui.course.lessons import course_shelf
from ui.frame import escaping, findings, url
from ui.frame.error_boundary import guard
from ui.frame.view import View
from ui.runtime import tasks
from ui.widgets import charts, neighbour_lists
from ui.widgets.figures import analogy_arrows


def live_result(current: View) -> None:
    vectors, suggested = current.vectors(), current.suggestions()
    if suggested.analogy:
        found = tasks.cached(analogy, vectors, *suggested.analogy)
        figure = partial(analogy_arrows.arrows, found)
        charts.show(figure, analogy_arrows.finding(found), "analogy", height=350)
    else:
        st.info("No good analogy was found in this text. Try your own on the Analogies page.")
    constructed = ", a constructed sample" if current.sample and current.sample.constructed else ""
    findings.note(
        f"Computed by {current.model_name} from “{escaping.md(current.title)}”{constructed}. "
        "A *word vector* is a list of numbers that places a word in space."
    )
    word = url.text("Try a word", "word", suggested.word, width=260)
    marks = neighbour_lists.Marks()
    marked = neighbour_lists.in_words(marks.nearest(current, word, 5))
    findings.say(f"Nearest to {escaping.word(word)}: {marked}")
    marks.explain()


def _lessons() -> None:
    chosen = course_shelf.class_lesson()
    with st.container(horizontal=True):
        if st.button("Take the lesson", type="primary"):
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
    st.markdown(
        "See how plain text becomes word vectors, from the first count to the last analogy."
    )
    result, entry_points = st.columns([5, 3], gap="large")
    with entry_points:
        with st.container(border=True):
            _lessons()
        with st.container(border=True):
            if st.button("Inspect my text"):
                url.go("corpus", url.carried(show="add"))
            st.caption("Or drop files here. They go no further than this server.")
            with guard():
                drop_box()
        with st.container(border=True):
            if st.button("Play with real vectors"):
                url.go("map", {"corpus": "wikipedia"})
            st.caption("Words from Wikipedia, already trained. Nothing to download.")
    with result, guard():
        live_result(current)
