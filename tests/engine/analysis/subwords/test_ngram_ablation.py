import statistics

import pytest

import engine
from engine.analysis.geometry.nearest_neighbours import neighbours
from engine.analysis.subwords.ngram_ablation import (
    look_alikes,
    made_rare_gain,
    rare_word_gain,
    without_ngrams,
)
from engine.samples import samples

SETTINGS = engine.FastText(dim=16, epochs=100, window=4, min_count=1)


@pytest.fixture(scope="module")
def corpus():
    return samples()["word-forms"].corpus()


@pytest.fixture(scope="module")
def models(corpus):
    return [engine.train(corpus, s).vectors for s in (SETTINGS, without_ngrams(SETTINGS))]


def test_the_twin_differs_only_in_its_ngrams():
    assert without_ngrams(engine.FastText(dim=7, seed=3, min_n=2)) == engine.SkipGram(dim=7, seed=3)


def test_the_planted_rare_forms_find_their_families(models):
    gain = rare_word_gain(*models)
    pairs = {(move.word, move.other) for move in gain.moves}
    assert {("playful", "play"), ("cookery", "cook"), ("replanted", "planted")} <= pairs
    for vectors, median in zip(models, (gain.median_with, gain.median_without), strict=True):
        ranks = [1 + [w for w, _ in neighbours(vectors, a, 999)].index(b) for a, b in pairs]
        assert statistics.median(ranks) == median
    assert gain.median_with < gain.median_without / 2


def test_planted_look_alikes_are_found_and_forms_of_one_word_are_not(models):
    pairs = [{move.word, move.other} for move in look_alikes(*models)]
    assert any("planet" in pair or pair == {"parrot", "carrot"} for pair in pairs)
    assert not any(max(pair).startswith(min(pair)) for pair in pairs)


def test_the_fair_test_trains_on_the_minimum_count_of_each_word(corpus, models, monkeypatch):
    texts = []

    def spy(text, settings, progress):
        texts.append(text)
        return engine.train(text, settings)

    monkeypatch.setattr("engine.analysis.subwords.ngram_ablation.train", spy)
    gain = made_rare_gain(corpus, SETTINGS, models[1])
    assert len(gain.moves) > 5
    assert texts[0] is texts[1]
    for move in gain.moves:
        assert texts[0].frequency(move.word) == 1 < corpus.frequency(move.word)
        assert texts[0].frequency(move.other) == corpus.frequency(move.other)
