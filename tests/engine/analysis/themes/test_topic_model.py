import random
from functools import cache

import numpy as np
import pytest
from sklearn.metrics import adjusted_rand_score, silhouette_score

import engine
from engine.analysis.themes import topic_model
from engine.analysis.themes.document_clusters import silhouette
from engine.analysis.themes.document_map import theme_map
from engine.analysis.themes.theme_name_matching import match_names, word_rates
from engine.analysis.themes.theme_units import theme_units
from engine.text.corpus import build_corpus
from engine.text.document import Document
from engine.text.structure import passages
from tests.themed_prose import SUBJECTS, corpus_of, posts, sentence

TRUTH = np.arange(45) % 3


@cache
def vectors():
    return engine.train(corpus_of(posts()), threads=1).vectors


def test_planted_themes_are_found_with_their_number_words_and_passages():
    themes = engine.find_themes(corpus_of(posts()), vectors())
    assert adjusted_rand_score(TRUTH, themes.labels) == 1
    assert themes.shares == pytest.approx([1 / 3] * 3)
    for subject, words in enumerate(SUBJECTS):
        theme = themes.labels[subject]
        assert set(themes.words[theme]) == set(words)
        assert set(TRUTH[themes.typical[theme]]) == {subject}


@pytest.mark.parametrize("case", [str.lower, str.upper])
def test_a_single_text_has_themes_by_passage(case):
    lines = [sentence(subject, n) for subject in (0, 1, 1) for n in range(subject, 600, 10)]
    corpus = corpus_of([case("\n".join(lines))])
    themes = engine.find_themes(corpus, vectors(), 2)
    assert np.array_equal(themes.bounds, passages(corpus))
    assert themes.labels.tolist() == [0]
    assert themes.words[0][0] in SUBJECTS[1]
    assert themes.column().at(np.array([0, corpus.n_tokens - 1])).tolist() == [1, 0]


def test_units_beyond_the_fitted_ones_get_their_theme(monkeypatch):
    monkeypatch.setattr(topic_model, "_FITTED_UNITS", 21)
    themes = engine.find_themes(corpus_of(posts()), vectors(), 3)
    assert adjusted_rand_score(TRUTH, themes.labels) == 1


def test_copies_share_a_theme_and_make_none_and_wordless_documents_have_none():
    texts = [*posts(), *[posts()[0]] * 60, "?!", "of the"]
    themes = engine.find_themes(corpus_of(texts), vectors(), 3)
    assert adjusted_rand_score([*TRUTH, *[0] * 60], themes.labels[:-2]) == 1
    assert themes.labels[-2:].tolist() == [-1, -1]


def test_vectors_that_lack_the_words_leave_it_to_shared_words():
    others = engine.train(corpus_of(["ice is cold and steam is hot"]), threads=1).vectors
    themes = engine.find_themes(corpus_of(posts()), others, 3)
    assert adjusted_rand_score(TRUTH, themes.labels) == 1


@pytest.mark.parametrize("texts", [["word"], ["the of"] * 9, ["boat and sail"] * 9, posts(2)])
def test_too_little_text_is_refused(texts):
    with pytest.raises(engine.InputError, match="too short"):
        engine.find_themes(corpus_of(texts), vectors())


def test_every_allowed_number_works_and_others_name_the_range():
    corpus = corpus_of(posts(9))
    for k in range(2, 10):
        themes = engine.find_themes(corpus, vectors(), k)
        assert set(themes.labels) == set(range(k))
        assert all(themes.words)
    with pytest.raises(engine.InputError, match="between 2 and 9"):
        engine.find_themes(corpus, vectors(), 10)


def test_on_the_map_each_dot_is_nearest_to_one_of_its_theme():
    themes = engine.find_themes(corpus_of(posts()), vectors())
    places, labels = theme_map(themes), themes.unit_labels[themes.sample]
    nearest = np.linalg.norm(places[:, None] - places, axis=2).argsort(axis=1)[:, 1]
    assert np.array_equal(labels[nearest], labels)


def test_a_name_follows_the_words_to_one_theme_only():
    sea, money, bread = SUBJECTS
    named = {"sea": sea, "bread": bread}
    assert match_names([money, sea[5:], sea[:5]], named, {}) == {2: "sea"}


def test_a_name_whose_words_head_no_theme_goes_where_they_occur():
    corpus = corpus_of(
        [f"{post} Indeed." if n % 3 == 1 else post for n, post in enumerate(posts())]
    )
    themes = engine.find_themes(corpus, vectors(), 3)
    named = {"money": ["indeed", "gone"], "everywhere": ["the"]}
    rates = {key: word_rates(corpus, themes, words) for key, words in named.items()}
    assert rates["money"].max() == pytest.approx((16 + 17 + 16) / 17)
    assert match_names([[], [], []], named, rates) == {themes.labels[1]: "money"}


@pytest.mark.parametrize(
    ("sizes", "unit"),
    [
        ([1200, *[20] * 99], 150),
        ([3200, *[300] * 21], 800),
        ([1100, *[300] * 21], 1100),
        ([1200] * 15 + [6000] * 10, 300),
        ([3000], 150),
    ],
)
def test_long_and_short_documents_give_units_of_like_size(sizes, unit):
    corpus = build_corpus([Document("", "word " * size) for size in sizes])
    lengths = np.diff(theme_units(corpus))
    assert lengths[0] == lengths.max() == unit


def test_the_silhouette_is_that_of_scikit_learn():
    points = np.random.default_rng(0).standard_normal((40, 5))
    points /= np.linalg.norm(points, axis=1, keepdims=True)
    labels = np.r_[np.arange(39) % 3, 3]
    expected = silhouette_score(points, labels, metric="cosine")
    assert silhouette(points, labels) == pytest.approx(expected, abs=1e-5)


def novel():
    """Scenes at sea with Anna, scenes of baking with Boris, and talk about nothing."""
    draw = random.Random(0).choice
    talk = ["believe", "think", "really", "suppose", "know", "perhaps"]
    lines = []
    for scene in range(9):
        for _ in range(60):
            if scene % 3 == 2:
                lines.append(f"“I {draw(talk)} you {draw(talk)} so, and we {draw(talk)} it too.”")
            else:
                name, nouns = [("Anna", SUBJECTS[0]), ("Boris", SUBJECTS[2])][scene % 3]
                lines.append(
                    f"Then {name} {draw(talk)} the {draw(nouns)} of the {draw(nouns)}s too."
                )
    return build_corpus([Document("novel", "\n\n".join(lines))])


def test_a_novel_has_themes_of_nouns_with_names_apart_and_dialogue_marked():
    themes = engine.find_themes(novel())
    assert sorted(themes.dialogue) == [False, False, True]
    assert themes.names[themes.dialogue.index(True)].startswith("Dialogue: ")
    for name, nouns in (("anna", SUBJECTS[0]), ("boris", SUBJECTS[2])):
        words = themes.words[themes.proper_names.index([name])]
        assert set(words[:10]) == set(nouns)
