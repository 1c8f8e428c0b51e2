import threading
from dataclasses import fields, replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import engine
from engine.compute.kernels import team
from engine.models.small_glove import plain, weighted_cells
from engine.models.small_glove import trainer as small_trainer
from engine.models.small_glove.method import SmallTextGloVe
from engine.models.small_glove.objective import AS_IN_THE_PAPER
from engine.progress import SILENT, Progress
from tests.topic_corpora import corpus_of, topic_counts, topic_gap

SMALL = SmallTextGloVe(dim=6, epochs=6, x_max=3, smoothing=1, zero_weight=0.3, ridge=0.04)
ALL_OFF = AS_IN_THE_PAPER
VARIANTS = [{}, *({field: off} for field, off in ALL_OFF.items()), ALL_OFF]


def dense_problem(counts, settings):
    """The weight and the target of every cell, from the formula."""
    x = counts.matrix.toarray().astype(float)
    totals = x.sum(axis=1)
    smoothed = x + settings.smoothing * np.outer(totals, totals) / x.sum()
    root = np.sqrt(totals) / np.sqrt(totals).mean()
    weights = np.where(x > 0, np.minimum(x / settings.x_max, 1) ** settings.alpha, 0)
    if settings.smoothing:
        weights += settings.zero_weight * np.outer(root, root)
    return weights, np.log(np.where(smoothed > 0, smoothed, 1))


def dense_errors(factors, target):
    fitted = factors.centre.astype(float) @ factors.context.T
    return fitted + factors.centre_bias[:, None] + factors.context_bias - target


def trainer_for(counts, settings, workers):
    return small_trainer.SmallTextTrainer(counts, settings, workers, SILENT)


@pytest.mark.parametrize("change", VARIANTS, ids=lambda change: "-".join(change) or "usual")
def test_the_reported_loss_is_the_dense_formula_and_falls(change):
    counts, settings = topic_counts(), replace(SMALL, **change)
    weights, target = dense_problem(counts, settings)
    with team(1) as workers:
        trainer = trainer_for(counts, settings, workers)
        losses = [trainer.epoch(number, lambda share: None) for number in range(6)]
    squares = (trainer.centre.vectors**2).sum() + (trainer.context.vectors**2).sum()
    errors = dense_errors(trainer.result()[1], target)
    expected = (weights * errors**2).sum() + settings.ridge * np.sqrt(len(weights)) * squares
    assert losses[-1] == pytest.approx(expected / counts.matrix.nnz, rel=1e-3)
    assert losses == sorted(losses, reverse=True)


@pytest.mark.parametrize("fixed_biases", [True, False])
def test_it_ends_where_exact_dense_least_squares_would_stay(fixed_biases):
    counts = topic_counts()
    settings = replace(SMALL, dim=3, epochs=300, balance=False, fixed_biases=fixed_biases)
    factors = engine.train(counts, settings).factors
    weights, target = dense_problem(counts, settings)
    c = factors.context.astype(float)
    for i, w in enumerate(factors.centre):
        wanted = target[i] - factors.centre_bias[i] - factors.context_bias
        system = c.T * weights[i] @ c + settings.ridge * np.sqrt(len(c)) * np.eye(3)
        assert w == pytest.approx(np.linalg.solve(system, c.T @ (weights[i] * wanted)), abs=5e-3)
    bias_slopes = (weights * dense_errors(factors, target)).sum(axis=1)
    assert (np.abs(bias_slopes).max() < 0.05) != fixed_biases


def test_with_every_departure_off_it_fits_the_papers_loss():
    counts = topic_counts()
    ours = engine.train(counts, replace(SMALL, epochs=150, **ALL_OFF))
    paper = engine.train(counts, engine.GloVe(dim=6, epochs=600, x_max=3))
    assert 0.5 * paper.losses[-1] < ours.losses[-1] < paper.losses[-1]
    assert ours.vectors.matrix == pytest.approx(ours.factors.centre + ours.factors.context)


def test_every_field_that_the_paper_lacks_is_a_departure():
    own, papers = ({f.name for f in fields(method)} for method in (SmallTextGloVe, engine.GloVe))
    assert own - papers == set(ALL_OFF)


@pytest.mark.parametrize("field", ALL_OFF)
def test_each_switch_changes_the_cosines(field):
    on, off = (
        engine.train(topic_counts(), settings).vectors.unit()
        for settings in (SMALL, replace(SMALL, **{field: ALL_OFF[field]}))
    )
    assert np.abs(on @ on.T - off @ off.T).max() > 0.005


