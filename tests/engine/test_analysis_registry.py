import pandas as pd
import pytest

import engine
from engine import measures
from engine.analysis_registry import ANALYSES, quoted
from engine.text.words.token_rule import UNICODE_WORDS, WHITESPACE, Rule


def described(function, *args, **options):
    return ANALYSES[function].describe(args, options, function(*args, **options))


def test_a_long_list_is_cut_short():
    assert quoted([("he", "she"), "it"]) == "“he–she”, “it”"
    assert quoted(map(str, range(32))).endswith("“28”, “29” and 2 more")


def test_a_range_names_both_ends():
    corpus = engine.sample("bank").corpus()
    hits, fifths = engine.search(corpus, "bank"), measures.slices(corpus, 5)
    text = described(measures.filter_hits, hits, fifths, "slice 2", "slice 4")
    assert "is from “slice 2” to “slice 4” inclusive (48 remain)" in text


def test_related_words_say_when_contexts_stand_in():
    corpus = engine.sample("bank").corpus()
    vectors = engine.train(engine.count(corpus, min_count=corpus.frequency("swan") + 1)).vectors
    assert "collocates" in described(measures.related_words, corpus, vectors, "swan")
    assert "collocates" not in described(measures.related_words, corpus, vectors, "bank")


def test_dispersion_names_its_parts(tmp_path):
    (tmp_path / "one.txt").write_text("a cat and a dog " * 20)
    one, two = engine.read_corpus(tmp_path / "one.txt"), engine.sample("bank").corpus()
    assert "20 slices" in described(measures.frequency_table, one)
    assert "2 documents" in described(measures.frequency_table, two)


def test_key_words_have_g2_with_and_without_a_column():
    corpus = engine.sample("bank").corpus()
    for table in (engine.key_words(corpus), engine.key_words(corpus, by="topic")):
        assert pd.api.types.is_float_dtype(table["g2"]) and "g_squared" not in table


@pytest.mark.parametrize("rule", [Rule(), Rule(emoji=True), Rule(UNICODE_WORDS), Rule(WHITESPACE)])
def test_a_word_rule_lists_just_what_it_drops(rule):
    examples = {"punctuation": "!", "links": "https://example.org/a", "emoji": "😀"}
    for kind, text in (examples | {"email addresses": "a@example.org"}).items():
        assert (kind in rule.describe()) == (rule.split(text) == []), kind
