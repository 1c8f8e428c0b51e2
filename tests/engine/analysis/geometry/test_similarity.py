import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.analysis.geometry.similarity import (
    chance_cosines,
    closeness,
    percentile_rank,
    random_pair,
)
from engine.models.vectors import Vectors
from engine.vocabulary import Vocabulary

COMPASS = Vectors(
    Vocabulary(["e", "ne", "n", "w"]), np.array([[1, 0], [2, 2], [0, 3], [-1, 0]], np.float32)
)


def test_rank_worked_on_paper():
    assert closeness(COMPASS, "e", "ne") == pytest.approx((0.5**0.5, 1, 3))
    assert closeness(COMPASS, "e", "w") == pytest.approx((-1, 3, 3))
    assert closeness(COMPASS, "n", "e").rank == closeness(COMPASS, "n", "w").rank == 2


def test_chance_pairs_cover_all_pairs_evenly():
    # The six pairs have cosines -1, -0.71, 0, 0, 0.71 and 0.71.
    assert percentile_rank(0.5, chance_cosines(COMPASS)) == pytest.approx(4 / 6, abs=0.04)


@given(st.integers(0, 10**6))
def test_a_random_pair_is_two_different_words(draw):
    assert len(set(random_pair(COMPASS, draw))) == 2
