"""What the server does when it starts and stops, however it was started."""

import asyncio
import os
import secrets
import threading
import webbrowser
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from urllib.parse import urlencode

import streamlit as st
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from engine.errors import InputError
from ui.runtime import (
    access_control,
    home_folder,
    import_jobs,
    single_instance,
    streamlit_internals,
    training_jobs,
)
from ui.runtime.server_state import LOCAL_VISITOR, library, serves_class
from ui.runtime.startup.kernel_warm_up import warm_up

_RETRY_SECONDS = 5
_TOKEN = secrets.token_hex(16)  # only who can read the home folder may make the app read files


@asynccontextmanager
async def running(greeting: Callable[[], str]) -> AsyncIterator[None]:
    """Run the start-up and shut-down steps. `greeting` gives the addresses to print."""
    opens_browser = not st.get_option("server.headless")
    if not single_instance.lock_or_hand_over([], serves_class(), opens_browser):
        os._exit(0)  # any exception would be printed as a failed start
    if serves_class():
        print(greeting(), flush=True)
    elif not st.get_option("server.allowedHosts"):
        # Or a web page could point a name of its own at this machine, and read the user's work.
        streamlit_internals.set_server_option(
            "server.allowedHosts", list(access_control.LOCAL_NAMES)
        )
    home_folder.write(home_folder.RUNNING, {"address": _address(), "token": _TOKEN})
    if opens_browser:
        # Streamlit does this for a plain script, but not for `st.App`. It needs a thread, as some
        # browsers' commands return only when their window is closed.
        threading.Thread(target=webbrowser.open, args=[_home_page()], daemon=True).start()
    threading.Thread(target=warm_up, daemon=True).start()
    retrying = asyncio.create_task(_keep_retrying())
    yield
    retrying.cancel()
    save_unsaved()


def host_link() -> str:
    return f"{_address()}/host?{urlencode({'key': access_control.host_key()})}"


def save_unsaved() -> None:
    """Try again to save what a full or failing disk refused."""
    library().notes.retry()
    library().class_results.retry()
    training_jobs.retry_unsaved()


def second_start_route(greeting: Callable[[], str]) -> Route:
    async def answer(request: Request) -> Response:
        if not access_control.matches(request.headers.get("authorization", ""), f"Bearer {_TOKEN}"):
            return Response(status_code=403)
        asked = await request.json()
        try:
            reply = await asyncio.to_thread(_welcome, asked["paths"], asked["for_class"], greeting)
        except InputError as error:
            reply = {"error": str(error)}
        return JSONResponse(reply)

    return Route(f"/{single_instance.ROUTE}", answer, methods=["POST"])


def _welcome(paths: list[str], for_class: bool, greeting: Callable[[], str]) -> dict[str, str]:
    """Return the message that a second start prints, and the address that it opens."""
    if for_class and not serves_class():
        raise InputError(
            f"GloVe Lab is already running at {_address()}, for this machine alone. Stop it with "
            "Ctrl+C in its terminal, and then start it with --class."
        )
    address, lines = _home_page(), [f"GloVe Lab is already running at {_address()}."]
    if serves_class():
        lines.append(greeting())
    if paths:
        source = import_jobs.import_paths([Path(path) for path in paths], LOCAL_VISITOR)
        code = {"join": access_control.join_code()} if access_control.join_code() else {}
        address = f"{_address()}/corpus?{urlencode({'corpus': source} | code)}"
        lines.append(f"Your files: {address}")
    return {"message": "\n".join(lines), "address": address}


def _address() -> str:
    return streamlit_internals.server_url().rstrip("/")


def _home_page() -> str:
    return host_link() if serves_class() else _address()


async def _keep_retrying() -> None:
    while True:
        await asyncio.sleep(_RETRY_SECONDS)
        await asyncio.to_thread(save_unsaved)
