"""How long a search takes to its first sorted screen, and whether related passages are on topic.

python -m benchmarks.search                  the State of the Union sample, repeated to 17M tokens,
                                             and cut into tiny documents
python -m benchmarks.search TEXT...          any text, such as text8
python -m benchmarks.search --labelled CSV   a table with the columns `label` and `text`
"""

import math
import os
import statistics
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import engine
from benchmarks import driver
from benchmarks.inspection import write_posts
from engine.analysis.search.concordance_sort import in_order
from engine.analysis.search.hit_distribution import hits_by_stretch
from engine.analysis.search.semantic_search import passages_about
from engine.text.corpus import Corpus, build_corpus
from engine.text.document import Document
from engine.text.language import non_content_mask
from ui.runtime import server_state

QUERIES = ("united states", "marri*", "ship|boat", "in * of", "not ... but", "*ing", "of the")
_TOKENS = 17_000_000
_START_SECONDS = 8  # the server's warm-up


def engine_times(corpus: Corpus) -> None:
    in_order(engine.search(corpus, corpus.words[-1]), "right")  # compiles
    for query in (*QUERIES, "*e*"):
        start = time.perf_counter()
        hits = engine.search(corpus, query)
        hits_by_stretch(hits)
        in_order(hits, "right", 0, 20).lines()
        screen = time.perf_counter()
        engine.collocates(corpus, hits)
        print(
            f"{query:15}{len(hits):>11,} hits   sorted screen {screen - start:.2f} s   "
            f"collocates {time.perf_counter() - screen:.2f} s"
        )


def page_times(corpus: Corpus, home: Path) -> None:
    """From Enter until the sorted lines are on the screen."""
    source = server_state.library().add(corpus, "text", server_state.LOCAL_VISITOR).id
    with driver.serving(home) as app, driver.chromium() as browser:
        page = browser.new_page(viewport={"width": 1280, "height": 720})
        page.goto(f"{app.address}/search?corpus={source}&q={corpus.words[99]}&sort=right")
        driver.settle(page)
        time.sleep(_START_SECONDS)
        box, match = page.get_by_label("Search for").first, page.locator(".quoted .match").first
        for query in (query for query in QUERIES if len(engine.search(corpus, query))):
            before = match.element_handle()
            box.fill(query)
            start = time.perf_counter()
            box.press("Enter")
            page.wait_for_function("old => !old.isConnected", arg=before)
            match.wait_for()
            print(f"{query:15}in the browser {time.perf_counter() - start:.2f} s")
            driver.settle(page)


def made_texts(folder: Path) -> Iterator[Corpus]:
    sample = engine.sample("sotu").corpus()
    text, copies = sample.text.decode(), math.ceil(_TOKENS / sample.n_tokens)
    yield build_corpus([Document(f"copy {n + 1}", text) for n in range(copies)])
    for count in (50_000, 200_000):
        yield engine.read_corpus([write_posts(sample, count, folder / f"{count}.csv")])


def on_topic(corpus: Corpus) -> None:
    """For words of which 80% of the hits have one label: the share of ten passages that have it."""
    vectors, labels = engine.train(corpus).vectors, corpus.metadata["label"]
    shares: list[float] = []
    sizes, chances = Counter(labels), []
    for word, skip in zip(corpus.words[:2000], non_content_mask(corpus.words[:2000]), strict=True):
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
    if "--labelled" in paths:
        on_topic(engine.read_corpus(paths[1:], column="text"))
        return
    with tempfile.TemporaryDirectory() as home:
        os.environ["GLOVELAB_HOME"] = home
        for corpus in [engine.read_corpus(paths)] if paths else made_texts(Path(home)):
            print(f"\n{corpus.n_tokens:,} tokens in {len(corpus.document_names):,} documents")
            engine_times(corpus)
            page_times(corpus, Path(home))


if __name__ == "__main__":
    main(*sys.argv[1:])
