"""A map of documents or passages, on which each lies near those that it is most like.

The forces are UMAP's, with its two constants at 1: neighbours attract, and random pairs repel.
This is many times faster than scikit-learn's t-SNE, and keeps neighbours as well.
"""

import numpy as np

from engine.analysis.geometry.principal_components import pca
from engine.analysis.themes.topic_model import Themes
from engine.analysis_registry import analysis

_NEIGHBOURS, _NEGATIVE_SAMPLES, _STEPS = 10, 16, 150


@analysis(
    lambda call: (
        f"The map of the themes is a force layout of each unit's {_NEIGHBOURS} nearest neighbours. "
        "Only nearness has a meaning in it."
    )
)
def theme_map(themes: Themes) -> np.ndarray:
    """A place (x, y) for each unit of `themes.sample`. The axes and far distances mean nothing.

    >>> corpus = engine.sample("royals").corpus()
    >>> themes = engine.find_themes(corpus, engine.train(corpus).vectors, k=2)
    >>> measures.theme_map(themes).shape == (len(themes.sample), 2)
    True
    """
    points, random = themes.points, np.random.default_rng(0)
    count = len(points)
    distances, neighbours = -(points @ points.T), min(_NEIGHBOURS, count // 3)
    np.fill_diagonal(distances, np.inf)
    near = np.argpartition(distances, neighbours, axis=1)[:, :neighbours]
    start = pca(points).points[:, :2]
    jitter = 0.01 * random.standard_normal((2, count))
    places = (start.T * 3 / max(start.std(), 1e-6) + jitter).astype(np.float32)
    near = near.T.copy()  # with the points on the last axis, sums run over whole rows
    for rate in np.linspace(0.5, 0.01, _STEPS).tolist():
        gaps = places.take(near, axis=1) - places[:, None]
        pulls = gaps / (1 + gaps[0] ** 2 + gaps[1] ** 2)
        moves = pulls.sum(axis=1)
        moves -= [np.bincount(near.ravel(), pull.ravel(), count) for pull in pulls]
        others = random.integers(count, size=(_NEGATIVE_SAMPLES, count))
        gaps = places[:, None] - places.take(others, axis=1)
        squares = gaps[0] ** 2 + gaps[1] ** 2
        moves += neighbours * (gaps / ((0.05 + squares) * (1 + squares))).sum(axis=1)
        places += rate * moves / np.maximum(np.hypot(*moves), 2)
    return places.T.astype(float)
