import numpy as np
import pytest

from engine.analysis.bias.semantic_axes import pair_angles, read_pairs, word_axis, write_pairs
from engine.errors import InputError
from engine.models.vectors import Vectors
from engine.vocabulary import Vocabulary

WORDS = Vectors(
    Vocabulary(["he", "she", "aunt", "stone", "uncle"]),
    np.array([[-1, 1], [1, 1], [3, 4], [0, 2], [-4, 3]], np.float32),
)


def noise(seed):
    matrix = np.random.default_rng(seed).normal(size=(200, 30)).astype(np.float32)
    return Vectors(Vocabulary(f"w{n}" for n in range(200)), matrix)


def test_an_axis_worked_on_paper():
    found = word_axis(WORDS, [("He", "she")])
    assert found.positions(WORDS, ["aunt", "stone", "uncle"]) == pytest.approx([0.6, 0, -0.8])
    assert found.ends == (["uncle"], ["aunt"])


def test_an_axis_from_two_pairs_is_their_mean_step():
    step = np.array([np.sqrt(2) + 1.4, 0.2])
    found = word_axis(WORDS, [("he", "she"), ("uncle", "aunt")])
    np.testing.assert_allclose(found.direction, step / np.linalg.norm(step), atol=1e-6)


def test_pairs_are_read_as_they_are_written():
    pairs = (("1,000", "2,000"), ("he", "she"))
    assert read_pairs(write_pairs(pairs)) == read_pairs(" 1,000 2,000 , he  she,") == pairs


@pytest.mark.parametrize(
    ("function", "typed", "cause"),
    [
        (word_axis, "he she aunt", "even number"),
        (word_axis, "he he", "two different words"),
        (word_axis, "he she, she he", "cancel"),
        (pair_angles, "he she, HE she", "at least two"),
        (pair_angles, " ".join(f"a{n} b" for n in range(31)), "between 1 and 30"),
    ],
)
def test_useless_pairs_say_why(function, typed, cause):
    with pytest.raises(InputError, match=cause):
        function(WORDS, read_pairs(typed))


def test_a_planted_direction_repeats_and_leads_to_each_partner():
    vectors = noise(0)
    vectors.matrix[4:8] = vectors.matrix[:4] + vectors.matrix[100]
    found = pair_angles(vectors, [(f"w{n}", f"w{n + 4}") for n in range(4)])
    assert found.repeats
    assert found.angle < 60
    assert found.random_angles.mean() == pytest.approx(90, abs=1)
    assert list(found.table["their step leads to"]) == ["w4", "w5", "w6", "w7"]


def test_sharing_a_word_is_not_taken_for_a_direction():
    """Arrows from one corner of a regular simplex are 60 degrees apart, whatever the words."""
    results = [pair_angles(noise(s), read_pairs("w0 w1, w0 w2, w0 w3")) for s in range(10)]
    assert results[0].random_angles.mean() == pytest.approx(60, abs=2)
    assert sum(found.repeats for found in results) <= 2
