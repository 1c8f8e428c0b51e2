import pickle
import threading
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import coo_array

import engine
from engine.counts import cooccurrence
from engine.counts.count_matrix import WEIGHTINGS
from engine.errors import Stopped
from engine.progress import Progress
from tests.topic_corpora import corpus_of


def naive_count(lines, window, weighting, min_count):
    seen = Counter(word for line in lines for word in line)
    cells, pairs = Counter(), 0
    for line in lines:
        kept = [word for word in line if seen[word] >= min_count]
        for here, word in enumerate(kept):
            for there, context in enumerate(kept):
                if 0 < (d := abs(here - there)) <= window:
                    adds = {"flat": 1, "harmonic": 1 / d, "linear": (window + 1 - d) / window}
                    cells[word, context] += adds[weighting]
                    pairs += 1
    return cells, pairs


def as_dict(counts):
    table = counts.matrix.tocoo()
    cells = zip(table.row, table.col, table.data, strict=True)
    return {(counts.words[i], counts.words[k]): x for i, k, x in cells}


def text_of(lines):
    return "\n".join(map(" ".join, lines))


def test_a_case_worked_on_paper():
    counts = engine.count(corpus_of("a b a\nc a"), window=2, weighting="harmonic")
    assert counts.words == ("a", "b", "c")
    assert counts.matrix.toarray().tolist() == [[1, 2, 1], [2, 0, 0], [1, 0, 0]]
    assert (counts.row_totals.tolist(), counts.total, counts.pairs) == ([4, 2, 1], 7, 8)
    assert counts.cell("B", "a") == 2 and counts.row("c").tolist() == [1, 0, 0]


def test_rare_words_go_before_distances_are_measured():
    assert engine.count(corpus_of("a rare b\na\nb"), window=1, min_count=2).cell("a", "b") == 1


lines = st.lists(st.lists(st.sampled_from("abcdefg"), min_size=1, max_size=12), min_size=1)


@pytest.mark.parametrize("weighting", WEIGHTINGS)
@given(lines, st.integers(1, 13), st.integers(1, 4))
def test_counting_agrees_with_a_naive_twin(weighting, lines, window, min_count):
    cells, pairs = naive_count(lines, window, weighting, min_count)
    if not cells:
        with pytest.raises(engine.InputError, match=r"minimum count|no pairs"):
            engine.count(corpus_of(text_of(lines)), window, weighting, min_count)
        return
    counts = engine.count(corpus_of(text_of(lines)), window, weighting, min_count)
    assert as_dict(counts) == pytest.approx(dict(cells), rel=1e-6)
    assert counts.pairs == pairs
    assert counts.row_totals == pytest.approx(counts.matrix.sum(axis=1), rel=1e-5)


@pytest.mark.parametrize("threads", [1, 3])
def test_many_words_slices_and_threads(monkeypatch, threads):
    monkeypatch.setattr(cooccurrence, "_PAIRS_PER_SLICE", 500)
    lines = [[f"w{n}" for n in line] for line in np.random.default_rng(0).zipf(1.3, (100, 20))]
    counts = engine.count(corpus_of(text_of(lines)), 4, "linear", threads=threads)
    assert len(counts.words) > 256  # several 64-bit groups of columns
    assert as_dict(counts) == naive_count(lines, 4, "linear", 1)[0]
    assert counts.matrix.has_sorted_indices


def test_one_long_line_is_counted_to_its_end():
    counts = engine.count(corpus_of("a b " * 100_000 + "end"), window=1)
    assert (counts.cell("a", "b"), counts.cell("b", "end")) == (199_999, 1)


@pytest.mark.parametrize(
    ("text", "settings", "named"),
    [
        ("one\nword\na\nline", {}, "boundary"),
        ("a b", {"min_count": 2}, "minimum count"),
        ("a b", {"window": 0}, "window"),
        ("a b", {"weighting": "cubic"}, "weighting"),
    ],
)
def test_a_refusal_names_the_setting(text, settings, named):
    with pytest.raises(engine.InputError, match=named):
        engine.count(corpus_of(text), **settings)


def test_counting_can_be_stopped():
    stop = threading.Event()
    stop.set()
    with pytest.raises(Stopped):
        engine.count(corpus_of("a b"), progress=Progress(stop=stop))


def test_rare_rows_of_a_large_vocabulary_are_sorted_and_right():
    ids = np.random.default_rng(0).permutation(np.r_[np.arange(30_000), np.arange(9000) % 3000])
    corpus = corpus_of(" ".join(f"w{n}" for n in ids))
    matrix, tokens = engine.count(corpus, window=2).matrix, corpus.tokens
    pairs = np.r_[tokens[:-1], tokens[:-2]], np.r_[tokens[1:], tokens[2:]]
    forwards = coo_array((np.ones(len(pairs[0])), pairs), shape=matrix.shape)
    expected = (forwards + forwards.T).tocsr()
    expected.sort_indices()
    assert np.array_equal(matrix.indices, expected.indices)
    assert np.array_equal(matrix.data, expected.data)


def test_shared_arrays_are_read_only_also_after_unpickling():
    corpus = corpus_of("a b c a")
    made = corpus, engine.count(corpus)
    for corpus, counts in (made, pickle.loads(pickle.dumps(made))):
        arrays = [
            x for x in (*vars(corpus).values(), *vars(counts).values()) if hasattr(x, "flags")
        ]
        arrays += [counts.matrix.data, counts.matrix.indices, counts.matrix.indptr]
        assert len(arrays) == 11
        assert not any(array.flags.writeable for array in arrays)
