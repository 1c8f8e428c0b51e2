import re
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import engine
from engine.analysis.geometry.k_means import unit_rows
from engine.analysis.senses.ambiguous_words import ambiguous_words, neighbour_worlds
from engine.analysis.senses.clustering.agglomerative import Dendrogram
from engine.analysis.senses.clustering.centroids import fits
from engine.analysis.senses.clustering.cluster_validation import Verdict
from engine.analysis.senses.context_dependence import dependence
from engine.analysis.senses.context_vectors import (
    REACH,
    Contexts,
    Tables,
    context_tables,
    windows_at,
)
from engine.analysis.senses.pseudowords import accuracy, make_pseudoword, plant_and_recover
from engine.analysis.senses.reassignment import Move, move_occurrences, remap_moves
from engine.analysis.senses.screening import _least_costs, estimated_gaps, spread_positions
from engine.analysis.senses.sense_splits import split_by_senses
from engine.counts.count_matrix import Counting
from engine.errors import InputError, Stopped
from engine.models.vectors import Vectors
from engine.progress import Progress
from engine.samples import samples
from engine.text.corpus import build_corpus
from engine.text.document import Document
from engine.vocabulary import Vocabulary

TOPICS = "abcdefghijklmnopqrstuvwxyz"
# How many lines of each topic hold the word.
PLANTED = {
    "two": {"a": 100, "b": 100},
    "three": {"c": 100, "d": 70, "e": 50},
    "lopsided": {"f": 500, "g": 25},
    "rare": {"m": 970, "n": 30},
    "single": {"h": 200},
    "anywhere": dict.fromkeys(TOPICS, 20),
    "often": {"i": 2500, "j": 1000},
}


def corpus_of(text):
    return build_corpus([Document("text", text)], boundary="line")


@pytest.fixture(scope="module")
def topics():
    """A corpus too large to be a toy, its vectors, and the topic of each planted occurrence."""
    random = np.random.default_rng(0)
    plan = [
        (w, t) for w, sizes in PLANTED.items() for t, size in sizes.items() for _ in range(size)
    ]
    plan += [("", topic) for topic in TOPICS for _ in range(600)]
    plan = [plan[n] for n in random.permutation(len(plan))]
    lines = [
        " ".join([word, "the", *(topic + TOPICS[n] * 3 for n in random.integers(26, size=7))])
        for word, topic in plan
    ]
    corpus = corpus_of("\n".join(lines))
    truths = {word: np.array([t for w, t in plan if w == word]) for word in PLANTED}
    return corpus, engine.train(corpus, engine.PpmiSvd(dim=40)).vectors, truths


@pytest.mark.parametrize("word", ["two", "three", "lopsided", "rare", "often"])
def test_number_shares_and_labels_of_planted_senses(topics, word):
    corpus, vectors, truths = topics
    found = engine.find_senses(corpus, vectors, word)
    sizes = list(PLANTED[word].values())
    assert (found.suggested_k, found.k, found.weak) == (len(sizes), len(sizes), False)
    assert found.shares == pytest.approx(np.array(sizes) / sum(sizes))
    for sense, typical in enumerate(found.typical_words):
        [topic] = set(truths[word][found.labels == sense])
        assert {near[0] for near in (*typical, found.tags[sense])} == {topic}
        assert set(found.examples[sense]) <= set(found.positions[found.labels == sense])


@pytest.mark.parametrize("is_grown", [False, True])
def test_lines_beyond_the_sample_get_their_sense(topics, monkeypatch, is_grown):
    monkeypatch.setattr("engine.analysis.senses.sense_induction._SAMPLE", 300)
    monkeypatch.setattr("engine.analysis.senses.sense_induction._BATCH", 100)
    if is_grown:  # merging that finds nothing leaves the rare sense to be grown
        monkeypatch.setattr(Dendrogram, "labels", lambda self, k: np.arange(len(self._centred)) % k)
    corpus, vectors, truths = topics
    found = engine.find_senses(corpus, vectors, "lopsided", k=2)
    assert found.labels.tolist() == (truths["lopsided"] == "g").tolist() and not found.weak


@pytest.mark.parametrize(
    ("word", "verdict"), [("single", Verdict.ALIKE), ("anywhere", Verdict.CHANCE)]
)
def test_a_word_without_senses_gets_a_weak_verdict(topics, word, verdict):
    found = engine.find_senses(*topics[:2], word, k=2)
    assert (found.suggested_k, found.verdict) == (1, verdict)


