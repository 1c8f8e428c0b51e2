"""Who may enter a class: the join code, the host's key, and the cookies that remember them."""

import os
import re
import secrets
from collections.abc import Mapping
from functools import cache

import streamlit as st
from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from ui.runtime import home_folder, single_instance

LOCAL_NAMES = ("localhost", "127.0.0.1", "::1")
_VISITOR_COOKIE, _HOST_COOKIE, _JOIN_COOKIE = "glovelab_visitor", "glovelab_host", "glovelab_join"
_COOKIE_SECONDS = 400 * 24 * 3600  # the longest that browsers allow
_CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # none that look alike from the back row
_CODE_LENGTH = 8
_OPEN_ROUTES = ("/_stcore/health", f"/{single_instance.ROUTE}")  # the second has a token of its own

_JOIN_PAGE = """<!doctype html><html lang="en"><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark"><title>Join the class · GloVe Lab</title>
<style>
body {{ font: 18px system-ui, sans-serif; max-width: 22em; margin: 12vh auto; padding: 0 1em }}
input, button {{ font: inherit; padding: .5em; margin-top: .5em }}
</style>
<main><h1>Join the class</h1><p role="status">{message}</p><form>
<label for="join">Join code</label><br>
<input id="join" name="join" size="12" autocapitalize="characters" autocomplete="off" autofocus>
<button>Join</button></form></main>
<script>
for (const [name, value] of new URLSearchParams(location.search)) if (name !== "join")
  document.forms[0].append(
    Object.assign(document.createElement("input"), {{ type: "hidden", name, value }}));
</script></html>"""


def listens_on_network() -> bool:
    return st.get_option("server.address") not in LOCAL_NAMES


def serves_class() -> bool:
    """Whether other machines can reach the app, directly or through a proxy."""
    return listens_on_network() or bool(os.environ.get("GLOVELAB_CLASS"))


@cache
def _secrets() -> dict[str, str]:
    """Load or create the secrets. They are stored, so that they survive a restart."""
    saved = home_folder.read(home_folder.SECRETS)
    fresh = {"host_key": secrets.token_hex(16), "join_code": _new_code()}
    if (values := {name: str(saved.get(name) or fresh[name]) for name in fresh}) != saved:
        home_folder.write(home_folder.SECRETS, values)
    return values


def host_key() -> str:
    return os.environ.get("GLOVELAB_HOST_KEY") or _secrets()["host_key"]


def join_code() -> str:
    """Return the join code, or "" behind a proxy, which then controls access."""
    return _secrets()["join_code"] if listens_on_network() else ""


def change_join_code() -> None:
    _secrets()["join_code"] = _new_code()
    home_folder.write(home_folder.SECRETS, _secrets())


def has_host_key(cookies: Mapping[str, str]) -> bool:
    return matches(str(cookies.get(_HOST_COOKIE, "")), host_key())


def visitor_secret(cookies: Mapping[str, str]) -> str | None:
    secret = str(cookies.get(_VISITOR_COOKIE, ""))
    return secret if re.fullmatch("[0-9a-f]{32}", secret) else None


def matches(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), secret.encode())


class AccessControl:
    """ASGI middleware. It guards the WebSocket, uploads and downloads as well as the pages."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan" or not serves_class():
            return await self.app(scope, receive, send)
        request = HTTPConnection(scope)
        if scope["type"] == "http" and (redirect := _store_secret(request)):
            return await redirect(scope, receive, send)
        if not _may_enter(request):
            refusal = _join_page(request) if scope["type"] == "http" else WebSocketClose()
            return await refusal(scope, receive, send)
        is_page = "text/html" in request.headers.get("accept", "")
        is_new = is_page and visitor_secret(request.cookies) is None

        async def send_with_cookie(message: Message) -> None:
            if message["type"] == "http.response.start":
                cookie = _with_cookie(request, Response(), _VISITOR_COOKIE, secrets.token_hex(16))
                MutableHeaders(scope=message).append("set-cookie", cookie.headers["set-cookie"])
            await send(message)

        return await self.app(scope, receive, send_with_cookie if is_new else send)


def _store_secret(request: HTTPConnection) -> Response | None:
    """Move a secret from the address into a cookie: the address bar may be projected or shared."""
    if request.url.path.endswith("/host") and "key" in request.query_params:
        response = RedirectResponse("host", 303)
        if matches(request.query_params["key"], host_key()):
            _with_cookie(request, response, _HOST_COOKIE, host_key())
        return response
    if _is_join_code(request.query_params.get("join", "")):
        rest = request.url.remove_query_params("join")
        page = rest.path.rpartition("/")[2]
        response = RedirectResponse(f"./{page}?{rest.query}".removesuffix("?"), 303)
        return _with_cookie(request, response, _JOIN_COOKIE, join_code())
    return None


def _may_enter(request: HTTPConnection) -> bool:
    return (
        not join_code()
        or _is_join_code(request.cookies.get(_JOIN_COOKIE, ""))
        or has_host_key(request.cookies)
        or request.url.path in _OPEN_ROUTES
    )


def _join_page(request: HTTPConnection) -> Response:
    message = "Enter the code that your teacher shows beside the QR code."
    if "join" in request.query_params:
        message = "That is not this class's code. Check it, and try again."
    return HTMLResponse(_JOIN_PAGE.format(message=message), 403, {"Cache-Control": "no-store"})


def _is_join_code(typed: str) -> bool:
    return bool(join_code()) and matches(re.sub(r"[\W_]", "", typed).upper(), join_code())


def _new_code() -> str:
    return "".join(secrets.choice(_CODE_LETTERS) for _ in range(_CODE_LENGTH))


def _with_cookie(request: HTTPConnection, response: Response, name: str, value: str) -> Response:
    secure = request.scope["scheme"] == "https"  # as a proxy on this machine reports it
    response.set_cookie(name, value, _COOKIE_SECONDS, secure=secure, httponly=True, samesite="lax")
    return response
