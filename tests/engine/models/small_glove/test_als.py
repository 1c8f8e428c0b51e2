import numpy as np
import pytest
from scipy.sparse import csr_array

from engine.compute.simd import padded_rows
from engine.models.small_glove.als import Cells, Problem, balancing, improve_rows, improve_shifts
from tests.topic_corpora import slopes

SIZE, DIM, RIDGE = 30, 19, 0.3


def padded(rows):
    out = padded_rows(len(rows), DIM)
    out[:, :DIM] = rows
    return out


class Twin:
    """A random half sweep, held densely and in the kernel's form."""

    def __init__(self):
        random = np.random.default_rng(0)
        self.f = random.random((SIZE, SIZE)) * (random.random((SIZE, SIZE)) < 0.3)
        self.target = random.random((SIZE, SIZE)) * (self.f > 0)
        r, self.shifts, self.others = random.random((3, SIZE), np.float32)
        self.weights = self.f + np.outer(r, r)
        self.w, c = random.normal(0, 0.3, (2, SIZE, DIM))
        gram, axes = np.linalg.eigh(c.T * r @ c)
        self.c, self.spread = c @ axes, gram / r.sum()
        self.scale = np.outer(r, gram) + RIDGE + np.outer(self.f.sum(axis=1), self.spread)
        self.left_out = r[:, None] * r * (self.shifts[:, None] + self.others) ** 2
        self.left_out += self.weights * self.target**2

        table = csr_array(self.f.astype(np.float32))
        pulls = (self.weights * self.target)[self.f > 0].astype(np.float32)
        self.cells = Cells(table.indptr, table.indices, table.data, pulls, table.sum(axis=1))
        moments = padded([r @ self.c, r * self.others @ self.c])
        gram, spread = padded([gram, self.spread])
        held = padded(self.c), self.shifts.copy(), self.others, r
        self.problem = Problem(*held, gram, moments, spread, np.float32(RIDGE))

    def loss(self, w, shifts=None):
        shifts = self.shifts if shifts is None else shifts
        errors = w @ self.c.T + shifts[:, None] + self.others - self.target
        return (self.weights * errors**2).sum() + RIDGE * (w**2).sum()


@pytest.mark.parametrize("stride", [1, 1.4])
def test_a_step_agrees_with_the_twin_on_finite_differences(stride):
    twin = Twin()
    gradient = slopes(twin.loss, twin.w)
    direction = -gradient / twin.scale
    curvature = (twin.weights * (direction @ twin.c.T) ** 2).sum(1) + RIDGE * (direction**2).sum(1)
    lowest = -(gradient * direction).sum(axis=1) / (2 * curvature)
    expected = twin.w + stride * lowest[:, None] * direction

    w = padded(twin.w)
    loss = improve_rows(w, twin.cells, twin.problem, np.float32(stride), 0, SIZE)
    assert w == pytest.approx(padded(expected), abs=1e-4)
    assert loss + twin.left_out.sum() == pytest.approx(twin.loss(expected), rel=1e-4)


def test_the_new_shifts_are_where_the_twin_is_level():
    twin = Twin()
    improve_shifts(padded(twin.w), twin.cells, twin.problem, 0, SIZE)
    found = twin.problem.row_shifts.astype(float)
    assert slopes(lambda shifts: twin.loss(twin.w, shifts), found) == pytest.approx(0, abs=1e-3)


@pytest.mark.parametrize("size", [12, 3])
def test_balancing_gives_the_singular_vectors_of_the_product(size):
    w, c = np.random.default_rng(0).normal(size=(2, size, 5))
    to_w, to_c, strengths = balancing(w.T @ w, c.T @ c)
    u, s, _ = np.linalg.svd(w @ c.T)
    rank = min(size, 5)
    assert strengths[:rank] == pytest.approx(s[:rank])
    assert (w @ to_w) @ (c @ to_c).T == pytest.approx(w @ c.T)
    assert np.abs(w @ to_w)[:, :rank] == pytest.approx(np.abs(u[:, :rank]) * np.sqrt(s[:rank]))
