"""How long a selection takes: `python -m benchmarks.selection [MILLIONS OF TOKENS]...`

The text has a Zipf vocabulary, and documents of 2,000 or of 20 tokens with a region and a year.
"""

import sys
import time
from collections.abc import Callable

import numpy as np

from engine import measures
from engine.text.corpus import Corpus, build_corpus
from engine.text.document import Document


def made_up(tokens: int, length: int) -> Corpus:
    random = np.random.default_rng(0)
    words = np.array([f"w{number}" for number in range(50_000)])
    rows = (random.zipf(1.2, (tokens // length, length)) - 1) % len(words)
    documents = [
        Document(
            str(n), " ".join(words[row]), {"region": "NESW"[n % 4], "year": str(1970 + n % 51)}
        )
        for n, row in enumerate(rows)
    ]
    return build_corpus(documents, boundary="line", language="")


def seconds(work: Callable[..., object], *args: object) -> float:
    """Of processor time, so that other programs do not count."""
    began = time.process_time()
    work(*args)
    return time.process_time() - began


def main(millions: list[float]) -> None:
    conditions = {"region": ["N", "S"], "year": (1990, None)}
    measures.documents_containing(made_up(2000, 20).where(conditions), "w1")  # loads the libraries
    print("| Tokens | Documents | First `where` | Later ones | Containing a word |")
    print("|---|---|---|---|---|")
    for tokens in (int(1e6 * size) for size in millions):
        for length in (2000, 20):
            corpus = made_up(tokens, length)
            first, later = (seconds(corpus.where, conditions) for _ in range(2))
            containing = seconds(measures.documents_containing, corpus, "w5")
            times = " | ".join(f"{each:.2f} s" for each in (first, later, containing))
            print(f"| {tokens:,} | {tokens // length:,} | {times} |")


if __name__ == "__main__":
    main([float(size) for size in sys.argv[1:]] or [2, 20])
