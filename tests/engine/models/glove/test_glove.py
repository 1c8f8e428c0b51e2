from collections import Counter
from dataclasses import replace
from functools import partial

import numpy as np
import pytest

import engine
from engine.compute.kernels import team
from engine.compute.simd import padded_rows
from engine.models.glove import kernel, plain, tiles
from engine.models.glove import method as glove
from engine.progress import SILENT
from tests.topic_corpora import slopes, topic_counts


@pytest.fixture
def tiled(monkeypatch):
    """Treat a small table as a large one: many tiles, batches and threads."""
    monkeypatch.setattr(tiles, "_SMALL_TABLE", 0)


def visits(layout):
    """Each tile's cells in the order of training: slots, the two values, and the step's number."""
    for shares in layout.rounds:
        for start, stop, mirrored, before, _ in np.concatenate(shares):
            slots = layout.slots[start:stop, :: -1 if mirrored else 1]
            yield [(*slots[n], *layout.values[start + n], before + n) for n in range(stop - start)]


def twin_epoch(w, c, layout, settings, number, batch):
    """A side has a row a word: the vector, the bias, AdaGrad's accumulator."""
    loss, all_steps = 0, settings.epochs * layout.steps
    for tile in visits(layout):
        for first in range(0, len(tile), batch):
            cells, rate = tile[first : first + batch], settings.learning_rate
            if settings.optimiser == "sgd-decay":
                rate *= 1 - (number * layout.steps + cells[0][-1]) / all_steps
            dots = [w[i, :-2] @ c[k, :-2] for i, k, *_ in cells]
            for (i, k, target, f, _), dot in zip(cells, dots, strict=True):
                error = dot + w[i, -2] + c[k, -2] - target
                loss += f * error**2
                size = rate * 2 * f * error
                for row, other in ((w[i], c[k].copy()), (c[k], w[i].copy())):
                    adagrad = settings.optimiser == "adagrad"
                    scaled = size / np.sqrt(row[-1]) if adagrad else size
                    row[:-2] -= scaled * other[:-2]
                    row[-2] -= scaled * (plain.BIAS_PACE if adagrad else 1)
                    row[-1] += size**2
    return loss


@pytest.mark.parametrize("optimiser", glove.OPTIMISERS)
@pytest.mark.parametrize(("dim", "batch"), [(3, 1), (20, glove.BATCH)])
def test_two_epochs_agree_with_the_twin(optimiser, dim, batch):
    counts, settings = topic_counts(), engine.GloVe(dim=dim, epochs=3, optimiser=optimiser)
    with team(2) as workers:
        trainer = glove.GloVeTrainer(counts, settings, workers, SILENT)
        trainer.tiles.small = batch == 1
        sides = trainer.centre, trainer.context
        w, c = (np.c_[side.vectors[:, :dim], side.scalars].astype(float) for side in sides)
        for number in range(2):
            expected = twin_epoch(w, c, trainer.tiles, settings, number, batch) / counts.matrix.nnz
            assert trainer.epoch(number, lambda share: None) == pytest.approx(expected, rel=1e-4)
    for side, twin in zip(sides, (w, c), strict=True):
        assert side.vectors[:, :dim] == pytest.approx(twin[:, :dim], abs=1e-4)
        assert side.scalars[:, kernel.BIAS] == pytest.approx(twin[:, -2], abs=1e-4)
        assert not side.vectors[:, dim:].any()


def test_a_step_follows_finite_differences():
    dim, target, f, rate = 18, 1.5, 0.6, 0.01
    start = np.random.default_rng(0).normal(0, 0.4, (2, dim + 1))
    both = kernel.Side(padded_rows(2, dim), np.ones((2, 2), np.float32))
    both.vectors[:, :dim], both.scalars[:, kernel.BIAS] = start[:, :dim], start[:, dim]
    records = np.array([[0, 1]], np.uint32), np.array([[target, f]], np.float32)
    descent, reported = (np.float32(rate), np.float32(0), False), np.zeros(1)
    tile, scratch = np.array([[0, 1, 0, 0, 0]]), np.zeros((3, 1), np.float32)
    kernel.train_tiles(both, both, records, tile, descent, scratch, reported)

    def loss(x):
        return f * (x[0, :dim] @ x[1, :dim] + x[:, dim].sum() - target) ** 2

    end = np.c_[both.vectors[:, :dim], both.scalars[:, kernel.BIAS]]
    assert (start - end) / rate == pytest.approx(slopes(loss, start), abs=1e-4)
    assert reported[0] == pytest.approx(loss(start), rel=1e-5)


