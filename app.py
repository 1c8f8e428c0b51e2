"""GloVe Lab. Start it with `python run.py`, or with `streamlit run app.py`."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import streamlit as st
from starlette.middleware import Middleware

from ui.course import banner
from ui.course.classroom import address, invitation
from ui.course.exercises import roster
from ui.frame.report import pins
from ui.frame.shell import show_page
from ui.runtime import lifecycle
from ui.runtime.access import AccessControl
from ui.runtime.upload_limit import UploadLimit


def main() -> None:
    show_page(banner.show, banner.SCRIPTS)


@asynccontextmanager
async def lifespan(_app: object) -> AsyncIterator[None]:
    async with lifecycle.running(address.greeting):
        roster.migrate()
        pins.migrate()
        yield


# A callable entry point, because with a script a cold deep link into pages/ would skip the frame.
app = st.App(
    main,
    lifespan=lifespan,
    routes=[invitation.ROUTE, lifecycle.second_start_route(address.greeting)],
    middleware=[Middleware(AccessControl), Middleware(UploadLimit)],
)
