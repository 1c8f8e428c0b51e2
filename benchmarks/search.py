"""How long a search takes to its first sorted screen, and whether related passages are on topic.

python -m benchmarks.search TEXT...          the engine, and then the page in Chromium
python -m benchmarks.search --labelled CSV   a table with the columns `label` and `text`
"""

import os
import statistics
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import engine
from benchmarks import driver
from engine.analysis.search.ordering import in_order
from engine.analysis.search.related import passages_about
from engine.analysis.search.spread import strip
from engine.text.corpus import Corpus
from engine.text.language import filler

QUERIES = ("united states", "marri*", "ship|boat", "in * of", "not ... but", "*ing", "of the")


def engine_times(corpus: Corpus) -> None:
    engine.search(corpus, corpus.words[-1])  # compiles
    for query in (*QUERIES, "*e*"):
        start = time.perf_counter()
        hits = engine.search(corpus, query)
        strip(hits)
        in_order(hits, "right", 0, 20).lines()
        screen = time.perf_counter()
        engine.collocates(corpus, hits)
        print(
            f"{query:15}{len(hits):>11,} hits   sorted screen {screen - start:.2f} s   "
            f"collocates {time.perf_counter() - screen:.2f} s"
        )


def page_times(corpus: Corpus) -> None:
    """From Enter until the sorted lines are on the screen."""
    with tempfile.TemporaryDirectory() as home:
        os.environ["GLOVELAB_HOME"] = home
        from ui.runtime import server

        source = server.library().add(corpus, "text", server.LOCAL_VISITOR).id
        with driver.serving(Path(home)) as app, driver.chromium() as browser:
            page = browser.new_page(viewport={"width": 1280, "height": 720})
            page.goto(f"{app.address}/search?corpus={source}&q={corpus.words[99]}&sort=right")
            driver.settle(page)
            time.sleep(10)  # the server's warm-up
            box, match = page.get_by_label("Search for"), page.locator(".quoted .match").first
            for query in QUERIES:
                before = match.element_handle()
                box.fill(query)
                start = time.perf_counter()
                box.press("Enter")
                page.wait_for_function("old => !old.isConnected", arg=before)
                match.wait_for()
                print(f"{query:15}in the browser {time.perf_counter() - start:.2f} s")
                driver.settle(page)


def on_topic(corpus: Corpus) -> None:
    """For words of which 80% of the hits have one label: the share of ten passages that have it."""
    vectors, labels = engine.train(corpus).vectors, corpus.metadata["label"]
    shares, sizes, chances = [], Counter(labels), []
    for word, skip in zip(corpus.words[:2000], filler(corpus.words[:2000]), strict=True):
        owners = [labels[n] for n in corpus.document_of(corpus.positions(word))]
        [(label, count)] = Counter(owners).most_common(1)
        if (
            not skip
            and word.isalpha()
            and count >= max(20, 0.8 * len(owners))
            and len(shares) < 100
        ):
            firsts = passages_about(corpus, vectors, word, 10)["first"].to_numpy()
            shares.append(sum(labels[n] == label for n in corpus.document_of(firsts)) / 10)
            chances.append(sizes[label] / len(labels))
    print(
        f"{len(shares)} words: {statistics.mean(shares):.0%} of passages have the word's label, "
        f"against {statistics.mean(chances):.0%} by chance"
    )


def main(*paths: str) -> None:
    if paths[0] == "--labelled":
        on_topic(engine.read_corpus(paths[1:], column="text"))
        return
    corpus = engine.read_corpus(paths)
    print(corpus)
    engine_times(corpus)
    page_times(corpus)


if __name__ == "__main__":
    main(*sys.argv[1:] or sys.exit(__doc__))
