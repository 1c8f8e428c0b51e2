"""From dropping a file to the overview, in a browser: python -m benchmarks.inspection

The texts are cut from the State of the Union sample, so nothing is fetched. Each gets a server of
its own, which has had time to start. The last two show whether tiny documents cost in proportion.
"""

import argparse
import csv
import tempfile
import time
from pathlib import Path

import numpy as np
from playwright.sync_api import Browser, Page

import engine
from benchmarks import driver
from engine.text.corpus import Corpus

_START_SECONDS = 10
_TINY = 10  # tokens


def write_prose(corpus: Corpus, tokens: int, path: Path) -> Path:
    path.write_text(corpus.written(max(0, corpus.n_tokens - tokens), corpus.n_tokens - 1), "utf-8")
    return path


def write_posts(corpus: Corpus, count: int, path: Path) -> Path:
    starts = np.linspace(0, corpus.n_tokens - _TINY, count).astype(int).tolist()
    with path.open("w", encoding="utf-8", newline="") as file:
        table = csv.writer(file)
        table.writerow(["date", "text"])
        for number, start in enumerate(starts):
            text = " ".join(corpus.written(start, start + _TINY - 1).split())
            table.writerow([np.datetime64("2000-01-01") + number // 100, text])
    return path


def drop(page: Page, address: str, path: Path) -> tuple[float, float]:
    """Seconds until the first key words, and until the whole overview."""
    page.set_default_timeout(240_000)
    page.goto(f"{address}/corpus?show=add")
    driver.settle(page)
    start = time.perf_counter()
    page.locator('input[type="file"]').first.set_input_files(path)
    page.locator(".st-key-about").get_by_role("link").first.wait_for()
    first = time.perf_counter() - start
    page.wait_for_function("document.querySelector('.st-key-themes .point')", polling=25)
    page.wait_for_function(driver.SETTLED, polling=25)
    whole = time.perf_counter() - start
    if problems := driver.errors(page):
        raise RuntimeError(problems[0])
    return first, whole


def measure(browser: Browser, path: Path, home: Path) -> str:
    with driver.serving(home) as server, browser.new_page() as page:
        time.sleep(_START_SECONDS)
        with driver.peak_memory(server.pid) as peak:
            first, whole = drop(page, server.address, path)
    return f"{first:.1f} s | {whole:.1f} s | {peak() / 1e6:.0f} MB"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=int, help="measure only so many of the texts")
    first = parser.parse_args().first
    corpus = engine.sample("sotu").corpus()
    with tempfile.TemporaryDirectory() as scratch, driver.chromium() as browser:
        folder = Path(scratch)
        texts = {
            "300,000 tokens": write_prose(corpus, 300_000, folder / "short.txt"),
            f"{corpus.n_tokens:,} tokens": write_prose(
                corpus, corpus.n_tokens, folder / "long.txt"
            ),
            "50,000 tiny documents": write_posts(corpus, 50_000, folder / "few.csv"),
            "200,000 tiny documents": write_posts(corpus, 200_000, folder / "many.csv"),
        }
        print("| Text | First key words | Whole overview | Peak memory |\n|---|---|---|---|")
        for name, path in list(texts.items())[:first]:
            print(f"| {name} | {measure(browser, path, folder / path.stem)} |", flush=True)


if __name__ == "__main__":
    main()
