import numpy as np
import pytest

from engine import InputError
from engine.analysis.compare import metadata_splits, subcorpora
from engine.analysis.search.concordance import word_concordance
from engine.text.corpus import build_corpus
from engine.text.document import Document
from engine.text.structure import columns


def corpus_of(*texts, years=None, **rules):
    years = years or [""] * len(texts)
    documents = [Document(f"d{n}", text, {"year": years[n]}) for n, text in enumerate(texts)]
    return build_corpus(documents, boundary="line", **rules)


def words_of(parts, side):
    positions = np.arange(parts.corpus.n_tokens)
    return [parts.corpus.words[t] for t in parts.corpus.tokens[parts.holds(side, positions)]]


def test_a_threshold_leaves_out_documents_without_a_number():
    corpus = corpus_of("new one", "lost", "", "old", years=["1945", "n/a", "1800", "1944"])
    parts = metadata_splits.parts_by_threshold(corpus, "year", 1945)
    assert (words_of(parts, 0), words_of(parts, 1)) == (["old"], ["new", "one"])
    assert parts.names == ("year < 1945", "year ≥ 1945")
    assert word_concordance(parts.corpus, "old").lines()[0].document == "d3"


def table_of(**cells):
    rows = [dict(zip(cells, row, strict=True)) for row in zip(*cells.values(), strict=True)]
    return build_corpus([Document("", f"post {n}", row) for n, row in enumerate(rows)])


POSTS = {
    "tweet_id": [str(569_000_000_000_000_000 + n) for n in range(60)],
    "retweets": [str(n * n) for n in range(60)],
    "sent": [f"2015-02-{17 + n // 10} 10:{n:02}:07 -0800" for n in range(60)],
    "stars": [str(1 + n % 5) for n in range(60)],
    "mood": ["Negative", "neutral", "negative.", "neutral", "positive", "negative"] * 10,
}


@pytest.mark.parametrize(
    ("names", "parts"),
    [
        (["tweet_id", "retweets", "mood", "sent"], ("Negative", "positive")),
        (["tweet_id", "stars", "sent"], ("stars < 4", "stars ≥ 4")),
        (["tweet_id", "retweets", "sent"], ("sent before 2015-02-20", "sent from 2015-02-20")),
        (["tweet_id", "retweets"], None),
    ],
)
def test_the_usual_split_is_one_that_a_person_would_choose(names, parts):
    corpus = table_of(**{name: POSTS[name] for name in names})
    name = metadata_splits.usual_column(columns(corpus))
    assert (name and metadata_splits.by_column(corpus, name).names) == parts


def test_a_novel_is_split_between_chapters():
    text = "".join(f"Chapter {n}\n\n" + "They talked of the harvest.\n" * 9 for n in range(1, 25))
    parts = metadata_splits.by_column(corpus_of(text), "chapter")
    assert parts.names == ("Chapter 1 to Chapter 12", "Chapter 13 to Chapter 24")
    assert (parts.unit, parts.units) == ("chapters", (12, 12))


def test_a_repeated_document_counts_once_in_each_part():
    corpus = corpus_of("Buy now", "buy now!", "rain", "buy now", years=["1", "1", "2", "2"])
    once, every = (
        metadata_splits.parts_by_threshold(corpus, "year", 2, once) for once in (True, False)
    )
    assert (once.tokens, every.tokens, once.copies, every.copies) == ((2, 3), (4, 3), 1, 1)


def test_files_against_the_rest():
    parts = metadata_splits.parts_by_values(corpus_of("a", "b", "c"), "document", ["d1"], [])
    assert (words_of(parts, 0), words_of(parts, 1)) == (["b"], ["a", "c"])
    assert parts.names == ("d1", "the rest")


def test_two_corpora_share_a_vocabulary_and_keep_their_lines():
    parts = subcorpora.parts_by_corpora(
        corpus_of("Café au lait"), corpus_of("No CAFÉ, no!"), ("x", "y")
    )
    assert words_of(parts, 1) == ["no", "café", "no"]
    lines = word_concordance(parts.corpus, "café").table()
    assert (lines.left + lines["match"] + lines.right).tolist() == ["Café au lait", "No CAFÉ, no!"]


def test_one_long_line_is_cut_into_blocks_that_no_window_leaves():
    parts = subcorpora.parts_by_halves(corpus_of("a b " * 5000))
    assert (parts.unit, parts.tokens, parts.units) == ("blocks", (5000, 5000), (50, 50))
    assert parts.corpus.segment_bounds.tolist() == parts.unit_bounds.tolist()


def test_shuffles_deal_whole_documents_into_parts_of_the_same_sizes():
    corpus = corpus_of(*["w " * n for n in range(1, 41)], years=[str(n) for n in range(40)])
    parts = metadata_splits.parts_by_threshold(corpus, "year", 15)
    real, *shuffles = parts.splits(20)
    assert (parts.unit, parts.tokens[0], real.sum()) == ("documents", 120, 15)
    assert all(abs(parts.unit_sizes[in_a].sum() - 120) <= 20 for in_a in shuffles)
    assert len({in_a.tobytes() for in_a in shuffles}) == 20


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: subcorpora.parts_by_halves(corpus_of("one")), "one word"),
        (
            lambda: metadata_splits.parts_by_values(corpus_of("a", "b"), "document", [], []),
            "first part is empty",
        ),
        (
            lambda: metadata_splits.parts_by_values(
                corpus_of("a", "b"), "document", ["d0"], ["d0"]
            ),
            "overlap",
        ),
        (
            lambda: metadata_splits.parts_by_values(corpus_of("a", ""), "document", ["d0"], []),
            "“the rest” has no text",
        ),
        (
            lambda: subcorpora.parts_by_corpora(
                corpus_of("a"), corpus_of("a", lowercase=False), ("x", "y")
            ),
            "different rules",
        ),
    ],
)
def test_a_split_that_cannot_be_made_says_why(make, message):
    with pytest.raises(InputError, match=message):
        make()
