"""The vectors that ship with GloVe Lab. `scripts/make_wikipedia_sample.py` writes them."""

from pathlib import Path

import numpy as np

from engine.models.vectors import Vectors
from engine.vocabulary import Vocabulary

FOLDER = Path(__file__).parents[2] / "sample_corpora"
VECTORS = "vectors.npz"


def read_vectors(folder: Path) -> Vectors:
    with np.load(folder / VECTORS) as saved:
        words = Vocabulary(saved["words"].tobytes().decode().split("\n"))
        return Vectors(words, saved["steps"] * saved["scales"], saved["frequencies"])
