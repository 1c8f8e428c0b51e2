"""The lesson bar, with each stop's text and links. It stays until the visitor presses Leave."""

from urllib.parse import parse_qsl, urlencode

import streamlit as st

from engine.storage.library_entries import is_upload
from ui.course.exercises import question_banner
from ui.course.lessons import course_shelf, lesson_markdown, saved_lessons
from ui.course.lessons.lesson_file import BUILT_IN_ID, Lesson, Stop
from ui.frame import escaping, url
from ui.runtime import visitor_notes

_STEPPED_OUT = "You have stepped out of this stop. The lesson waits."
_ON_OWN_TEXT = "This is your text. Open Matrix or Map: what lies near a word that you know well?"
_GONE = "This link leads to a lesson or a stop that is not on this server, or not on its shelf."


def begin(lesson: Lesson, stop: Stop) -> None:
    """Remember the visitor's own view, to return to it afterwards."""
    visitor_notes.put("lesson", "before", urlencode(url.carried()))
    url.go(stop.page, lesson.address(stop))


def last_stop(lesson: Lesson) -> Stop:
    return lesson.find(str(visitor_notes.get("lesson", _place_key(lesson)))) or lesson.stops[0]


def _place_key(lesson: Lesson) -> str:
    return "stop" if lesson.id == BUILT_IN_ID else f"stop {lesson.id}"


def bar(page: str) -> tuple[Lesson, Stop] | None:
    """Draw the bar. Return the lesson and the stop, if the page shows that stop."""
    found = course_shelf.find(url.get("lesson"))
    if url.get("lesson") and not found:
        st.warning(_GONE)
        return None
    if page in ("start", "lessons"):
        st.session_state.pop("stop", None)
        if found:  # the short link, /?lesson=ratios
            url.go(found[1].page, found[0].address(found[1]))
        return None
    # Links drop the parameter, so that it cannot be copied to another page by accident.
    found = found or course_shelf.find(st.session_state.get("stop", ""))
    if found is None or page == "host":
        return None
    lesson, stop = found
    st.session_state.stop = lesson.link(stop)
    if not url.get("lesson"):
        url.put(lesson=lesson.link(stop))
    if question_banner.is_shown(page):
        return None
    if stop.id != last_stop(lesson).id:
        visitor_notes.put("lesson", _place_key(lesson), stop.id)
    is_there = _is_at(stop, page)
    _draw(lesson, stop, is_there)
    return found if is_there else None


def _is_at(stop: Stop, page: str) -> bool:
    """Whether the current page, corpus and section are those of the stop."""
    is_same_corpus = url.get("corpus") == stop.corpus or page == "exercises"
    sections = {stop.params.get("show", "")}
    if stop.control and stop.control.parameter == "show":
        sections.update(stop.control.values)
    return page == stop.page and is_same_corpus and url.get("show") in sections


def _draw(lesson: Lesson, stop: Stop, is_there: bool) -> None:
    # The bar stays in view, so an author's text, which may be long, goes under it.
    number, is_built_in = lesson.number(stop), lesson.id == BUILT_IN_ID
    notice = stop.text if is_built_in else escaping.md(stop.title)
    if not is_there:
        has_own_text = stop.id == "your-text" and is_upload(url.get("corpus"))
        notice = _ON_OWN_TEXT if has_own_text else _STEPPED_OUT
    elif stop.questions:
        notice += " [Question\u00a0↓](#questions)"
    with st.container(key="lesson", horizontal=True, vertical_alignment="center"):
        st.markdown(f"**{number} of {len(lesson.stops)}** · {notice}", width="stretch")
        with st.container(
            key="turning", horizontal=True, vertical_alignment="center", width="content"
        ):
            if is_there:
                _link("Back", lesson, number - 1)
            else:
                _link("Return", lesson, number)
            _link("Next", lesson, number + 1)
            if st.button("Leave", "lesson leave", type="tertiary"):
                _leave(lesson, is_there)
    if is_there and stop.text and not is_built_in:
        with lesson_markdown.container(stop.text, "stop text", border=True):
            st.markdown(lesson_markdown.safe(stop.text))


def _link(label: str, lesson: Lesson, number: int) -> None:
    """Link to a stop. Unlike a button, a link costs one run and ignores a double-click."""
    is_past_an_end = not 1 <= number <= len(lesson.stops)
    stop = lesson.stops[0 if is_past_an_end else number - 1]
    address = lesson.address(stop)
    st.page_link(
        url.page_file(stop.page), label=label, query_params=address, disabled=is_past_an_end
    )


def _leave(lesson: Lesson, is_at_a_stop: bool) -> None:
    """End the lesson. A visitor who has navigated away from the stop stays on their page."""
    del st.session_state.stop
    if is_at_a_stop and lesson.id in saved_lessons.every():
        url.go("lessons", {"corpus": url.get("corpus")})
    if is_at_a_stop:
        url.go("start", dict(parse_qsl(str(visitor_notes.get("lesson", "before", "")))))
    url.put(lesson=None)
    st.rerun()
