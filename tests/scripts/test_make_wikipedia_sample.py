from dataclasses import asdict

import numpy as np
import pytest

import engine
from engine.models import bundled_vectors
from engine.storage import pretrained_samples
from scripts.make_wikipedia_sample import make, write_counts, write_recipe


@pytest.fixture
def text(tmp_path):
    lines = np.random.default_rng(0).zipf(1.3, (300, 20)) % 90
    path = tmp_path / "text.txt"
    path.write_text("\n".join(" ".join(f"é{n}" for n in line) for line in lines), "utf-8")
    return path


def test_the_sample_holds_the_default_model_and_its_counts(text, tmp_path):
    make(text, tmp_path)
    corpus = engine.read_corpus([text], boundary="line")
    run = engine.train(corpus)
    assert pretrained_samples.read_recipe(tmp_path) == (6000, run.counting, run.settings)
    vectors = bundled_vectors.read_vectors(tmp_path)
    assert vectors.words == run.vectors.words
    assert (vectors.frequencies == corpus.frequencies).all()
    assert (vectors.unit() * run.vectors.unit()).sum(axis=1).min() > 0.9999
    whole = engine.count(corpus, **asdict(run.counting))
    assert (pretrained_samples.read_counts(tmp_path).matrix != whole.matrix).nnz == 0


@pytest.mark.parametrize("weighting", ["flat", "linear", "harmonic"])
def test_a_corner_keeps_exact_cells_and_whole_row_totals(text, tmp_path, weighting):
    whole = engine.count(engine.read_corpus([text], boundary="line"), 9, weighting)
    write_recipe(tmp_path, 6000, whole.counting, engine.GloVe())
    write_counts(tmp_path, whole, 60)
    corner = pretrained_samples.read_counts(tmp_path)
    assert np.array_equal(corner.matrix.toarray(), whole.matrix.toarray()[:60, :60])
    assert corner.matrix.has_sorted_indices
    assert np.array_equal(corner.row_totals, whole.row_totals[:60])
    assert (corner.total, corner.pairs) == (whole.total, whole.pairs)


def test_a_sample_that_is_too_large_is_not_written(text, tmp_path):
    with pytest.raises(SystemExit, match="the limit is 1,000"):
        make(text, tmp_path, max_bytes=1000)
    assert list(tmp_path.iterdir()) == [text]
