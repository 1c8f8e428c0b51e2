"""Start the app and drive it in Chromium. The browser tests use this too."""

import os
import re
import shutil
import socket
import subprocess
import sys
import threading
import time
import urllib.request
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import psutil
from playwright.sync_api import Browser, Locator, Page, sync_playwright

ROOT = Path(__file__).parent.parent
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
_WITHOUT_GPU = ["--enable-unsafe-swiftshader", "--disable-gpu-compositing"]
SETTLED = """() => document.querySelector('[data-test-script-state="notRunning"]')
    && document.querySelector('[data-testid="stMain"] :is(h1, [data-testid="stAlert"])')
    && !document.querySelector(
        '[data-testid="stProgress"], [data-testid="stSkeleton"], [data-stale="true"]')
    && [...document.querySelectorAll('[data-testid="stPlotlyChart"]')].every(
        chart => chart.querySelector('.main-svg'))"""


class Server(NamedTuple):
    address: str
    pid: int


def chromium_path() -> str | None:
    names = ("chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        flags = [*_QUIET, *_WITHOUT_GPU]
        with playwright.chromium.launch(executable_path=chromium_path(), args=flags) as browser:
            yield browser


@contextmanager
def serving(
    home: Path, *arguments: str, command: str = "", checkout: Path = ROOT, **environment: str
) -> Iterator[Server]:
    """The app on a free port of this machine, with its data in `home`.

    `command` is an installed `glovelab`, which is then run in `home`; by default, the checkout's.
    """
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    script = "from ui.runtime.launch import main; main()"
    launch = [command] if command else [sys.executable, "-c", script]
    launch += ["--no-browser", "--port", str(port), *arguments]
    variables = os.environ | {"GLOVELAB_HOME": str(home)} | environment
    process = subprocess.Popen(
        launch, cwd=home if command else checkout, env=variables, stdout=subprocess.DEVNULL
    )
    try:
        address = f"http://localhost:{port}"
        _wait_until_up(address, process)
        yield Server(address, process.pid)
    finally:
        process.kill()
        process.wait()


def _wait_until_up(address: str, process: subprocess.Popen[bytes]) -> None:
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    deadline = time.monotonic() + 300
    while process.poll() is None and time.monotonic() < deadline:
        with suppress(OSError), direct.open(f"{address}/_stcore/health", timeout=5):
            return
        time.sleep(0.05)
    raise RuntimeError("The app did not start.")


@contextmanager
def peak_memory(pid: int) -> Iterator[Callable[[], int]]:
    """Gives a function for the most resident bytes that the process had during the block."""
    samples, done = [0], threading.Event()

    def sample() -> None:
        while not done.wait(0.1):
            samples.append(psutil.Process(pid).memory_info().rss)

    threading.Thread(target=sample, daemon=True).start()
    try:
        yield lambda: max(samples)
    finally:
        done.set()


def settle(page: Page, seconds: float = 240) -> None:
    """Wait until the script has run, no job is shown and the charts are drawn."""
    while True:
        page.wait_for_function(SETTLED, timeout=seconds * 1000, polling=50)
        page.wait_for_timeout(350)  # a click takes a moment to start the next run
        if page.evaluate(SETTLED):
            return


def errors(page: Page) -> list[str]:
    shown = page.locator('[data-testid="stException"], [data-testid="stAlertContentError"]')
    return shown.all_inner_texts()


def link(page: Page, title: str) -> Locator:
    """The menu's link to a page. Its group is unfolded first."""
    found = page.locator("nav.pages a", has_text=re.compile(f"^{re.escape(title)}"))
    found.evaluate("link => link.closest('details')?.toggleAttribute('open', true)")
    return found


def go(page: Page, title: str, seconds: float = 240) -> None:
    """Open a page from the sidebar."""
    link(page, title).click()
    page.wait_for_function("title => document.title.startsWith(title)", arg=title)
    settle(page, seconds)


def choose(page: Page, label: str, option: str) -> None:
    page.get_by_role("combobox", name=label).first.click()
    page.get_by_role("option", name=option).first.click()


def upload(page: Page, paths: list[Path], seconds: float = 240) -> None:
    """On the Corpus page's “Bring your own”: send the files, and wait until they are in view."""
    before = page.url
    page.locator('input[type="file"]').first.set_input_files(paths)
    page.wait_for_url(lambda now: now != before, timeout=seconds * 1000)
    settle(page, seconds)


def type_into(page: Page, label: str, text: str) -> None:
    box = page.get_by_label(label, exact=True)
    box.fill(text)
    box.press("Enter")
    settle(page)
