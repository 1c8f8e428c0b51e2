import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import engine
from engine.analysis.subwords.ngram_decomposition import has_vector, ngram_pieces, shared_ngrams
from engine.models.subwords import Subwords
from engine.models.vectors import Vectors, cosine
from engine.text.corpus import build_corpus
from engine.text.document import Document
from engine.vocabulary import Vocabulary


@pytest.fixture(scope="module")
def trained():
    corpus = build_corpus([Document("", "play playing plays banana nab\nbanal lap pay café\n" * 5)])
    return engine.train(corpus, engine.FastText(dim=8, min_count=1)).vectors


def test_shares_worked_on_paper():
    words = Vocabulary(["abc"])
    table = np.array([[9, 9], [3, 0], [-1, 1], [9, 9]], np.float32)
    subwords = Subwords(words, 3, 3, np.array(["<ab", "abc", "bc>"]), np.arange(1, 4), table)
    found = ngram_pieces(Vectors(words, table[:1], subwords=subwords), "abcd")
    assert [piece.text for piece in found.pieces] == ["<ab", "abc", "bcd", "cd>"]
    assert found.seen_ngrams == 2
    assert found.shares() == pytest.approx({"<ab": 6 / 5, "abc": -1 / 5})  # the sum is (2, 1)
    assert found.vector(off=["<ab"]).tolist() == [-1, 1]
    with pytest.raises(engine.InputError, match="switched off"):
        found.vector(off=["<ab", "abc"])


@given(st.text("playbné", min_size=1, max_size=9) | st.sampled_from(["banana", "Play", "café"]))
def test_the_pieces_add_up_to_the_models_vector(trained, word):
    found = ngram_pieces(trained, word)
    assert has_vector(trained, word) == bool(found.seen)
    if found.seen:
        assert cosine(found.vector(), trained[word]) == pytest.approx(1, abs=1e-5)
        assert sum(found.shares().values()) == pytest.approx(1, abs=1e-4)


def test_each_ngram_names_the_other_words_that_have_it(trained):
    pieces = {piece.text: piece for piece in ngram_pieces(trained, "plays").pieces}
    assert pieces["<plays>"].is_own_row
    assert set(pieces["lay"].examples) == {"play", "playing"}
    assert pieces["ys>"].other_words == 0
    assert pieces["ys>"].vector is not None


def test_overlap_of_two_forms(trained):
    found = shared_ngrams(trained, "play", "playing")
    assert found.shared == ["<pl", "pla", "lay", "<pla", "play", "<play"]
    assert found.only_a == ["ay>", "lay>", "play>"]


@pytest.mark.parametrize(
    ("word", "message"), [("zzzz", "no vector"), ("two words", "one word"), ("a" * 500, "one word")]
)
def test_no_vector_is_made_up(trained, word, message):
    with pytest.raises(engine.InputError, match=message):
        ngram_pieces(trained, word).vector()
