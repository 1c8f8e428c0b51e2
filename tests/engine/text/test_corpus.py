import numpy as np
import pytest

from engine.analysis.overview import word_frequencies
from engine.counts.count_matrix import Counting
from engine.errors import InputError
from engine.text.corpus import build_corpus
from engine.text.document import Document
from engine.text.structure.text_divisions import chapters

DOCUMENTS = [
    Document("first", "“Café,” the bank.\n\nThe river", {"year": "1990"}),
    Document("empty", "..."),
    Document("last", "bank the", {"by": "Ann"}),
]


@pytest.fixture(scope="module")
def corpus():
    return build_corpus(DOCUMENTS)


def test_a_corpus_on_paper(corpus):
    assert corpus.words == ("the", "bank", "café", "river")
    assert corpus.frequencies.tolist() == [3, 2, 1, 1]
    assert corpus.tokens.tolist() == [2, 0, 1, 0, 3, 1, 0]
    assert corpus.segment_bounds.tolist() == [0, 3, 5, 7]
    assert corpus.document_bounds.tolist() == [0, 5, 5, 7]
    assert corpus.metadata == {"year": ["1990", "", ""], "by": ["", "", "Ann"]}
    assert (corpus.frequency("BANK"), corpus.frequency("absent")) == (2, 0)


def test_positions_lead_to_segments_documents_and_spelling(corpus):
    positions = corpus.positions("bank")
    assert positions.tolist() == [2, 5]
    assert corpus.segment_of(positions).tolist() == [0, 2]
    assert corpus.document_of(positions).tolist() == [0, 2]
    assert corpus.written(0, 2) == "Café,” the bank"


def test_keeping_closes_gaps_and_ranks_again(corpus, lines):
    kept = corpus.filtered(np.array([1, 0, 1, 0, 0, 1, 0], bool))
    assert lines(kept) == ["café bank", "bank"]
    assert kept.words == ("bank", "café")
    assert kept.document_bounds.tolist() == [0, 2, 2, 3]
    assert kept.written(0, 1) == "Café,” the bank"


def test_the_digest_follows_the_counts_and_not_the_spelling():
    a, b, c = (build_corpus([Document("", text)]).digest for text in ("a b", "A, b!", "a\nb"))
    assert a == b != c


def test_nothing_to_count_is_explained(corpus):
    assert corpus.vocabulary_size(2) == 2
    with pytest.raises(InputError, match="“the”, has 3"):
        corpus.vocabulary_size(4)
    with pytest.raises(InputError, match="no words"):
        build_corpus([Document("", "?!")])


def test_zipf_on_paper():
    law = word_frequencies.zipf(np.array([6, 3, 2]), 11)
    assert law.expected == pytest.approx([6, 3, 2])
    assert (law.half, law.once) == (1, 0)
    assert word_frequencies.zipf(np.array([2, 2, 1, 1, 1, 1]), 8).half == 2


def test_a_search_puts_the_word_itself_first():
    table = word_frequencies.word_table(["banks", "a.b", "Bank"], np.array([5, 3, 2]), 10)
    assert word_frequencies.filter_words(table, " BANK")[
        ["rank", "per 1,000"]
    ].to_numpy().tolist() == [
        [3, 200],
        [1, 500],
    ]
    assert word_frequencies.filter_words(table, ".")["word"].tolist() == ["a.b"]


def test_a_preview_shows_the_line_and_its_window(corpus):
    shown = word_frequencies.segment_tokens(corpus, 0, min_count=2)
    assert (shown.document, shown.written) == ("first", "“Café,” the bank.")
    assert shown.counted == [False, True, True]
    assert word_frequencies.min_count_coverage(corpus, 2) == (2, 5 / 7)
    assert word_frequencies.segment_tokens(corpus, 0, min_count=4).window(Counting()) == (
        None,
        [0, 0, 0],
    )


def test_the_previewed_window_steps_over_rare_words():
    shown = word_frequencies.segment_tokens(
        build_corpus([Document("", "a a rare a a a a a")]), 0, min_count=2
    )
    assert shown.window(Counting(2, "harmonic", 2)) == (4, [0, 0.5, 0, 1, 0, 1, 0.5, 0])


def test_a_vast_text_gets_its_chapters_when_they_are_asked_for(monkeypatch):
    monkeypatch.setattr("engine.text.corpus._MOST_FOR_HEADINGS", 100)
    text = "".join(f"Chapter {n}\n\n{'The boats go out. ' * 20}\n\n" for n in (1, 2, 3))
    corpus = build_corpus([Document("", text)])
    assert corpus.headings is None
    assert list(chapters(corpus).labels) == ["Chapter 1", "Chapter 2", "Chapter 3"]
