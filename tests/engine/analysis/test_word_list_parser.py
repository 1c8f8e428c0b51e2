import pytest

from engine.analysis.bias.semantic_axes import read_pairs, write_pairs
from engine.analysis.word_list_parser import split_words

KNOWN = {"well,", "well", "a,b", ",", "she,", "she"}


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("hot,cold", ["hot", "cold"]),
        ("hot, cold,", ["hot", "cold"]),
        ("热，冷", ["热", "冷"]),
        ("1,000 1990,2000", ["1,000", "1990", "2000"]),
        ("well, well", ["well,", "well"]),
        ("well,, a,b, ,", ["well,", "a,b", ","]),
    ],
)
def test_a_comma_parts_words_unless_it_belongs_to_one(typed, words):
    assert split_words(typed, KNOWN) == words


@pytest.mark.parametrize("word", sorted(KNOWN))
def test_pairs_are_read_as_they_were_written(word):
    pairs = (("he", word), (word, "x"), ("y", word))
    assert read_pairs(write_pairs(pairs), KNOWN) == pairs
