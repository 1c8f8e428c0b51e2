"""Choose the examples that a model supports, to open a page with."""

from collections.abc import Sequence
from itertools import permutations

import numpy as np

from engine.analysis.geometry.analogies import analogy
from engine.analysis.geometry.neighbour_reliability import neighbour_trust
from engine.models.vectors import Vectors
from engine.text.corpus import Corpus
from engine.text.language import language_of, non_content_mask
from engine.text.proper_names import name_mask

Pair = tuple[str, str]
_MOST_PAIRS = 5  # of one relation, which makes 20 questions
_NEIGHBOURS = 8
_STEM_LETTERS = 4


def expected_analogy(
    vectors: Vectors, relations: Sequence[Sequence[Pair]]
) -> tuple[str, str, str] | None:
    """The first a, b, c whose answer is d, where (a, b) and (c, d) are pairs of one relation."""
    for relation in relations:
        known = [(a, b) for a, b in relation if a in vectors and b in vectors][:_MOST_PAIRS]
        for (a, b), (c, d) in permutations(known, 2):
            if len({a, b, c, d}) == 4 and analogy(vectors, a, b, c, count=1).answer == d:
                return a, b, c
    return None


def best_supported_word(
    vectors: Vectors, candidates: Sequence[str], method: str = "", corpus: Corpus | None = None
) -> str:
    """The candidate whose neighbours are the most stable.

    Stop words, words that begin as the candidate does, and the names of the `corpus` do not count.
    """
    if vectors.frequencies is None:
        return candidates[0]
    language = language_of(vectors.words)

    def support(word: str) -> float:
        near = [each for each, _ in vectors.nearest(word, _NEIGHBOURS)] if word in vectors else []
        if not near:
            return 0
        stability = neighbour_trust(vectors, word, near, method)["holds"]
        dull = non_content_mask(near, language)
        dull |= [each.startswith(word[:_STEM_LETTERS]) for each in near]
        if corpus:
            dull |= name_mask(corpus, np.array([corpus.words.row(each) for each in near]))
        return float(stability[~dull].sum())

    return max(candidates, key=support)
