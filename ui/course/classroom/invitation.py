"""The teacher offers the view on the projector, and students get a link to it.

A student's browser asks a plain web route for the invitation's tag. No script runs until the tag
changes, and then only the link is drawn, so a hundred idle phones cost next to nothing.
"""

import secrets
from typing import NamedTuple

import streamlit as st
from starlette.requests import Request
from starlette.responses import PlainTextResponse
from starlette.routing import Route

from engine.storage.entries import is_upload
from ui.frame import url
from ui.runtime import server
from ui.widgets import component


class Invitation(NamedTuple):
    tag: str
    page: str
    params: dict[str, str]


_NOTHING = Invitation("", "", {})
_offered = _NOTHING


async def _tag(_request: Request) -> PlainTextResponse:
    return PlainTextResponse(_offered.tag, headers={"Cache-Control": "no-store"})


ROUTE = Route("/class-invitation", _tag)


def show(page: str) -> None:
    if server.is_host():
        _teachers_buttons(page)
    else:
        _students_link(page)


def withdraw() -> None:
    global _offered
    _offered = _NOTHING


def _offer(page: str) -> None:
    global _offered
    _offered = Invitation(secrets.token_hex(4), page, st.query_params.to_dict())
    if is_upload(url.get("corpus")):
        st.toast("The class has this upload's link, and can read and download its text.")


def _teachers_buttons(page: str) -> None:
    if page == "host":
        return
    is_offered = (page, st.query_params.to_dict()) == (_offered.page, _offered.params)
    # In the sidebar, where they take no room from what is projected.
    with st.sidebar.container(horizontal_alignment="center", gap=None):
        st.button(
            "The class has the link" if is_offered else "Bring the class here",
            "invite",
            icon=":material/groups:",
            on_click=_offer,
            args=(page,),
            disabled=is_offered,
            width="stretch",
        )
        if _offered.page:
            st.button("Take the link back", "withdraw", type="tertiary", on_click=withdraw)


@st.fragment
def _students_link(page: str) -> None:
    offered = _offered
    is_there = page == offered.page and offered.params.items() <= st.query_params.to_dict().items()
    with st.container(key="invitation", horizontal=True):
        component.mount(__file__, "invitation watch", offered.tag, changed=lambda: None)
        if offered.page and not is_there:
            st.page_link(
                url.page_file(offered.page),
                label="Join the teacher",
                icon=":material/groups:",
                query_params=offered.params,
            )
