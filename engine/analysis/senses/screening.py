"""A quick estimate of how clearly each of many words splits in two, to choose which to cluster.

A batch of words is split at once, by k-means on the matrix of cosines between each word's lines.
"""

from collections.abc import Sequence

import numpy as np

from engine.analysis.senses.clustering.agglomerative import CENTRING
from engine.analysis.senses.clustering.cluster_validation import (
    LEAST_COHESION,
    PER_CROSSING,
    SMALL_GROUP,
    overlap_limit,
    sense_margin,
)
from engine.analysis.senses.context_dependence import dependence
from engine.analysis.senses.context_vectors import Contexts, Tables, windows_at
from engine.text.corpus import Corpus

SCREENED_LINES = 96
_STARTS, _ROUNDS = 6, 3
_NEIGHBOURS = 8
_SMALLEST_SHARE = 0.08
_COHESION_SLACK = 0.005  # a sample's cohesion is only an estimate


def spread_positions(corpus: Corpus, rows: Sequence[int]) -> list[np.ndarray]:
    """For each word, at most `SCREENED_LINES` of its positions, spread over the text."""
    numbers = np.full(len(corpus.words), -1, np.int16)
    numbers[rows] = np.arange(len(rows))
    owners = numbers[corpus.tokens]
    places = np.flatnonzero(owners >= 0)
    places = places[np.argsort(owners[places], kind="stable")]
    return [
        own[np.linspace(0, len(own) - 1, min(len(own), SCREENED_LINES)).astype(int)]
        for own in np.split(places, corpus.frequencies[rows].cumsum())[:-1]
    ]


def estimated_gaps(corpus: Corpus, tables: Tables, positions: Sequence[np.ndarray]) -> np.ndarray:
    """For each word, about the gap that clustering all its lines would give; -inf if hopeless."""
    cosines = np.zeros((len(positions), SCREENED_LINES, SCREENED_LINES), np.float32)
    lines = np.array([len(own) for own in positions])
    counts = corpus.frequencies[corpus.tokens[[own[0] for own in positions]]]
    limits = np.zeros(len(positions))
    for n, own in enumerate(positions):
        windows = windows_at(corpus, own)
        points = Contexts(tables, windows).points
        cosines[n, : len(own), : len(own)] = points @ points.T
        share = dependence(corpus, tables, windows)
        limits[n] = overlap_limit(share, counts[n]) - sense_margin(share, counts[n])
    cohesion = (cosines.sum(axis=(1, 2)) - cosines.trace(axis1=1, axis2=2)) / (lines * (lines - 1))
    kept = cohesion >= LEAST_COHESION - _COHESION_SLACK
    gaps = np.full(len(positions), -np.inf)
    gaps[kept] = limits[kept] - _least_costs(cosines[kept], lines[kept], counts[kept])
    return gaps


def _least_costs(cosines: np.ndarray, lines: np.ndarray, counts: np.ndarray) -> np.ndarray:
    """The overlap of each word's best two groups, plus what the tests take off its limit."""
    is_line = (np.arange(SCREENED_LINES) < lines[:, None]).astype(np.float32)[:, :, None]
    centred = _partly_centred(cosines, is_line)
    groups = _two_means(centred, is_line)  # (2, words, lines, starts)
    sizes, sums = np.maximum(groups.sum(axis=2), 2), cosines @ groups
    full_sizes = sizes * (counts / lines)[:, None]
    within = ((groups * sums).sum(axis=2) - sizes) / (sizes * (sizes - 1))
    squared_lengths = np.maximum(within + (1 - within) / full_sizes, 1e-3)
    between = (groups[0] * sums[1]).sum(axis=1) / sizes.prod(axis=0)
    overlaps = between / np.sqrt(squared_lengths.prod(axis=0))
    costs = overlaps + SMALL_GROUP / np.sqrt(full_sizes.min(axis=0))
    costs += PER_CROSSING * _crossings(centred, is_line, groups)
    is_even = sizes.min(axis=0) >= _SMALLEST_SHARE * lines[:, None]
    return np.where(is_even, costs, np.inf).min(axis=1)


def _partly_centred(cosines: np.ndarray, is_line: np.ndarray) -> np.ndarray:
    """The lines' dot products once part of their mean is removed, with a zero diagonal."""
    weights = CENTRING * is_line / is_line.sum(axis=1, keepdims=True)
    to_mean = cosines @ weights
    centred = cosines - to_mean - to_mean.mT + weights.mT @ to_mean
    return centred * is_line * is_line.mT * (1 - np.eye(SCREENED_LINES, dtype=np.float32))


def _two_means(centred: np.ndarray, is_line: np.ndarray) -> np.ndarray:
    """The members of two groups. Each start puts the lines that are like one line in the first."""
    is_first = centred[:, :, :_STARTS] > 0
    for _ in range(_ROUNDS):
        groups = np.stack([is_first, ~is_first]) * is_line
        fits = centred @ groups / np.maximum(groups.sum(axis=2, keepdims=True), 1)
        is_first = fits[0] > fits[1]
    return np.stack([is_first, ~is_first]) * is_line


def _crossings(centred: np.ndarray, is_line: np.ndarray, groups: np.ndarray) -> np.ndarray:
    """The share of one group's neighbour links that lead to the other, summed both ways."""
    is_pair = is_line * is_line.mT > np.eye(SCREENED_LINES, dtype=np.float32)
    others = np.where(is_pair, centred, -np.inf)
    least = np.partition(others, -_NEIGHBOURS, axis=2)[:, :, -_NEIGHBOURS, None]
    halves = (is_pair & (others >= least)) * np.float32(0.5)
    reached = (halves + halves.mT) @ groups
    crossing = (groups[0] * reached[1]).sum(axis=1)
    return (crossing + 1) * (1 / np.maximum(reached.sum(axis=2), 1)).sum(axis=0)
