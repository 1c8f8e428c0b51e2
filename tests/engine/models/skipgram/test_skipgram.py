from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import engine
from engine.compute.kernels import random_below
from engine.compute.simd import padded_rows
from engine.counts.cooccurrence import STOP
from engine.models.skipgram import kernel, plain, sampling
from engine.models.subwords import index_ngrams, ngrams, whole_words
from tests.topic_corpora import corpus_of, slopes

WORDS = ["play", "playing", "played", "banana", "a", "café"]
DIM = 19
NOISE = np.random.default_rng(0).integers(len(WORDS), size=600, dtype=np.uint32)


def model_of(inputs, spread=0.5):
    random = np.random.default_rng(0)
    table, context = padded_rows(inputs.rows.max() + 1, DIM), padded_rows(len(WORDS), DIM)
    for rows in (table, context):
        rows[:, :DIM] = random.normal(0, spread, (len(rows), DIM))
    return kernel.Model(table, context, inputs)


def train_text(model, lines, rate, window, negatives):
    text = np.array([STOP, *(word for line in lines for word in [*line, STOP]), *[STOP] * 20])
    centres = np.flatnonzero(text != STOP).astype(np.int32)
    sampler, rates = kernel.Sampler(NOISE, window, negatives), np.full(len(centres), rate, "f")
    rest = np.uint64(1), kernel.new_scratch(window, negatives, DIM)
    return kernel.train_centres(model, sampler, text.astype(np.int32), centres, rates, *rest)


