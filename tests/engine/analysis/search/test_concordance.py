import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from engine import InputError, count
from engine.analysis.search.concordance import Concordance, Line, cell_concordance, word_concordance
from engine.counts.count_matrix import WEIGHTINGS, Counting
from engine.text.corpus import build_corpus
from engine.text.document import Document


def corpus_of(*texts, **rules):
    documents = [Document(f"d{n}", text, {"match": str(n)}) for n, text in enumerate(texts)]
    return build_corpus(documents, boundary="line", **rules)


def test_a_line_keeps_spelling_and_punctuation_and_stays_in_its_segment():
    corpus = corpus_of("before\n“The Café, they said, is shut!”\nafter", "", "No CAFÉ.")
    assert word_concordance(corpus, "café").lines() == [
        Line("d0", ("“The ",), "Café", (", they said, is shut!”",)),
        Line("d2", ("No ",), "CAFÉ", (".",)),
    ]


def test_a_cut_is_marked_and_never_hides_the_context():
    corpus = corpus_of("a b c d e f g h")
    assert Concordance(corpus, np.array([3])).lines(1) == [Line("d0", ("… c ",), "d", (" e …",))]
    pairs = cell_concordance(corpus, Counting(window=4), "f", "b")
    assert pairs.lines(1) == [Line("d0", ("… ", "b", " c d e "), "f", (" g …",))]


def test_distances_skip_rare_words_and_the_table_says_what_each_line_adds():
    corpus = corpus_of("Ice rare scarce COLD", "cold cold ice")
    pairs = cell_concordance(corpus, Counting(2, "harmonic", 2), "ice", "cold")
    table = pairs.table()
    assert table["context"].tolist() == ["COLD", "cold", "cold"]
    assert table["distance"].tolist() == [1, 1, 2]
    assert table["adds"].tolist() == [1, 1, 0.5]
    assert table["match"].tolist() == ["Ice", "ice", "ice"]
    assert table["document's match"].tolist() == ["0", "1", "1"]
    assert pairs.documents() == 2
    assert pairs.take(slice(2, 9)).weights.tolist() == [0.5]


def test_an_empty_cell_has_an_empty_table():
    pairs = cell_concordance(corpus_of("a b\nc d"), Counting(), "a", "d")
    assert (len(pairs), pairs.documents(), pairs.lines(), len(pairs.table())) == (0, 0, [], 0)


def test_a_word_under_the_minimum_count_is_refused_by_name():
    with pytest.raises(InputError, match=r"“c” is not in.*minimum count"):
        cell_concordance(corpus_of("a b a b c"), Counting(min_count=2), "a", "c")


WORDS = st.sampled_from(["a", "a", "A", "b,", "b", "É", "é", "d", "e", "f", "\n"])


@settings(max_examples=60, deadline=None, derandomize=True)
@given(
    st.lists(st.lists(WORDS, max_size=30).map(" ".join), max_size=3),
    st.builds(Counting, st.integers(1, 6), st.sampled_from(WEIGHTINGS), st.integers(1, 4)),
)
def test_the_lines_add_up_to_every_cell_and_row(texts, counting):
    corpus = corpus_of("a b x a", *texts)
    assume(corpus.frequency("a") >= counting.min_count)
    counts = count(corpus, counting.window, counting.weighting, counting.min_count, threads=1)
    for word, total in zip(counts.words, counts.row_totals, strict=True):
        assert cell_concordance(corpus, counting, word, None).weights.sum() == pytest.approx(total)
        for context in counts.words:
            pairs = cell_concordance(corpus, counting, word, context)
            assert np.float32(pairs.weights.sum()) == pytest.approx(counts.cell(word, context))
            for line in pairs.take(slice(3)).lines():
                (marked,) = line.left[1::2] + line.right[1::2]
                assert (line.word.lower(), marked.lower()) == (word, context)


def test_a_huge_cell_lists_its_first_lines_and_still_adds_up():
    corpus = corpus_of("ha " * 100)
    pairs = cell_concordance(corpus, Counting(2, "harmonic"), "ha", "ha", most=5)
    assert pairs.positions.tolist() == [0, 0, 1, 1, 1]
    assert pairs.tally == (198, 196)
    assert pairs.cell == 198 + 196 / 2


def test_sizes_count_a_cell_once_for_each_line_that_repeats_it(monkeypatch):
    documents = [
        Document("a", "tea or tea", {"note": "é" * 10, "id": "1"}),
        Document("bb", "no\ngreen tea", {"note": "x", "id": "2"}),
        Document("c", "coffee", {"note": "y" * 999, "id": "3"}),
    ]
    found = word_concordance(build_corpus(documents, boundary="line"), "tea")
    assert found.column_bytes() == {"note": 2 * 21 + 2, "id": 3 * 2}
    assert found.text_bytes(20) == (10 + 10 + 9) + (2 + 2 + 3)
    assert list(found.table(columns=["id"])) == ["left", "match", "right", "document", "id"]
    monkeypatch.setattr("engine.limits.free_memory", lambda: 200)
    assert len(found.table(columns=["id"])) == 3
    with pytest.raises(InputError, match="A table of 3 lines needs"):
        found.table()
