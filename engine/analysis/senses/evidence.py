"""Any set of points can be cut in two. Are these groups senses?

They are if they keep different company, and if the same method finds nothing of the kind in a word
that is known to have one sense: this word, with its context words shuffled among its occurrences.
"""

from dataclasses import dataclass
from enum import Enum

import numpy as np

from engine.analysis.geometry.clusters import spherical_k_means, unit_rows
from engine.analysis.senses.contexts import Windows, is_toy
from engine.analysis.senses.groups import Grouping, closest
from engine.text.corpus import Corpus

FEWEST_OCCURRENCES = 10
LEAST_CHANCE_OVERLAP = 0.6
_MOST_OVERLAP = 0.25
_MOST_TOY_OVERLAP = 0.4  # a toy's contexts are not centred, so all their cosines are higher


class Verdict(Enum):
    CLEAR = "the groups keep different company"
    FEW = "there are too few occurrences to tell"
    ALIKE = "the groups keep much the same company, as the topics of one sense do"
    CHANCE = "its contexts are so scattered that they part even when shuffled"


@dataclass(frozen=True)
class Standard:
    """An *overlap* is the cosine between the mean contexts of the two closest groups."""

    most_overlap: float  # that two senses may have
    chance_overlap: float  # of the best two groups of shuffled contexts

    def verdict(self, grouping: Grouping) -> Verdict:
        occurrences = len(grouping.labels)
        if occurrences < FEWEST_OCCURRENCES:
            return Verdict.FEW
        if grouping.overlap > self.most_overlap:
            return Verdict.ALIKE
        if self.chance_overlap < LEAST_CHANCE_OVERLAP:
            return Verdict.CHANCE
        # A handful of odd lines is always unlike the rest.
        smallest = max(min(20, occurrences / 5), 0.015 * occurrences)
        return Verdict.CLEAR if grouping.sizes.min() >= smallest else Verdict.FEW

    def passes(self, grouping: Grouping) -> bool:
        return self.verdict(grouping) is Verdict.CLEAR


def standard_for(
    corpus: Corpus, windows: Windows, table: np.ndarray, random: np.random.Generator, shuffles: int
) -> Standard:
    overlaps = [
        closest(spherical_k_means(unit_rows(windows.shuffled(random).sums(table)), 2, random))
        for _ in range(shuffles)
    ]
    most = _MOST_TOY_OVERLAP if is_toy(corpus) else _MOST_OVERLAP
    return Standard(most, float(np.median(overlaps)))