def plain_train(table, context, rows_of, lines, rate, window, negatives):
    """Takes the kernel's random numbers, and pairs the words up by their distance."""
    state = 1

    def below(bound):
        nonlocal state
        state, number = random_below(np.uint64(state), bound)
        return number

    loss = pairs = drawn = 0
    offset = below(len(NOISE) - sampling.POOL)
    for line in lines:
        for first in range(0, len(line), kernel.BATCH):
            places, radius = range(len(line))[first : first + kernel.BATCH], 1 + below(window)
            near = [n for n in range(len(line)) if min(abs(n - p) for p in places) <= radius]
            pool = (offset + drawn // kernel._DRAWS_PER_SLIDE) % (len(NOISE) - sampling.POOL)
            wanted = negatives * min(2 * radius, len(near) - 1)
            noise = np.array([NOISE[pool + below(sampling.POOL)] for _ in range(wanted)], int)
            signs = np.zeros((len(places), len(near) + wanted))
            for row, place in zip(signs, places, strict=True):
                row[: len(near)] = [0 < abs(n - place) <= radius for n in near]
                others = np.repeat([line[near[t]] for t in np.flatnonzero(row)], negatives)
                row[len(near) :][: len(others)] = -1 * (noise[: len(others)] != others)
            batch = [rows_of[line[p]] for p in places], [*(line[n] for n in near), *noise], signs
            loss += plain.loss(table, context, *batch)
            plain.step(table, context, *batch, rate)
            pairs, drawn = pairs + np.sum(signs > 0), drawn + wanted
    return loss, pairs


LINES = [[0, 1, 3, 2, 4, 5, 3, 0, 2, 1, 1], [2], [5, 4, 0]]


@given(
    st.lists(st.lists(st.integers(0, 5), min_size=1, max_size=14), min_size=1, max_size=3),
    st.integers(1, 6),
    st.sampled_from([1, 3, 20]),
)
def test_skipgram_agrees_with_the_plain_form(lines, window, negatives):
    model, settings = model_of(whole_words(len(WORDS))), (0.005, window, negatives)
    table, context = model.table.astype(float), model.context.astype(float)
    expected = plain_train(table, context, [[n] for n in range(6)], lines, *settings)
    assert train_text(model, lines, *settings) == pytest.approx(expected, rel=1e-4)
    assert model.table == pytest.approx(table, abs=1e-4)
    assert model.context == pytest.approx(context, abs=1e-4)


def test_shared_ngram_rows_agree_with_an_unshared_twin():
    grams, gram_rows, inputs = index_ngrams(WORDS, 3, 5)
    assert len(set(gram_rows)) < len(grams) / 3
    model, source = model_of(inputs), np.r_[np.arange(len(WORDS)), gram_rows]
    table, context = model.table[source].astype(float), model.context.astype(float)
    own_row = {gram: len(WORDS) + n for n, gram in enumerate(grams)}
    rows_of = [[n, *(own_row[g] for g in ngrams(word, 3, 5))] for n, word in enumerate(WORDS)]
    expected = plain_train(table, context, rows_of, LINES, 0.1, 2, 3)
    assert train_text(model, LINES, 0.1, 2, 3) == pytest.approx(expected, rel=1e-4)
    assert model.table[source] == pytest.approx(table, abs=1e-4)
    assert model.context == pytest.approx(context, abs=1e-4)


@pytest.mark.parametrize("spread", [0.3, 2])
def test_a_step_follows_finite_differences(spread):
    model = model_of(whole_words(len(WORDS)), spread)
    start = np.r_[model.table[:1], model.context[1:3]].astype(float)
    text, sampler = np.array([STOP, 0, 1, STOP], np.int32), (np.full(600, 2, np.uint32), 1, 1)
    one = np.ones(1, np.int32), np.full(1, 0.1, np.float32), np.uint64(1)
    scratch = kernel.new_scratch(1, 1, DIM)
    reported, _ = kernel.train_centres(model, kernel.Sampler(*sampler), text, *one, scratch)

    def loss(x):
        return np.logaddexp(0, -x[0] @ x[1]) + np.logaddexp(0, x[0] @ x[2])

    end = np.r_[model.table[:1], model.context[1:3]]
    assert (start - end) / 0.1 == pytest.approx(slopes(loss, start), abs=1e-3)
    assert reported == pytest.approx(loss(start), abs=1e-4)


def test_the_radius_is_drawn_evenly_up_to_the_window():
    model, text = model_of(whole_words(len(WORDS))), np.r_[STOP, [0] * 5000, [STOP] * 13]
    centres = np.arange(10, 4990, dtype=np.int32)
    sampler, rates = (
        kernel.Sampler(np.ones(600, np.uint32), 5, 1),
        np.zeros(4980, np.float32),
    )
    rest = np.uint64(7), kernel.new_scratch(5, 1, DIM)
    pairs = kernel.train_centres(model, sampler, text.astype(np.int32), centres, rates, *rest)[1]
    assert pairs / len(centres) == pytest.approx(2 * 3, rel=0.03)


def test_cutting_the_text_into_pieces_loses_no_pair():
    random = np.random.default_rng(0)
    stream = np.r_[STOP, random.choice([STOP, *range(30)], 1000), STOP].astype(np.int32)
    starts, keep = np.arange(0, len(stream), sampling.PIECE), np.full(30, 1 << 24, np.int32)
    text, centres = sampling.subsample(stream, random.permutation(starts), keep, 3, np.uint64(0))

    def pairs(text, centres):
        reaches = [text[c::side][:4].tolist() for c in centres for side in (-1, 1)]
        return Counter(tuple(r[: r.index(STOP)] if STOP in r else r) for r in reaches)

    assert pairs(text, centres) == pairs(stream, np.flatnonzero(stream != STOP))


def test_subsampling_keeps_the_share_of_the_formula():
    frequencies = np.array([9000, 900, 100])
    chances = sampling.keep_chances(frequencies, 0.009)
    assert chances == pytest.approx([0.11, 0.1**0.5 + 0.1, 1])
    assert sampling.keep_chances(frequencies, 0).tolist() == [1, 1, 1]
    stream = np.repeat(np.arange(3, dtype=np.int32), frequencies)
    starts, keep = np.arange(0, 10_000, sampling.PIECE), (chances * 2**24).astype(np.int32)
    text, centres = sampling.subsample(stream, starts, keep, 3, np.uint64(5))
    assert np.bincount(text[centres]) / frequencies == pytest.approx(chances, rel=0.1)


def test_negatives_follow_the_count_to_the_power_three_quarters():
    frequencies = np.array([10_000, 625, 81, 16])
    noise = sampling.noise_tables(frequencies, 2, np.random.default_rng(0))
    expected = np.array([1000, 125, 27, 8]) / 1160
    assert np.bincount(noise.ravel()) / noise.size == pytest.approx(expected, abs=1e-4)


def test_apple_has_fourteen_ngrams():
    found = ngrams("apple", 3, 6)
    assert len(found) == 14 and {"<apple", "apple>"} < set(found) and "<apple>" not in found


@given(
    st.lists(st.text("abé字", min_size=1, max_size=7), min_size=1, unique=True), st.integers(1, 5)
)
def test_the_index_composes_the_mean_of_the_plain_ngrams(words, shortest):
    grams, gram_rows, inputs = index_ngrams(words, shortest, 5)
    values = np.random.default_rng(0).random(inputs.rows.max() + 1)
    row_of = dict(zip(grams, gram_rows, strict=True))
    for n, word in enumerate(words):
        own = slice(*inputs.bounds[n : n + 2])
        rows = [n, *(row_of[gram] for gram in ngrams(word, shortest, 5))]
        assert inputs.shares[own] @ values[inputs.rows[own]] == pytest.approx(values[rows].mean())


def test_an_unseen_word_is_the_mean_of_its_seen_ngrams_or_nothing():
    settings = engine.FastText(dim=4, epochs=2, min_count=1, min_n=3, max_n=3)
    vectors = engine.train(corpus_of("play day\nday plan"), settings).vectors
    rows = dict(vectors.subwords.pieces("play"))
    expected = vectors.subwords.table[[rows["<pl"], rows["pla"], rows["lay"]]].mean(axis=0)
    assert vectors["plays"] == pytest.approx(expected)
    with pytest.raises(engine.InputError, match="no vector"):
        vectors["qzxv"]


def test_a_tiny_text_is_not_thinned_unless_asked():
    corpus = corpus_of("a b c d\n" * 40)
    kept = [
        engine.train(corpus, engine.SkipGram(dim=2, epochs=1, subsample=t)).kept_share
        for t in (None, 0, 0.04)
    ]
    assert kept == pytest.approx([1, 1, 0.56])
    with pytest.raises(engine.InputError, match="Subsampling"):
        engine.train(corpus, engine.SkipGram(subsample=1e-12))


def test_one_word_repeated_is_refused_at_once():
    with pytest.raises(engine.InputError, match="minimum count"):
        engine.train(corpus_of("ha " * 200), engine.SkipGram())
