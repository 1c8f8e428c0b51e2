import numpy as np
import pytest

import engine
from engine.storage.run_migration import match_occurrences, match_vocabulary
from engine.text.corpus import corpus_by_rule
from engine.text.document import Document
from engine.text.words.token_rule import UNICODE_WORDS, Rule

# The first rule reads "owl.The" as one word. Split, it lifts "owl" over "fox", and adds "elk".
TEXT = [Document("", "the the the fox fox fox owl owl\nowl.The owl.The elk.The elk hen hen")]
BEFORE = corpus_by_rule(TEXT, Rule(UNICODE_WORDS), "line")
NOW = corpus_by_rule(TEXT, Rule(), "line")


@pytest.fixture(scope="module")
def glove():
    return engine.train(engine.count(BEFORE, min_count=2), engine.GloVe(dim=3, epochs=2))


def test_each_word_keeps_its_values_in_its_new_row(glove):
    assert glove.vectors.words == ("fox", "the", "hen", "owl", "owl.the")
    run = match_vocabulary(glove, NOW)
    assert run.vectors.words == engine.count(NOW, min_count=2).words
    assert run.vectors.words == ("the", "owl", "fox", "elk", "hen")
    assert run.vectors.frequencies.tolist() == [6, 4, 3, 2, 2]
    before = {"matrix": glove.vectors.matrix} | vars(glove.factors)
    for name, array in ({"matrix": run.vectors.matrix} | vars(run.factors)).items():
        assert np.array_equal(array[[0, 1, 2, 4]], before[name][[1, 3, 0, 2]])
        assert not array[3].any()
    assert np.array_equal(run.replay.frames, glove.replay.frames[:, [1, 3, 0]])
    assert run.losses == glove.losses


def test_fasttext_keeps_its_n_grams():
    stored = engine.train(BEFORE, engine.FastText(dim=3, epochs=1, min_count=1))
    run = match_vocabulary(stored, NOW)
    assert run.vectors.subwords.words == NOW.words and len(NOW.words) < len(BEFORE.words)
    for word in ("owl", "fox", "foxes"):
        assert np.array_equal(run.vectors[word], stored.vectors[word])


def test_a_run_on_the_present_tokens_is_left_alone(glove):
    assert match_vocabulary(glove, BEFORE) is glove


def test_occurrences_are_matched_by_their_place_in_the_text():
    text = [Document("", "a owl.The owl and then the elk.Owl and owl")]
    to_old, to_new = match_occurrences(text, corpus_by_rule(text, Rule(), "line"), "owl")
    assert to_old.tolist() == [0, 0, 1, 1] and to_new.tolist() == [1, 3]
