"""Does borrowing give a small text the neighbours that a large one would?

    python -m benchmarks.borrowing [FILE] [--sizes 3800 17000 200000 500000]

The reference is the default model of a random three quarters of the paragraphs. Each model trains
on some of the rest. Its score is the share of a word's ten nearest that the reference also has in
its ten, among the words that the reference saw 20 times, less its 100 most frequent.
"""

import argparse
import time
from collections.abc import Sequence
from functools import partial

import numpy as np

import engine
from engine.models.vectors import Vectors
from engine.text.corpus import Corpus, build_corpus
from engine.text.document import Document

TOP = 10
MOST_ASKED = 2000  # words whose neighbours are compared
MOST_DRAWS = 5


def paragraphs(path: str | None) -> tuple[list[str], float]:
    """In a random order, and the mean number of tokens in one."""
    corpus = engine.read_corpus(path) if path else engine.sample("sotu").corpus()
    first, last = corpus.segment_bounds[:-1], corpus.segment_bounds[1:] - 1
    first, last = first[last >= first], last[last >= first]
    starts, ends = (
        corpus.token_starts[first],
        corpus.token_starts[last] + corpus.token_lengths[last],
    )
    found = [" ".join(corpus.text[a:b].decode().split()) for a, b in zip(starts, ends, strict=True)]
    order = np.random.default_rng(0).permutation(len(found))
    return [found[n] for n in order], corpus.n_tokens / len(found)


def corpus_of(lines: Sequence[str]) -> Corpus:
    return build_corpus([Document("text", "\n".join(lines))], boundary="line")


def top_ten(vectors: Vectors, words: Sequence[str]) -> np.ndarray:
    unit = vectors.unit([vectors.words.rows[word] for word in words])
    asked = np.arange(0, len(words), 1 + len(words) // MOST_ASKED)
    cosines = unit[asked] @ unit.T
    cosines[np.arange(len(asked)), asked] = -2
    return np.argpartition(-cosines, TOP, axis=1)[:, :TOP]


def agreement(vectors: Vectors, reference: Vectors, words: Sequence[str]) -> float:
    ours, theirs = top_ten(vectors, words), top_ten(reference, words)
    return float((ours[:, :, None] == theirs[:, None, :]).sum() / ours.size)


def timed(corpus: Corpus, background: Vectors | None) -> tuple[Vectors, float]:
    """The least processor time of three runs on one thread, counting included."""
    seconds = []
    for _ in range(3):
        began = time.thread_time()
        run = engine.train(corpus, threads=1, background=background)
        seconds.append(time.thread_time() - began)
    return run.vectors, min(seconds)


def measure(corpus: Corpus, reference: Vectors, background: Vectors) -> list[float]:
    (alone, alone_seconds), (both, seconds) = timed(corpus, None), timed(corpus, background)
    assert reference.frequencies is not None
    frequent = reference.words[100 : np.count_nonzero(reference.frequencies >= 20)]
    every = [word for word in frequent if word in both.words.rows]
    shared = [word for word in every if word in alone.words.rows and word in background.words.rows]
    on_shared = partial(agreement, reference=reference, words=shared)
    scores = [*map(on_shared, (alone, background, both)), agreement(both, reference, every)]
    return [corpus.n_tokens, *scores, alone_seconds, seconds]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", nargs="?", help="an English text; by default the sample sotu")
    parser.add_argument("--sizes", type=int, nargs="+", default=[3800, 17_000, 200_000, 500_000])
    options = parser.parse_args()
    lines, tokens_a_line = paragraphs(options.file)
    quarter = len(lines) // 4
    reference = engine.train(corpus_of(lines[quarter:])).vectors
    background = engine.sample("wikipedia").vectors()
    print("The first three scores are on the words that all three models have.")
    print(" tokens  text alone  background  both  both, all words  seconds alone, both")
    for size in options.sizes:
        length = min(quarter, round(size / tokens_a_line))
        starts = range(0, quarter - length + 1, length)[:MOST_DRAWS]
        draws = [measure(corpus_of(lines[n : n + length]), reference, background) for n in starts]
        row = "{:7,.0f} {:11.3f} {:11.3f} {:5.3f} {:16.3f} {:14.3f} {:5.3f}"
        print(row.format(*np.mean(draws, axis=0)), flush=True)


if __name__ == "__main__":
    main()
