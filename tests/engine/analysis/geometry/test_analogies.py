import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.analysis.geometry.analogies import analogy
from engine.errors import InputError
from engine.models.vectors import Vectors
from engine.vocabulary import Vocabulary


def made(**rows):
    return Vectors(Vocabulary(rows), np.array(list(rows.values()), np.float32))


# The columns are person, female and royal.
COURT = made(man=[1, -1, -1], woman=[1, 1, -1], king=[1, -1, 1], queen=[5, 5, 5], girl=[1, 1, -0.8])


def test_a_perfect_parallelogram():
    found = analogy(COURT, "Man", "king", "woman")
    side = 2 / np.sqrt(3)
    assert found.inputs == ("man", "king", "woman")
    assert found.answers[0] == found.with_inputs[0] == ("queen", pytest.approx(1))
    assert found.baseline[0][0] == "girl"
    assert found.angle == pytest.approx(0, abs=0.1)
    np.testing.assert_allclose(
        found.points[:4], [[0, 0], [side, 0], [0, side], [side, side]], atol=1e-6
    )
    np.testing.assert_allclose(found.landing, found.points[3], atol=1e-6)


def test_an_input_can_beat_the_answer():
    found = analogy(made(a=[1, 0, 0], b=[1, 0.1, 0], c=[0, 0, 1], d=[0, 1, 1]), "a", "b", "c")
    assert [word for word, _ in found.answers] == ["d"]
    assert found.with_inputs[0][0] == "c"


@given(st.integers(0, 999), st.integers(3, 9), st.sampled_from(["3CosAdd", "3CosMul"]))
def test_rankings_match_the_formulas_word_by_word(seed, dim, rule):
    matrix = np.random.default_rng(seed).normal(size=(12, dim))
    unit = {w: v / np.linalg.norm(v) for w, v in zip("abcdefghijkl", matrix, strict=True)}

    def score(word):
        a, b, c = (unit[word] @ unit[other] for other in "abc")
        return b - a + c if rule == "3CosAdd" else (b + 1) / 2 * (c + 1) / 2 / ((a + 1) / 2 + 0.001)

    ranked = sorted(unit, key=score, reverse=True)
    found = analogy(made(**dict(zip(unit, matrix, strict=True))), "a", "b", "c", rule)
    assert [word for word, _ in found.with_inputs] == ranked[:5]
    assert [word for word, _ in found.answers] == [w for w in ranked if w not in "abc"][:5]
    step, other = unit["b"] - unit["a"], unit[found.answer] - unit["c"]
    cosine = step @ other / np.linalg.norm(step) / np.linalg.norm(other)
    assert np.cos(np.radians(found.angle)) == pytest.approx(cosine, abs=1e-4)
    drawn = np.linalg.norm(found.points[1] - found.points[2])
    assert drawn == pytest.approx(np.linalg.norm(unit["b"] - unit["c"]), abs=1e-4)


@pytest.mark.parametrize("rule", ["3CosAdd", "3CosMul"])
def test_one_dimension_and_a_zero_vector_give_finite_numbers(rule):
    found = analogy(made(a=[1], b=[2], c=[0], d=[-1]), "a", "b", "c", rule)
    assert np.isfinite([*found.points.ravel(), found.angle, found.answers[0][1]]).all()


@pytest.mark.parametrize(
    ("vectors", "words", "cause"),
    [
        (COURT, ("man", "MAN", "king"), "two different words"),
        (COURT, ("man", "kinng", "woman"), "Did you mean king"),
        (made(a=[1, 0], b=[0, 1]), ("a", "b", "a"), "no other word"),
    ],
)
def test_what_cannot_be_answered_says_why(vectors, words, cause):
    with pytest.raises(InputError, match=cause):
        analogy(vectors, *words)