def test_two_words_merged_in_a_short_real_text_are_not_called_one_sense():
    ending = engine.sample("sotu").corpus().text[-60_000:].decode(errors="ignore")
    corpus = build_corpus([Document("text", re.sub(r"\b(people|year)\b", "merged", ending))])
    found = engine.find_senses(corpus, engine.train(corpus).vectors, "merged")
    assert len(found.labels) > 30 and found.verdict is Verdict.SHORT


def test_too_many_senses_are_weak_but_the_suggestion_stands(topics):
    found = engine.find_senses(*topics[:2], "two", k=4)
    assert (found.k, found.weak, found.suggested_k) == (4, True, 2)


def test_the_most_ambiguous_words_are_the_planted_ones(topics, monkeypatch):
    monkeypatch.setattr("engine.analysis.senses.ambiguous_words.CANDIDATES", 120)
    found = ambiguous_words(*topics[:2])
    assert {"often"} <= {entry.word for entry in found} <= set(PLANTED) - {"single", "anywhere"}
    for entry in found:
        opened = engine.find_senses(*topics[:2], entry.word, k=2)
        assert not opened.weak and entry.gap == pytest.approx(opened.most_overlap - opened.overlap)


def test_screening_tells_planted_words_from_others(topics):
    corpus, vectors, _ = topics
    words = ["two", "often", "single", "anywhere"]
    positions = spread_positions(corpus, [corpus.words.row(word) for word in words])
    assert [{corpus.words[row] for row in corpus.tokens[own]} for own in positions] == [
        {word} for word in words
    ]
    *gaps, single, anywhere = estimated_gaps(corpus, context_tables(corpus, vectors), positions)
    assert min(gaps) > 0 > single and anywhere == -np.inf


@pytest.mark.parametrize("lines", [96, 40])
def test_the_screens_cost_worked_by_hand(lines):
    # Two equal groups of copies, with a cosine of -0.2 between them, from a word with 200 lines.
    sides, cosines = np.arange(lines) % 2, np.zeros((1, 96, 96), np.float32)
    cosines[0, :lines, :lines] = np.where(sides == sides[:, None], 1, -0.2)
    links = lines / 2 * (lines / 2 - 1)
    expected = -0.2 + 0.5 / np.sqrt(100) + 0.5 * (0 + 1) * 2 / links
    assert _least_costs(cosines, np.array([lines]), np.array([200])) == pytest.approx([expected])


def test_a_text_without_frequent_words_has_no_ambiguous_ones():
    corpus = corpus_of("a b c")
    assert ambiguous_words(corpus, Vectors(corpus.words, np.eye(3))) == []


def test_dependence_worked_by_hand():
    corpus = corpus_of("w a\nw a\nw x b\nb\nb\nb")
    lengths = np.array([[float(word in "ab")] for word in corpus.words], np.float32)
    tables, places = Tables(lengths, lengths, lengths), corpus.positions("w")
    # Every `a` is near `w`, and a quarter of the `b`s. Their weights are 1/5, 1/5 and 1/6.
    expected = (2 / 5 + 1 / 4 / 6) / (2 / 5 + 1 / 6)
    assert dependence(corpus, tables, windows_at(corpus, places)) == pytest.approx(expected)
    # From one line, only that line's own `b` is known to be near.
    assert dependence(corpus, tables, windows_at(corpus, places[2:])) == pytest.approx(1 / 4)


@pytest.mark.parametrize("seed", range(8))
def test_the_banks_of_the_sample_are_found_whatever_the_seed(seed):
    sample = samples()["bank"]
    corpus = sample.corpus()
    vectors = engine.train(corpus, engine.GloVe(dim=3, epochs=5, seed=seed)).vectors
    found = engine.find_senses(corpus, vectors, "Bank", seed=seed)
    assert accuracy(np.array(sample.senses()) == "river", found.labels) == 1
    assert (found.word, found.suggested_k) == ("bank", 2)
    assert engine.find_senses(corpus, vectors, "mortgage", seed=seed).weak


def test_a_toy_repeated_many_times_is_still_split_by_sense():
    sample = samples()["bank"]
    corpus = build_corpus(sample.documents() * 40, boundary="line")
    found = engine.find_senses(corpus, engine.train(corpus).vectors, "bank")
    assert accuracy(np.array(sample.senses() * 40) == "river", found.labels) == 1
    assert not found.weak


lines = st.lists(st.lists(st.sampled_from("wwabcd"), min_size=1, max_size=50), max_size=6)


