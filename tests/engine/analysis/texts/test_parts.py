import numpy as np
import pytest

from engine import InputError
from engine.analysis.search.concordance import word_concordance
from engine.analysis.texts import parts as split
from engine.text.corpus import build_corpus
from engine.text.document import Document


def corpus_of(*texts, years=None, **rules):
    years = years or [""] * len(texts)
    documents = [Document(f"d{n}", text, {"year": years[n]}) for n, text in enumerate(texts)]
    return build_corpus(documents, boundary="line", **rules)


def words_of(parts, side):
    positions = np.arange(parts.corpus.n_tokens)
    return [parts.corpus.words[t] for t in parts.corpus.tokens[parts.holds(side, positions)]]


def test_a_threshold_leaves_out_documents_without_a_number():
    corpus = corpus_of("new one", "lost", "", "old", years=["1945", "n/a", "1800", "1944"])
    parts = split.by_threshold(corpus, "year", 1945)
    assert (words_of(parts, 0), words_of(parts, 1)) == (["old"], ["new", "one"])
    assert parts.names == ("year < 1945", "year ≥ 1945")
    assert word_concordance(parts.corpus, "old").lines()[0].document == "d3"


def test_only_a_numeric_column_has_thresholds():
    assert split.thresholds(corpus_of(*"abcd", years=["3", "1", "", "7"]), "year") == (3, 3, 7)
    assert split.thresholds(corpus_of(*"abcd", years=["3", "1", "x", "7"]), "year") is None


def test_files_against_the_rest():
    parts = split.by_values(corpus_of("a", "b", "c"), None, ["d1"], [])
    assert (words_of(parts, 0), words_of(parts, 1)) == (["b"], ["a", "c"])
    assert parts.names == ("d1", "the rest")


def test_two_corpora_share_a_vocabulary_and_keep_their_lines():
    parts = split.by_corpora(corpus_of("Café au lait"), corpus_of("No CAFÉ, no!"), ("x", "y"))
    assert words_of(parts, 1) == ["no", "café", "no"]
    lines = word_concordance(parts.corpus, "café").table()
    assert (lines.left + lines.word + lines.right).tolist() == ["Café au lait", "No CAFÉ, no!"]


def test_one_long_line_is_cut_into_blocks_that_no_window_leaves():
    parts = split.by_halves(corpus_of("a b " * 5000))
    assert (parts.unit, parts.tokens, parts.units) == ("blocks", (5000, 5000), (50, 50))
    assert parts.corpus.segment_bounds.tolist() == parts.unit_bounds.tolist()


def test_shuffles_deal_whole_documents_into_parts_of_the_same_sizes():
    corpus = corpus_of(*["w " * n for n in range(1, 41)], years=[str(n) for n in range(40)])
    parts = split.by_threshold(corpus, "year", 15)
    real, *shuffles = parts.splits(20)
    assert (parts.unit, parts.tokens[0], real.sum()) == ("documents", 120, 15)
    assert all(abs(parts.unit_sizes[in_a].sum() - 120) <= 20 for in_a in shuffles)
    assert len({in_a.tobytes() for in_a in shuffles}) == 20


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: split.by_halves(corpus_of("one")), "one word"),
        (lambda: split.by_values(corpus_of("a", "b"), None, [], []), "first part is empty"),
        (lambda: split.by_values(corpus_of("a", "b"), None, ["d0"], ["d0"]), "overlap"),
        (lambda: split.by_values(corpus_of("a", ""), None, ["d0"], []), "“the rest” has no text"),
        (
            lambda: split.by_corpora(corpus_of("a"), corpus_of("a", lowercase=False), ("x", "y")),
            "different rules",
        ),
    ],
)
def test_a_split_that_cannot_be_made_says_why(make, message):
    with pytest.raises(InputError, match=message):
        make()
