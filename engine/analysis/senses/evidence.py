"""Any set of points can be cut in two. Are these groups senses?

They are if they keep different company, by more than chance would give. Chance is measured on a
word that is known to have one sense: this word, with its context words shuffled among its
occurrences. The constants were fitted on planted pairs; see docs/senses.md.
"""

from dataclasses import dataclass
from enum import Enum

import numpy as np

from engine.analysis.senses.contexts import Contexts, is_toy
from engine.analysis.senses.groups import Grouping, main_groups
from engine.text.corpus import Corpus

FEWEST_OCCURRENCES = 10
CLOSE_CALL = 0.05  # a margin under this
LEAST_COHESION = 0.07  # `however` and `often` have less, and fall apart by topic at any size
_BASE, _PER_CHANCE, _PER_ECHO, _SMALL_GROUP = 0.11, 0.2, 1.0, 0.6
_IF_CLEAR, _PER_FIT = 10, 6
_MOST_TOY_OVERLAP = 0.45  # a toy's contexts are not centred, so all their cosines are higher
_SETTLED_CHANCE = 0.6  # from here on, a word has lines enough for a “no” to mean something
_FEWEST_LINES = 4
_ECHO_REACH = 10


class Verdict(Enum):
    CLEAR = "the groups keep different company"
    FEW = "there are too few occurrences to tell"
    ALIKE = "the groups keep much the same company, as the topics of one sense do"
    STRAY = "the smaller group stands out no more than any word's odd lines do"
    CHANCE = "its contexts are so scattered that any split of them looks distinct"


@dataclass(frozen=True)
class Standard:
    """An *overlap* is the cosine between the mean contexts of two groups."""

    most_overlap: float  # that two senses may have, if both are large
    chance_overlap: float  # of the best two groups of shuffled contexts
    cohesion: float  # the mean cosine of two of the word's contexts

    def limits(self, grouping: Grouping) -> np.ndarray:
        """For each pair of groups. A handful of odd lines is always unlike the rest."""
        smaller = np.minimum.outer(grouping.sizes, grouping.sizes)
        return self.most_overlap - _SMALL_GROUP / np.sqrt(smaller)

    def margin(self, grouping: Grouping) -> float:
        overlap, limit = self.hardest_pair(grouping)
        return limit - overlap

    def merit(self, grouping: Grouping) -> float:
        """Clear groups come first. Fit counts too, so that a whole sense beats a corner of it."""
        margin = float((self.limits(grouping) - grouping.overlaps).min(axis=1).mean())
        return _IF_CLEAR * self.passes(grouping) + margin + _PER_FIT * grouping.fit

    def hardest_pair(self, grouping: Grouping) -> tuple[float, float]:
        """The overlap and the limit of the two groups with the least margin."""
        overlaps, limits = grouping.overlaps.ravel(), self.limits(grouping).ravel()
        pair = (limits - overlaps).argmin()
        return float(overlaps[pair]), float(limits[pair])

    def verdict(self, grouping: Grouping) -> Verdict:
        overlap, limit = self.hardest_pair(grouping)
        if len(grouping.labels) < FEWEST_OCCURRENCES:
            return Verdict.FEW
        if self.cohesion < LEAST_COHESION:
            return Verdict.CHANCE
        if overlap <= limit and grouping.sizes.min() >= _FEWEST_LINES:
            return Verdict.CLEAR
        if self.chance_overlap < 0:
            return Verdict.CHANCE
        if overlap > self.most_overlap:
            return Verdict.ALIKE
        return Verdict.STRAY if self.chance_overlap >= _SETTLED_CHANCE else Verdict.FEW

    def passes(self, grouping: Grouping) -> bool:
        return self.verdict(grouping) is Verdict.CLEAR


def standard_for(
    corpus: Corpus, contexts: Contexts, random: np.random.Generator, shuffles: int
) -> Standard:
    shuffled = (contexts.of(contexts.windows.shuffled(random)) for _ in range(shuffles))
    chance = float(np.median([main_groups(each, 2, random).overlaps.max() for each in shuffled]))
    points = contexts.points
    total, pairs = points.sum(axis=0), len(points) * (len(points) - 1)
    cohesion = float(total @ total - np.sum(points * points)) / pairs
    if is_toy(corpus):
        return Standard(_MOST_TOY_OVERLAP * (chance >= _SETTLED_CHANCE), chance, cohesion)
    most = _BASE + _PER_CHANCE * chance + _PER_ECHO * _echo(corpus, contexts)
    return Standard(most, chance, cohesion)


def _echo(corpus: Corpus, contexts: Contexts) -> float:
    """The share of a context word's occurrences that stand near this word, on average.

    Such words learnt their vectors from it, and so are alike whichever sense they go with.
    """
    windows, topic = contexts.windows.packed(), contexts.tables.topic
    own = np.repeat(windows.positions, windows.stops - windows.starts)
    distances, word = np.abs(np.arange(len(own)) - own), windows.tokens[windows.positions[0]]
    near = np.bincount(windows.tokens[distances <= _ECHO_REACH], minlength=len(corpus.words))
    sampled = len(windows.positions) / corpus.frequencies[word]
    shares = np.minimum(near / sampled / corpus.frequencies, 1)[: len(topic)]
    weights = np.sqrt(np.einsum("ij,ij->i", topic, topic))
    echoes, total = windows.sums(np.column_stack([shares * weights, weights])).sum(axis=0)
    return float(echoes / max(total, 1e-12))
