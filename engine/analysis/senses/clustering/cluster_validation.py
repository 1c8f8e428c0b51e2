"""Tests of whether the clusters of a word's occurrences are separate senses.

Clusters are distinct if their contexts differ and few neighbour links join them. The uses of one
sense are often distinct too, so senses must be so by a margin that few one-sense nouns reach. The
constants were fitted on pseudowords and model-labelled words; see docs/senses.md.
"""

from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

import numpy as np

from engine.analysis.senses.clustering.centroids import Grouping, main_groups
from engine.analysis.senses.context_dependence import dependence
from engine.analysis.senses.context_vectors import Contexts, has_few_words, is_toy
from engine.text.corpus import Corpus

FEWEST_OCCURRENCES = 10
CLOSE_CALL = 0.05  # a smaller margin is reported as borderline
LEAST_COHESION = 0.055  # `however` and `often` have less, and fall apart by topic at any size
FIRM_COHESION = 0.07
_BASE, _PER_DEPENDENCE, _FEW_LINES = 0.355, 0.8, 6
PER_CROSSING, SMALL_GROUP = 0.5, 0.5
_SENSE_MARGIN, _MARGIN_PER_DEPENDENCE, _LESS_IF_FEW = 0.07, 0.3, 3
_HIGHEST_LIMIT = 0.9  # otherwise, a dependence near 1 would let equal groups pass
_MOST_TOY_OVERLAP = 0.45  # contexts are not centred in a toy corpus, so cosines are higher
_SETTLED_CHANCE = 0.6  # above this chance overlap, there is enough data to conclude one sense
FEWEST_LINES, _MANY_LINES = 4, 100


class Verdict(Enum):
    CLEAR = "the groups occur with different words"
    USES = "the groups differ a little, but a word with one sense can vary just as much"
    FEW = "there are too few occurrences"
    ALIKE = "the groups occur with much the same words, as happens with a single sense"
    STRAY = "the smaller group may be just a few unusual uses, which every word has"
    CHANCE = "the words around it vary so much that any grouping would look like senses"
    SHORT = "the text is too short to show a second sense or to rule one out"

    @property
    def says_one_sense(self) -> bool:
        return self in (Verdict.ALIKE, Verdict.STRAY)


@dataclass(frozen=True, eq=False)
class Partition(Grouping):
    """Groups that may be senses."""

    crossings: np.ndarray  # (groups, groups) the shares of their links that lead to each other
    is_grown: bool  # whether its last group grew from the lines that fit worst


class Pair(NamedTuple):
    overlap: float
    limit: float  # for distinct groups; senses must be under it by a margin
    limit_if_large: float
    crossing: float


@dataclass(frozen=True)
class SenseCriteria:
    """An *overlap* is the cosine between the mean contexts of two groups."""

    most_overlap: float  # the limit for two large groups with no links between them
    chance_overlap: float  # of the best two groups, once the context words are shuffled
    cohesion: float  # the mean cosine of two of the word's contexts
    dependence: float = 0  # the share of its context words' occurrences that are near it
    is_toy: bool = False
    is_short_prose: bool = False  # a small natural text, in which even two words mostly fail

    def hardest_pair(self, partition: Partition) -> Pair:
        """The two groups with the least margin. Small groups get a stricter limit."""
        smaller = np.minimum.outer(partition.sizes, partition.sizes)
        if_large = self.most_overlap - PER_CROSSING * partition.crossings
        limits = if_large - SMALL_GROUP / np.sqrt(smaller)
        margins = limits - partition.overlaps
        np.fill_diagonal(margins, np.inf)
        figures = partition.overlaps, limits, if_large, partition.crossings
        return Pair(*(float(each.flat[margins.argmin()]) for each in figures))

    def margin(self, partition: Partition) -> float:
        pair = self.hardest_pair(partition)
        return pair.limit - pair.overlap

    def required_margin(self, partition: Partition) -> float:
        return 0 if self.is_toy else sense_margin(self.dependence, len(partition.labels))

    def gap(self, partition: Partition) -> float:
        """How far the overlap is under the limit for separate senses."""
        return self.margin(partition) - self.required_margin(partition)

    def verdict(self, partition: Partition) -> Verdict:
        pair = self.hardest_pair(partition)
        if len(partition.labels) < FEWEST_OCCURRENCES:
            return Verdict.FEW
        if self.cohesion < LEAST_COHESION:
            return Verdict.CHANCE
        if pair.overlap <= pair.limit and partition.sizes.min() >= FEWEST_LINES:
            return Verdict.CLEAR if self.gap(partition) >= 0 else Verdict.USES
        if self.is_short_prose:
            return Verdict.SHORT
        if pair.limit < 0 and len(partition.labels) < _MANY_LINES:
            return Verdict.FEW  # even groups with nothing in common would have failed
        if self.chance_overlap >= _SETTLED_CHANCE:
            return Verdict.ALIKE if pair.overlap > pair.limit_if_large else Verdict.STRAY
        if self.chance_overlap >= 0 and pair.overlap > max(pair.limit_if_large, _BASE):
            return Verdict.ALIKE
        return Verdict.FEW if len(partition.labels) < _MANY_LINES else Verdict.CHANCE

    def passes(self, partition: Partition) -> bool:
        return self.verdict(partition) is Verdict.CLEAR

    def is_distinct(self, partition: Partition, by: float = 0) -> bool:
        """Whether the groups differ by this margin, as senses or only as uses."""
        differ = self.verdict(partition) in (Verdict.CLEAR, Verdict.USES)
        return differ and self.margin(partition) >= by


def criteria_for(
    corpus: Corpus, contexts: Contexts, originals: int, random: np.random.Generator, shuffles: int
) -> SenseCriteria:
    """Outside toy corpora the shuffles only say why groups fail, so there may be none."""
    points = contexts.points
    total, pairs = points.sum(axis=0), len(points) * (len(points) - 1)
    cohesion = float(total @ total - np.sum(points * points)) / pairs
    shuffled = (contexts.of(contexts.windows.shuffled(random)) for _ in range(shuffles))
    overlaps = [main_groups(each, 2, random).overlaps.max() for each in shuffled]
    chance = float(np.median(overlaps or np.nan))
    if is_toy(corpus):
        most, is_prose = _MOST_TOY_OVERLAP * (chance >= _SETTLED_CHANCE), not has_few_words(corpus)
        return SenseCriteria(most, chance, cohesion, is_toy=True, is_short_prose=is_prose)
    share = dependence(corpus, contexts.tables, contexts.windows)
    return SenseCriteria(overlap_limit(share, originals), chance, cohesion, share)


def overlap_limit(dependence: float, lines: int) -> float:
    """The limit for two large groups with no links between them."""
    most = _BASE + _PER_DEPENDENCE * dependence**0.5 - _FEW_LINES / lines
    return float(min(most, _HIGHEST_LIMIT))


def sense_margin(dependence: float, lines: int) -> float:
    """The margin under the limit that under 5% of one-sense nouns reach.

    The limit is already strict for a word with few lines, and lax for one that fills its text.
    """
    return max(_SENSE_MARGIN + _MARGIN_PER_DEPENDENCE * dependence**0.5 - _LESS_IF_FEW / lines, 0)
