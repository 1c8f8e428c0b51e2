"""Serves the light lesson under /lesson/, from memory and compressed beforehand."""

import asyncio
import gzip
import re
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import streamlit as st
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.routing import Route

from ui.course.classroom.light_lesson import class_site
from ui.course.lessons import course_shelf
from ui.runtime.access_control import serves_class

_CHECK_SECONDS = 5
_OPEN_FILES = 10_000
_NAMED_BY_CONTENT = re.compile(r"data/[0-9a-f]{12}\.js")
_HOLDING_PAGE = """<!doctype html><html lang="en"><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark"><title>The lesson is not ready · GloVe Lab</title>
<link rel="icon" href="data:,">
<style>
body {{ font: 18px system-ui, sans-serif; max-width: 22em; margin: 12vh auto; padding: 0 1em }}
</style><main><h1>The lesson is not ready yet</h1><p role="status">{message}</p>
<p>This page opens it as soon as it is ready. The <a href="../">full app</a> works now, but is
slower to load.</p></main>
<script>
setInterval(async () => {{
  const reply = await fetch("./").catch(() => null);
  if (!reply) return;
  if (reply.status !== 503) return location.reload();
  const page = new DOMParser().parseFromString(await reply.text(), "text/html");
  document.querySelector("p").textContent = page.querySelector("p")?.textContent;
}}, 3000 + Math.random() * 3000);
</script></html>"""


async def _serve(request: Request) -> Response:
    if not serves_class():
        return Response("The light lesson is served only with --class.", 404)
    name = request.path_params["name"] or "index.html"
    export = class_site.prepare()
    while export.is_loading:
        await asyncio.sleep(0.02)
    if (file := export.find(name)) is None:
        return _holding_page(export) if name == "index.html" else Response(status_code=404)
    lifetime = "max-age=31536000, immutable" if _NAMED_BY_CONTENT.fullmatch(name) else "no-cache"
    headers = {"Cache-Control": f"private, {lifetime}", "ETag": file.etag}
    if file.etag in request.headers.get("if-none-match", ""):
        return Response(status_code=304, headers=headers)
    media_type = "text/html" if name.endswith(".html") else "text/javascript"
    if "gzip" not in request.headers.get("accept-encoding", ""):
        plain = await asyncio.to_thread(gzip.decompress, file.gzipped)
        return Response(plain, 200, headers, media_type)
    headers |= {"Content-Encoding": "gzip", "Vary": "Accept-Encoding"}
    return Response(file.gzipped, 200, headers, media_type)


def _holding_page(export: class_site.Export) -> Response:
    message = f"Your teacher's computer is preparing it: {export.share:.0%} is done."
    if export.error:  # the cause can name the teacher's files, so only the Host page shows it
        message = "It could not be prepared. Please tell your teacher."
    return HTMLResponse(_HOLDING_PAGE.format(message=message), 503, {"Cache-Control": "no-store"})


async def _add_slash(request: Request) -> Response:
    return RedirectResponse("lesson/")


ROUTES = [Route("/lesson", _add_slash), Route("/lesson/{name:path}", _serve)]


@asynccontextmanager
async def running() -> AsyncIterator[None]:
    if not serves_class():
        yield
        return
    allow_many_connections()
    following = asyncio.create_task(_follow_the_lesson())
    yield
    following.cancel()
    await asyncio.to_thread(class_site.close)


async def _follow_the_lesson() -> None:
    """Export each new lesson. Without a browser, the first one waits until someone asks for it."""
    await asyncio.sleep(_CHECK_SECONDS)
    first = await asyncio.to_thread(course_shelf.class_lesson)
    is_wanted = not st.get_option("server.headless")
    while True:
        is_wanted = is_wanted or course_shelf.class_lesson() != first
        await asyncio.to_thread(class_site.prepare if is_wanted else class_site.current)
        await asyncio.sleep(_CHECK_SECONDS)


def allow_many_connections() -> None:
    """Each connection is an open file, of which macOS allows 256 by default, and Linux 1,024."""
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _OPEN_FILES if most == resource.RLIM_INFINITY else min(most, _OPEN_FILES)
        if 0 <= allowed < wanted:
            with suppress(OSError, ValueError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))
