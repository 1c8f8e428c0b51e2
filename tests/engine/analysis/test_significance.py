import numpy as np
import pytest
from scipy.stats import false_discovery_control

from engine.analysis.significance import is_significant, max_t_threshold, p_values, q_values


def test_p_values_on_paper():
    shuffled = np.array([[1, 5, 1], [2, 1, 1], [3, 1, 1]])
    # 2 of 3 are as high; none of its own and 1 of all 9; no shuffle at all.
    assert p_values(np.array([2, 5, 4]), shuffled) == pytest.approx([3 / 4, 2 / 4, 2 / 10])


def test_q_values_match_scipy():
    p = np.random.default_rng(0).random(50) ** 3
    assert q_values(p) == pytest.approx(false_discovery_control(p))


def test_a_false_discovery_rate_finds_more_and_keeps_its_promise():
    scores = np.abs(
        np.random.default_rng(0).normal(size=(200, 3000))
        + np.eye(200, 1) * (np.arange(3000) < 300) * 4
    )
    real, shuffled = scores[0], scores[1:]
    over, q = real > max_t_threshold(shuffled), q_values(p_values(real, shuffled))
    strict, mild = is_significant(over, q, "strict"), is_significant(over, q, "fdr10")
    assert strict[300:].sum() == 0 and mild.sum() > 1.5 * strict.sum()
    assert mild[300:].sum() <= 0.12 * mild.sum()
