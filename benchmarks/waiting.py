"""How long people wait, measured in Chromium.

python -m benchmarks.waiting lesson           # each stop of the lesson
python -m benchmarks.waiting pages [TEXT]     # page changes and cheap controls
python -m benchmarks.waiting training TEXT    # the cost of the live view, and Stop
python -m benchmarks.waiting upload TEXT      # from a file to its map
"""

import re
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import asdict
from functools import partial
from pathlib import Path

from playwright.sync_api import Browser, Page, ViewportSize

import engine
from benchmarks import driver
from engine.models.default_settings import default_counting
from engine.models.method import Method
from engine.models.recipe import spell_settings
from ui.course.lessons.lesson_file import built_in
from ui.frame.menu import TITLES

PROJECTOR: ViewportSize = {"width": 1280, "height": 720}
_SHOWS = "text => document.body.textContent.includes(text)"
_WATCH_THE_RUN = """() => {
    const app = document.querySelector('[data-test-script-state]');
    window.run = {};
    for (const kind of ['pointerup', 'keydown'])
        addEventListener(kind, () => run.began = performance.now(), {capture: true, once: true});
    new MutationObserver((_, observer) => {
        if (app.dataset.testScriptState !== 'notRunning') return;
        run.ended = performance.now();
        observer.disconnect();
    }).observe(app, {attributeFilter: ['data-test-script-state']});
}"""


def chart_appears(page: Page) -> None:
    page.locator('[data-testid="stPlotlyChart"] .main-svg').first.wait_for(timeout=900_000)


def answer_time(page: Page, act: Callable[[], object]) -> float:
    """Seconds from the click or key until the browser has the whole page."""
    page.evaluate(_WATCH_THE_RUN)
    act()
    page.wait_for_function("run.ended")
    seconds = float(page.evaluate("run.ended - run.began")) / 1000
    driver.settle(page, 900)
    return seconds


def lesson(browser: Browser, home: Path) -> None:
    with driver.serving(home) as server:
        page = browser.new_page(viewport=PROJECTOR)
        page.goto(server.address)
        driver.settle(page)
        for number, stop in enumerate(built_in().stops, 1):
            time.sleep(2)
            button = page.get_by_text("Next" if number > 1 else "Take the lesson", exact=True)
            began = time.perf_counter()
            button.click()
            page.wait_for_function(_SHOWS, arg=f"{number} of {len(built_in().stops)} ·", polling=50)
            page.wait_for_function(driver.SETTLED, timeout=900_000)
            print(f"{number:2} {stop.page:12} {stop.corpus:15} {time.perf_counter() - began:.1f} s")
            driver.settle(page)


def pages(browser: Browser, home: Path, text: str = "") -> None:
    """Without a text, on the real sample."""
    titles = list(TITLES.values())
    with driver.serving(home, *[str(Path(text).resolve())] * bool(text)) as server:
        page, received = browser.new_page(viewport=PROJECTOR), [0]
        page.on("websocket", lambda s: s.on("framereceived", lambda f: received.append(len(f))))
        page.goto(server.address + "?corpus=sotu" * (not text))
        driver.settle(page, 900)
        print(f"{'page':16} first visit   again   new word   MB sent")
        first = {}
        for title in [*titles[1:], titles[0]]:
            received.clear()
            first[title] = answer_time(page, driver.link(page, title).click), sum(received)
        for number, (title, (seconds, size)) in enumerate(first.items()):
            again = answer_time(page, driver.link(page, title).click)
            boxes, typed = page.locator(".st-key-url_word input, .st-key-url_a input"), ""
            if boxes.count() and boxes.first.is_visible():
                boxes.first.fill(("river", "music", "church", "island", "queen")[number % 5])
                typed = f"{answer_time(page, partial(boxes.first.press, 'Enter')):.2f} s"
            print(f"{title:16} {seconds:9.2f} s {again:5.2f} s {typed:>10} {size / 1e6:9.2f}")


def training(browser: Browser, home: Path, text: str) -> None:
    corpus = engine.read_corpus([text])
    counts = engine.count(corpus, **asdict(default_counting(corpus.n_tokens)))
    with driver.serving(home, str(Path(text).resolve())) as server:
        page = browser.new_page(viewport=PROJECTOR, base_url=server.address)
        watched, unwatched = [], []
        for seed in range(3):
            settings = engine.GloVe(epochs=30, seed=seed)
            page.goto(f"/train?model={spell_settings(engine.GloVe(epochs=1))}")
            driver.settle(page, 900)
            unwatched.append(engine.train(counts, settings).seconds)
            watched.append(_watched_seconds(page, settings))
        live, plain = statistics.median(watched), statistics.median(unwatched)
        print(f"with the live view {live:.1f} s, without {plain:.1f} s: {live / plain - 1:+.0%}")
        for method in (engine.SmallTextGloVe, engine.GloVe, engine.SkipGram, engine.FastText):
            print(f"Stop under {method.name}: {_stop_seconds(page, method(epochs=100)):.1f} s")


def _stop_seconds(page: Page, settings: Method) -> float:
    """From the click, in the second epoch or later, until the page shows the stopped run."""
    page.goto(f"/train?model={spell_settings(settings)}")
    under_way = page.get_by_text(re.compile(r"Epoch ([2-9]|\d\d)"))
    start = page.get_by_role("button", name="Start anyway")
    under_way.or_(start).wait_for(timeout=300_000)
    if start.count():
        start.click()
        under_way.wait_for(timeout=300_000)
    page.get_by_test_id("stMain").get_by_role("button", name=re.compile("Stop$")).click()
    began = time.perf_counter()
    page.wait_for_function(_SHOWS, arg="What was learnt is kept", polling=50)
    return time.perf_counter() - began


def _watched_seconds(page: Page, settings: engine.GloVe) -> float:
    """Train from the form, as a user does, and read the time that the page reports."""
    page.get_by_text("More settings").click()
    driver.type_into(page, "Epochs", str(settings.epochs))
    driver.type_into(page, "Seed", str(settings.seed))
    page.get_by_role("button", name=re.compile("Train$")).click()
    page.get_by_role("progressbar").first.wait_for()
    # Waiting for a locator would poll in the page, and that takes time from the training.
    summary = page.get_by_text(re.compile(r"vectors in [\d.]+ seconds"))
    while page.get_by_role("progressbar").count():
        time.sleep(5)
    return float(summary.inner_text().split()[-2])


def upload(browser: Browser, home: Path, text: str) -> None:
    with driver.serving(home) as server, driver.peak_memory(server.pid) as peak:
        page = browser.new_page(viewport=PROJECTOR)
        page.goto(f"{server.address}/corpus?show=add")
        driver.settle(page)
        began = time.perf_counter()
        driver.upload(page, [Path(text)], 900)
        print(f"uploaded, read and counted: {time.perf_counter() - began:.0f} s")
        driver.go(page, "Map", 900)
        chart_appears(page)
        print(f"from file to map: {time.perf_counter() - began:.0f} s, {peak() / 1e9:.1f} GB")


if __name__ == "__main__":
    every: list[Callable[..., None]] = [lesson, pages, training, upload]
    measures = {measure.__name__: measure for measure in every}
    with tempfile.TemporaryDirectory() as folder, driver.chromium() as chromium:
        measures[sys.argv[1]](chromium, Path(folder), *sys.argv[2:])
