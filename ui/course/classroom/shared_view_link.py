"""The teacher offers the view on the projector, and students get a link to it.

A student's browser asks a plain web route for the invitation and draws the link itself, so a
hundred phones cost the server next to nothing.
"""

import secrets
from typing import NamedTuple
from urllib.parse import urlencode

import streamlit as st
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from engine.storage.library_entries import is_upload
from ui.course.lessons import course_shelf
from ui.frame import escaping, menu, sidebar, url
from ui.runtime import access_control, server_state


class Invitation(NamedTuple):
    id: str = ""  # by which a browser remembers that it was followed or dismissed
    address: str = ""  # in the full app
    label: str = ""
    lesson: str = ""  # with `stop`, if the view is a stop of the class's lesson
    stop: str = ""


_offered = Invitation()


async def _invitation(request: Request) -> Response:
    if not server_state.serves_class():
        return Response(status_code=204)
    shown = Invitation() if access_control.has_host_key(request.cookies) else _offered
    return JSONResponse(shown._asdict(), headers={"Cache-Control": "no-store"})


ROUTE = Route("/class-invitation", _invitation)


def offered() -> str:
    return _offered.address


def withdraw() -> None:
    global _offered
    _offered = Invitation()


def _address(page: str) -> str:
    return f"{url.path(page)}?{urlencode(sorted(st.query_params.items()))}"


def _offer(page: str) -> None:
    global _offered
    invitation = Invitation(secrets.token_hex(4), _address(page), menu.ENTRIES[page].title)
    lesson = course_shelf.class_lesson()
    for number, stop in enumerate(lesson.stops, 1):
        wanted = {"show": ""} | lesson.address(stop)
        if page == stop.page and all(url.get(n) == wanted[n] for n in ("lesson", "corpus", "show")):
            label = f"stop {number}, {stop.title}".removesuffix(", ")
            invitation = invitation._replace(label=label, lesson=lesson.id, stop=stop.id)
    _offered = invitation
    if is_upload(url.get("corpus")):
        st.toast("The class has this upload's link, and can read and download its text.")


def show(page: str) -> None:
    """Draw the teacher's buttons that share and withdraw the link."""
    if page == "host" or not server_state.is_host():
        return
    is_offered = _address(page) == offered()
    # In the sidebar, where they take no room from what is projected.
    with sidebar.footer().container(horizontal_alignment="center", gap=None):
        st.button(
            "The class has the link" if is_offered else "Bring the class here",
            "invite",
            icon=":material/groups:",
            on_click=_offer,
            args=(page,),
            disabled=is_offered,
            width="stretch",
        )
        if offered():
            st.button("Take the link back", "withdraw", type="tertiary", on_click=withdraw)


def show_on_host_page() -> None:
    if offered():
        with st.container(horizontal=True, vertical_alignment="center"):
            link = f"[{escaping.md(_offered.label)}](<{offered()}>)"
            st.markdown(f"“Join the teacher” leads to {link}.", width="content")
            st.button("Take the link back", "withdraw", type="tertiary", on_click=withdraw)
