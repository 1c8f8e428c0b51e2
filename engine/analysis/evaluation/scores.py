"""Scores of vectors on analogies and rated pairs, with the coverage of each test.

Only words in the vocabulary count, so fastText is asked the same questions as the other models.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from engine.analysis.evaluation.evaluation_sets import Analogies, Question, RatedPairs
from engine.analysis_registry import Arguments, analysis
from engine.models.vectors import Vectors
from engine.progress import SILENT, Progress

CANDIDATE_WORDS = 30_000  # as in word2vec's own scorer
_FEWEST_PAIRS = 3  # two pairs are always in perfect order, or perfect disorder
_BATCH = 256


@dataclass(frozen=True)
class Score:
    """The share of analogies right, or Spearman's rho. None if nothing could be measured."""

    value: float | None
    answerable: int
    total: int
    parts: Mapping[str, "Score"] = field(default_factory=dict)  # by kind, then by relation

    @property
    def coverage(self) -> str:
        return f"{self.answerable:,} of {self.total:,} answerable"


def _describe(call: Arguments) -> str:
    test = f"Each model was scored on the {call.result.total:,} items of “{call.questions.name}”"
    if isinstance(call.questions, RatedPairs):
        return f"{test}, by Spearman's ρ between ratings and cosines of the pairs that it has."
    return (
        f"{test}, by the share that 3CosAdd answers correctly [Levy and Goldberg 2014]. Questions "
        f"and answers were limited to its {CANDIDATE_WORDS:,} most frequent words."
    )


@analysis(_describe)
def score_vectors(
    vectors: Vectors, questions: Analogies | RatedPairs, *, progress: Progress = SILENT
) -> Score:
    r"""The share of analogies answered right, or Spearman's rho for rated pairs, with the coverage.

    >>> vectors = engine.sample("wikipedia").vectors()
    >>> test = measures.read_question_set("mine.txt", b"man king woman queen\nman king zzz queen")
    >>> score = measures.score_vectors(vectors, test)
    >>> score.value, score.answerable, score.total
    (1.0, 1, 2)
    """
    if isinstance(questions, RatedPairs):
        return _score_pairs(vectors, questions)
    candidates = vectors.unit(slice(CANDIDATE_WORDS))
    relations = questions.relations
    by_relation = {}
    for n, relation in enumerate(relations):
        part = progress.part(n / len(relations), (n + 1) / len(relations))
        by_relation[relation.name] = _score_analogies(vectors, candidates, relation.questions, part)
    by_kind = {
        f"all of {kind}": _pooled(by_relation[r.name] for r in relations if r.kind == kind)
        for kind in dict.fromkeys(relation.kind for relation in relations if relation.kind)
    }
    whole = _pooled(by_relation.values())
    return Score(whole.value, whole.answerable, whole.total, by_kind | by_relation)


def _score_analogies(
    vectors: Vectors, candidates: np.ndarray, questions: Sequence[Question], progress: Progress
) -> Score:
    """3CosAdd: the word nearest to b - a + c, of unit vectors, with a, b and c left out."""
    found = ([vectors.words.find(word) for word in question] for question in questions)
    asked = [rows for rows in found if all(r is not None and r < len(candidates) for r in rows)]
    right = 0
    for start in range(0, len(asked), _BATCH):
        progress.step("Answering analogies", start / len(asked))
        batch = np.array(asked[start : start + _BATCH])
        a, b, c, d = batch.T
        closeness = (candidates[b] - candidates[a] + candidates[c]) @ candidates.T
        np.put_along_axis(closeness, batch[:, :3], -np.inf, axis=1)
        right += int(np.count_nonzero(closeness.argmax(axis=1) == d))
    return Score(right / len(asked) if asked else None, len(asked), len(questions))


def _pooled(scores: Iterable[Score]) -> Score:
    parts = list(scores)
    answerable = sum(part.answerable for part in parts)
    right = sum(round((part.value or 0) * part.answerable) for part in parts)
    total = sum(part.total for part in parts)
    return Score(right / answerable if answerable else None, answerable, total)


def _score_pairs(vectors: Vectors, rated: RatedPairs) -> Score:
    from scipy.stats import spearmanr

    known = [(a, b, rating) for a, b, rating in rated.pairs if a in vectors and b in vectors]
    cosines = [vectors.similarity(a, b) for a, b, _ in known]
    ratings = [rating for _, _, rating in known]
    can_rank = len(known) >= _FEWEST_PAIRS and len(set(cosines)) > 1 and len(set(ratings)) > 1
    rho = float(spearmanr(cosines, ratings).statistic) if can_rank else None
    return Score(rho, len(known), len(rated.pairs))
