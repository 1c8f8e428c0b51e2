"""How long a trend takes as the text grows: python -m benchmarks.trends [--scale 0.1]

The texts are stretches of the State of the Union sample, each with a date, so nothing is fetched.
"First" includes reading the dates and finding the copies, which a corpus needs only once.
"""

import argparse
import time
from collections.abc import Callable
from dataclasses import replace

import numpy as np

import engine
from engine.analysis.trends.timeline import timeline
from engine.analysis.trends.trending_words import rising_and_falling
from engine.analysis.trends.usage_change import use_by_period
from engine.models.vectors import Vectors
from engine.text.corpus import Corpus

_SIZES = [(2_000, 1000), (17_000, 1000), (50_000, 10), (200_000, 10)]  # documents, tokens in each
_DAYS = 7300


def dated(source: Corpus, documents: int, length: int) -> Corpus:
    """The lines of such a corpus cannot be shown, as its text is not in the order of its tokens."""
    starts = np.linspace(0, source.n_tokens - length, documents).astype(np.int64)
    places = (starts[:, None] + np.arange(length)).ravel()
    days = np.datetime64("2000-01-01") + np.arange(documents) * _DAYS // documents
    bounds = np.arange(documents + 1) * length
    return replace(
        source,
        segment_bounds=np.union1d(bounds, np.arange(0, len(places), 50)),
        document_bounds=bounds,
        document_names=list(map(str, range(documents))),
        metadata={"date": days.astype(str).tolist()},
        headings=(),
        token_starts=source.token_starts[places],
        token_lengths=source.token_lengths[places],
    ).relabelled(list(source.words), source.tokens[places])


def measure(corpus: Corpus, vectors: Vectors, clock: Callable[[], float]) -> list[float]:
    steps: list[Callable[[], object]] = [
        lambda: engine.trend(corpus, "war|wars"),
        lambda: engine.trend(corpus, "of the", period="month"),
        lambda: use_by_period(corpus, vectors, "power", timeline(corpus)),
        lambda: rising_and_falling(corpus, timeline(corpus)),
        lambda: engine.key_words(corpus, by="date"),
    ]
    seconds = []
    for step in steps:
        start = clock()
        step()
        seconds.append(clock() - start)
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scale", type=float, default=1, help="of the number of documents")
    parser.add_argument("--cpu", action="store_true", help="CPU time, for a busy machine")
    options = parser.parse_args()
    clock = time.process_time if options.cpu else time.perf_counter
    source = engine.sample("sotu").corpus()
    small = dated(source, 200, 1000)
    vectors = engine.train(small).vectors
    measure(small, vectors, clock)  # imports and kernels
    print("| Text | First trend | Another | One word's use | Rising and falling | Key words |")
    print("|---|---|---|---|---|---|")
    for documents, length in _SIZES:
        corpus = dated(source, round(documents * options.scale), length)
        name = f"{corpus.n_tokens:,} tokens in {len(corpus.document_names):,} documents"
        cells = " | ".join(f"{seconds:.2f} s" for seconds in measure(corpus, vectors, clock))
        print(f"| {name} | {cells} |", flush=True)


if __name__ == "__main__":
    main()