@pytest.mark.parametrize(("small_table", "tile_bytes"), [(10**6, 10**6), (10**6, 500), (0, 50)])
def test_an_epoch_gives_every_cell_its_weight_once(monkeypatch, small_table, tile_bytes):
    monkeypatch.setattr(tiles, "_SMALL_TABLE", small_table)
    monkeypatch.setattr(tiles, "_TILE_BYTES", tile_bytes)
    counts = topic_counts()
    with team(3) as workers:
        layout = glove.GloVeTrainer(counts, engine.GloVe(dim=5), workers, SILENT).tiles
    word_of_slot, x = np.argsort(layout.slot_of_word), counts.matrix.toarray()
    cells = [cell for tile in visits(layout) for cell in tile]
    weights = np.zeros_like(x)
    for i, k, target, f, _ in cells:
        weights[word_of_slot[i], word_of_slot[k]] += f
        assert target == pytest.approx(np.log(x[word_of_slot[i], word_of_slot[k]]))
    assert weights == pytest.approx(np.minimum(x / 10, 1) ** 0.75)
    assert sorted(cell[-1] for cell in cells) == list(range(layout.steps))


def test_threads_of_a_round_share_no_row(tiled):
    with team(3) as workers:
        layout = glove.GloVeTrainer(topic_counts(), engine.GloVe(), workers, SILENT).tiles
    for shares in layout.rounds:
        users = Counter()
        for share in shares:
            records = [(m, slots) for a, b, m, *_ in share for slots in layout.slots[a:b]]
            users.update({(role, slots[role ^ m]) for m, slots in records for role in (0, 1)})
        assert len(shares) == 3 and max(users.values()) == 1


def test_threads_do_not_change_a_bit_but_the_seed_does(tiled):
    settings = engine.GloVe(dim=8, epochs=4)
    one, three = (engine.train(topic_counts(), settings, threads) for threads in (1, 3))
    other = engine.train(topic_counts(), replace(settings, seed=1), 1)
    assert one.losses == three.losses != other.losses
    assert np.array_equal(one.vectors.matrix, three.vectors.matrix)


def test_at_a_tiny_rate_the_reported_loss_is_the_papers(tiled):
    counts = topic_counts()
    run = engine.train(counts, engine.GloVe(dim=4, epochs=1, optimiser="sgd", rate=1e-6))
    model = plain.Model(*vars(run.factors).values())
    expected = plain.loss(model, counts.matrix.toarray(), 10, 0.75) / counts.matrix.nnz
    assert run.losses == pytest.approx([expected], rel=1e-3)


@pytest.mark.parametrize("result", glove.RESULTS)
def test_the_result_is_the_chosen_side(result):
    run = engine.train(topic_counts(), engine.GloVe(dim=4, epochs=60, result=result))
    w, c = run.factors.centre, run.factors.context
    assert np.array_equal(run.vectors.matrix, {"sum": w + c, "centre": w, "context": c}[result])
    assert np.array_equal(run.replay.frames[-1], run.vectors.matrix)


@pytest.mark.parametrize("optimiser", ["sgd", "adagrad"])
def test_the_kernel_takes_the_steps_of_the_plain_form(optimiser):
    settings = engine.GloVe(dim=20, optimiser=optimiser)
    with team(1) as workers:
        trainer = glove.GloVeTrainer(topic_counts(), settings, workers, SILENT)
        w, c = (side.vectors[:, :20].astype(float) for side in (trainer.centre, trainer.context))
        model, squares = plain.Model(w, c, *np.zeros((2, len(w)))), np.ones((2, len(w)))
        trainer.epoch(0, lambda share: None)
    step = plain.step if optimiser == "sgd" else partial(plain.adagrad_step, squares=squares)
    for tile in visits(trainer.tiles):
        for i, k, log_x, f, _ in tile:
            step(model, i, k, log_x, f, settings.learning_rate)
    for side, vectors, biases in (
        (trainer.centre, w, model.b),
        (trainer.context, c, model.b_tilde),
    ):
        assert side.vectors[:, :20] == pytest.approx(vectors, abs=1e-4)
        assert side.scalars[:, kernel.BIAS] == pytest.approx(biases, abs=1e-4)
