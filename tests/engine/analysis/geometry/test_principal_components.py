import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.decomposition import PCA

from engine.analysis.geometry.principal_components import pca


def test_a_cross_worked_on_paper():
    found = pca(np.array([[3.0, 0], [-3, 0], [0, 1], [0, -1]]) + 5, dims=1)
    assert found.points.ravel().tolist() == [3, -3, 0, 0]
    assert found.variance_kept == pytest.approx(18 / 20)
    assert found.place(np.array([7, 100])) == pytest.approx([2])


def test_points_and_signs_are_those_of_scikit_learn():
    matrix = np.random.default_rng(0).normal(size=(5000, 8)) * np.arange(1, 9)
    peer, found = PCA(3, svd_solver="full"), pca(matrix, 3)
    np.testing.assert_allclose(found.points, peer.fit_transform(matrix), atol=1e-4)
    np.testing.assert_allclose(found.shares, peer.explained_variance_ratio_)


@given(st.integers(1, 6), st.integers(1, 5), st.integers(2, 3), st.integers(0, 99))
def test_the_variance_kept_is_the_share_of_squared_distances(rows, dim, dims, seed):
    matrix = np.random.default_rng(seed).normal(size=(rows, dim)).astype(np.float32)
    found = pca(matrix, dims)
    flat, full = (((m[:, None] - m) ** 2).sum() for m in (found.points, matrix))
    assert found.points.shape == (rows, dims)
    assert found.variance_kept == pytest.approx(flat / full if full else 1, abs=1e-4)


def test_the_pictures_do_not_wait_for_scikit_learn():
    modules = "engine.analysis.maps.word_map, engine.analysis.bias.semantic_axes"
    code = f"import sys, {modules}; sys.exit('sklearn' in sys.modules)"
    assert (
        subprocess.run([sys.executable, "-c", code], cwd=Path(__file__).parents[4]).returncode == 0
    )
