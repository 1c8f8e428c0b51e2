"""Make the data of the Wikipedia sample from a text file, with the engine's default settings.

    python -m scripts.make_wikipedia_sample TEXT

The text has a paragraph a line. None of it is written to the sample.
"""

import argparse
import shutil
import tempfile
from dataclasses import asdict
from pathlib import Path

import engine
from engine.models.bundled_vectors import FOLDER
from engine.storage import pretrained_samples

VECTOR_WORDS = 30_000
COUNTED_WORDS = 5_000
MAX_BYTES = 19_500_000  # with the sample's description, under 20 MB


def make(text: Path, folder: Path, max_bytes: int = MAX_BYTES) -> int:
    """Write the sample and return its size in bytes. If it is too large, the old one stays."""
    corpus = engine.read_corpus([text], boundary="line")
    run = engine.train(corpus)
    assert run.counting is not None
    with tempfile.TemporaryDirectory() as name:
        draft = Path(name)
        pretrained_samples.write_recipe(draft, corpus.n_tokens, run.counting, run.settings)
        pretrained_samples.write_vectors(draft, run.vectors, VECTOR_WORDS)
        pretrained_samples.write_counts(
            draft, engine.count(corpus, **asdict(run.counting)), COUNTED_WORDS
        )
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
