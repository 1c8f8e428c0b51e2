import numpy as np
import pytest

from engine.analysis.geometry.k_means import cluster_directions, k_means

pytestmark = pytest.mark.filterwarnings("error")


def test_two_clumps_are_two_clusters():
    labels = k_means(np.array([[0.0, 0], [0, 1], [9, 0], [9, 1]]), 2, starts=3)
    assert labels[0] == labels[1] != labels[2] == labels[3]


@pytest.mark.parametrize("distinct", [1, 2, 3])
def test_there_are_no_more_clusters_than_distinct_points(distinct):
    labels = k_means(np.tile(np.eye(3)[:distinct], (4, 1)), 5)
    assert set(labels) == set(range(distinct))
    assert (labels.reshape(4, distinct) == labels[:distinct]).all()


def test_zero_vectors_get_no_direction_of_their_own():
    points = np.array([[1.0, 0], [0, 0], [0, 0], [0, 1], [1, 0]])
    assert sorted(cluster_directions(points, 3).tolist()) == [[0, 1], [1, 0]]