@given(lines)
def test_context_sums_match_a_plain_loop(rows):
    rows = [["w", "a"], *rows]
    corpus = corpus_of("\n".join(map(" ".join, rows)))
    table = np.random.default_rng(0).normal(size=(len(corpus.words), 3))
    expected = [
        sum(
            (
                table[corpus.words.row(other)] / (abs(n - at) + 4)
                for n, other in enumerate(row)
                if other != "w" and abs(n - at) <= REACH
            ),
            np.zeros(3),
        )
        for row in rows
        for at, word in enumerate(row)
        if word == "w"
    ]
    windows = windows_at(corpus, corpus.positions("w"))
    assert windows.sums(table) == pytest.approx(np.array(expected), abs=1e-4)
    assert windows.packed().sums(table) == pytest.approx(windows.sums(table))
    shuffled = windows.shuffled(np.random.default_rng(0))
    assert sorted(shuffled.tokens) == sorted(windows.packed().tokens)


@given(lines)
def test_scores_are_the_points_dot_products_but_for_length(rows):
    corpus = corpus_of("\n".join(map(" ".join, [["b", "w", "a", "c"], *rows])))
    random, windows = np.random.default_rng(0), windows_at(corpus, corpus.positions("w"))
    tables = Tables(*random.normal(size=(3, len(corpus.words), 3)).astype(np.float32))
    a, b, c = (tables.left[corpus.words.row(word)] for word in "abc")
    assert windows.beside(tables.left, -1)[0] == pytest.approx(b)
    assert windows.beside(tables.left, 1)[0] == pytest.approx(a + c / 2)
    contexts = Contexts(tables, windows)
    scores = contexts.scores(windows, np.eye(3))
    assert unit_rows(scores) == pytest.approx(contexts.points, abs=1e-4)


def test_a_point_is_left_out_of_its_own_groups_mean():
    points, labels = unit_rows(np.random.default_rng(0).normal(size=(7, 4))), np.arange(7) % 2
    expected = [
        [point @ unit_rows(points[(labels == g) & (np.arange(7) != n)].sum(axis=0)) for g in (0, 1)]
        for n, point in enumerate(points)
    ]
    assert fits(points, labels) == pytest.approx(np.array(expected))


def lumped(topics, word, labels):
    """A split of the word that is wrong in a known way."""
    corpus, vectors, _ = topics
    return replace(split_by_senses(engine.find_senses(corpus, vectors, word, 2)), labels=labels)


def test_lines_like_a_moved_one_follow_it(topics):
    corpus, vectors, truths = topics
    split = lumped(topics, "three", (truths["three"] == "d").astype(int))
    strays = np.flatnonzero(truths["three"] == "e")
    after = move_occurrences(corpus, vectors, split, dict.fromkeys(strays[:2].tolist(), 1))
    assert after.labels.tolist() == (truths["three"] != "c").tolist()
    after = move_occurrences(corpus, vectors, split, {int(strays[0]): 2})
    assert after.labels.tolist() == ["cde".index(topic) for topic in truths["three"]]
    assert after.tags[2][0] == "e" and len(after.examples[2]) == len(strays)


def test_lines_beyond_the_sample_follow_too(topics, monkeypatch):
    monkeypatch.setattr("engine.analysis.senses.sense_induction._SAMPLE", 100)
    corpus, vectors, truths = topics
    split = lumped(topics, "three", (truths["three"] == "d").astype(int))
    after = move_occurrences(corpus, vectors, split, {int(np.argmax(truths["three"] == "e")): 2})
    assert after.labels.tolist() == ["cde".index(topic) for topic in truths["three"]]


def test_a_moved_line_stays_where_it_is_put_however_wrong(topics):
    corpus, vectors, _ = topics
    split = split_by_senses(engine.find_senses(corpus, vectors, "two"))
    assert np.array_equal(move_occurrences(corpus, vectors, split, {}).labels, split.labels)
    other = 1 - int(split.labels[5])
    assert move_occurrences(corpus, vectors, split, {5: other}).labels[5] == other
    with pytest.raises(InputError, match="leave sense 2 without a line"):
        move_occurrences(corpus, vectors, split, {5: 3})
    with pytest.raises(InputError, match="between 0 and 199"):
        move_occurrences(corpus, vectors, split, {200: 0})


def test_moves_find_their_senses_in_another_grouping():
    before, now = np.array([0, 0, 0, 1, 1, 2]), np.array([1, 1, 1, 0, 0, 1])
    assert remap_moves([Move(0, 1), Move(3, 0, True)], before, now) == [(0, 0, False), (3, 1, True)]
    assert remap_moves([Move(0, 2), Move(1, 5)], before, now) == [Move(0, 2), Move(1, 3)]
    assert remap_moves([Move(3, 0), Move(4, 0)], before, before) == [Move(3, 0)]


