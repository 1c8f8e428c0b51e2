"""Does borrowing give a small text the neighbours that a large one would?

    python -m benchmarks.borrowing [FILE] [--sizes 3800 17000 200000 500000]
    python -m benchmarks.borrowing NOVEL... --reference FOLDER --background multilingual
    python -m benchmarks.borrowing NOVEL --background multilingual --wait

The reference is the default model of a random three quarters of the paragraphs. Each model trains
on some of the rest. With --reference, it is the model of that folder, and each model trains on the
opening of one file. A model's score is the share of a word's ten nearest that the reference also
has in its ten, among the words that the reference saw 20 times, less its 100 most frequent.
“Other stems” leaves a word's own forms out of both lists.
"""

import argparse
import time
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np
import simplemma

import engine
from engine.models.borrowed.background import BUILT_IN, SHIPPED, Background
from engine.models.vectors import Vectors
from engine.text.corpus import Corpus, build_corpus
from engine.text.document import Document
from engine.vocabulary import Vocabulary

TOP = 10
MOST_ASKED = 2000  # words whose neighbours are compared
MOST_DRAWS = 5
STEM_LETTERS = 5


def paragraphs(path: str | Sequence[str] | None) -> tuple[list[str], float]:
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


def top_ten(
    vectors: Vectors, words: Sequence[str], asked: np.ndarray, barred: np.ndarray | None = None
) -> np.ndarray:
    """The nearest of `words` to those at the places `asked`, leaving out the `barred` pairs."""
    unit = vectors.unit([vectors.words.rows[word] for word in words])
    cosines = unit[asked] @ unit.T
    cosines[np.arange(len(asked)), asked] = -2
    if barred is not None:
        cosines[barred] = -2
    return np.argpartition(-cosines, TOP, axis=1)[:, :TOP]


def same_stem(words: Sequence[str], asked: np.ndarray, language: str) -> np.ndarray:
    """(asked, words): whether the two have one lemma, or begin with the same letters."""
    lemmas = [simplemma.lemmatize(word, language).lower() for word in words]
    keys = lemmas, [word[:STEM_LETTERS] for word in words]
    groups = [np.unique(key, return_inverse=True)[1] for key in keys]
    return np.logical_or(*(group[asked, None] == group for group in groups))


def spread(count: int) -> np.ndarray:
    return np.arange(0, count, 1 + count // MOST_ASKED)


def agreement(
    vectors: Vectors, reference: Vectors, words: Sequence[str], barred: np.ndarray | None = None
) -> float:
    ours, theirs = (top_ten(it, words, spread(len(words)), barred) for it in (vectors, reference))
    return float((ours[:, :, None] == theirs[:, None, :]).sum() / ours.size)


def stem_share(vectors: Vectors, words: Sequence[str], language: str) -> float:
    """How many of the words' neighbours have their stem, among all words, as a page lists them."""
    asked = np.array([vectors.words.rows[words[place]] for place in spread(len(words))])
    nearest = top_ten(vectors, vectors.words, asked)
    return float(np.take_along_axis(same_stem(vectors.words, asked, language), nearest, 1).mean())


def timed(corpus: Corpus, background: str | None, runs: int) -> tuple[Vectors, float]:
    """The least processor time of the runs on one thread, counting included."""
    seconds = []
    for _ in range(runs):
        began = time.thread_time()
        run = engine.train(corpus, threads=1, background=background)
        seconds.append(time.thread_time() - began)
    return run.vectors, min(seconds)


def measure(corpus: Corpus, reference: Vectors, name: str, runs: int) -> dict[str, float]:
    (alone, alone_seconds), (both, seconds) = timed(corpus, None, runs), timed(corpus, name, runs)
    background = Background(name).load(corpus.words)
    assert reference.frequencies is not None
    frequent = reference.words[100 : np.count_nonzero(reference.frequencies >= 20)]
    every = [word for word in frequent if word in both.words.rows]
    shared = [word for word in every if word in alone.words.rows and word in background.words.rows]
    on_shared = partial(agreement, reference=reference, words=shared)
    stems = same_stem(shared, spread(len(shared)), corpus.language)
    return {
        "tokens": corpus.n_tokens,
        "text alone": on_shared(alone),
        "background": on_shared(background),
        "both": on_shared(both),
        "both, all words": agreement(both, reference, every),
        "other stems: alone": on_shared(alone, barred=stems),
        "other stems: both": on_shared(both, barred=stems),
        "same stem": stem_share(both, shared, corpus.language),
        "seconds alone": alone_seconds,
        "seconds both": seconds,
    }


def reference_of(folder: Path) -> Vectors:
    """The default model of a folder of texts. It is trained once, and kept beside the folder."""
    kept = folder.with_name(f"{folder.name}.reference.npz")
    if not kept.exists():
        made = engine.train(engine.read_corpus(folder), threads=1).vectors
        np.savez(kept, words=made.words, matrix=made.matrix, counts=np.asarray(made.frequencies))
    with np.load(kept) as saved:
        return Vectors(Vocabulary(saved["words"].tolist()), saved["matrix"], saved["counts"])


def openings(texts: Sequence[Corpus], size: int) -> list[Corpus]:
    """The first `size` tokens of each text that has as many."""
    cut = [text.text[: text.token_starts[size]] for text in texts if text.n_tokens > size]
    return [build_corpus([Document("text", text.decode())]) for text in cut]


def draws(lines: Sequence[str], tokens_a_line: float, size: int) -> list[Corpus]:
    length = min(len(lines), round(size / tokens_a_line))
    starts = range(0, len(lines) - length + 1, length)[:MOST_DRAWS]
    return [corpus_of(lines[start : start + length]) for start in starts]


def print_first_wait(corpus: Corpus, name: str) -> None:
    """By the clock, with the background's loading, as after a start of the app."""
    engine.train(corpus, background=engine.train(corpus).vectors)  # loads the kernels
    for background in (None, name):
        began = time.perf_counter()
        engine.train(corpus, background=background)
        print(f"{corpus!r}, {background or 'alone'}: {time.perf_counter() - began:.2f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", help="by default the sample sotu")
    parser.add_argument("--sizes", type=int, nargs="+", default=[3800, 17_000, 200_000, 500_000])
    parser.add_argument("--background", choices=BUILT_IN, default=SHIPPED)
    parser.add_argument("--reference", type=Path, help="a folder of other texts")
    parser.add_argument("--runs", type=int, default=3, help="how often each model is timed")
    parser.add_argument("--wait", action="store_true", help="only time the first training")
    options = parser.parse_args()
    if options.wait:
        print_first_wait(engine.read_corpus(options.files), options.background)
        return
    if options.reference:
        reference = reference_of(options.reference)
        texts_of = partial(openings, [engine.read_corpus(file) for file in options.files])
    else:
        lines, tokens_a_line = paragraphs(options.files or None)
        quarter = len(lines) // 4
        reference = engine.train(corpus_of(lines[quarter:])).vectors
        texts_of = partial(draws, lines[:quarter], tokens_a_line)
    print("Scores are on the words that all three models have, except for “all words”.")
    for size in options.sizes:
        rows = [measure(it, reference, options.background, options.runs) for it in texts_of(size)]
        means = (f"{name} {np.mean([row[name] for row in rows]):,.3f}" for name in rows[0])
        print(f"{len(rows)} texts:", "; ".join(means), flush=True)


if __name__ == "__main__":
    main()
