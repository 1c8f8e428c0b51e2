"""The likeliest division of a word's lines into k senses."""

import numpy as np

from engine.analysis.senses.contexts import Contexts, Windows
from engine.analysis.senses.evidence import Division, standard_for
from engine.analysis.senses.groups import Grouping, grouped, with_one_more
from engine.analysis.senses.merging import Merging
from engine.analysis.senses.passages import with_subjects
from engine.text.corpus import Corpus


class Divider:
    def __init__(
        self, corpus: Corpus, contexts: Contexts, random: np.random.Generator, tries: int
    ) -> None:
        self._corpus, self._contexts, self._random = corpus, contexts, random
        self.standard = standard_for(corpus, contexts, random, tries)
        points = with_subjects(corpus, contexts.windows, contexts.points)
        self._merging = Merging(points, random, tries)

    def into(self, k: int) -> Division:
        """The merged groups; but if those are not senses, one grown from odd lines may be."""
        merged = self._division(self._merged(k), is_grown=False)
        if self.standard.passes(merged):
            return merged
        found = with_one_more(self._contexts.points, self._merged(k - 1), self._random)
        grown = (self._division(each, is_grown=True) for each in found if len(each.centres) == k)
        return max(filter(self.standard.is_plain, grown), key=self.standard.margin, default=merged)

    def labels_of(self, windows: Windows, division: Division) -> np.ndarray:
        """For further lines of the word, judged as the divided ones were."""
        points = self._contexts.of(windows)
        if division.is_grown:
            return (points @ division.centres.T).argmax(axis=1)
        return self._merging.nearest(with_subjects(self._corpus, windows, points), division.labels)

    def _merged(self, k: int) -> Grouping:
        return grouped(self._contexts.points, self._merging.labels(k))

    def _division(self, grouping: Grouping, is_grown: bool) -> Division:
        crossings = self._merging.crossings(grouping.labels)
        return Division(grouping.labels, grouping.centres, crossings, is_grown)
