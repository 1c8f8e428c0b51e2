import numpy as np

from engine.analysis.geometry.supported_examples import best_supported_word, expected_analogy
from engine.models.vectors import Vectors
from engine.vocabulary import Vocabulary

# The axes: female, adult, parent, royal, polite. Two words intrude on `mutter` and `frau`.
POINTS = {
    "mann": (-1, 1, 0, 0, 0),
    "frau": (1, 1, 0, 0, 0),
    "vater": (-1, 0, 1, 0, 0),
    "mutter": (0, 0, 0, 0, -1),
    "gnädige": (1, 0, 0.5, 0, 1),
    "kerl": (0, 1, -1, 0, -1),
    "könig": (-1, 0, 0, 1, 0),
    "königin": (1, 0, 0, 1, 0),
}
VECTORS = Vectors(Vocabulary(list(POINTS)), np.array(list(POINTS.values()), np.float32))
FAILING = [("mann", "frau"), ("vater", "mutter")]


def test_an_analogy_with_another_answer_is_passed_over():
    assert expected_analogy(VECTORS, [FAILING]) is None
    relation = [*FAILING, ("onkel", "tante"), ("könig", "königin")]
    assert expected_analogy(VECTORS, [FAILING, relation]) == ("mann", "frau", "könig")


def test_a_word_among_content_words_is_preferred_to_one_among_stop_words():
    words = ["emma", "the", "and", "of", "she", "was", "to", "in", "it", "he"]
    words += ["ship", "boat", "sail", "mast", "deck", "crew", "oar", "hull", "keel", "harbour"]
    points = np.repeat(np.eye(2), 10, axis=0) + np.random.default_rng(0).normal(0, 0.01, (20, 2))
    vectors = Vectors(Vocabulary(words), points.astype(np.float32), np.full(20, 100))
    assert best_supported_word(vectors, ["emma", "unknown", "ship"]) == "ship"


def test_a_words_own_forms_are_no_support():
    words = ["walk", *(f"walk{ending}" for ending in "abcdefghi")]
    words += ["ship", "boat", "sail", "mast", "deck", "crew", "oar", "hull", "keel", "the"]
    points = np.repeat(np.eye(2), 10, axis=0) + np.random.default_rng(0).normal(0, 0.01, (20, 2))
    vectors = Vectors(Vocabulary(words), points.astype(np.float32), np.repeat([900, 20], 10))
    assert best_supported_word(vectors, ["walk", "ship"]) == "ship"
