"""Names for the parts of a wide map, as an atlas names countries and then provinces."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from engine.analysis.geometry.k_means import k_means, unit_rows
from engine.analysis.geometry.nearest_neighbours import top_rows
from engine.models.vectors import Vectors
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
        areas = k_means(points, min(most, len(rows) // fewest))
        for area in np.unique(areas):
            members = np.flatnonzero(areas == area)
            x, y = np.median(points[members], axis=0).tolist()
            regions.append(Region(level, (x, y), name(members), len(members)))
    return sorted(regions, key=lambda region: (region.level, -region.size))


def region_labeller(vectors: Vectors, rows: np.ndarray) -> Callable[[np.ndarray], tuple[str, ...]]:
    """Gives a function that names any part of the mapped words, from its places among `rows`."""
    words = [vectors.words[row] for row in rows.tolist()]
    dull, unit = non_content_mask(words), vectors.unit(rows)
    unit = unit_rows(unit - unit.mean(axis=0))

    def name(members: np.ndarray) -> tuple[str, ...]:
        telling = members if dull[members].mean() > 0.6 else members[~dull[members]]
        return _typical(unit, telling, members, words)

    return name


def _typical(
    unit: np.ndarray, candidates: np.ndarray, members: np.ndarray, words: list[str]
) -> tuple[str, ...]:
    """Two that are near the whole region, and have close company in it.

    The first alone would pick vague words where subjects mix, and the second a tight, small clique.
    """
    leading = candidates[: np.clip(len(candidates) // 5, *_CANDIDATES)]
    cosines = unit[leading] @ unit[members].T
    company = max(min(len(members), 10), len(members) // 10)
    closest = np.partition(cosines, -company, axis=1)[:, -company:]
    scores = cosines.mean(axis=1) + 0.3 * closest.mean(axis=1)
    first, *others = (words[leading[n]] for n in top_rows(scores, 8))
    others.sort(key=lambda word: word[:4] == first[:4])  # another form of it adds nothing
    return first, *others[:1]
