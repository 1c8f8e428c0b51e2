import threading
from dataclasses import replace

import numpy as np
import pytest

import engine
from engine.errors import Stopped
from engine.models import training
from engine.models.default_settings import default_counting
from engine.models.registry import METHODS
from engine.progress import Progress
from tests.topic_corpora import corpus_of, topic_corpus, topic_counts, topic_gap

NOISY = topic_corpus(lines=450, strays=3)
OWN = [method for method in METHODS.values() if not method.borrows]  # the toys are no language
ITERATIVE = [method for method in OWN if method is not engine.PpmiSvd]


def usual(method, **changes):
    return replace(method.for_size(topic_corpus().n_tokens), **changes)


@pytest.mark.parametrize("seed", [0, 1])
@pytest.mark.parametrize("method", OWN)
def test_the_defaults_find_the_topics_of_a_toy(method, seed):
    run = engine.train(NOISY, usual(method, seed=seed))
    assert topic_gap(run.vectors) > 0.1
    assert len(run.losses) == getattr(run.settings, "epochs", 0)


def test_topics_that_differ_only_in_their_zero_cells_are_lost_on_the_papers_glove():
    methods = engine.GloVe, engine.SmallTextGloVe
    paper, small = (engine.train(topic_counts(), usual(method)).vectors for method in methods)
    assert topic_gap(paper) < 0.1 and topic_gap(small) > 0.8


def test_with_no_settings_it_is_the_small_text_variant():
    run = engine.train(topic_corpus())
    assert run.settings == usual(engine.SmallTextGloVe)
    assert run.counting == default_counting(topic_corpus().n_tokens)


@pytest.mark.parametrize("method", OWN)
def test_the_size_rule_only_grows_and_gives_all_methods_one_vocabulary(method):
    sizes = np.geomspace(2, 10**9, 80).astype(int).tolist()
    settings = [method.for_size(tokens) for tokens in sizes]
    assert [s.dim for s in settings] == sorted(s.dim for s in settings)
    for tokens, chosen in zip(sizes, settings, strict=True):
        min_count = default_counting(tokens).min_count
        assert getattr(chosen, "min_count", min_count) == min_count
        assert min_count == 5 or tokens < 20_000


@pytest.mark.parametrize("method", ITERATIVE)
def test_stop_keeps_what_was_learnt(method):
    stop, shares, previews = threading.Event(), [], []

    def report(stage, share):
        shares.append(share)
        if stage.startswith("Epoch 31 of"):
            stop.set()

    progress = Progress(report, stop, previews.append)
    run = engine.train(NOISY, usual(method, epochs=60), progress=progress)
    whole = engine.train(NOISY, usual(method, epochs=60))
    assert run.stopped and not whole.stopped
    assert len(run.losses) in (30, 31) and run.losses == whole.losses[: len(run.losses)]
    assert topic_gap(run.vectors) > 0.5 * topic_gap(whole.vectors) > 0
    assert shares == sorted(shares) and {len(p.losses) for p in previews} >= set(range(30))


@pytest.mark.parametrize("method", OWN)
def test_a_stop_before_there_is_a_model_raises(method):
    stop = threading.Event()
    stop.set()
    with pytest.raises(Stopped):
        engine.train(topic_corpus(), usual(method), progress=Progress(stop=stop))


@pytest.mark.parametrize(
    "settings",
    [
        *(engine.GloVe(optimiser=name, rate=100) for name in ("adagrad", "sgd", "sgd-decay")),
        engine.GloVe(optimiser="sgd", rate=100, epochs=1),
        engine.SkipGram(rate=100),
        engine.FastText(rate=100, epochs=1),
    ],
)
def test_the_highest_rate_gives_a_clear_stop(settings):
    with pytest.raises(engine.InputError, match="Lower the learning rate"):
        engine.train(corpus_of("a b " * 200), settings)


@pytest.mark.parametrize("method", OWN)
@pytest.mark.parametrize("text", ["a b", "a b c d e", "<unk> </s> null"])
def test_tiny_texts_train_at_dimension_one(method, text):
    vectors = engine.train(corpus_of(text), usual(method, dim=1)).vectors
    assert vectors.matrix.shape == (len(text.split()), 1) and np.isfinite(vectors.matrix).all()


def test_the_replay_is_bounded():
    replay = engine.train(topic_counts(), engine.GloVe(dim=2, epochs=500)).replay
    assert (replay.epochs[0], replay.epochs[-1]) == (0, 500)
    assert len(replay.frames) <= training.REPLAY_FRAMES


def test_skipgram_needs_the_text():
    with pytest.raises(engine.InputError, match="not counts"):
        engine.train(topic_counts(), engine.SkipGram())


@pytest.mark.parametrize("method", OWN)
@pytest.mark.parametrize("change", [{"dim": 0}, {"dim": 10**6}, {"seed": -1}])
def test_a_bad_setting_is_named(method, change):
    with pytest.raises(engine.InputError, match=next(iter(change))):
        method(**change)


@pytest.mark.parametrize("method", METHODS.values())
def test_one_word_repeated_is_declined_by_name(method):
    with pytest.raises(engine.InputError, match="only the word “again”"):
        engine.train(corpus_of("again " * 50), usual(method))


@pytest.mark.parametrize("long", ["a" * 100, "ha" * 50])
def test_fasttext_bears_a_word_that_repeats_its_ngrams(long):
    corpus = corpus_of(f"the cat sat {long} on the mat\n" * 30)
    run = engine.train(corpus, engine.FastText.for_size(corpus.n_tokens))
    assert run.losses[-1] < run.losses[0] and run.vectors.norms.max() < 10
