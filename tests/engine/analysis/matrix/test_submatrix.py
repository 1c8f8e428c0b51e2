from dataclasses import replace

import numpy as np
import pytest

from engine import InputError, count
from engine.analysis.matrix.submatrix import TableSize, heat_map, is_corner, row_table, table_size
from engine.text.corpus import build_corpus
from engine.text.document import Document
from engine.vocabulary import Vocabulary


def counts_of(text):
    return count(build_corpus([Document("", text)], boundary="line"), window=1)


@pytest.fixture
def counts():
    """Row totals: a 3, b 2, c 1."""
    return counts_of("a b\na b\na c")


@pytest.mark.parametrize(
    ("measure", "expected"),
    [
        ("count", [[0, 1], [1, 0]]),
        ("log", [[np.nan, 0], [0, np.nan]]),
        ("probability", [[0, 1 / 3], [1, 0]]),
        ("ppmi", [[0, np.log(2)], [np.log(2), 0]]),
    ],
)
def test_measures_use_whole_rows_whatever_is_shown(counts, measure, expected):
    table = heat_map(counts, ["C", "a", "c"], measure)
    assert table.words == ["a", "c"]
    np.testing.assert_allclose(table.values, expected)


def test_the_strongest_cell_follows_the_measure(counts):
    assert heat_map(counts, "abc").strongest() == ("a", "b")
    assert heat_map(counts, "ac", "probability").strongest() == ("c", "a")
    assert heat_map(counts, "a", "log", "cluster").strongest() == ("a", "a")


def test_cluster_order_puts_alike_rows_together():
    counts = counts_of("cat purrs\n" * 5 + "bus stops\n" * 4 + "lion purrs\n" * 3 + "tram stops")
    words = ["cat", "bus", "lion", "tram"]
    assert heat_map(counts, words).words == words
    order = heat_map(counts, words, order="cluster").words
    assert {"cat", "lion"} in (set(order[:2]), set(order[2:]))


def test_size_and_row(counts):
    assert table_size(counts) == TableSize(entries=3, cells=4, pairs=6)
    assert table_size(counts).empty_share == pytest.approx(5 / 9)
    row = row_table(counts, "a")
    assert row["probability"].to_dict() == pytest.approx({"b": 2 / 3, "c": 1 / 3})


def test_a_corner_is_told_from_a_whole_table(counts):
    corner = replace(counts, words=Vocabulary("ab"), matrix=counts.matrix[:2, :2])
    assert is_corner(corner) and not is_corner(counts)


def test_too_many_words_are_refused():
    counts = counts_of(" ".join(f"w{n}" for n in range(70)))
    with pytest.raises(InputError, match="between 1 and 60"):
        heat_map(counts, counts.words)
