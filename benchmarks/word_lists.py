"""How fast word lists are counted, and how much feedback improves the suggested words.

    python -m benchmarks.word_lists
    python -m benchmarks.word_lists --categories ap.csv bless.csv

A file of categories has the columns `category` and `word`.
"""

import argparse
import time
from pathlib import Path

import numpy as np
import pandas as pd

import engine
from engine.analysis.word_lists.list_expansion import feedback_scores
from engine.models.vectors import Vectors, top_rows
from engine.text.corpus import Corpus, build_corpus
from engine.text.document import Document

SEEDS, SHOWN, ROUNDS, DRAWS, FEWEST_MEMBERS = 3, 5, 8, 5, 8
METHODS = ("each seed's neighbours", "neighbours of the seeds' mean", "feedback")


def mixed_list(corpus: Corpus, size: int) -> engine.WordList:
    """Half words, a quarter wildcards and a quarter phrases of the text, with 20 exclusions."""
    random = np.random.default_rng(0)
    words = [corpus.words[row] for row in random.permutation(len(corpus.words))]
    stems = list(dict.fromkeys(f"{word[:5]}*" for word in words if len(word) > 5))
    starts = random.integers(corpus.n_tokens - 3, size=size)
    spans = (corpus.tokens[start : start + 2 + start % 2] for start in starts)
    phrases = list(dict.fromkeys(" ".join(corpus.words[row] for row in span) for span in spans))
    entries = [*words[: size // 2], *stems[: size // 4], *phrases[: size // 4]]
    return engine.WordList("mixed", entries, phrases[-20:])


def speed(sizes: list[int]) -> None:
    sample = engine.sample("sotu").corpus()
    for tokens in sizes:
        copies = range(-(-tokens // sample.n_tokens))
        corpus = build_corpus([Document(str(n), sample.text.decode()) for n in copies])
        engine.search(corpus, mixed_list(corpus, 8))  # loads the kernels
        for entries in (1000, 5000):
            word_list, start = mixed_list(corpus, entries), time.process_time()
            hits = len(engine.search(corpus, word_list))
            seconds = time.process_time() - start
            print(
                f"{corpus.n_tokens:,} tokens, {entries:,} entries: {seconds:.2f} s, {hits:,} hits"
            )


def members_found(vectors: Vectors, members: set[int], seeds: list[int]) -> list[int]:
    """For each method. The simulated user accepts the category's members and rejects all else."""
    each = np.max([vectors.cosines(vectors.matrix[seed]) for seed in seeds], axis=0)
    mean = feedback_scores(vectors, vectors.unit(seeds), [])
    plain = [members.intersection(top_rows(s, SHOWN * ROUNDS, seeds)) for s in (each, mean)]
    accepted, rejected = list(seeds), list[int]()
    for _ in range(ROUNDS):
        scores = feedback_scores(vectors, vectors.unit(accepted), rejected)
        for row in top_rows(scores, SHOWN, accepted + rejected):
            (accepted if row in members else rejected).append(row)
    return [*map(len, plain), len(accepted) - SEEDS]


def quality(path: Path, vectors: Vectors) -> None:
    random, found, possible = np.random.default_rng(0), [], []
    for _, words in pd.read_csv(path).dropna().groupby("category")["word"]:
        members = {row for row in map(vectors.words.find, words) if row is not None}
        if len(members) >= FEWEST_MEMBERS:
            draws = (random.choice(sorted(members), SEEDS, False).tolist() for _ in range(DRAWS))
            found.append(np.mean([members_found(vectors, members, seeds) for seeds in draws], 0))
            possible.append(min(len(members) - SEEDS, SHOWN * ROUNDS))
    table = pd.DataFrame(found, columns=METHODS)
    gain = table[METHODS[2]] - table[METHODS[1]]
    print(f"{path.name}: {len(table)} categories, {np.mean(possible):.1f} members to find in each")
    print(table.mean().round(2).to_string())
    print(f"gain {gain.mean():.2f}, standard error {gain.sem():.2f} over the categories")
    print(f"better in {(gain > 0).sum()}, worse in {(gain < 0).sum()}\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--categories", type=Path, nargs="+")
    parser.add_argument("--tokens", type=int, nargs="+", default=[2_000_000, 20_000_000])
    options = parser.parse_args()
    for path in options.categories or ():
        quality(path, engine.sample("wikipedia").vectors())
    if not options.categories:
        speed(options.tokens)


if __name__ == "__main__":
    main()
