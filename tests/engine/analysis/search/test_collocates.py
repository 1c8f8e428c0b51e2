import math
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import chi2_contingency

import engine
from engine.analysis.search.collocates import collocate_lines
from engine.text.corpus import build_corpus
from engine.text.document import Document


def corpus_of(text):
    return build_corpus([Document("d", text)], boundary="line")


def test_the_measures_worked_on_paper():
    corpus = corpus_of("heavy rain\n" * 5 + "heavy box\n" * 3 + "light rain\n" * 7 + "rain heavy\n")
    table = engine.collocates(corpus, "heavy", left=0, right=1)
    rain = table.loc["rain"]
    assert (rain["together"], rain["left"], rain["frequency"]) == (5, 0, 13)
    assert rain["expected"] == pytest.approx(13 * 8 / 32)
    assert rain["log_dice"] == pytest.approx(14 + math.log2(2 * 5 / (9 + 13)))
    peer = chi2_contingency([[5, 3], [8, 16]], correction=False, lambda_="log-likelihood")
    assert rain["g2"] == pytest.approx(peer.statistic)
    assert list(engine.collocates(corpus, "heavy", left=0, right=1, floor=4).index) == ["rain"]


def test_no_hits_give_an_empty_table_and_no_span_a_message():
    assert engine.collocates(corpus_of("a b"), "zebra").empty
    with pytest.raises(engine.InputError, match="0 words on both sides"):
        engine.collocates(corpus_of("a b"), "a", left=0, right=0)


@settings(max_examples=80, deadline=None, derandomize=True)
@given(
    st.lists(st.text("abcd", min_size=1, max_size=14), min_size=1, max_size=3),
    st.sampled_from(["a", "a a", "a * b", "a | b c d"]),
    st.integers(0, 4),
    st.integers(1, 4),
)
def test_each_token_in_a_span_counts_once_and_has_its_line(lines, query, left, right):
    corpus = corpus_of("\n".join(map(" ".join, lines)))
    line_of = [number for number, line in enumerate(lines) for _ in line]
    hits, near, inside = engine.search(corpus, query), set(), set()
    for first, last in zip(hits.positions, hits.lasts, strict=True):
        span = range(max(first - left, 0), min(last + right + 1, len(line_of)))
        near |= {place for place in span if line_of[place] == line_of[first]}
        inside |= set(range(first, last + 1))
    table = engine.collocates(corpus, query, left, right)
    assert table["together"].to_dict() == Counter("".join(lines)[place] for place in near - inside)
    assert table.notna().all(axis=None)
    for word, together in table["together"].items():
        found = collocate_lines(hits, word, left, right).lines()
        assert [line.left[1::2] + line.right[1::2] for line in found] == [(word,)] * together
