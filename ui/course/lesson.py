"""The lesson bar, with each stop's text and links. It stays until the visitor presses Leave."""

from urllib.parse import parse_qsl, urlencode

import streamlit as st

from engine.storage.library_entries import is_upload
from ui.course import stops
from ui.course.stops import STOPS, Stop
from ui.frame import url
from ui.runtime import visitor_notes

_STEPPED_OUT = "You have stepped out of this stop. The lesson waits."
_ON_OWN_TEXT = "This is your text. Open Matrix or Map: what lies near a word that you know well?"


def begin(stop: Stop) -> None:
    """Remember the visitor's own view, to return to it afterwards."""
    visitor_notes.put("lesson", "before", urlencode(url.carried()))
    url.go(stop.page, stop.address)


def last_stop() -> Stop:
    return stops.find(str(visitor_notes.get("lesson", "stop"))) or STOPS[0]


def bar(page: str) -> None:
    stop = stops.find(url.get("lesson"))
    if page == "start":
        st.session_state.pop("stop", None)
        if stop:  # the short link, /?lesson=ratios
            url.go(stop.page, stop.address)
        return
    # Links drop the parameter, so that it cannot be copied to another page by accident.
    stop = stop or stops.find(st.session_state.get("stop", ""))
    if stop is None or page == "host":
        return
    st.session_state.stop = stop.name
    if url.get("exercise") and page != "exercises":
        return  # the exercise's own banner is shown instead
    if not url.get("lesson"):
        url.put(lesson=stop.name)
    if stop != last_stop():
        visitor_notes.put("lesson", "stop", stop.name)
    _draw(stop, _is_at(stop, page))


def _is_at(stop: Stop, page: str) -> bool:
    """Whether the current page, corpus and section are those of the stop."""
    is_same_corpus = url.get("corpus") == stop.corpus or page == "exercises"
    return page == stop.page and is_same_corpus and url.get("show") == stop.params.get("show", "")


def _draw(stop: Stop, is_there: bool) -> None:
    number, notice = stop.number, stop.notice
    if not is_there:
        has_own_text = stop.name == "your-text" and is_upload(url.get("corpus"))
        notice = _ON_OWN_TEXT if has_own_text else _STEPPED_OUT
    with st.container(key="lesson", horizontal=True, vertical_alignment="center"):
        st.markdown(f"**{number} of {len(STOPS)}** · {notice}", width="stretch")
        with st.container(
            key="turning", horizontal=True, vertical_alignment="center", width="content"
        ):
            if is_there:
                _link("Back", number - 1)
            else:
                _link("Return", number)
            _link("Next", number + 1)
            if st.button("Leave", "lesson leave", type="tertiary"):
                _leave(is_there)


def _link(label: str, number: int) -> None:
    """Link to a stop. Unlike a button, a link costs one run and ignores a double-click."""
    is_past_an_end = not 1 <= number <= len(STOPS)
    stop = STOPS[0 if is_past_an_end else number - 1]
    st.page_link(
        url.page_file(stop.page), label=label, query_params=stop.address, disabled=is_past_an_end
    )


def _leave(is_at_a_stop: bool) -> None:
    """End the lesson. A visitor who has navigated away from the stop stays on their page."""
    del st.session_state.stop
    if is_at_a_stop:
        url.go("start", dict(parse_qsl(str(visitor_notes.get("lesson", "before", "")))))
    url.put(lesson=None)
    st.rerun()
