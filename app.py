"""GloVe Lab. Start it with `python run.py`, or with `streamlit run app.py`."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import streamlit as st
from starlette.middleware import Middleware

from ui.course import banner
from ui.course.classroom import join_address, shared_view_link
from ui.course.classroom.light_lesson import answer_route, site_routes
from ui.course.exercises import roster
from ui.frame.page_frame import show_page
from ui.frame.report import pins
from ui.runtime.access_control import AccessControl
from ui.runtime.compressed_bundles import CompressedBundles
from ui.runtime.startup import lifecycle
from ui.runtime.upload_limit import UploadLimit
from ui.widgets.selection import selection_bar


def main() -> None:
    show_page(banner.show, selection_bar.show, banner.SCRIPTS)


@asynccontextmanager
async def lifespan(_app: object) -> AsyncIterator[None]:
    async with lifecycle.running(join_address.greeting), site_routes.running():
        roster.migrate()
        pins.migrate()
        yield


# A callable entry point, because with a script a cold deep link into pages/ would skip the frame.
app = st.App(
    main,
    lifespan=lifespan,
    routes=[
        shared_view_link.ROUTE,
        answer_route.ROUTE,
        *site_routes.ROUTES,
        lifecycle.second_start_route(join_address.greeting),
    ],
    middleware=[Middleware(AccessControl), Middleware(UploadLimit), Middleware(CompressedBundles)],
)
