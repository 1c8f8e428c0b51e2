from dataclasses import replace

import pytest
from scipy.stats import power_divergence
from wordfreq import word_frequency

import engine
from engine.text.corpus import build_corpus
from engine.text.document import Document
from tests.themed_prose import corpus_of, posts

STORY = (
    "Then she saw Mr. Quillby in the garden, and the zorbleflax was with him at the time.\n" * 20
)


def test_names_and_unknown_words_lead_and_function_words_are_left_out():
    table = engine.key_words(corpus_of([STORY]))
    assert table[["written", "kind"]].head(2).to_numpy().tolist() == [
        ["Quillby", "name"],
        ["zorbleflax", "unknown"],
    ]
    assert table.loc["garden", "g2"] > table.loc["time", "g2"]
    assert not {"the", "she", "with"} & set(table.index)


def test_g_squared_is_scipys_against_wordfreqs_rate():
    corpus = corpus_of([STORY])
    row, tokens = engine.key_words(corpus).loc["garden"], corpus.n_tokens
    assert row["expected"] == pytest.approx(tokens * word_frequency("garden", "en"), rel=0.01)
    cells = [[20, tokens - 20], [row["expected"], tokens - row["expected"]]]
    assert row["g2"] == pytest.approx(power_divergence(*cells, lambda_=0).statistic, abs=0.01)


def test_german_nouns_are_no_names():
    text = "Der alte Leuchtturm steht an der Küste, und er ist nicht mehr in Betrieb.\n" * 9
    table = engine.key_words(corpus_of([text]))
    assert table.loc["leuchtturm", ["written", "kind"]].tolist() == ["Leuchtturm", ""]


def test_without_a_language_words_that_gather_lead():
    texts = [f"igitur autem {'caesar ' * 6 if n < 2 else ''}verbum{n}" for n in range(30)]
    table = engine.key_words(replace(corpus_of(texts), language=""))
    assert table.index[0] == "caesar"
    assert "g2" not in table


@pytest.mark.parametrize("text", ["the", "1 2 3", "of the and of the"])
def test_a_text_of_filler_has_none(text):
    assert engine.key_words(corpus_of([text])).empty


def test_by_a_column():
    sides = [Document("d", text, {"side": "ab"[n % 3 > 0]}) for n, text in enumerate(posts())]
    table = engine.key_words(build_corpus(sides), by="side")
    assert table.loc["boat", ["count_a", "count_b"]].min() == 0
