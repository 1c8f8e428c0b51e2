"""Streamlit sends its scripts uncompressed, at three times the size. Here each is gzipped once."""

import asyncio
import gzip
from functools import cache
from pathlib import Path

from starlette.datastructures import Headers
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from ui.runtime.streamlit_internals import STATIC_FOLDER

_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css"}
_HEADERS = {
    "Content-Encoding": "gzip",
    "Vary": "Accept-Encoding",
    "Cache-Control": "public, immutable, max-age=31536000",  # each name holds the content's hash
}


class CompressedBundles:
    """ASGI middleware that answers requests for Streamlit's scripts and style sheets."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app
        self.bundles = {
            f"/{path.relative_to(STATIC_FOLDER).as_posix()}": path
            for path in STATIC_FOLDER.glob("static/*/*")
            if path.suffix in _MEDIA_TYPES
        }

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        address = "/static/" + scope.get("path", "").rpartition("/static/")[2]
        path = self.bundles.get(address) if scope.get("method") == "GET" else None
        if path is None or "gzip" not in Headers(scope=scope).get("accept-encoding", ""):
            return await self.app(scope, receive, send)
        body = await asyncio.to_thread(_gzipped, path)
        return await Response(body, 200, _HEADERS, _MEDIA_TYPES[path.suffix])(scope, receive, send)


@cache
def _gzipped(path: Path) -> bytes:
    return gzip.compress(path.read_bytes(), 6, mtime=0)
