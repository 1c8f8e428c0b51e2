import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

import engine
from engine.counts.association_measures import g_squared, ppmi, ppmi_matrix
from engine.counts.probability_ratios import evidence, ratio_interval
from tests.topic_corpora import corpus_of, topic_counts

PAIRS = {"ice solid": 30, "ice water": 10, "steam solid": 2, "steam water": 5, "steam gas": 13}


@pytest.fixture(scope="module")
def counts():
    lines = [pair for pair, times in PAIRS.items() for _ in range(times)]
    return engine.count(corpus_of("\n".join([*lines, "hat coat", "alone"])))


def test_ratios_worked_on_paper(counts):
    table = engine.ratios(counts, "ice", "steam", ["solid", "water", "gas", "hat", "solid"])
    assert list(table.index) == ["solid", "water", "gas", "hat"]
    assert table["p_a"].tolist() == [0.75, 0.25, 0, 0]
    assert table["p_b"].tolist() == [0.1, 0.25, 0.65, 0]
    assert table["ratio"].tolist() == pytest.approx([7.5, 1, 0, np.nan], nan_ok=True)
    assert table["group"].tolist() == ["a", "neither", "b", "unseen"]
    assert table["sure"].tolist() == [True, False, True, False]
    assert engine.ratios(counts, "steam", "ice", ["gas"])["ratio"].item() == np.inf


def test_probes_are_found_for_each_group(counts):
    assert list(engine.ratios(counts, "ice", "steam").index) == ["solid", "water", "gas"]


def test_a_word_without_contexts_has_no_ratios(counts):
    with pytest.raises(engine.InputError, match="alone"):
        engine.ratios(counts, "ice", "alone")


@given(st.integers(0, 300), st.integers(1, 300), st.integers(300, 10**6), st.integers(300, 10**6))
def test_interval_and_evidence_agree_with_scipy(x_a, x_b, total_a, total_b):
    table = np.array([float(x_a)]), np.array([float(x_b)]), total_a, total_b
    shares = stats.binomtest(x_a, x_a + x_b).proportion_ci(method="exact")
    expected = [share / (1 - share) * total_b / total_a for share in shares]
    assert np.ravel(ratio_interval(*table)) == pytest.approx(expected, rel=1e-6)
    cells = np.array([[x_a, total_a - x_a], [x_b, total_b - x_b]])
    if cells[:, 1].any():
        peer = stats.chi2_contingency(cells, correction=False, lambda_="log-likelihood")
        assert evidence(*table)[0] ** 2 == pytest.approx(peer.statistic, abs=1e-6)
    assert evidence(*table)[0] * (x_a / total_a - x_b / total_b) >= 0


def test_g_squared_takes_all_four_cells():
    assert g_squared(60, 10, 100, 100) == pytest.approx(59.36, abs=0.01)  # two cells give 39.6
    assert g_squared([0, 5], [0, 0], 5, 0).tolist() == [0, 0]


@pytest.mark.parametrize("power", [1, 0.75])
def test_ppmi_agrees_with_the_dense_formula(power):
    counts = topic_counts()
    x = counts.matrix.toarray().astype(float)
    contexts = x.sum(axis=0) ** power
    expected = np.log(np.maximum(x / x.sum(axis=1)[:, None] / (contexts / contexts.sum()), 1))
    assert ppmi_matrix(counts, power).toarray() == pytest.approx(expected, abs=1e-5)
    if power == 1:
        rows = np.arange(len(x))
        assert ppmi(counts, x, rows[:, None], rows) == pytest.approx(expected)
