"""The built-in lesson as a site: its size, its speed on a phone, and its accessibility.

    npm install --prefix /tmp/npm axe-core
    GLOVELAB_TEST_NPM=/tmp/npm python -m benchmarks.published_lesson [FOLDER]

A FOLDER that already holds the site is measured as it is.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, Page

from benchmarks import driver, static_site
from benchmarks.static_site import DRAWN, PHONE

_NETWORK = {"offline": False, "latency": 40, "downloadThroughput": 5e6 / 8, "uploadThroughput": 1e5}
BYTES = "performance.getEntries().reduce((sum, entry) => sum + (entry.transferSize ?? 0), 0)"
# From a click to the frame after `done` holds, in seconds.
_TIMED_CLICK = """async (button, done) => {
    const frame = () => new Promise((go) => requestAnimationFrame(() => setTimeout(go)));
    const start = performance.now();
    button.click();
    do await frame(); while (!document.querySelector(done));
    return (performance.now() - start) / 1000;
}"""


def export(folder: Path) -> None:
    launch = [sys.executable, "-c", "from ui.runtime.launch import main; main()"]
    with tempfile.TemporaryDirectory() as home:
        start, variables = time.perf_counter(), os.environ | {"GLOVELAB_HOME": home}
        command = [*launch, "--export-lesson", str(folder)]
        subprocess.run(command, cwd=driver.ROOT, env=variables, check=True)
    print(f"Exported in {time.perf_counter() - start:.0f} s, with no stored runs")


def throttled_page(browser: Browser) -> Page:
    page = browser.new_page(viewport=PHONE)
    page.on("pageerror", lambda error: print(f"Fault: {error}"))
    session = page.context.new_cdp_session(page)
    session.send("Network.enable")
    session.send("Network.emulateNetworkConditions", _NETWORK)
    return page


def first_figure(browser: Browser, address: str) -> None:
    page = throttled_page(browser)
    page.goto(address, wait_until="commit")
    page.wait_for_selector(".animation, .chart")
    seconds, size = page.evaluate(f"[performance.now() / 1000, {BYTES}]")
    print(f"First figure of {address}: {seconds:.2f} s, {size / 1e6:.2f} MB")
    page.close()


def turns_and_look_ups(page: Page) -> None:
    turns: list[float] = []
    firsts: list[float] = []
    repeats: list[float] = []
    forward = page.get_by_role("button", name="Next")
    while forward.is_enabled():
        page.wait_for_timeout(300)  # a student reads, and the next stop loads
        turns.append(forward.evaluate(_TIMED_CLICK, DRAWN))
        for tool in page.locator(".tool").all():
            tool.locator("summary").click()
            if all(field.input_value() for field in tool.locator("input[required]").all()):
                for times in (firsts, repeats):
                    button = tool.get_by_role("button", name="Look up")
                    times.append(button.evaluate(_TIMED_CLICK, '.tool[open] [aria-busy="false"]'))
            tool.locator("summary").click()
    rows = {"Turning a stop": turns, "A first look-up": firsts, "A further look-up": repeats}
    for name, times in rows.items():
        print(f"{name}: median {median(times):.3f} s, slowest {max(times):.3f} s")


def audit(page: Page, stops: list[str]) -> None:
    if not (axe := static_site.npm_script("axe-core/axe.min.js")):
        print(f"axe-core was not found: set {static_site.NPM_FOLDER}")
        return
    found = []
    for number, stop in enumerate(stops):
        page.emulate_media(color_scheme="dark" if number % 2 else "light")
        static_site.open_stop(page, stop)
        found += [f"{stop}: {violation}" for violation in static_site.violations(page, axe)]
        if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
            found.append(f"{stop}: wider than the screen")
    print(f"Violations in {len(stops)} stops: {len(found)}", *found, sep="\n  ")


def main(folder: Path) -> None:
    if not (folder / "index.html").exists():
        export(folder)
    size = sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())
    print(f"Size: {size / 1e6:.1f} MB")
    with static_site.file_server(folder) as address, driver.chromium() as browser:
        for stop in ("", "#ratios", "#replay"):
            first_figure(browser, f"{address}/{stop}")
        page = throttled_page(browser)
        page.goto(address)
        turns_and_look_ups(page)
        audit(page, page.evaluate("lessonOutline.stops.map((stop) => stop.id)"))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1] if sys.argv[1:] else scratch).resolve())
