"""Find an analogy that comes out as expected, to open a page with."""

from collections.abc import Sequence
from itertools import permutations

from engine.analysis.geometry.analogies import analogy
from engine.models.vectors import Vectors

Pair = tuple[str, str]
_MOST_PAIRS = 5  # of one relation, which makes 20 questions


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
