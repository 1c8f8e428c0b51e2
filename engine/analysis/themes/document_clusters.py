"""Clustering of documents by their shared words and the mean of their word vectors.

Shared words tell apart what the vectors of a small text blur. Vectors join short units that have
no word in common; passages need none. k-means on both gives a first grouping, and a few rounds on
the full table of words sharpen it.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from engine.analysis.geometry.k_means import k_means, unit_rows
from engine.compute.scikit_learn import sklearn
from engine.progress import Progress

if TYPE_CHECKING:
    from scipy.sparse import csr_array

_VECTOR_WEIGHT = 1.5  # in k-means, against 1 for the shared words
_VECTOR_VOTE = 0.5  # in the later rounds
_ROUNDS = 6
_STARTS, _TRIAL_STARTS = 10, 4
_TRIAL_UNITS, _TRIAL_AXES = 2000, 16
_SEVERAL, _MOST_PROPOSED = 6, 10
_THEME_COST, _CLEAR, _CLEAR_HALVES, _CLEAR_PASSAGES = 0.01, 0.18, 0.22, 0.6
_BLOCK = 20_000


@dataclass(frozen=True, eq=False)
class Space:
    """The units that themes are fitted to."""

    weights: csr_array  # (units, words)
    directions: np.ndarray  # (words, dim)
    centre: np.ndarray  # (dim,) what the units' mean vectors have in common
    meanings: np.ndarray  # (units, dim) mean vectors, less the centre
    topics: np.ndarray  # (units, axes) the leading singular axes of `weights`

    def points(self, axes: int) -> np.ndarray:
        shared = unit_rows(self.topics[:, :axes])
        shared = unit_rows(shared - shared.mean(axis=0))
        return unit_rows(np.c_[shared, _VECTOR_WEIGHT * self.meanings])


def make_space(weights: csr_array, directions: np.ndarray, k: int | None) -> Space:
    means = unit_rows(weights @ directions)
    centre = means.mean(axis=0)
    wanted = axes_for(max(k or 0, _MOST_PROPOSED))
    axes, values, _ = sklearn().utils.extmath.randomized_svd(weights, wanted, random_state=0)
    return Space(weights, directions, centre, unit_rows(means - centre), axes * values)


def axes_for(k: int) -> int:
    return 2 * k + 2


def describe_number(of_passages: bool) -> str:
    """Describe `propose_number` for a methods paragraph."""
    return (
        f"The number, of at most {_MOST_PROPOSED}, has the highest silhouette after a penalty of "
        f"{_THEME_COST} a theme. Fewer than {_SEVERAL} (or than the most that a short text allows) "
        f"qualify only with a score of {_least_score(3, of_passages)} or more, and two with "
        f"{_least_score(2, of_passages)}."
    )


def propose_number(space: Space, of_passages: bool, progress: Progress) -> int:
    """The number with the best silhouette, less a cost for each theme.

    Long texts seldom have a natural number. Speeches would get two, early and late, which says
    little. So a small number needs a high silhouette, and otherwise the choice is of six or more.
    """
    units = len(space.meanings)
    points = space.points(min(_TRIAL_AXES, max(3, units // 4)))[:_TRIAL_UNITS]
    most = int(np.clip(units // 4, 2, _MOST_PROPOSED))
    scores = {}
    for k in range(2, most + 1):
        progress.step("Choosing the number of themes", k / most)
        labels = k_means(points, k, 1 if of_passages else _TRIAL_STARTS)
        score = (silhouette(points, labels) if labels.any() else 0) - _THEME_COST * k
        if k >= min(_SEVERAL, most) or score >= _least_score(k, of_passages):
            scores[k] = score
    return max(scores, key=scores.__getitem__)


def _least_score(k: int, of_passages: bool) -> float:
    return _CLEAR_PASSAGES if of_passages else _CLEAR_HALVES if k == 2 else _CLEAR


def silhouette(points: np.ndarray, labels: np.ndarray) -> float:
    """The mean silhouette of unit vectors under cosine distance, from the groups' sums alone."""
    member = _membership(labels)
    sizes = member.sum(axis=0)
    distances = sizes - points @ (member.T @ points).T  # summed over each group
    others = sizes[labels] - 1
    own = (distances * member).sum(axis=1) / np.maximum(others, 1)
    nearest = np.where(member, np.inf, distances / sizes).min(axis=1)
    widths = (nearest - own) / np.maximum(np.maximum(own, nearest), 1e-6)
    return float(np.mean(widths * (others > 0)))


def group(space: Space, k: int, progress: Progress) -> np.ndarray:
    """A label for each unit. There are fewer than k only if the units have fewer directions."""
    progress.step("Grouping", 0)
    labels = k_means(space.points(axes_for(k)), k, _STARTS)
    for number in range(_ROUNDS):
        progress.step("Grouping", 0.7 + 0.3 * number / _ROUNDS)
        member = _membership(labels)
        sums = space.weights.T @ member
        dots = space.weights @ sums
        # A unit is left out of its own group's sum. Otherwise its rare words would hold it there.
        lengths = (sums * sums).sum(axis=0) - member * (2 * dots - 1)
        shared = (dots - member) / np.sqrt(lengths.clip(1e-4))
        moved = _vote(shared, space.meanings @ unit_rows(member.T @ space.meanings).T)
        if len(np.unique(moved)) < member.shape[1]:
            break
        labels = moved
    return labels


def assign(space: Space, labels: np.ndarray, weights: csr_array) -> np.ndarray:
    """Assign further units to the nearest group."""
    member = _membership(labels)
    by_words = unit_rows((space.weights.T @ member).T).T
    by_meaning = unit_rows(member.T @ space.meanings).T
    blocks = (weights[start : start + _BLOCK] for start in range(0, weights.shape[0], _BLOCK))
    meanings = (unit_rows(unit_rows(block @ space.directions) - space.centre) for block in blocks)
    return _vote(weights @ by_words, np.concatenate([each @ by_meaning for each in meanings]))


def _vote(shared: np.ndarray, vector: np.ndarray) -> np.ndarray:
    """Choose each unit's group from two (units, groups) arrays of cosines, put on one scale."""
    shared = shared - shared.mean(axis=1, keepdims=True)
    scaled = shared / max(shared.std(), 1e-6) + _VECTOR_VOTE * vector / max(vector.std(), 1e-6)
    return scaled.argmax(axis=1)


def _membership(labels: np.ndarray) -> np.ndarray:
    return np.eye(labels.max() + 1, dtype=np.float32)[labels]
