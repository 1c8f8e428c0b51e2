"""What hostile uploads cost another visitor: python -m benchmarks.hostile_uploads

One visitor uploads each file to a class server that has 4 GB of address space (Linux only), while
another turns pages. Then ordinary files are timed from the drop to the key words. To compare with
another version, give its folder as --checkout. A browser test uses the same steps.
"""

import argparse
import statistics
import tempfile
import threading
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import cycle
from pathlib import Path
from typing import NamedTuple

import psutil
from playwright.sync_api import Browser, Error, Page

import engine
from benchmarks import driver, hostile_files, inspection

_CAP_BYTES = 4 * 10**9
_PAGES = ("Matrix", "Ratios")
_WARM_UP_SECONDS = 20
_DROPS = 5


class Turn(NamedTuple):
    began: float
    seconds: float
    errors: list[str]


@contextmanager
def capped_class(home: Path, checkout: Path = driver.ROOT) -> Iterator[driver.Server]:
    # Each of malloc's arenas takes 64 MB of address space. Two cores get 16, and more get more.
    with driver.serving(
        home, checkout=checkout, GLOVELAB_CLASS="1", MALLOC_ARENA_MAX="16"
    ) as server:
        process = psutil.Process(server.pid)
        for each in (process, *process.children()):  # later children inherit it
            each.rlimit(psutil.RLIMIT_AS, (_CAP_BYTES, _CAP_BYTES))
        yield server


@contextmanager
def turning_pages(address: str, pause: float = 0.0) -> Iterator[list[Turn]]:
    """Another visitor, in a browser of their own. The list grows with each page that they open."""
    turns: list[Turn] = []
    ready, done = threading.Event(), threading.Event()

    def visit() -> None:
        with driver.chromium() as browser:
            page = browser.new_page()
            page.goto(f"{address}/ratios?corpus=ice-steam")
            driver.settle(page)
            driver.go(page, _PAGES[0])  # a page's first view loads its scripts
            ready.set()
            for title in cycle(reversed(_PAGES)):
                turns.append(_turn(page, title))
                if done.wait(pause):
                    return

    with ThreadPoolExecutor(1) as pool:
        visitor = pool.submit(visit)
        try:
            while not (ready.wait(0.1) or visitor.done()):
                pass
            yield turns
        finally:
            done.set()
        visitor.result()


def _turn(page: Page, title: str) -> Turn:
    began = time.perf_counter()
    driver.link(page, title).click()
    page.wait_for_function("title => document.title.startsWith(title)", arg=title, timeout=60_000)
    page.wait_for_function(driver.SETTLED, polling=20, timeout=60_000)
    return Turn(began, time.perf_counter() - began, driver.errors(page))


def upload(page: Page, address: str, paths: Sequence[Path]) -> str:
    """Wait for the overview or a refusal, and return the page's warnings."""
    page.goto(f"{address}/corpus?show=add")
    driver.settle(page)
    warnings = page.get_by_test_id("stAlertContentWarning")
    page.locator('input[type="file"]').first.set_input_files(paths)
    page.locator(".st-key-about").or_(warnings).first.wait_for()
    driver.settle(page)
    return " ".join(warnings.all_inner_texts())


def download_lines(page: Page) -> Path:
    """The CSV of all lines with "bank", in the corpus that the page has just opened."""
    page.goto(page.url.replace("/corpus?", "/search?") + "&q=bank")
    driver.settle(page)
    with page.expect_download() as download:
        page.get_by_role("button", name=f"CSV of all {hostile_files.LONG_TABLE_HITS:,}").click()
    return download.value.path()


def _print_waits(browser: Browser, folder: Path, checkout: Path) -> None:
    print("| Upload | The other visitor's longest wait | Errors | Warning |\n|---|---|---|---|")
    for name, path in {"nothing": None, **hostile_files.write_all(folder)}.items():
        # Each file gets a server of its own, in case the one before has killed it.
        with capped_class(folder / f"home of {name}", checkout) as server:
            try:
                print(f"| {name} | {_wait_during(browser, server.address, path)} |", flush=True)
            except Error as error:
                print(f"| {name} | no answer | {error.message.splitlines()[0]} | |", flush=True)


def _wait_during(browser: Browser, address: str, path: Path | None) -> str:
    time.sleep(_WARM_UP_SECONDS)
    with browser.new_context() as context:
        context.set_default_timeout(90_000)
        page, warning = context.new_page(), ""
        page.goto(f"{address}/corpus")  # loading the app's scripts would take the visitor's core
        driver.settle(page)
        with turning_pages(address, pause=0.2) as turns:
            if path is None:
                time.sleep(10)
            else:
                warning = " ".join(upload(page, address, [path]).split())
                if path.name == hostile_files.LONG_TABLE:
                    download_lines(page)
        errors = sum(len(turn.errors) for turn in turns) + len(driver.errors(page))
    return f"{max(turn.seconds for turn in turns):.2f} s | {errors} | {warning[:100]}"


def _print_drops(browser: Browser, folder: Path, checkout: Path) -> None:
    corpus = engine.sample("sotu").corpus()
    letters = [inspection.write_prose(corpus, 200 + n, folder / f"{n}.txt") for n in range(100)]
    drops = {
        "300,000 tokens": [inspection.write_prose(corpus, 300_000, folder / "prose.txt")],
        "A table of 200,000 rows": [inspection.write_posts(corpus, 200_000, folder / "posts.csv")],
        "100 small files": letters,
    }
    print(f"\n| Upload | Drop to key words: first | Median of {_DROPS} |\n|---|---|---|")
    for name, paths in drops.items():
        with driver.serving(folder / name, checkout=checkout) as server:
            time.sleep(_WARM_UP_SECONDS)
            times = [_drop(browser, server.address, paths) for _ in range(_DROPS)]
        print(f"| {name} | {times[0]:.2f} s | {statistics.median(times):.2f} s |", flush=True)


def _drop(browser: Browser, address: str, paths: list[Path]) -> float:
    with browser.new_context() as context:
        context.set_default_timeout(240_000)
        page = context.new_page()
        page.goto(f"{address}/corpus?show=add")
        driver.settle(page)
        began = time.perf_counter()
        page.locator('input[type="file"]').first.set_input_files(paths)
        while not page.locator(".st-key-about").get_by_role("link").count():
            if time.perf_counter() - began > 120:
                raise RuntimeError("No key words appeared.")
            time.sleep(0.03)  # `wait_for` would look only twice a second
        seconds = time.perf_counter() - began
        driver.settle(page)  # so that its jobs do not slow the next drop
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--checkout", type=Path, default=driver.ROOT)
    parser.add_argument("--only", choices=["waits", "drops"])
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch, driver.chromium() as browser:
        if options.only != "drops":
            _print_waits(browser, Path(scratch), options.checkout)
        if options.only != "waits":
            _print_drops(browser, Path(scratch), options.checkout)


if __name__ == "__main__":
    main()
