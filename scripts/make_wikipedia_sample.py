"""Make the data of the Wikipedia sample from a text file, with the engine's default settings.

    python -m scripts.make_wikipedia_sample TEXT

The text has a paragraph a line. None of it is written to the sample.
"""

import argparse
import json
import shutil
import tempfile
from dataclasses import asdict
from pathlib import Path

import numpy as np

import engine
from engine.counts.count_matrix import Counting, Counts
from engine.models.bundled_vectors import FOLDER, VECTORS
from engine.models.method import Method
from engine.models.vectors import Vectors
from engine.storage.pretrained_samples import COUNTS, RARE, RECIPE

VECTOR_WORDS = 30_000
COUNTED_WORDS = 5_000
MAX_BYTES = 19_500_000  # with the sample's description, under 20 MB


def write_recipe(folder: Path, tokens: int, counting: Counting, settings: Method) -> None:
    recipe = {
        "tokens": tokens,
        "counting": asdict(counting),
        "method": type(settings).__name__,
        "settings": asdict(settings),
    }
    (folder / RECIPE).write_text(json.dumps(recipe, indent=2) + "\n", "utf-8")


def write_vectors(folder: Path, vectors: Vectors, size: int) -> None:
    """Write the first `size` rows, quantised to int8 with a scale for each row."""
    assert vectors.frequencies is not None
    matrix = vectors.matrix[:size]
    scales = np.maximum(np.abs(matrix).max(axis=1, keepdims=True), 1e-12) / 127
    np.savez_compressed(
        folder / VECTORS,
        words=np.frombuffer("\n".join(vectors.words[:size]).encode(), np.uint8),
        frequencies=vectors.frequencies[:size],
        steps=np.rint(matrix / scales).astype(np.int8),
        scales=scales,
    )


def write_counts(folder: Path, counts: Counts, size: int) -> None:
    """Write the exact counts among the first `size` words, with the totals of their full rows.

    Most cells hold one of a few small values, so the upper triangle is a byte a cell that names its
    value. The other cells get four bytes more, stored byte by byte because that compresses best.
    """
    size = min(size, len(counts.words))
    corner = counts.matrix[:size, :size]
    cells = np.concatenate([corner[[i], i:].toarray()[0] for i in range(size)])
    values, which, tally = np.unique(cells, return_inverse=True, return_counts=True)
    common = np.sort(np.argsort(-tally, kind="stable")[:RARE])
    code_of = np.full(len(values), RARE, np.uint8)
    code_of[common] = np.arange(len(common))
    codes = code_of[which]
    rare, rare_codes = np.unique(cells[codes == RARE], return_inverse=True)
    np.savez_compressed(
        folder / COUNTS,
        words=np.frombuffer("\n".join(counts.words[:size]).encode(), np.uint8),
        frequencies=counts.frequencies[:size],
        codes=codes,
        common=values[common],
        rare=rare,
        rare_codes=rare_codes.astype("<u4").view(np.uint8).reshape(-1, 4).T.copy(),
        row_totals=counts.row_totals[:size],
        total=counts.total,
        pairs=counts.pairs,
    )


def make(text: Path, folder: Path, max_bytes: int = MAX_BYTES) -> int:
    """Write the sample and return its size in bytes. If it is too large, the old one stays."""
    corpus = engine.read_corpus([text], boundary="line")
    run = engine.train(corpus)
    assert run.counting is not None
    with tempfile.TemporaryDirectory() as name:
        draft = Path(name)
        write_recipe(draft, corpus.n_tokens, run.counting, run.settings)
        write_vectors(draft, run.vectors, VECTOR_WORDS)
        write_counts(draft, engine.count(corpus, **asdict(run.counting)), COUNTED_WORDS)
        size = sum(file.stat().st_size for file in draft.iterdir())
        if size > max_bytes:
            raise SystemExit(
                f"The sample would take {size:,} bytes, and the limit is {max_bytes:,}. "
                "Keep fewer words or dimensions."
            )
        for file in draft.iterdir():
            shutil.copyfile(file, folder / file.name)
    return size


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("text", type=Path, help="a text file of Wikipedia articles")
    parser.add_argument("--out", type=Path, default=FOLDER / "wikipedia", help="an existing folder")
    options = parser.parse_args()
    print(f"Wrote {make(options.text, options.out) / 1e6:.1f} MB to {options.out}")
