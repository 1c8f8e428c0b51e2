import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import engine
from engine.analysis.geometry.k_means import unit_rows
from engine.analysis.senses.clustering.agglomerative import Dendrogram, neighbour_links
from engine.analysis.senses.clustering.centroids import main_groups
from engine.analysis.senses.clustering.cluster_validation import Partition, SenseCriteria, Verdict
from engine.analysis.senses.clustering.partition import unique_points
from engine.analysis.senses.context_vectors import windows_at
from engine.analysis.senses.lsa import chunk_numbers, with_topic_vectors
from engine.analysis.senses.pseudowords import accuracy
from engine.samples import samples
from engine.text.corpus import build_corpus
from engine.text.document import Document


def corpus_of(lines):
    return build_corpus([Document("text", "\n".join(lines))], boundary="line")


@given(st.integers(2, 120), st.integers(0, 100))
def test_links_match_a_plain_loop(size, seed):
    points = unit_rows(np.random.default_rng(seed).normal(size=(size, 5)))
    expected = np.zeros((size, size))
    for n, point in enumerate(points):
        others = sorted(set(range(size)) - {n}, key=lambda other: -point @ points[other])
        for other in others[: min(10, max(3, size // 8))]:
            expected[[n, other], [other, n]] += 0.5
    assert np.array_equal(neighbour_links(points).toarray(), expected)


def test_crossings_worked_by_hand():
    random = np.random.default_rng(0)
    points = unit_rows(np.repeat(np.eye(2, 9), 4, axis=0) + random.normal(0, 0.01, (8, 9)))
    merging = Dendrogram(points, random, tries=1)
    # Each point links to the other three of its four, so a group of four has 12 links.
    assert merging.crossings(np.repeat([0, 1], 4))[0, 1] == pytest.approx((0 + 1) * 2 / 12)
    assert merging.crossings(np.tile([0, 1], 4))[0, 1] == pytest.approx((8 + 1) * 2 / 12)


def test_a_wide_sense_stays_whole_beside_a_small_one():
    random = np.random.default_rng(0)
    angles = random.uniform(0, 2, 600)
    points = random.normal(0, 0.05, (630, 20))
    points[:600, :2] += np.column_stack([np.cos(angles), np.sin(angles)])
    points[600:, 2] += 1
    merging, truth = Dendrogram(unit_rows(points), random, tries=1), np.arange(630) >= 600
    labels = merging.labels(2)
    assert accuracy(truth, labels) == 1
    assert accuracy(truth, main_groups(unit_rows(points), 2, random, tries=5).labels) < 0.6
    assert merging.nearest(np.eye(3, 20), labels).tolist() == labels[[0, 0, -1]].tolist()


def test_of_many_copies_the_first_fourth_and_sixteenth_are_kept():
    kept, original_of = unique_points(np.eye(41)[[*[0] * 20, *range(1, 41)]])
    assert kept.tolist() == [0, 3, 15, *range(20, 60)]
    assert original_of[:20].tolist() == [0, 0, 0, 1, *[0] * 11, 2, 0, 0, 0, 0]


def test_lines_that_are_all_alike_are_not_thinned_away():
    points = unit_rows(np.eye(12) + 1)
    assert points[0] @ points[1] > 0.9 and len(unique_points(points)[0]) == 12


def test_the_limit_worked_by_hand():
    labels, crossings = np.repeat([0, 1], [100, 25]), np.full((2, 2), 0.2)
    standard = SenseCriteria(most_overlap=0.6, chance_overlap=0.9, cohesion=0.3, dependence=0.09)
    # For senses, 125 lines must be 0.07 + 0.3 * sqrt(0.09) - 3 / 125 = 0.136 under the limit.
    verdicts = Verdict.CLEAR, Verdict.USES, Verdict.USES, Verdict.STRAY, Verdict.ALIKE
    for overlap, verdict in zip((0.26, 0.27, 0.39, 0.41, 0.51), verdicts, strict=True):
        centres = np.array([[1, 0], [overlap, np.sqrt(1 - overlap**2)]])
        division = Partition(labels, centres, crossings, is_grown=False)
        assert standard.hardest_pair(division) == pytest.approx((overlap, 0.4, 0.5, 0.2))
        assert standard.verdict(division) is verdict


@pytest.mark.parametrize(("lines", "verdict"), [(18, Verdict.FEW), (3000, Verdict.CHANCE)])
def test_groups_that_chance_could_give_are_not_called_one_sense(lines, verdict):
    division = Partition(np.arange(lines) % 2, np.eye(2), np.ones((2, 2)), is_grown=False)
    assert SenseCriteria(0.2, chance_overlap=0.3, cohesion=0.1).verdict(division) is verdict


@pytest.mark.parametrize(("lines", "verdict"), [(18, Verdict.FEW), (3000, Verdict.ALIKE)])
def test_few_lines_are_not_called_one_sense_by_a_limit_that_no_groups_could_meet(lines, verdict):
    centres = np.array([[1, 0], [0.6, 0.8]])
    division = Partition(np.arange(lines) % 2, centres, np.ones((2, 2)), is_grown=False)
    assert SenseCriteria(0.4, chance_overlap=0.9, cohesion=0.1).verdict(division) is verdict


def test_a_chunk_ends_with_its_segment_or_at_sixty_tokens():
    bounds, positions = np.array([0, 3, 3, 128, 130]), np.array([0, 2, 3, 62, 63, 127, 128])
    assert chunk_numbers(bounds, positions).tolist() == [0, 0, 1, 1, 2, 3, 4]


def topical_lines(random, word, topic, count):
    """Seven words of the topic's 60, and three that any line may have."""
    return [
        " ".join(
            [word, *(f"{topic}x{n}" for n in random.integers(60, size=7))]
            + [f"any{n}" for n in random.integers(200, size=3)]
        )
        for _ in range(count)
    ]


def other_lines(random):
    return [line for topic in "abcdefgh" for line in topical_lines(random, "", topic, 400)]


@pytest.mark.parametrize("most_tokens", [1_000_000, 15_000])
def test_lines_of_one_topic_have_one_subject(monkeypatch, most_tokens):
    monkeypatch.setattr("engine.analysis.senses.lsa._MOST_TOKENS", most_tokens)
    random = np.random.default_rng(0)
    own = [line for topic in "ab" for line in topical_lines(random, "word", topic, 30)]
    corpus = corpus_of([*own, *random.permutation(other_lines(random))])
    subjects = with_topic_vectors(
        corpus, windows_at(corpus, corpus.positions("word")), np.zeros((60, 0))
    )
    cosines = subjects @ subjects.T - np.eye(60)
    assert ((cosines.argmax(axis=1) < 30) == (np.arange(60) < 30)).all()


def test_a_template_does_not_take_the_place_of_a_sense():
    random = np.random.default_rng(0)
    own = [line for topic in "ab" for line in topical_lines(random, "word", topic, 100)]
    stubs = [f"word ax1 ax2 ax3 is a hamlet in the parish of any{n}" for n in range(150)]
    corpus = corpus_of([*own, *stubs, *other_lines(random)])
    found = engine.find_senses(corpus, engine.train(corpus).vectors, "word", k=2)
    assert accuracy(np.repeat([0, 1, 0], [100, 100, 150]), found.labels) == 1


@pytest.mark.parametrize(("lines", "verdict"), [(0, Verdict.CLEAR), (2000, Verdict.ALIKE)])
def test_nonsense_hides_the_two_banks_and_the_verdict_says_so(lines, verdict):
    bank, numbers = samples()["bank"], np.random.default_rng(0).integers(1500, size=(lines, 12))
    nonsense = [" ".join(f"x{n}" for n in line) for line in numbers]
    corpus = corpus_of([*(document.text for document in bank.documents()), *nonsense])
    found = engine.find_senses(corpus, engine.train(corpus).vectors, "bank")
    is_right = accuracy(np.array(bank.senses()) == "river", found.labels) == 1
    assert (found.verdict, is_right) == (verdict, verdict is Verdict.CLEAR)


@pytest.mark.parametrize("first", ["", "w0 w1"])
def test_a_text_whose_passages_share_hardly_a_word_gets_a_weak_verdict(first):
    corpus = corpus_of([first, *(f"w{n} v{n} " * 20 for n in range(600))])
    assert engine.find_senses(corpus, engine.train(corpus).vectors, "w0").weak
