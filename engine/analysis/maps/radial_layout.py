"""A word's nearest words, each at its true distance. Only the directions are flattened."""

from dataclasses import dataclass

import numpy as np

from engine.analysis.geometry.k_means import unit_rows
from engine.analysis.geometry.nearest_neighbours import neighbours
from engine.analysis.geometry.principal_components import pca
from engine.analysis_registry import analysis
from engine.errors import InputError, require_whole
from engine.models.vectors import Vectors, unit_vector


@dataclass(frozen=True, eq=False)
class Neighbourhood:
    words: list[str]  # nearest first
    cosines: np.ndarray
    points: np.ndarray  # (words, 2), at 1 − cosine from the word, which is at the origin
    variance_kept: float  # of the directions in which the words lie

    def __repr__(self) -> str:
        import pandas as pd

        x, y = self.points.T
        table = pd.DataFrame({"word": self.words, "cosine": self.cosines, "x": x, "y": y})
        return f"{table.round(4).to_string(index=False)}\nvariance_kept={self.variance_kept:.4f}"


@analysis(
    "The nearest words were drawn at a distance of 1 − cosine from the chosen word, in the "
    "direction that PCA gave to their components orthogonal to it."
)
def neighbourhood(vectors: Vectors, word: str, count: int = 50) -> Neighbourhood:
    """The nearest words on a plane: distance from the word is 1 − cosine, and direction is by PCA.

    The PCA is of what is left of each unit vector when the word's own direction is taken out.

    >>> around = measures.neighbourhood(engine.sample("wikipedia").vectors(), "north", count=20)
    >>> around.words[0], around.points.shape
    ('south', (20, 2))
    """
    require_whole("count", count, 1, 1000)
    near = dict(neighbours(vectors, word, count))
    if not near:
        raise InputError(f"“{word}” is the only word, so it has no neighbours.")
    cosines = np.array(list(near.values()))
    unit = vectors.unit([vectors.words.rows[other] for other in near])
    flat = pca(unit_rows(unit - np.outer(cosines, unit_vector(vectors[word]))))
    angles = np.arctan2(flat.points[:, 1], flat.points[:, 0], dtype=float)
    points = np.maximum(1 - cosines, 0)[:, None] * np.column_stack([np.cos(angles), np.sin(angles)])
    return Neighbourhood(list(near), cosines, points, flat.variance_kept)
