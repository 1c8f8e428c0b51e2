"""Each constructed sample has a known answer, and real training must find it on every seed."""

from dataclasses import asdict, replace
from functools import cache

import numpy as np
import pytest

import engine
from engine.analysis.geometry.analogies import analogy
from engine.analysis.geometry.nearest_neighbours import neighbours
from engine.models.bundled_vectors import FOLDER
from engine.samples import samples

WITH_TEXT = [name for name, sample in samples().items() if sample.has_text]
on_several_seeds = pytest.mark.parametrize("seed", range(4))


@cache
def corpus(name):
    return samples()[name].corpus()


@cache
def counts(name):
    return engine.count(corpus(name), **asdict(samples()[name].counting))


def trained(name, **changes):
    return engine.train(counts(name), replace(samples()[name].settings, **changes), threads=1)


def nearest(vectors, word, count):
    return {found for found, _ in neighbours(vectors, word, count)}


def suggested_ratios(name):
    suggested = samples()[name].suggestions
    return engine.ratios(counts(name), *suggested.pair, suggested.probes).ratio.tolist()


def check_suggestions(suggested, words):
    fields = asdict(suggested)
    unseen, sentence = fields.pop("unseen"), fields.pop("sentence")
    del fields["curated"], fields["true_pairs"]
    named = {str(word) for value in fields.values() for word in np.ravel(value)}
    assert named - set(words) == set()
    assert unseen not in words
    assert {word in words for word in sentence.split()} == {True, False}
    assert 8 <= len(set(suggested.highlights)) == len(suggested.highlights) <= 25


def test_samples_are_offered_in_order():
    assert list(samples()) == [
        *("royals", "four-sentences", "bank", "ice-steam", "word-forms", "opposites"),
        *("sotu", "wikipedia"),
    ]


@pytest.mark.parametrize("name", WITH_TEXT)
def test_size_and_suggested_words_match_the_text(name):
    sample, text = samples()[name], corpus(name)
    assert sample.tokens == text.n_tokens
    check_suggestions(
        sample.suggestions, text.words[: text.vocabulary_size(sample.counting.min_count)]
    )


def test_four_sentences_counted_by_eye():
    table = counts("four-sentences")
    row = {word: x for word, x in zip(table.words, table.row("fox"), strict=True) if x}
    assert row == {"the": 2, "hunts": 1, "at": 1, "runs": 1, "through": 1}
    assert table.pairs == 4 * 2 * (4 + 3)


@on_several_seeds
def test_fox_is_nearest_to_owl(seed):
    assert nearest(trained("four-sentences", seed=seed).vectors, "fox", 1) == {"owl"}


def test_bank_has_clean_ratios_and_recorded_senses():
    assert suggested_ratios("bank") == pytest.approx([3, 1 / 3, 1, 1])
    text, senses = corpus("bank"), samples()["bank"].senses()
    lines = [text.text.decode().split("\n")[n] for n in text.segment_of(text.positions("bank"))]
    wet = {"river", "willow", "heron", "otter", "swan"}
    assert list(senses) == ["river" if wet & set(line.split()) else "money" for line in lines]
    assert senses.count("river") == senses.count("money") == 40
    assert samples()["royals"].senses() is None


@on_several_seeds
def test_more_dimensions_lower_the_loss_and_keep_the_two_worlds(seed):
    runs = [trained("bank", dim=dim, seed=seed) for dim in (3, 8)]
    assert runs[1].losses[-1] < runs[0].losses[-1] / 5
    for run in runs:
        assert nearest(run.vectors, "mortgage", 4) == {"money", "loan", "cheque", "pension"}
        assert nearest(run.vectors, "willow", 4) == {"river", "heron", "otter", "swan"}


@on_several_seeds
def test_solid_belongs_to_ice_and_gas_to_steam(seed):
    assert suggested_ratios("ice-steam") == pytest.approx([8, 1 / 8, 1, 1])
    run = trained("ice-steam", seed=seed)
    assert nearest(run.vectors, "ice", 2) == {"frost", "snow"}
    ice, steam, solid, gas = map(run.vectors.words.row, ("ice", "steam", "solid", "gas"))
    centre, context = run.factors.centre, run.factors.context
    fitted = (centre[ice] - centre[steam]) @ (context[solid] - context[gas])
    assert fitted == pytest.approx(np.log(8 * 8), abs=0.1)


@on_several_seeds
@pytest.mark.parametrize(
    "question",
    [
        "man king woman queen",
        "boy prince girl princess",
        "france paris italy rome",
        "spain madrid japan tokyo",
    ],
)
def test_royals_and_capitals_come_out(question, seed):
    *inputs, answer = question.split()
    assert analogy(trained("royals", seed=seed).vectors, *inputs).answer == answer


@on_several_seeds
def test_opposites_are_as_close_as_synonyms(seed):
    vectors = trained("opposites", seed=seed).vectors
    assert nearest(vectors, "hot", 1) == {"cold"}
    assert min(vectors.similarity("hot", "cold"), vectors.similarity("big", "large")) > 0.95
    assert vectors.similarity("hot", "train") < 0.6


@pytest.mark.parametrize("seed", range(3))
def test_spelling_helps_rare_and_unseen_forms_and_misleads_on_look_alikes(seed):
    text = corpus("word-forms")
    fasttext, skipgram = (
        engine.train(text, replace(m.for_size(text.n_tokens), seed=seed), 1).vectors
        for m in (engine.FastText, engine.SkipGram)
    )
    assert nearest(fasttext, "kittens", 1) == {"kitten"}
    assert text.frequency("painter") == 1
    for pair in [("painter", "paint"), ("parrot", "carrot"), ("plant", "planet")]:
        assert fasttext.similarity(*pair) > skipgram.similarity(*pair) + 0.05
    glove = trained("word-forms", seed=seed).vectors
    assert analogy(glove, "play", "playing", "cook").answer == "cooking"


def test_addresses_carry_year_president_and_party():
    metadata = corpus("sotu").metadata
    first = {column: values[0] for column, values in metadata.items()}
    assert first == {"year": "1790", "president": "George Washington", "party": "Nonpartisan"}


def test_wikipedia_is_small_and_answers_the_famous_questions():
    sample = samples()["wikipedia"]
    vectors, table = sample.vectors(), sample.counts()
    assert sum(file.stat().st_size for file in (FOLDER / "wikipedia").iterdir()) < 20e6
    assert (len(vectors.words), vectors.dim) == (30_000, sample.settings.dim)
    assert table.words == vectors.words[:5000]
    assert (table.matrix.sum(axis=1) < table.row_totals).all()
    check_suggestions(sample.suggestions, vectors.words)
    assert set(sample.suggestions.highlights) <= set(table.words)
    assert analogy(vectors, *sample.suggestions.analogy).answer == "queen"
    solid, gas, _, _ = engine.ratios(table, "ice", "steam", sample.suggestions.probes).ratio
    assert solid > 1 > gas
    with pytest.raises(engine.InputError, match="without its text"):
        sample.corpus()
