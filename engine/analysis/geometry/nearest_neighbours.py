"""Nearest words by cosine, in the full space."""

from collections.abc import Iterable

import numpy as np

from engine.analysis_registry import analysis
from engine.models.vectors import Vectors, top_rows


@analysis("The words nearest to the summed vector were ranked by cosine.")
def nearest_to_vector(
    vectors: Vectors, vector: np.ndarray, count: int = 10, without: Iterable[str] = ()
) -> list[tuple[str, float]]:
    """The words closest to any vector, each with its cosine.

    >>> vectors = engine.sample("wikipedia").vectors()
    >>> step = vectors["paris"] - vectors["france"] + vectors["germany"]
    >>> measures.nearest_to_vector(vectors, step, 1, without=["paris", "germany"])[0][0]
    'berlin'
    """
    cosines = vectors.cosines(vector)
    left_out = [row for word in without if (row := vectors.words.find(word)) is not None]
    return [(vectors.words[row], float(cosines[row])) for row in top_rows(cosines, count, left_out)]


@analysis(lambda call: f"The neighbours of “{call.word}” are the words with the highest cosine.")
def neighbours(vectors: Vectors, word: str, count: int = 10) -> list[tuple[str, float]]:
    """The words closest to a word, each with its cosine.

    >>> [word for word, _ in measures.neighbours(engine.sample("wikipedia").vectors(), "north", 1)]
    ['south']
    """
    return vectors.nearest(word, count)
