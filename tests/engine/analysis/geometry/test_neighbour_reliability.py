import numpy as np
import pytest

import engine
from engine.analysis.geometry.background_shift import unlike_background
from engine.analysis.geometry.bootstrap_stability import train_on_resamples
from engine.analysis.geometry.neighbour_reliability import neighbour_trust
from engine.models.default_settings import default_counting
from tests.background_vectors import topic_background, topic_text, with_one_stray
from tests.topic_corpora import corpus_of, topic_corpus


def ten(vectors, word):
    return list(dict(vectors.nearest(word)))


def test_with_resamples_it_is_the_share_that_stability_shows():
    corpus = topic_corpus(lines=60, strays=3)
    run = engine.train(corpus)
    found = train_on_resamples(corpus, run.vectors, run.counting, run.settings, 5)
    trust = neighbour_trust(run.vectors, "fish1", ten(run.vectors, "fish1"), resamples=found)
    assert list(trust["holds"]) == list(found.stability("fish1")["share"][:10])
    assert trust["holds"].nunique() > 1 and "supported" not in trust


@pytest.mark.parametrize("method", [engine.SmallTextGloVe, engine.BorrowedGloVe])
def test_the_estimate_follows_real_resampling_on_a_text_that_it_was_not_fitted_on(method):
    corpus = engine.sample("opposites").corpus()
    settings = method.for_size(corpus.n_tokens)
    vectors = engine.train(corpus, settings).vectors
    found = train_on_resamples(corpus, vectors, default_counting(corpus.n_tokens), settings)
    estimated, real = (
        np.concatenate(
            [
                neighbour_trust(vectors, word, ten(vectors, word), method.key, resamples)["holds"]
                for word in vectors.words[::2]
            ]
        )
        for resamples in (None, found)
    )
    assert np.corrcoef(estimated, real)[0, 1] > 0.6
    assert np.abs(estimated - real).mean() < 0.2


def test_a_neighbour_is_lent_unless_the_text_supports_it():
    vectors = engine.train(with_one_stray(), background=topic_background()).vectors
    trust = neighbour_trust(vectors, "fish1", ["fish2", "fish0"])
    assert list(trust["supported"]) == [True, False]
    assert not neighbour_trust(vectors, "fish0", ten(vectors, "fish0"))["supported"].any()


def test_the_background_is_the_source_only_of_pairs_that_it_has_close():
    background, text = topic_background(), topic_text() + "\nfish1 zorblax quuxly fish2"
    vectors = engine.train(with_one_stray(), background=background).vectors
    trust = neighbour_trust(vectors, "fish1", ["fish2", "fish0", "tree1"], background=background)
    assert list(trust["source"]) == ["text", "background", "unconfirmed"]
    vectors = engine.train(corpus_of(text), background=background).vectors
    trust = neighbour_trust(vectors, "zorblax", ["quuxly", "fish1"], background=background)
    assert set(trust["source"]) == {"unconfirmed"}


def test_vectors_without_counts_get_no_estimate():
    assert list(neighbour_trust(topic_background(), "fish1", ["fish2"])) == ["word", "cosine"]


def test_a_word_from_another_topic_is_the_most_unlike():
    settings = engine.BorrowedGloVe(background=topic_background(moved=("bird4",)))
    found = unlike_background(corpus_of(topic_text()), settings)
    assert found["word"][0] == "bird4" and found["cosine"][0] < 0 < found["cosine"][1:].min()
    assert len(found) == 30


def test_too_few_words_to_compare_are_declined():
    settings = engine.BorrowedGloVe(background=topic_background())
    with pytest.raises(engine.InputError, match="This text has 2"):
        unlike_background(corpus_of("fish1 fish2\n" * 5), settings)
