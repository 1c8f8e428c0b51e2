"""Reading a text and a table of its lines, and counting as the vocabulary grows.

python benchmarks/reading.py TEXT

It measures the engine of the current folder, so it can be run from another checkout to compare.
"""

import csv
import resource
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import cycle, islice
from pathlib import Path

sys.path.insert(0, str(Path.cwd()))

import numpy as np

import engine
from engine.text.corpus import Corpus

ROWS = 100_000


def read_words(folder: Path, distinct: int) -> Corpus:
    """A text in which each word occurs once."""
    path = folder / "words.txt"
    path.write_text(" ".join(f"w{n}" for n in np.random.default_rng(0).permutation(distinct)))
    return engine.read_corpus(path)


def write_table(path: Path, text: Path) -> None:
    """Posts of up to 200 characters, with an identifier, a date and a category."""
    with text.open(encoding="utf-8") as lines, path.open("w", encoding="utf-8", newline="") as out:
        table = csv.writer(out)
        table.writerow(["id", "date", "group", "text"])
        for n, line in enumerate(islice(cycle(filter(str.strip, lines)), ROWS)):
            table.writerow([n, np.datetime64("2020-01-01") + n % 999, f"g{n % 7}", line[:200]])


@contextmanager
def timed(what: str) -> Iterator[None]:
    wall, cpu = time.perf_counter(), time.process_time()
    yield
    wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
    print(f"{what}: {wall:.2f} s, {cpu:.2f} s of CPU")


def main(text: str) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        engine.count(read_words(folder, 100))  # loads the kernels
        with timed("reading the text"):
            tokens = engine.read_corpus(text).n_tokens
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000  # kB on Linux
        print(f"{tokens:,} tokens, peak {peak:.0f} MB")
        write_table(folder / "posts.csv", Path(text))
        with timed(f"reading {ROWS:,} rows"):
            engine.read_corpus(folder / "posts.csv")
        for distinct in (100_000, 1_000_000):
            corpus = read_words(folder, distinct)
            with timed(f"counting {distinct:,} distinct words"):
                engine.count(corpus)


if __name__ == "__main__":
    main(sys.argv[1])
