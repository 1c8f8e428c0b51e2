import numpy as np
import pytest

from engine.text.corpus import build_corpus
from engine.text.direct_speech import speech_mask
from engine.text.document import Document
from engine.text.nouns import noun_scores
from engine.text.proper_names import name_mask, written_forms


def read(text, language):
    return build_corpus([Document("", text)], language=language)


def rows(corpus, words):
    return np.array([corpus.words.row(word) for word in words.split()])


def test_german_names_are_told_from_nouns_by_their_articles():
    text = "Da ging Effi in den Garten. Dort sah Innstetten die alte Schaukel und hatte Zeit.\n"
    corpus = read(text + "Er ging nun so weiter und sah es nicht.\n" * 30, "de")
    words = rows(corpus, "effi innstetten garten schaukel zeit ging")
    assert name_mask(corpus, words).tolist() == [True, True, False, False, False, False]
    assert written_forms(corpus, words[2:3]) == [("Garten", False)]


def test_a_capital_that_opens_a_sentence_makes_no_name_in_any_script():
    corpus = read("Утром приехал Базаров. Утром шёл дождь.\n– Нет, это г. Ситников.", "ru")
    assert name_mask(corpus, rows(corpus, "базаров утром нет")).tolist() == [True, False, False]


@pytest.mark.parametrize(
    ("language", "text", "noun", "others"),
    [
        ("en", "She saw the old house, and he ran to the house.", "house", "old saw ran"),
        ("es", "Ella vio la vieja casa y corrió a la casa.", "casa", "vieja vio corrió"),
        ("ru", "Он вошёл в старый дом и остался в саду.", "саду", "старый вошёл остался"),
    ],
)
def test_a_noun_follows_a_marker_and_ends_its_phrase(language, text, noun, others):
    corpus = read(text, language)
    assert noun_scores(corpus, rows(corpus, noun)) >= 1
    assert not noun_scores(corpus, rows(corpus, others)).any()


@pytest.mark.parametrize(
    "text",
    [
        'No no. "Yes, yes,\nyes," no no. "Yes." No.',
        "‘Yes,’ no no's no.\n\n“Yes yes.\n\nNo no.",
        "No: »Yes yes«, no no. „Yes!“ No.",
        "No : « Yes yes », no no.",
        "No no – no.\n– Yes yes, – no no. – Yes!\nNo no.",
        "No.\n\n-¿Yes yes? -no no-. Yes.\n\nNo-no.",
    ],
)
def test_direct_speech_in_each_convention(text):
    corpus = read(text, "en")
    assert speech_mask(corpus).tolist() == [corpus.words[row] == "yes" for row in corpus.tokens]
