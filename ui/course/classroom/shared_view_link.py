"""The teacher offers the view on the projector, and students get a link to it.

A student's browser asks a plain web route for the invitation and draws the link itself, so a
hundred phones cost the server next to nothing.
"""

from urllib.parse import urlencode

import streamlit as st
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from engine.storage.library_entries import is_upload
from ui.frame import url
from ui.runtime import access_control, server_state

_offered = ""  # an address


async def _invitation(request: Request) -> Response:
    if not server_state.serves_class():
        return Response(status_code=204)
    address = "" if access_control.has_host_key(request.cookies) else offered()
    return PlainTextResponse(address, headers={"Cache-Control": "no-store"})


ROUTE = Route("/class-invitation", _invitation)


def offered() -> str:
    return _offered


def withdraw() -> None:
    global _offered
    _offered = ""


def _address(page: str) -> str:
    return f"{url.path(page)}?{urlencode(sorted(st.query_params.items()))}"


def _offer(page: str) -> None:
    global _offered
    _offered = _address(page)
    if is_upload(url.get("corpus")):
        st.toast("The class has this upload's link, and can read and download its text.")


def show(page: str) -> None:
    """Draw the teacher's buttons that share and withdraw the link."""
    if page == "host" or not server_state.is_host():
        return
    is_offered = _address(page) == _offered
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
        if _offered:
            st.button("Take the link back", "withdraw", type="tertiary", on_click=withdraw)
