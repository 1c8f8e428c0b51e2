"""Reading a text, and counting as the vocabulary grows.

python benchmarks/reading.py TEXT

It measures the engine of the current folder, so it can be run from another checkout to compare.
"""

import resource
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path.cwd()))

import numpy as np

import engine


def read_words(folder: Path, distinct: int) -> "engine.text.corpus.Corpus":
    """A text in which each word occurs once."""
    path = folder / "words.txt"
    path.write_text(" ".join(f"w{n}" for n in np.random.default_rng(0).permutation(distinct)))
    return engine.read_corpus(path)


def main(text: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        engine.count(read_words(Path(folder), 100))  # loads the kernels
        wall, cpu = time.perf_counter(), time.process_time()
        tokens = engine.read_corpus(text).n_tokens
        wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000  # kB on Linux
        print(f"reading {tokens:,} tokens: {wall:.2f} s, {cpu:.2f} s of CPU, peak {peak:.0f} MB")
        for distinct in (100_000, 1_000_000):
            corpus = read_words(Path(folder), distinct)
            wall, cpu = time.perf_counter(), time.process_time()
            engine.count(corpus)
            wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
            print(f"counting {distinct:,} distinct words: {wall:.2f} s, {cpu:.2f} s of CPU")


if __name__ == "__main__":
    main(sys.argv[1])
