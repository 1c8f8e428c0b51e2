"""Labels for the large and small regions of a word map."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from engine.analysis.geometry.k_means import k_means, unit_rows
from engine.models.vectors import Vectors, top_rows
from engine.text.language import non_content_mask

FEWEST_WORDS = 150  # on a smaller map, the words' own labels are enough
_LEVELS = ((10, 30), (60, 25))  # the most regions, and the words that each needs on average
_CANDIDATES = (40, 200)  # a region is named by its frequent words, which are the familiar ones


@dataclass(frozen=True)
class Region:
    level: int  # 0 for the large regions, 1 for the small ones
    centre: tuple[float, float]
    names: tuple[str, ...]
    size: int  # in words


def find_regions(vectors: Vectors, rows: np.ndarray, points: np.ndarray) -> list[Region]:
    """Areas of the picture, the largest first. The words most typical of each one name it.

    `rows` are most frequent first. Typical is judged in the full space.
    """
    if len(rows) < FEWEST_WORDS or points.shape[1] != 2:
        return []
    name, regions = region_labeller(vectors, rows), []
    for level, (most, fewest) in enumerate(_LEVELS):
        areas = k_means(points, min(most, len(rows) // fewest), starts=1 if level else 4)
        for area in np.unique(areas):
            members = np.flatnonzero(areas == area)
            x, y = np.median(points[members], axis=0).tolist()
            regions.append(Region(level, (x, y), name(members), len(members)))
    return sorted(regions, key=lambda region: (region.level, -region.size))


def region_labeller(vectors: Vectors, rows: np.ndarray) -> Callable[[np.ndarray], tuple[str, ...]]:
    """Return a function that names a group of the mapped words, given as indices into `rows`."""
    words = [vectors.words[row] for row in rows.tolist()]
    filler, unit = non_content_mask(words), vectors.unit(rows)
    unit = unit_rows(unit - unit.mean(axis=0))

    def name(members: np.ndarray) -> tuple[str, ...]:
        candidates = members if filler[members].mean() > 0.6 else members[~filler[members]]
        return _typical(unit, candidates, members, words)

    return name


def _typical(
    unit: np.ndarray, candidates: np.ndarray, members: np.ndarray, words: list[str]
) -> tuple[str, ...]:
    """Two words that are near the whole region and also have close neighbours in it.

    The first test alone would pick vague words, and the second alone a small, tight cluster.
    """
    leading = candidates[: np.clip(len(candidates) // 5, *_CANDIDATES)]
    cosines = unit[leading] @ unit[members].T
    n_closest = max(min(len(members), 10), len(members) // 10)
    closest = np.partition(cosines, -n_closest, axis=1)[:, -n_closest:]
    scores = cosines.mean(axis=1) + 0.3 * closest.mean(axis=1)
    first, *others = (words[leading[n]] for n in top_rows(scores, 8))
    others.sort(key=lambda word: word[:4] == first[:4])  # another form of it adds nothing
    return first, *others[:1]
