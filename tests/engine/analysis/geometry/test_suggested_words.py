from dataclasses import asdict

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

import engine
from engine.analysis.geometry.suggested_words import suggest
from engine.models.vectors import Vectors
from engine.text.corpus import build_corpus
from engine.text.document import Document
from engine.vocabulary import Vocabulary

any_word = st.text("abé猫ж1", min_size=1, max_size=7) | st.sampled_from(["the", "man", "woman"])


@given(st.lists(any_word, min_size=1, max_size=30, unique=True), st.booleans())
def test_any_vocabulary_gets_its_own_words(words, with_vectors):
    words = Vocabulary(words)
    matrix = np.random.default_rng(0).normal(size=(len(words), 3)).astype(np.float32)
    suggested = suggest(words, Vectors(words, matrix) if with_vectors else None)
    fields = asdict(suggested)
    assert fields.pop("curated") is fields.pop("true_pairs") is False
    assert fields.pop("unseen") not in words
    assert suggested.unseen in fields.pop("sentence").split()
    analogy = fields.pop("analogy")
    assert analogy is None or len(set(analogy) & set(words)) == 3
    assert {str(word) for value in fields.values() for word in np.ravel(value)} <= set(words)
    assert len(set(suggested.pair)) == min(2, len(words))


def test_known_examples_are_preferred_and_function_words_avoided():
    text = "the of and to glacier ice steam bank man woman king queen hot cold"
    suggested = suggest(Vocabulary(text.split()))
    assert (suggested.word, suggested.ambiguous) == ("glacier", "bank")
    assert (suggested.pair, suggested.opposites) == (("ice", "steam"), ("hot", "cold"))
    assert suggested.analogy == ("man", "woman", "king")


def test_a_known_example_that_is_rare_is_passed_over():
    words = Vocabulary(["war", "peace", *(f"w{n}" for n in range(4000)), "ice", "steam"])
    assert suggest(words).pair == ("war", "peace")


def test_another_language_gets_long_words_and_two_forms():
    text = "de la el en que ciudad tiempo gobierno ciudades mundo"
    suggested = suggest(Vocabulary(text.split()))
    assert (suggested.word, suggested.forms) == ("ciudad", ("ciudad", "ciudades"))


def test_the_pair_avoids_a_word_that_always_stands_alone():
    counts = engine.count(build_corpus([Document("", "chapter\nchapter\nfoxes sleep")]))
    assert suggest(counts.words, counts=counts).pair == ("foxes", "sleep")


def of_text(text, **options):
    counts = engine.count(build_corpus([Document("", text)], **options))
    return suggest(counts.words, counts=counts)


def test_a_german_text_gets_its_own_words_and_german_examples():
    text = "Effi ist mit dem Vater und der Mutter hier\nEffi sah den Mann und die Frau\nEffi auch"
    suggested = of_text(text, lowercase=False)
    assert suggested.word == "Effi"
    assert set(suggested.highlights) == {"Effi", "Vater", "Mutter", "Mann", "Frau", "sah"}
    assert suggested.analogy == ("Mann", "Frau", "Vater")


def test_an_analogy_can_be_one_of_forms():
    text = "the flight and the flights\nthe flight of a bag\nall of the bags"
    assert of_text(text).analogy == ("flight", "flights", "bag")


def test_no_analogy_is_made_up():
    assert of_text("ich habe hier mit einem Freund den Umweg gemacht").analogy is None
    rare = "the harbour froze in the winter\n" * 500 + "man woman king queen"
    assert of_text(rare).analogy is None


def test_titles_and_the_words_of_a_licence_come_last():
    story = "Mr Darcy saw Mr Bingley\nand the garden of the house was in the sun\n" * 900
    corpus = build_corpus([Document("", story + "Gutenberg trademark\n" * 500)])
    counts = engine.count(corpus)
    highlights = suggest(counts.words, counts=counts, corpus=corpus).highlights
    assert set(highlights[-3:]) == {"mr", "gutenberg", "trademark"}


def test_a_text_opens_on_a_common_noun_and_not_on_its_hero():
    line = "Then Ahab saw the ship, and Ahab shouted at the ships, for Ahab hated the sea.\n"
    corpus = build_corpus([Document("text", line * 200)])
    counts = engine.count(corpus)
    suggested = suggest(counts.words, counts=counts, corpus=corpus)
    assert suggested.highlights[0] == "ahab"
    assert (suggested.word, suggested.nouns) == ("ship", ("ship", "sea"))
