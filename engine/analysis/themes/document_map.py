"""A map of documents or passages, on which each lies near those that it is most like.

The forces are UMAP's, with its two constants at 1: neighbours attract, and random pairs repel.
This takes 0.2 s of CPU time for 1,500 points, where scikit-learn's t-SNE takes 4.7 s and keeps
neighbours no better (trustworthiness 0.986 against 0.987, on Banking77's questions).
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
    near = np.argsort(-(points @ points.T), axis=1)[:, 1 : 1 + min(_NEIGHBOURS, count // 3)]
    start = pca(points).points
    # As complex numbers, which halves the array operations.
    places = (start[:, 0] + 1j * start[:, 1]) * 3 / max(start.std(), 1e-6)
    places = places + 0.01 * np.exp(2j * np.pi * random.random(count))
    for rate in np.linspace(0.5, 0.01, _STEPS):
        gaps = places[near] - places[:, None]
        pulls = gaps / (1 + np.abs(gaps) ** 2)
        moves = pulls.sum(axis=1)
        np.subtract.at(moves, near.ravel(), pulls.ravel())
        gaps = places[:, None] - places[random.integers(count, size=(count, _NEGATIVE_SAMPLES))]
        squares = np.abs(gaps) ** 2
        moves += near.shape[1] * (gaps / ((0.05 + squares) * (1 + squares))).sum(axis=1)
        places += rate * moves / np.maximum(np.abs(moves), 2)
    return np.c_[places.real, places.imag]
