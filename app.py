"""GloVe Lab. Start it with `python run.py`, or with `streamlit run app.py`."""

import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import streamlit as st
from starlette.middleware import Middleware
from starlette.middleware.base import BaseHTTPMiddleware

from ui.course import banner
from ui.course.classroom import address, invitation
from ui.frame.shell import show_page
from ui.runtime import opening
from ui.runtime.server import host_link, serves_class, set_cookies
from ui.runtime.warm_up import warm_up


def main() -> None:
    show_page(banner.show, banner.SCRIPTS)


@asynccontextmanager
async def lifespan(_app: object) -> AsyncIterator[None]:
    if serves_class():
        listening, port = st.get_option("server.address"), st.get_option("server.port")
        print(f"\n  For the class: {' or '.join(address.addresses('', listening, port))}")
        print(f"  The host's private link: {host_link()}", flush=True)
    opening.refuse_other_host_names()
    opening.open_browser()
    threading.Thread(target=warm_up, daemon=True).start()
    yield


# A callable entry point, because with a script a cold deep link into pages/ would skip the frame.
app = st.App(
    main,
    lifespan=lifespan,
    routes=[invitation.ROUTE],
    middleware=[Middleware(BaseHTTPMiddleware, dispatch=set_cookies)],
)
