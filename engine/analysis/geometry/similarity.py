"""How close two words are, in terms that mean the same under every model."""

from typing import NamedTuple

import numpy as np

from engine.analysis_registry import analysis
from engine.models.vectors import Vectors

_CHANCE_PAIRS = 2000


class Closeness(NamedTuple):
    """Each model has its own scale of cosines, so models are compared by rank."""

    cosine: float
    rank: int  # of b among the neighbours of a; 1 is the nearest
    among: int


@analysis(lambda call: f"“{call.a}” and “{call.b}” were compared by cosine and by its rank.")
def closeness(vectors: Vectors, a: str, b: str) -> Closeness:
    """The cosine of two words, and the rank of `b` among the neighbours of `a`.

    Either word may be an unseen one that fastText has a vector for.

    >>> measures.closeness(engine.sample("wikipedia").vectors(), "north", "south").rank
    1
    """
    cosine = vectors.similarity(a, b)
    own_rows = [row for word in (a, b) if (row := vectors.words.find(word)) is not None]
    rivals = np.delete(vectors.cosines(vectors[a]), own_rows)
    return Closeness(cosine, 1 + int(np.count_nonzero(rivals > cosine + 1e-6)), 1 + len(rivals))


def random_pair(vectors: Vectors, draw: int) -> tuple[str, str]:
    """Two different words, unless there is only one."""
    a, b = _random_rows(len(vectors.words), 1, draw)
    return vectors.words[a[0]], vectors.words[b[0]]


@analysis(lambda call: f"The cosines of {len(call.result):,} random pairs show the chance level.")
def chance_cosines(vectors: Vectors) -> np.ndarray:
    """The cosines of many random pairs: what "unrelated" looks like under this model.

    >>> cosines = measures.chance_cosines(engine.sample("wikipedia").vectors())
    >>> abs(float(cosines.mean())) < 0.1, float(cosines.std()) < 0.2
    (True, True)
    """
    a, b = _random_rows(len(vectors.words), _CHANCE_PAIRS, 0)
    return np.einsum("ij,ij->i", vectors.unit(a), vectors.unit(b)).clip(-1, 1)


def percentile_rank(cosine: float, chance: np.ndarray) -> float:
    return float(np.mean(chance < cosine - 1e-6))


def _random_rows(size: int, count: int, seed: int) -> tuple[np.ndarray, np.ndarray]:
    rng = np.random.default_rng(seed)
    first = rng.integers(size, size=count)
    return first, (first + rng.integers(1, max(size, 2), size=count)) % size
