import numpy as np
import psutil
import pytest

from engine.analysis.maps import word_map
from engine.analysis.maps.epoch_projections import epoch_maps
from engine.analysis.maps.word_map import nearest_rows, pca_map, tsne_map
from engine.errors import InputError, Stopped
from engine.models.glove.method import GloVe
from engine.models.run import Replay, Run
from engine.models.vectors import Vectors
from engine.progress import Progress
from engine.vocabulary import Vocabulary


def named(matrix):
    return Vectors(Vocabulary(f"w{n}" for n in range(len(matrix))), np.asarray(matrix, np.float32))


CLUMP_OF = np.arange(72) % 6
CLUMPS = named(np.eye(10)[CLUMP_OF] + np.random.default_rng(0).normal(0, 0.05, (72, 10)))


def test_planted_clumps_become_the_groups_and_name_them():
    found = pca_map(CLUMPS, np.arange(72))
    assert len(set(zip(found.groups, CLUMP_OF, strict=True))) == len(found.group_words) == 6
    for number, words in enumerate(found.group_words):
        assert {found.groups[CLUMPS.words.row(word)] for word in words} == {number}
    assert list(nearest_rows(CLUMPS, "w3", 12)) == list(range(3, 72, 6))
    np.testing.assert_allclose(found.locate(["w5", "w9"]), found.points[[5, 9]], atol=1e-6)


def test_a_flat_space_loses_no_neighbour():
    turns = np.random.default_rng(1).uniform(0, 6, 40)
    found = pca_map(named(np.column_stack([np.cos(turns), np.sin(turns)])), np.arange(40))
    assert found.projection.variance_kept == pytest.approx(1)
    assert found.kept_neighbours("w7") == (10, 10)


@pytest.mark.parametrize("matrix", [[[1]], [[1], [-2]], np.zeros((5, 3)), np.ones((9, 2))])
@pytest.mark.parametrize("dims", [2, 3])
def test_degenerate_vectors_have_a_map(matrix, dims):
    found = pca_map(named(matrix), np.arange(len(matrix)), dims)
    assert found.points.shape == (len(matrix), dims)
    assert np.isfinite(found.points).all()
    assert found.kept_neighbours("w0") == (len(matrix) - 1,) * 2


def test_tsne_keeps_clumps_together_and_finds_a_place_for_an_unmapped_word():
    found = tsne_map(CLUMPS, np.arange(66))
    points = found.locate(list(CLUMPS.words))
    np.testing.assert_array_equal(points[:66], found.points)
    distances = np.linalg.norm(points[:, None] - points, axis=2) + np.eye(72) * 1e9
    assert list(CLUMP_OF[distances.argmin(axis=1)]) == list(CLUMP_OF)


def test_stopping_tsne_leaves_no_process():
    before = set(psutil.Process().children())
    progress = Progress(lambda stage, share: progress.stop.set())
    with pytest.raises(Stopped):
        tsne_map(CLUMPS, np.arange(72), progress=progress)
    assert set(psutil.Process().children()) <= before


def test_tsne_of_a_handful_says_why_not():
    with pytest.raises(InputError, match="at least 5 words"):
        tsne_map(CLUMPS, np.arange(2))


def test_a_replay_keeps_its_axes_and_counts_the_settled_neighbours():
    start = np.random.default_rng(2).normal(size=(72, 10)).astype(np.float32)
    start[0] = 3 * CLUMPS.matrix[0]
    replay = Replay((0, 4, 9), np.stack([start, CLUMPS.matrix, CLUMPS.matrix]))
    found = epoch_maps(Run(GloVe(), CLUMPS, [], 0, 0, replay=replay))
    np.testing.assert_allclose(found.points[0, 0], found.points[2, 0], atol=1e-6)
    assert found.settled == pytest.approx([5 / 71, 1, 1], abs=0.05)
    assert found.first_epoch_with(0.9) == 4
    with pytest.raises(InputError, match="no epochs"):
        epoch_maps(Run(GloVe(), CLUMPS, [], 0, 0))


def test_words_beyond_those_that_tsne_moves_stand_in_their_own_clump(monkeypatch):
    corners = 10.0 * np.column_stack(np.divmod(np.arange(6), 3))
    monkeypatch.setattr(word_map, "MOST_MOVED", 24)  # four a clump, so one of five anchors is wrong
    monkeypatch.setattr(word_map, "tsne", lambda moved, progress: corners[CLUMP_OF[: len(moved)]])
    found = tsne_map(CLUMPS, np.arange(72))
    np.testing.assert_allclose(found.points, corners[CLUMP_OF], atol=0.05)
    np.testing.assert_array_equal(found.locate(["w70"]), found.points[[70]])
