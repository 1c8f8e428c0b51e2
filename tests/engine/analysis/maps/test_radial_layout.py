import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.analysis.maps.radial_layout import neighbourhood
from engine.models.vectors import Vectors
from engine.vocabulary import Vocabulary


def named(matrix):
    return Vectors(Vocabulary(f"w{n}" for n in range(len(matrix))), np.asarray(matrix, np.float32))


@given(st.integers(2, 80), st.integers(1, 20), st.integers(0, 99))
def test_distance_from_the_centre_is_the_true_one(words, dim, seed):
    vectors = named(np.random.default_rng(seed).normal(size=(words, dim)))
    found = neighbourhood(vectors, "w0")
    truly = [1 - vectors.similarity("w0", word) for word in found.words]
    assert np.linalg.norm(found.points, axis=1) == pytest.approx(truly, abs=1e-5)
    assert len(found.words) == min(50, words - 1)


def test_words_that_differ_in_one_way_lie_in_one_direction():
    sideways = [[1, 0.2, 0], [1, 0.9, 0], [1, -0.3, 0], [1, -0.8, 0], [1, 0, 0.4], [1, 0, -0.5]]
    found = neighbourhood(named([[1, 0, 0], *sideways]), "w0")
    way = {w: p / np.linalg.norm(p) for w, p in zip(found.words, found.points, strict=True)}
    cosines = [way["w1"] @ way[other] for other in ("w2", "w3", "w5")]
    assert cosines == pytest.approx([1, -1, 0], abs=1e-4)
