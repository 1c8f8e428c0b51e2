"""Streamlit holds each upload in memory, so one that would not fit is refused before it is read."""

from typing import Any

import streamlit as st
from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from engine.limits import free_memory
from ui.runtime.server_state import quota, visitor

_COPIES = 3  # of an upload in memory, while it is received and read


def file_uploader(label: str, place: Any = st, **options: Any) -> Any:
    """`st.file_uploader`, which states the visitor's quota and refuses a larger file at once."""
    megabytes = st.get_option("server.maxUploadSize")
    if (allowed := quota(visitor())) is not None:
        megabytes = max(1, min(megabytes, allowed // 10**6))
    return place.file_uploader(label, max_upload_size=megabytes, **options)


class UploadLimit:
    """ASGI middleware that refuses an upload for which there is too little memory."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_upload = scope.get("method") == "PUT"  # the app has no other use for PUT
        size = int(Headers(scope=scope).get("content-length", 0)) if is_upload else 0
        if is_upload and _COPIES * size > free_memory():
            refusal = PlainTextResponse("The server has too little memory for this file.", 413)
            return await refusal(scope, receive, send)
        return await self.app(scope, receive, send)
