import numpy as np
import pytest

from engine.analysis.bias.axis_bootstrap import axis_intervals
from engine.analysis.bias.semantic_axes import word_axis
from engine.analysis.geometry.bootstrap_stability import Resamples
from engine.models.vectors import Vectors
from engine.vocabulary import Vocabulary

WHOLE = np.array([[-1, 1], [1, 1], [3, 4], [3, 4], [3, 4]])
VECTORS = Vectors(Vocabulary(["he", "she", "firm", "loose", "rare"]), WHOLE.astype(np.float32))
T_OF_TWO = 4.303


def test_intervals_worked_on_paper_in_spaces_that_are_turned():
    moved = np.array([[-1, 1], [1, 1], [3, 4], [4, 3], [0, 0]])
    codes = np.array([WHOLE, moved @ [[0, 1], [-1, 0]]], np.int8)
    drawn = Resamples(VECTORS, codes, np.linalg.norm(codes, axis=2), "documents", 30)
    found = axis_intervals(drawn, word_axis(VECTORS, [("he", "she")]), ["firm", "loose", "rare"])
    assert found.positions == pytest.approx([0.6] * 3)
    assert found.low == pytest.approx([0.6, 0.6 - T_OF_TWO * 0.2 / 2**0.5, -1], abs=1e-3)
    assert found.sure.tolist() == [True, False, False]
    assert found.same_side.tolist() == [2, 2, 1]
