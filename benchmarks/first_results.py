"""The waits before a first result, for one or more checkouts in turns.

python -m benchmarks.first_results [CHECKOUT ...] [--rounds N]
"""

import argparse
import statistics
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, Page

import engine
from benchmarks import driver, inspection
from benchmarks.published_lesson import BYTES, throttled_page
from benchmarks.waiting import PROJECTOR

_CHART = '[data-testid="stPlotlyChart"] .main-svg'
_FIRST_RESULT = f".nearest-words, {_CHART}"
_WARM_UP_SECONDS, _COMPILE_SECONDS = 10, 45
Figures = Iterator[tuple[str, float]]


def seconds_until(page: Page, selector: str, began: float) -> float:
    page.wait_for_function("it => document.querySelector(it)", arg=selector, polling=25, timeout=0)
    return time.perf_counter() - began


@contextmanager
def launched(
    browser: Browser, checkout: Path, home: Path, kernels: str
) -> Iterator[tuple[Page, str, float]]:
    """A page on a new server, the server's address, and the seconds until the first result."""
    with browser.new_page(viewport=PROJECTOR) as page:
        began = time.perf_counter()
        with driver.serving(home, checkout=checkout, NUMBA_CACHE_DIR=kernels) as server:
            page.goto(server.address, wait_until="commit")
            yield page, server.address, seconds_until(page, _FIRST_RESULT, began)


def first_launch(browser: Browser, checkout: Path, home: Path, kernels: str) -> Figures:
    with launched(browser, checkout, home, kernels) as (_, _, seconds):
        yield "Launch, the first time (s)", seconds
        time.sleep(_COMPILE_SECONDS)


def visit(browser: Browser, checkout: Path, home: Path, kernels: str, text: Path) -> Figures:
    with launched(browser, checkout, home, kernels) as (page, address, seconds):
        yield "Launch (s)", seconds
        time.sleep(_WARM_UP_SECONDS)
        yield "State of the Union to its map (s)", sample_to_map(page, address)
        time.sleep(_WARM_UP_SECONDS)
        with browser.new_page(viewport=PROJECTOR) as other:
            yield "Drop to overview (s)", inspection.drop(other, address, text)[1]
        for name, path in (("Start", "/"), ("Map", "/map?corpus=royals")):
            with throttled_page(browser) as phone:
                began = time.perf_counter()
                phone.goto(address + path, wait_until="commit")
                yield f"Phone, {name} (s)", seconds_until(phone, _FIRST_RESULT, began)
                yield f"Phone, {name} (MB)", phone.evaluate(BYTES) / 1e6


def sample_to_map(page: Page, address: str) -> float:
    page.goto(f"{address}/map?corpus=royals")
    driver.settle(page)
    began = time.perf_counter()
    driver.choose(page, "Corpus", "State of the Union")
    seconds_until(page, '[data-testid="stProgress"]', began)
    page.wait_for_function(f"() => !document.querySelector('{_CHART}')", polling=25)
    return seconds_until(page, _CHART, began)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkouts", nargs="*", type=Path, default=[driver.ROOT])
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    found: dict[str, dict[Path, list[float]]] = defaultdict(lambda: defaultdict(list))
    with tempfile.TemporaryDirectory() as scratch, driver.chromium() as browser:
        text = inspection.write_prose(
            engine.sample("sotu").corpus(), 300_000, Path(scratch, "a.txt")
        )
        for round_ in range(options.rounds + 1):
            for checkout in options.checkouts:
                setting = browser, checkout, Path(tempfile.mkdtemp(dir=scratch)), f"{scratch}/numba"
                for name, value in visit(*setting, text) if round_ else first_launch(*setting):
                    found[name][checkout].append(value)
    for name, values in found.items():
        print(f"{name:36}", *(f"{statistics.median(each):6.2f}" for each in values.values()))


if __name__ == "__main__":
    main()
