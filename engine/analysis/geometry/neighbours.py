"""Nearest words by cosine, in the full space."""

from collections.abc import Iterable

import numpy as np

from engine.models.vectors import Vectors


def top_rows(scores: np.ndarray, count: int, without: Iterable[int] = ()) -> list[int]:
    """The rows of the highest scores, best first."""
    left_out = set(without)
    wanted = min(count + len(left_out), len(scores))
    best = np.argpartition(-scores, wanted - 1)[:wanted]
    best = best[np.lexsort((best, -scores[best]))]
    return [row for row in best.tolist() if row not in left_out][:count]


def nearest(
    vectors: Vectors, vector: np.ndarray, count: int = 10, without: Iterable[str] = ()
) -> list[tuple[str, float]]:
    """The words closest to any vector, each with its cosine."""
    cosines = vectors.cosines(vector)
    left_out = [row for word in without if (row := vectors.words.find(word)) is not None]
    return [(vectors.words[row], float(cosines[row])) for row in top_rows(cosines, count, left_out)]


def neighbours(vectors: Vectors, word: str, count: int = 10) -> list[tuple[str, float]]:
    """The words closest to a word, each with its cosine."""
    return nearest(vectors, vectors[word], count, without=[word])
