import pytest

import engine
from engine.analysis.search.excerpt import excerpt_around
from engine.analysis.search.hit_distribution import (
    filter_hits,
    forms,
    hits_by_label,
    hits_by_stretch,
)
from engine.text.corpus import build_corpus
from engine.text.document import Document
from engine.text.structure import column_named

ROWS = [("x a", "3"), ("", "1"), ("b x x", "1"), ("c", "2"), ("x d", "")]


@pytest.fixture
def hits():
    documents = [Document(f"d{n}", text, {"stars": s}) for n, (text, s) in enumerate(ROWS)]
    return engine.search(build_corpus(documents), "x")


def test_the_strip_counts_every_hit_once(hits):
    assert hits_by_stretch(hits, 4)["hits"].tolist() == [1, 1, 1, 1]
    assert hits_by_stretch(hits)["hits"].tolist() == [1, 0, 0, 1, 1, 0, 1, 0]


def test_forms_are_counted_apart_whatever_their_length():
    corpus = build_corpus([Document("d", "a c. a b c. a b c. a d c. a b")])
    assert forms(engine.search(corpus, "a ... c"), 2) == (
        [(("a", "b", "c"), 2), (("a", "c"), 1)],
        3,
    )
    assert forms(engine.search(corpus, "zebra"), 2) == ([], 0)


def test_a_filter_takes_one_value_or_a_range(hits):
    stars = column_named(hits.corpus, "stars")
    assert dict(zip(stars.labels, hits_by_label(hits, stars), strict=True)) == {
        "1": 2,
        "2": 0,
        "3": 1,
    }
    assert filter_hits(hits, stars, "1").positions.tolist() == [3, 4]
    assert filter_hits(hits, stars, "2", "3").positions.tolist() == [0]
    assert hits.corpus.where(stars=(2, 3)).n_tokens == 3
    with pytest.raises(engine.InputError, match="no value “9”"):
        filter_hits(hits, stars, "9")


def test_a_passage_has_whole_lines_and_stays_in_its_document():
    texts = ["Before.", "One, two.\n“Three four five!”\nSix seven.\nEight.", "After."]
    corpus = build_corpus([Document("d", text) for text in texts], boundary="line")
    assert excerpt_around(corpus, [(4, 5)], 1) == (
        ("“Three ", "four five", "!”\nSix seven."),
        False,
    )
    pieces, whole = excerpt_around(corpus, [(4, 5)])
    assert ("".join(pieces), whole) == (texts[1], True)


def test_a_passage_of_an_endless_line_is_cut():
    corpus = build_corpus([Document("d", "a " * 5000)])
    assert excerpt_around(corpus, [(2000, 2000)], 1).pieces == ("… a ", "a", " a …")