def test_threads_slices_and_previews_do_not_change_a_bit(monkeypatch):
    monkeypatch.setattr(weighted_cells, "_CELLS_PER_SLICE", 50)
    settings = replace(SMALL, fixed_biases=False)
    one = engine.train(topic_counts(), settings, 1)
    three = engine.train(topic_counts(), settings, 3, progress=Progress(preview=lambda run: None))
    assert one.losses == three.losses
    assert np.array_equal(one.vectors.matrix, three.vectors.matrix)
    assert np.array_equal(one.replay.frames, three.replay.frames)


def test_the_replay_holds_still_and_ends_on_the_result():
    run = engine.train(topic_counts(), replace(SMALL, epochs=25))
    start, *_, before, last = run.replay.frames
    assert np.linalg.norm(last - before) < 0.05 * np.linalg.norm(last)
    assert last @ last.T == pytest.approx(run.vectors.matrix @ run.vectors.matrix.T, abs=1e-3)
    assert np.linalg.norm(start, axis=1).min() > 0


def test_stop_inside_a_sweep_returns_the_last_whole_model(monkeypatch):
    monkeypatch.setattr(weighted_cells, "_CELLS_PER_SLICE", 50)
    stop, reports = threading.Event(), []

    def report(stage, share):
        reports.append(stage)
        if reports.count("Epoch 4 of 6") == 6:
            stop.set()

    run = engine.train(topic_counts(), SMALL, 1, progress=Progress(report, stop))
    whole = engine.train(topic_counts(), replace(SMALL, epochs=3))
    assert run.stopped and run.losses == whole.losses
    assert np.array_equal(run.vectors.matrix, whole.vectors.matrix)
    assert reports.count("Weighing the cells") > 5
    assert topic_gap(run.vectors) > 0.5


def test_a_long_text_of_few_words_is_not_shrunk_to_nothing():
    vectors = engine.train(topic_counts(), SmallTextGloVe.for_size(10**6)).vectors
    assert np.median(vectors.norms) > 0.5 and topic_gap(vectors) > 0.5


def test_a_word_that_met_no_other_is_like_no_other():
    counts = engine.count(corpus_of("a b c\nb c d\na d\nalone\naloof"))
    for change in VARIANTS:
        run = engine.train(counts, replace(SMALL, **change))
        assert not run.vectors["alone"].any() and run.vectors["a"].any()
        assert np.isfinite(run.factors.centre_bias).all()


lines = st.lists(st.lists(st.sampled_from("abcde"), min_size=2, max_size=6), min_size=1, max_size=6)
lines = lines.filter(lambda text: len(set().union(*text)) > 1)


@given(lines, st.sampled_from([1, 2, 40]), st.sets(st.sampled_from(sorted(ALL_OFF))))
def test_any_tiny_text_and_any_switches_give_a_sound_model(lines, dim, switched_off):
    counts = engine.count(corpus_of("\n".join(map(" ".join, lines))))
    settings = replace(SMALL, dim=dim, epochs=30, **{f: ALL_OFF[f] for f in switched_off})
    run = engine.train(counts, settings)
    assert run.vectors.matrix.shape == run.factors.centre.shape == (len(counts.words), dim)
    assert np.abs(run.replay.frames).max() < 100
    weights, target = dense_problem(counts, settings)
    misfit = (weights * dense_errors(run.factors, target) ** 2).sum() / counts.matrix.nnz
    assert misfit <= run.losses[-1] + 1e-3 <= run.losses[0] + 2e-3


def test_an_epoch_is_two_steps_of_the_plain_form():
    counts = topic_counts()
    x, ridge = counts.matrix.toarray().astype(float), SMALL.penalty(counts)
    cells = plain.terms(x, SMALL.x_max, SMALL.alpha, SMALL.smoothing, SMALL.zero_weight)
    with team(1) as workers:
        trainer = trainer_for(counts, SMALL, workers)
        w, c = (side.vectors[:, :6].astype(float) for side in (trainer.centre, trainer.context))
        for number, stride in enumerate([1, 1.4]):
            reported = trainer.epoch(number, lambda share: None) * counts.matrix.nnz
            plain.step(w, c, x, *cells, ridge, stride)
            plain.step(c, w, x, *cells, ridge, stride)
            assert reported == pytest.approx(plain.loss(w, c, *cells, ridge), rel=1e-3)
    assert trainer.centre.vectors @ trainer.context.vectors.T == pytest.approx(w @ c.T, abs=2e-3)
