import numpy as np
import pytest
from scipy import stats

from engine import InputError, weat
from engine.analysis.bias.weat_word_lists import preset_lists
from engine.analysis.geometry.bootstrap_stability import Resamples
from engine.models.vectors import Vectors
from engine.vocabulary import Vocabulary

PLANE = Vectors(
    Vocabulary(["a", "b", "x1", "x2", "y1", "y2"]),
    np.array([[1, 0], [0, 1], [1, 0], [12, 5], [3, 4], [0, 1]], np.float32),
)
LISTS = ["x1", "x2"], ["y1", "y2"], ["a"], ["b"]


def test_a_case_worked_on_paper():
    scores = np.array([1, 7 / 13, -0.2, -1])
    found = weat(PLANE, ["x1", "X1", "x2", "zz"], *LISTS[1:])
    assert found.scores == pytest.approx(scores)
    assert found.effect_size == pytest.approx((10 / 13 + 0.6) / scores.std(ddof=1))
    assert (found.p_value, found.deals, found.missing) == (1 / 6, 6, ("zz",))


@pytest.mark.parametrize(("sizes", "tolerance"), [((4, 7), 1e-9), ((9, 10), 0.01)])
def test_p_is_that_of_scipys_exact_test(sizes, tolerance):
    words = [f"w{n}" for n in range(40)]
    matrix = np.random.default_rng(1).normal(size=(40, 8)).astype(np.float32)
    x, y = words[: sizes[0]], words[sizes[0] : sum(sizes)]
    found = weat(Vectors(Vocabulary(words), matrix), x, y, words[30:35], words[35:])
    peer = stats.permutation_test(
        np.split(found.scores, sizes[:1]),
        lambda first, second, axis: first.mean(axis) - second.mean(axis),
        n_resamples=np.inf,
        alternative="greater",
    )
    assert found.exact == (sizes == (4, 7))
    assert found.p_value == pytest.approx(peer.pvalue, abs=tolerance)
    assert found.interval[0] < found.effect_size < found.interval[1]


def test_resamples_that_disagree_put_zero_into_the_interval():
    codes = np.array([PLANE.matrix, PLANE.matrix[[1, 0, 2, 3, 4, 5]]], np.int8)
    drawn = Resamples(PLANE, codes, np.linalg.norm(codes, axis=2), "documents", 30)
    assert weat(PLANE, *LISTS).interval[0] > 1
    low, high = weat(PLANE, *LISTS, resamples=drawn).interval
    assert low < -1 < 1 < high


@pytest.mark.parametrize(
    ("x", "y", "cause"),
    [
        (["zz"], ["y1"], "No word of X has a vector: zz"),
        (["x1"], [], "Y must have 1 to 200"),
        (["x1", "y1"], ["y1"], "in both X and Y"),
        ("x1 x2", ["y1"], "list of words"),
        (["x1"], ["a"], "same way"),
    ],
)
def test_useless_lists_say_why(x, y, cause):
    with pytest.raises(InputError, match=cause):
        weat(PLANE, x, y, ["a"], ["b"])


def test_ready_lists_are_those_that_the_vocabulary_covers():
    words = Vocabulary(["er", "sie", "mann", "frau", "vater", "mutter", "sohn", "tochter"])
    assert list(preset_lists(words, "de")) == ["known"]
    assert preset_lists(words, "en") == {}
