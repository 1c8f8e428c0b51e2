from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.analysis.overview.n_grams import common_phrases, frequency_table
from tests.themed_prose import corpus_of, posts

LINES = st.lists(st.lists(st.sampled_from("abc"), min_size=1, max_size=9), min_size=1, max_size=3)


@settings(max_examples=40, deadline=None, derandomize=True)
@given(st.lists(LINES, min_size=2, max_size=4), st.integers(1, 4))
def test_counts_and_dispersion_equal_a_plain_count(documents, n):
    parts = [
        Counter(" ".join(line[i : i + n]) for line in lines for i in range(len(line) - n + 1))
        for lines in documents
    ]
    sizes = np.array([sum(map(len, lines)) for lines in documents])
    wanted = {run: count for run, count in sum(parts, Counter()).items() if count >= min(n, 2)}
    corpus = corpus_of(["\n".join(map(" ".join, lines)) for lines in documents])
    table = frequency_table(corpus, n).set_index("word")
    assert table["count"].to_dict() == wanted
    assert table["count"].is_monotonic_decreasing
    for run, count in wanted.items():
        shares = np.array([part[run] for part in parts]) / count
        assert table.loc[run, "DP"] == pytest.approx(abs(shares - sizes / sizes.sum()).sum() / 2)


def test_one_document_is_taken_in_slices():
    table = frequency_table(corpus_of(["storm sea " * 2 + "calm sea " * 38])).set_index("word")
    assert table["DP"][["sea", "storm"]].tolist() == pytest.approx([0, 0.95])


def test_phrases_are_whole_and_as_written():
    marks = ["Mr. Darcy"] * 9 + ["Bank of England"] * 7 + ["New York City"] * 5 + ["rain, snow"] * 9
    texts = [f"{post[:-1]} and {mark} was" for post, mark in zip(posts(), marks, strict=False)]
    table = common_phrases(corpus_of(texts))
    assert table[["phrase", "count"]].head(3).to_numpy().tolist() == [
        ["Mr. Darcy", 9],
        ["Bank of England", 7],
        ["New York City", 5],
    ]
    assert not {"New York", "York City", "rain, snow"} & set(table["phrase"])


@pytest.mark.parametrize("text", ["word", "no phrase is here twice", "ha " * 50])
def test_no_phrases(text):
    assert common_phrases(corpus_of([text])).empty
