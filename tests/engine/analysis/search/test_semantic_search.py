import numpy as np
import pytest

from engine import InputError
from engine.analysis.search.semantic_search import passages_about, related_words
from engine.models.vectors import Vectors
from engine.text.corpus import build_corpus
from engine.text.document import Document
from engine.text.structure import column_named
from engine.vocabulary import Vocabulary

ANGLES = {"rail": 0, "the": 1, "railway": 10, "freight": 30, "bread": 85, "oven": 100}
TEXTS = [
    "the rail and the railway",
    "the railway has freight",
    "the railway has freight",
    "the freight of the day",
    "the bread in the oven",
    "the zeppelin with freight",
    "lonely",
]
CORPUS = build_corpus([Document(f"d{n}", text) for n, text in enumerate(TEXTS)])
RADIANS = np.radians(list(ANGLES.values()))
VECTORS = Vectors(Vocabulary(ANGLES), np.c_[np.cos(RADIANS), np.sin(RADIANS)].astype(np.float32))


def test_neighbours_leave_out_function_words_and_what_the_query_has():
    near = related_words(CORPUS, VECTORS, "rail").words
    assert [word for word, _ in near] == ["railway", "freight", "bread"]
    assert near[0][1] == pytest.approx(np.cos(np.radians(10)))
    assert related_words(CORPUS, VECTORS, "rail*").words[0][0] == "freight"


def test_passages_lack_the_query_and_a_repeated_one_stands_once():
    table = passages_about(CORPUS, VECTORS, "rail")
    assert table["document"].tolist() == ["d1", "d5", "d3", "d4"]
    assert set(table["words"][0]) == {"railway", "freight"}
    scope = column_named(CORPUS, "document"), "d3", "d4"
    assert passages_about(CORPUS, VECTORS, "rail", scope=scope)["document"].tolist() == ["d3", "d4"]


def test_a_word_without_a_vector_is_placed_by_its_company():
    related = related_words(CORPUS, VECTORS, "zeppelin")
    assert related.by_context and related.words[0][0] == "freight"
    with pytest.raises(InputError, match="have a vector"):
        related_words(CORPUS, VECTORS, "lonely")
