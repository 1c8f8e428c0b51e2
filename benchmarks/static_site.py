"""Serving and checking a published lesson. The browser tests use this too."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from playwright.sync_api import Page

PHONE: Any = {"width": 390, "height": 844}
NPM_FOLDER = "GLOVELAB_TEST_NPM"  # where `npm install --prefix` put axe-core and scorm-again
DRAWN = 'main > [aria-busy="false"]'
_AUDIT = """async () => {
    const runOnly = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"];
    const { violations } = await axe.run({ runOnly });
    return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 200)}`);
}"""


class _QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_args: Any) -> None:
        pass


@contextmanager
def file_server(folder: Path) -> Iterator[str]:
    """Serve a folder on this machine, without compression, and yield its address."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_QuietHandler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


def npm_script(name: str) -> str | None:
    path = Path(os.environ.get(NPM_FOLDER, ""), "node_modules", name)
    return path.read_text("utf-8") if path.is_file() else None


def open_stop(page: Page, stop_id: str) -> None:
    page.get_by_label("Stop", exact=True).select_option(stop_id)
    page.wait_for_selector(DRAWN)


def violations(page: Page, axe: str) -> list[str]:
    """Return what axe-core finds against WCAG 2.2 AA and its own best practices."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(axe)
    return page.evaluate(_AUDIT)
