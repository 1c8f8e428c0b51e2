import numpy as np
import pytest

from engine.analysis.subwords import unknown_words as unknown
from engine.analysis.subwords.static_lookup import two_uses, vector_in_sentence
from engine.errors import InputError
from engine.models.vectors import Vectors
from engine.text.corpus import build_corpus
from engine.text.document import Document
from engine.vocabulary import Vocabulary

CORPUS = build_corpus([Document("", "the bank lends\nthe the bank floods")])
VECTORS = Vectors(Vocabulary(["the", "bank"]), np.array([[1, 0], [1, 2]], np.float32))


def test_each_word_gets_its_reason():
    assert unknown.look_up_words("The bank floods, owl!", VECTORS, CORPUS) == [
        ("the", 0, 3, unknown.HAS_ROW),
        ("bank", 1, 2, unknown.HAS_ROW),
        ("floods", None, 1, unknown.TOO_RARE),
        ("owl", None, 0, unknown.NEVER_SEEN),
    ]


def test_without_a_text_no_reason_is_claimed():
    found = unknown.look_up_words("The owl owl", VECTORS)
    assert [entry.status for entry in found] == [unknown.HAS_ROW, *[unknown.NOT_LISTED] * 2]
    assert unknown.without_a_row(found) == ["owl"]


def test_what_the_minimum_count_drops():
    assert unknown.dropped_words(CORPUS, VECTORS) == (2, 2 / 4, 2 / 7, ("floods", "lends"))


def test_the_shared_row_comes_from_the_rarest_words():
    assert unknown.nearest_to_unknown(VECTORS)[0] == ("bank", pytest.approx(1))


@pytest.mark.parametrize("sentence", ["?!", "a " * 61])
def test_an_empty_or_endless_sentence_is_refused(sentence):
    with pytest.raises(InputError, match="1 to 60 words"):
        unknown.look_up_words(sentence, VECTORS, CORPUS)


def test_two_uses_of_a_word_read_the_same_row():
    uses = two_uses("Bank", VECTORS, CORPUS)
    assert uses == ("the bank lends", "the the bank floods")
    assert [vector_in_sentence(use, "bank", VECTORS, CORPUS).vector.tolist() for use in uses] == [
        [1, 2]
    ] * 2
    with pytest.raises(InputError, match="does not contain"):
        vector_in_sentence("the river", "bank", VECTORS, CORPUS)
