import pytest

from engine import count, ratios
from engine.analysis.matrix.shared_contexts import compare_contexts
from engine.text.corpus import build_corpus
from engine.text.document import Document


def counts_of(lines):
    return count(build_corpus([Document("", "\n".join(lines))], boundary="line"), window=1)


def test_shared_and_parting_contexts_worked_on_paper():
    lines = ["hot tea", "cold tea"] * 4 + ["hot sun"] * 4 + ["cold snow"] * 4 + ["x y"] * 16
    found = compare_contexts(counts_of(lines), "hot", "cold")
    tables = found.shared, found.of_a, found.of_b
    assert [list(table.index) for table in tables] == [["tea"], ["sun"], ["snow"]]
    # 64 pairs; hot and tea have 8 each, so chance gives them 1.
    assert found.shared.loc["tea"].tolist() == [4, 4, 4, 4]
    assert found.of_a.loc["sun"].tolist() == [4, 0, 8, 0]
    # The rows of PPMI are (log 4, log 8, 0) and (log 4, 0, log 8).
    assert found.row_cosine == pytest.approx(4 / 13)


def test_a_word_that_stands_alone_shares_nothing():
    found = compare_contexts(counts_of(["alone", "hot tea"]), "alone", "hot")
    assert found.shared.empty and found.of_a.empty
    assert (list(found.of_b.index), found.row_cosine) == (["tea"], 0)


def test_a_telling_probe_leads_both_a_function_word_and_two_against_none():
    lines = ["ice the"] * 500 + ["steam the"] * 200 + ["ice solid"] * 40 + ["ice fluke"] * 2
    lines += ["steam engine"] * 342
    table = ratios(counts_of(lines), "ice", "steam")
    assert table.at["the", "evidence"] > table.at["solid", "evidence"]
    assert list(table.index[:3]) == ["solid", "the", "fluke"]
