from itertools import permutations

import numpy as np
import pytest

from engine.analysis.evaluation import scores
from engine.analysis.evaluation.evaluation_sets import (
    RatedPairs,
    built_in_analogies,
    read_question_set,
)
from engine.analysis.evaluation.scores import score_vectors
from engine.models.vectors import Vectors
from engine.vocabulary import Vocabulary

# Sex, rank, and being a person.
ROYALS = Vectors(
    Vocabulary(["man", "woman", "king", "queen", "stone"]),
    np.array([[1, 0, 1], [-1, 0, 1], [1, 1, 1], [-1, 1, 1], [0, 0, -1]], np.float32),
)
QUESTIONS = b": sex\nMan woman king queen\nman woman king stone\n: gram1\ncat cats dog dogs\n"


def test_analogies_worked_on_paper():
    found = score_vectors(ROYALS, read_question_set("q", QUESTIONS))
    assert (found.value, found.coverage) == (0.5, "2 of 3 answerable")
    assert {name: part.value for name, part in found.parts.items()} == {
        "all of meaning": 0.5,
        "all of word form": None,
        "sex": 0.5,
        "gram1": None,
    }


def test_rare_words_are_neither_asked_nor_offered(monkeypatch):
    monkeypatch.setattr(scores, "CANDIDATE_WORDS", 4)
    found = score_vectors(ROYALS, read_question_set("q", QUESTIONS))
    assert (found.value, found.answerable) == (1, 1)


def test_nothing_answerable_is_no_score_rather_than_zero():
    found = score_vectors(
        Vectors(Vocabulary("x"), np.ones((1, 1), np.float32)), built_in_analogies()
    )
    assert found.value is None
    assert found.coverage == f"0 of {found.total:,} answerable"


@pytest.mark.parametrize(
    ("ratings", "rho"), [([3, 2, 1], 1), ([1, 2, 3], -1), ([2, 3, 1], 0.5), ([1, 1, 1], None)]
)
def test_rank_correlation_worked_on_paper(ratings, rho):
    others = ["king", "woman", "stone", "unknown"]  # cosines with man: 0.82, 0, -0.71
    pairs = [("man", word, x) for word, x in zip(others, [*ratings, 9], strict=True)]
    found = score_vectors(ROYALS, RatedPairs("p", pairs))
    assert (found.value, found.coverage) == (pytest.approx(rho), "3 of 4 answerable")
    assert score_vectors(ROYALS, RatedPairs("p", pairs[:2])).value is None


def test_scores_equal_gensims(tmp_path):
    random = np.random.default_rng(0)
    stems = random.normal(size=(20, 12))
    shifted = stems + random.normal(size=12) + random.normal(0, 0.7, stems.shape)
    words = [f"{side}{n}" for side in "ab" for n in range(20)]
    vectors = Vectors(Vocabulary(words), np.vstack([stems, shifted]).astype(np.float32))
    peer = pytest.importorskip("gensim.models").KeyedVectors(12)
    peer.add_vectors(words, vectors.matrix)
    questions, pairs = tmp_path / "questions", tmp_path / "pairs"
    lines = [f"a{m} b{m} a{n} b{n}" for m, n in permutations(range(22), 2)]
    questions.write_text("\n".join([": shift", *lines]))
    pairs.write_text("\n".join(f"a{n}\tb{n}\t{random.integers(6)}" for n in range(22)))
    ours = [
        score_vectors(vectors, read_question_set("", p.read_bytes())) for p in (questions, pairs)
    ]
    assert 0.2 < ours[0].value < 0.95
    assert ours[0].answerable == 20 * 19
    assert ours[0].value == pytest.approx(peer.evaluate_word_analogies(str(questions))[0])
    assert ours[1].value == pytest.approx(peer.evaluate_word_pairs(str(pairs))[1][0])