@pytest.mark.parametrize("sample", [100, 1000])
def test_a_line_moved_alone_changes_no_other(topics, monkeypatch, sample):
    monkeypatch.setattr("engine.analysis.senses.sense_induction._SAMPLE", sample)
    corpus, vectors, truths = topics
    split = lumped(topics, "three", (truths["three"] == "d").astype(int))
    one, other = np.flatnonzero(truths["three"] == "e")[:2].tolist()
    after = move_occurrences(corpus, vectors, split, {}, alone={one: 2})
    assert np.flatnonzero(after.labels != split.labels).tolist() == [one]
    expected = [{"c": 0, "d": 1, "e": 3}[topic] for topic in truths["three"]]
    expected[one] = 2
    for followed in (one, other):
        after = move_occurrences(corpus, vectors, split, {followed: 3}, alone={one: 2})
        assert after.labels.tolist() == expected and len(after.tags) == 4


def test_the_last_line_of_a_sense_is_not_moved_alone(topics):
    corpus, vectors, _ = topics
    split = lumped(topics, "two", (np.arange(200) < 2).astype(int))
    after = move_occurrences(corpus, vectors, split, {}, alone={0: 0, 1: 0})
    assert np.flatnonzero(after.labels).tolist() == [1]


@given(lines, st.sampled_from([None, 2]))
def test_any_small_text_gets_a_label_for_each_occurrence(rows, k):
    corpus = corpus_of("\n".join(map(" ".join, [["w", "w"], *rows])))
    found = engine.find_senses(corpus, Vectors(corpus.words, np.ones((1, 1))), "w", k)
    assert len(found.labels) == corpus.frequency("w")
    assert set(found.labels) == set(range(found.k))
    assert list(found.shares) == sorted(found.shares, reverse=True)


def test_bad_requests_name_the_cause(topics):
    corpus, vectors, _ = topics
    with pytest.raises(InputError, match="Did you mean three"):
        engine.find_senses(corpus, vectors, "threee")
    with pytest.raises(InputError, match="k must be between 2 and 6"):
        engine.find_senses(corpus, vectors, "two", k=7)
    with pytest.raises(InputError, match="its count is 1"):
        engine.find_senses(corpus_of("a b"), vectors, "a")
    with pytest.raises(InputError, match="none of the text's words"):
        engine.find_senses(corpus, Vectors(Vocabulary(["é"]), np.ones((1, 2))), "two")
    progress = Progress()
    progress.stop.set()
    with pytest.raises(Stopped):
        engine.find_senses(corpus, vectors, "two", progress=progress)


def test_planting_worked_by_hand():
    corpus = corpus_of("x a\ny b\nx a\nx a")
    merged, truths = make_pseudoword(corpus, [("a", "b")], balanced=False)
    assert truths["a/b"].tolist() == [0, 1, 0, 0] and "a" not in merged.words
    merged, truths = make_pseudoword(corpus, [("a", "b")], balanced=True)
    before = [merged.words[merged.tokens[p - 1]] for p in merged.positions("a/b")]
    assert before == ["xy"[truth] for truth in truths["a/b"]]
    assert sorted(before) == ["x", "y"] and "a" not in merged.words
    assert accuracy(np.array([0, 0, 1, 1]), np.array([1, 1, 0, 1])) == 0.75
    with pytest.raises(InputError, match="with itself"):
        make_pseudoword(corpus, [("a", "A")], balanced=True)


@pytest.mark.parametrize("pair", [("kaaa", "laaa"), ("laaa", "kaaa")])
def test_a_planted_pair_is_recovered(topics, pair):
    found = plant_and_recover(topics[0], pair, True, Counting(), engine.PpmiSvd(dim=40))
    assert (found.accuracy, found.baseline) == (1, 0.5)
    assert [typical[0][0] for typical in found.typical_words] == [word[0] for word in pair]


def test_peeling_finds_a_world_that_is_not_among_the_neighbours():
    random = np.random.default_rng(0)
    worlds = np.repeat(np.eye(3, 20), 40, axis=0) + random.normal(0, 0.03, (120, 20))
    words = Vocabulary([*(f"{world}{n}" for world in "xyz" for n in range(40)), "mixed"])
    vectors = Vectors(words, np.vstack([worlds, [0.96, 0.28, *[0] * 18]]).astype(np.float32))
    first, second = neighbour_worlds(vectors, "mixed", 2)
    assert [{word[0] for word in world.words} for world in (first, second)] == [{"x"}, {"y"}]
    measured = first.to_word, second.to_word, second.to_first
    assert measured == pytest.approx((0.96, 0.28, 0), abs=0.03)
