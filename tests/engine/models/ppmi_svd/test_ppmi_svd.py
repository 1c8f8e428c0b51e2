import numpy as np
import pytest

import engine
from engine.models.ppmi_svd import method as ppmi_svd
from engine.models.ppmi_svd import plain
from tests.topic_corpora import corpus_of, topic_counts


@pytest.mark.parametrize(("dim", "power"), [(3, 0.5), (8, 1), (50, 0.5)])
def test_it_agrees_with_the_plain_form(monkeypatch, dim, power):
    monkeypatch.setattr(ppmi_svd, "_CELLS_PER_SLICE", 40)
    monkeypatch.setattr(ppmi_svd, "_EXTRA_COLUMNS", 12)  # fewer columns than words
    table = plain.ppmi(topic_counts().matrix.toarray(), 0.75)
    expected, contexts = plain.step(table, dim, power)
    left_out = np.linalg.svd(table, compute_uv=False)[dim:]
    assert plain.loss(expected, contexts, table) == pytest.approx(left_out @ left_out, abs=1e-3)
    settings = engine.PpmiSvd(dim=dim, singular_power=power)
    one, two = (engine.train(topic_counts(), settings, n).vectors.matrix for n in (1, 2))
    assert one.shape == (len(table), dim) and np.array_equal(one, two)
    assert one @ one.T == pytest.approx(expected @ expected.T, abs=5e-3)


def test_a_table_with_nothing_above_chance_is_refused():
    with pytest.raises(engine.InputError, match="every PPMI is 0"):
        engine.train(engine.count(corpus_of("ha ho\nha ha\nho ha\nho ho\n" * 50)), engine.PpmiSvd())
