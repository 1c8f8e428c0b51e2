"""Word analogies, with baselines that show how much an answer means.

As in the literature, the arithmetic is done on vectors of length 1.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from engine.analysis_registry import analysis
from engine.errors import InputError, require_choice
from engine.models.vectors import Vectors, cosine, top_rows, unit_vector

RULES = ("3CosAdd", "3CosMul")
_EPSILON = 0.001  # Levy and Goldberg's guard against dividing by zero

Ranking = list[tuple[str, float]]


@dataclass(frozen=True, eq=False)
class Analogy:
    inputs: tuple[str, str, str]
    answers: Ranking  # without the inputs, as analogy tools report it; never empty
    with_inputs: Ranking
    baseline: Ranking  # the nearest words to c alone, without the inputs
    angle: float  # in degrees and in the full space, between a -> b and c -> the answer
    points: np.ndarray  # (3 + answers, 2): a, b, c and the answers, in the plane of a, b and c

    @property
    def answer(self) -> str:
        return self.answers[0][0]

    @property
    def landing(self) -> np.ndarray:
        """Where b - a + c is in the plane."""
        return self.points[1] - self.points[0] + self.points[2]


@analysis(
    lambda call: (
        f"The analogy “{call.a}” : “{call.b}” :: “{call.c}” : ? was solved by {call.rule} on unit "
        "vectors, with and without its inputs [Levy and Goldberg 2014]."
    )
)
def analogy(
    vectors: Vectors, a: str, b: str, c: str, rule: str = "3CosAdd", count: int = 5
) -> Analogy:
    """a is to b as c is to what? `rule` is "3CosAdd" or "3CosMul".

    >>> measures.analogy(engine.sample("wikipedia").vectors(), "man", "king", "woman").answer
    'queen'
    """
    require_choice("rule", rule, RULES)
    inputs = np.array([unit_vector(vectors[word]) for word in (a, b, c)])
    a, b, c = (spelling(vectors, word) for word in (a, b, c))
    if a == b:
        raise InputError(f"An analogy starts from two different words, but both are “{a}”.")
    own_rows = [vectors.words.row(word) for word in (a, b, c) if word in vectors]
    scores = _scores(vectors, inputs, rule)
    rows = top_rows(scores, count, own_rows)
    if not rows:
        raise InputError("The vocabulary has no other word that could be the answer. Add text.")
    to_c = vectors.cosines(inputs[2])
    return Analogy(
        inputs=(a, b, c),
        answers=_ranking(vectors, scores, rows),
        with_inputs=_ranking(vectors, scores, top_rows(scores, count)),
        baseline=_ranking(vectors, to_c, top_rows(to_c, count, own_rows)),
        angle=angle(inputs[1] - inputs[0], vectors.unit(rows)[0] - inputs[2]),
        points=(np.vstack([inputs, vectors.unit(rows)]) - inputs[0]) @ _plane(inputs).T,
    )


def spelling(vectors: Vectors, word: str) -> str:
    """The word as the vocabulary has it; as typed if it has no row."""
    row = vectors.words.find(word)
    return word if row is None else vectors.words[row]


def angle(u: np.ndarray, v: np.ndarray) -> float:
    """In degrees: 0 for parallel vectors, about 90 for unrelated ones."""
    return float(np.degrees(np.arccos(np.clip(cosine(u, v), -1, 1))))


def _scores(vectors: Vectors, inputs: np.ndarray, rule: str) -> np.ndarray:
    a, b, c = inputs
    if rule == "3CosAdd":
        return vectors.cosines(b - a + c)
    to_a, to_b, to_c = ((1 + vectors.cosines(vector)) / 2 for vector in inputs)
    return to_b * to_c / (to_a + _EPSILON)


def _plane(inputs: np.ndarray) -> np.ndarray:
    """Two axes: along a -> b, and along what is left of a -> c."""
    a, b, c = inputs
    along = unit_vector(b - a)
    rest = c - a - ((c - a) @ along) * along
    return np.array([along, unit_vector(rest) * (np.linalg.norm(rest) > 1e-5)])


def _ranking(vectors: Vectors, scores: np.ndarray, rows: Sequence[int]) -> Ranking:
    return [(vectors.words[row], float(scores[row])) for row in rows]
