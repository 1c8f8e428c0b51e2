from dataclasses import replace
from functools import cache

import numpy as np
import pytest

import engine
from engine.analysis.objective import loss_terms, loss_weights
from engine.analysis.objective.dimension_comparison import compare_dimensions
from engine.analysis.objective.single_gradient_step import gradient_step, informative_context
from engine.models.run import Factors
from tests.topic_corpora import corpus_of, topic_counts

PAPER = engine.GloVe(dim=4, epochs=100, x_max=5)
SMALL = engine.SmallTextGloVe(dim=4, epochs=20, x_max=5, ridge=0)
both_gloves = pytest.mark.parametrize("settings", [PAPER, SMALL], ids=["paper", "small"])


@cache
def run_of(settings):
    return engine.train(topic_counts(), settings)


@pytest.fixture(scope="module")
def by_hand():
    """a meets k 8 times and m twice; b meets each once. Every fitted value is 1·2 + 0.5 - 1."""
    counts = engine.count(corpus_of("a k\n" * 8 + "a m\n" * 2 + "b k\nb m\nalone"))
    ones = np.ones(5, np.float32)
    factors = Factors(ones[:, None], 2 * ones[:, None], ones / 2, -ones)
    run = engine.train(counts, engine.GloVe(dim=1, epochs=1, x_max=16, alpha=1))
    return counts, replace(run, factors=factors)


def test_a_cell_and_its_step_worked_on_paper(by_hand):
    error = 1.5 - np.log(8)
    cell = loss_terms.cell_fit(*by_hand, "a", "k")
    assert [cell["count"], cell.weight, cell.fitted] == [8, 0.5, 1.5]
    assert cell.loss == pytest.approx(error**2 / 2)
    step = gradient_step(*by_hand, "a", "k", 0.1, trained=True)
    assert step.gradients == pytest.approx(error * np.array([[2, 1], [1, 1]]))
    assert step.after == pytest.approx(np.array([[1, 0.5], [2, -1]]) - 0.1 * step.gradients)


def test_shares_and_histogram_worked_on_paper(by_hand):
    cells = loss_weights.loss_cells(*by_hand)
    assert (cells.zero_cells, cells.all_cells, cells.is_sample) == (17, 25, False)
    assert loss_weights.count_histogram(cells).to_numpy().tolist() == [
        [1, 2, 4],
        [2, 4, 2],
        [8, 16, 2],
    ]
    one, two, eight = (1.5 - np.log([1, 2, 8])) ** 2
    table = loss_weights.loss_shares(cells, x_max=4, alpha=1)
    assert list(table.index) == ["rare", "middling"]
    unweighted, weighted = 2 * one / (2 * one + two + eight), one / (one + two + 2 * eight)
    assert table.loc["rare"].tolist() == pytest.approx([0.5, unweighted, weighted])
    assert loss_weights.full_weight_share(cells, 4, 1) == 0.25


# With a decaying rate, the model hardly moves in the epoch whose loss is reported.
@pytest.mark.parametrize("settings", [replace(PAPER, optimiser="sgd-decay"), SMALL])
def test_the_cells_add_up_to_the_trainers_loss(settings):
    run = run_of(settings)
    cells = loss_weights.loss_cells(topic_counts(), run)
    total = cells.table["loss"].sum() / topic_counts().matrix.nnz
    assert total == pytest.approx(run.losses[-1], rel=0.01)
    assert (cells.table["count"] == 0).sum() == cells.zero_cells * (settings is SMALL)


def test_a_sample_estimates_the_whole_table(monkeypatch):
    whole = loss_weights.loss_cells(topic_counts(), run_of(SMALL))
    monkeypatch.setattr(loss_terms, "SAMPLE", 350)
    part = loss_weights.loss_cells(topic_counts(), run_of(SMALL))
    exact, estimate = (loss_weights.loss_shares(c, 5, 0.75).to_numpy() for c in (whole, part))
    assert part.is_sample and estimate == pytest.approx(exact, abs=0.08)


@both_gloves
def test_the_claim_is_exact_when_the_fit_is(settings):
    counts = topic_counts()
    run = engine.train(counts, replace(settings, dim=40, epochs=1500 if settings is PAPER else 150))
    claim = loss_terms.ratio_fit(counts, run, "the", "fish0")
    assert claim.probes["predicted"].tolist() == pytest.approx(
        list(claim.probes["wanted"]), abs=0.05
    )
    assert claim.correlation > 0.99 and not {"the", "fish0"} & set(claim.probes.index)

    ratios = engine.ratios(counts, "the", "fish0", list(claim.probes.index))
    chance = counts.row_totals[[counts.words.row(k) for k in ratios.index]] / counts.total
    extra = getattr(settings, "smoothing", 0) * chance
    smoothed = (ratios["p_a"] + extra) / (ratios["p_b"] + extra)
    assert np.exp(claim.probes["wanted"]).tolist() == pytest.approx(smoothed.tolist())
    assert np.exp(claim.probes["raw"]).tolist() == pytest.approx(ratios["ratio"].tolist())
    assert (abs(claim.offset) < 1e-5) == (settings is SMALL)


@both_gloves
@pytest.mark.parametrize("trained", [True, False])
def test_the_kernels_step_follows_the_measured_slopes(settings, trained):
    counts, run = topic_counts(), run_of(settings)
    kept = run.factors.centre.copy()
    step = gradient_step(counts, run, "fish0", informative_context(counts, "fish0"), 0.01, trained)
    assert step.largest_gap < 1e-8 < np.abs(step.gradients).max()
    assert step.after == pytest.approx(step.before - 0.01 * step.measured_gradients, abs=1e-6)
    assert step.loss(step.after) < step.loss(step.before)
    assert np.array_equal(kept, run.factors.centre)


def test_only_the_small_text_variant_steps_on_a_zero_cell():
    step = gradient_step(topic_counts(), run_of(SMALL), "fish0", "tree0", 0.1, True)
    assert step.count == 0 < step.weight
    with pytest.raises(engine.InputError, match="never occurs near"):
        gradient_step(topic_counts(), run_of(PAPER), "fish0", "tree0", 0.1, True)


def test_probes_meet_both_words_and_liked_ones_come_first(by_hand):
    counts, run = by_hand
    assert loss_terms.informative_probes(counts, "a", "b", ["", "alone", "K"]) == ["k", "m"]
    assert loss_terms.informative_probes(counts, "a", "k") == []
    assert loss_terms.ratio_fit(counts, run, "a", "b").correlation is None
    assert loss_terms.ratio_fit(counts, run, "a", "k").probes.empty
    for other, reason in (("A", "different words"), ("alone", "never has another word near it")):
        with pytest.raises(engine.InputError, match=reason):
            loss_terms.ratio_fit(counts, run, "a", other)


def test_the_experiment_trains_both_dimensions():
    result = compare_dimensions(topic_counts(), PAPER, (4, 9))
    assert result.fits[0].losses == run_of(PAPER).losses and result.fits[1].vectors.dim == 9
    assert result.loss_ratio == result.fits[1].losses[-1] / result.fits[0].losses[-1] < 1
    names = [{word for word, _ in found} for found in result.neighbours("fish0")]
    assert not {"the", "of", "and", "fish0"} & (names[0] | names[1])
    assert result.kept("fish0") == (len(names[0] & names[1]), 4)
    assert compare_dimensions(topic_counts(), PAPER, (4, 4)).kept_share() == 1
