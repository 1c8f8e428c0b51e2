"""What one server process holds for all its visitors, and how it tells them apart."""

import os
import re
import secrets
from collections.abc import Awaitable, Callable, Mapping
from functools import cache
from pathlib import Path
from urllib.parse import urlencode

import platformdirs
import psutil
import streamlit as st
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response

from engine.compute.kernels import default_threads
from engine.storage.library import Library
from ui.runtime.cache import Cache
from ui.runtime.scheduler import Scheduler

LOCAL_VISITOR = "local"
LOCAL_NAMES = ("localhost", "127.0.0.1", "::1")
_COOKIE = "glovelab_visitor"
_COOKIE_SECONDS = 400 * 24 * 3600  # the longest that browsers allow
_HOST_COOKIE = "glovelab_host"
_HOST_KEY = os.environ.get("GLOVELAB_HOST_KEY") or secrets.token_hex(16)
_LANES = {"toy": 2, "short": 2, "long": max(1, default_threads() // 8)}

CACHE = Cache(min(psutil.virtual_memory().total // 4, 4 * 10**9))
DRAWINGS = Cache(200 * 10**6)  # apart, so that many small charts push out no corpus


def home() -> Path:
    return Path(os.environ.get("GLOVELAB_HOME") or platformdirs.user_data_path("glovelab"))


@cache
def library() -> Library:
    return Library(home(), int(float(os.environ.get("GLOVELAB_DISK_GB", 20)) * 1e9))


def serves_class() -> bool:
    """Whether other machines can reach the app. Then visitors are kept apart."""
    local = st.get_option("server.address") in LOCAL_NAMES
    return not local or bool(os.environ.get("GLOVELAB_CLASS"))


JOBS = Scheduler(_LANES, serves_class)


def visitor() -> str:
    """Who owns new work. In a class, this is a secret that only the visitor's browser holds."""
    if not serves_class():
        return LOCAL_VISITOR
    if "visitor" not in st.session_state:
        cookie = str(st.context.cookies.get(_COOKIE, ""))
        st.session_state.visitor = cookie if _is_secret(cookie) else secrets.token_hex(16)
    return st.session_state.visitor


def is_host() -> bool:
    """Whether this browser has opened the private link."""
    return has_host_key(st.context.cookies)


def has_host_key(cookies: Mapping[str, str]) -> bool:
    return _is_host_key(str(cookies.get(_HOST_COOKIE, "")))


def host_link() -> str:
    return f"http://localhost:{st.get_option('server.port')}/host?{urlencode({'key': _HOST_KEY})}"


async def set_cookies(
    request: Request, respond: Callable[[Request], Awaitable[Response]]
) -> Response:
    if request.url.path.endswith("/host") and "key" in request.query_params:
        return _admit_host(request.query_params["key"])
    response = await respond(request)
    is_page = "text/html" in request.headers.get("accept", "")
    if is_page and serves_class() and not _is_secret(request.cookies.get(_COOKIE, "")):
        secret = secrets.token_hex(16)
        response.set_cookie(_COOKIE, secret, _COOKIE_SECONDS, httponly=True, samesite="lax")
    return response


def _admit_host(key: str) -> Response:
    """The key moves into a cookie before any page is drawn: the address bar may be projected."""
    response = RedirectResponse("host", 303)
    if _is_host_key(key):
        response.set_cookie(_HOST_COOKIE, key, _COOKIE_SECONDS, httponly=True, samesite="lax")
    return response


def _is_host_key(key: str) -> bool:
    return secrets.compare_digest(key.encode(errors="replace"), _HOST_KEY.encode())


def _is_secret(cookie: str) -> bool:
    return re.fullmatch("[0-9a-f]{32}", cookie) is not None
