from dataclasses import asdict, replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import engine
from engine.analysis.senses.conflation_experiments import sense_lean, try_sense_remedies
from engine.analysis.senses.sense_splits import sense_rows, split_by_cues, split_by_record
from engine.analysis.senses.sense_vectors import (
    SenseVectors,
    sense_word,
    split_corpus,
    train_senses,
)
from engine.counts.count_matrix import WEIGHTINGS, Counting
from engine.errors import InputError, Stopped
from engine.models.vectors import Vectors
from engine.progress import Progress
from engine.samples import samples
from engine.text.corpus import build_corpus
from engine.text.document import Document
from engine.vocabulary import Vocabulary


def corpus_of(text):
    return build_corpus([Document("text", text)], boundary="line")


@pytest.fixture(scope="module")
def bank():
    sample = samples()["bank"]
    corpus = sample.corpus()
    settings = engine.SmallTextGloVe.for_size(corpus.n_tokens)
    vectors = engine.train(engine.count(corpus, **asdict(sample.counting)), settings).vectors
    return (
        corpus,
        vectors,
        split_by_record(corpus, "bank", sample.senses()),
        sample.counting,
        settings,
    )


def test_rows_and_cosines_worked_by_hand():
    corpus = corpus_of("the bank loan\nthe bank reed")
    split = split_by_cues(corpus, "bank", ["loan"])
    rows = sense_rows(corpus, Counting(1), "bank", split.labels)
    assert split.names == ["bank_loan", "bank_other"]
    assert rows.table("bank", split.names).to_numpy().tolist() == [
        ["the", 1, 1, 2],
        ["loan", 1, 0, 1],
        ["reed", 0, 1, 1],
    ]
    assert [rows.contexts[k] for k in rows.leading(2)] == ["loan", "the", "reed"]
    cosines = rows.cosines("bank", split.names)
    assert cosines["content words"].tolist() == pytest.approx([0, 0.5**0.5, 0.5**0.5])
    assert cosines["all words"].tolist() == pytest.approx([0.5, 0.75**0.5, 0.75**0.5])
    assert len(set(split.renamed(["x", "x"]).names)) == 2


@given(
    st.lists(st.lists(st.sampled_from("wwabcdefg"), min_size=1, max_size=9), max_size=6),
    st.builds(Counting, st.integers(1, 4), st.sampled_from(WEIGHTINGS), st.integers(1, 3)),
    st.randoms(use_true_random=False),
)
def test_sense_rows_add_up_and_match_a_recount(lines, counting, random):
    """The word stands next to itself, rare words drop out, and a sense may be under the minimum."""
    corpus = corpus_of("\n".join(map(" ".join, [["w", "w", "rare", "w"], *lines])))
    labels = np.array([0, 1, *(random.randrange(2) for _ in range(corpus.frequency("w") - 2))])
    rows = sense_rows(corpus, counting, "w", labels)
    assert rows.parts.sum(axis=0) == pytest.approx(
        engine.count(corpus, **asdict(counting)).row("w")
    )
    split = split_corpus(corpus, "w", labels, counting.min_count)
    recount, senses = (
        engine.count(split, counting.window, counting.weighting),
        [*map(sense_word, (0, 1))],
    )
    for sense, part in zip(senses, rows.parts, strict=True):
        columns = [senses if context == "w" else [context] for context in rows.contexts]
        assert part == pytest.approx([sum(recount.cell(sense, c) for c in cs) for cs in columns])


@pytest.mark.parametrize(
    ("cues", "message"),
    [
        ([], "Type one"),
        (["the"], "Every occurrence"),
        (["far"], "No occurrence"),
        (["x"], "not in"),
    ],
)
def test_cues_that_split_nothing_say_so(cues, message):
    with pytest.raises(InputError, match=message):
        split_by_cues(corpus_of("the bank loan\nthe bank reed\nfar away"), "bank", cues)


def test_mixture_worked_by_hand():
    senses = np.array([[2.0, 0, 0], [0, 5, 0]])
    mixture = SenseVectors(None, senses, np.array([2.0, 1, 2]), 1).mixture()
    assert mixture.weights == pytest.approx([2 / 3, 1 / 3])
    assert mixture.fit == pytest.approx(5**0.5 / 3) and mixture.is_between
    assert not SenseVectors(None, senses, np.array([2.0, -1, 0]), 1).mixture().is_between


def test_the_one_bank_lies_between_its_senses_however_the_old_space_is_turned(bank):
    corpus, vectors, split, counting, settings = bank
    turn = np.linalg.qr(np.random.default_rng(0).normal(size=(vectors.dim,) * 2))[0]
    turned = replace(vectors, matrix=(vectors.matrix @ turn).astype(np.float32))
    trained = train_senses(corpus, turned, "bank", split.labels, counting, settings)
    mixture, plane = trained.mixture(), trained.map(4)
    assert mixture.fit > 0.9 and mixture.weights[0] == pytest.approx(mixture.weights[1], abs=0.15)
    assert plane.senses[0, 0] < plane.single[0] < plane.senses[1, 0]
    for sense, own in enumerate(("mortgage", "willow")):
        assert own in dict(trained.neighbours(sense, 6))
    leans = [sense_lean(trained.vectors, sense_word(n), split.typical_words).lean for n in (0, 1)]
    assert leans[0] < -0.5 and leans[1] > 0.5


def test_no_remedy_moves_bank_from_the_middle(bank):
    corpus, vectors, split, counting, settings = bank
    tried = try_sense_remedies(corpus, vectors, "bank", split.typical_words, counting, settings)
    assert list(tried)[2:] == [f"More dimensions: {8 * settings.dim}", "A wider window: 12"]
    assert all(abs(found.lean) < 0.4 for found in tried.values())


def test_standing_worked_by_hand():
    matrix = np.array([[1, 0], [0, 1], [3, 4]], np.float32)
    found = sense_lean(Vectors(Vocabulary(["x", "y", "w"]), matrix), "w", [["x", "absent"], ["y"]])
    assert (*found.cosines, found.lean) == pytest.approx((0.6, 0.8, 0.2))


def test_skip_gram_keeps_a_sense_that_is_under_its_minimum_count(bank):
    corpus, _, _, counting, _ = bank
    settings = engine.SkipGram(dim=4, epochs=1, min_count=5)
    labels = (np.arange(80) == 0).astype(int)
    before = engine.train(corpus, settings).vectors
    trained = train_senses(corpus, before, "bank", labels, counting, settings)
    assert set(trained.vectors.words) ^ set(before.words) == {"bank", sense_word(0), sense_word(1)}


def test_a_stopped_retraining_gives_no_half_result(bank):
    corpus, vectors, split, counting, settings = bank
    progress = Progress(report=lambda stage, _: stage.startswith("Epoch 2") and progress.stop.set())
    with pytest.raises(Stopped):
        train_senses(corpus, vectors, "bank", split.labels, counting, settings, progress=progress)
