from dataclasses import fields

import numpy as np
import pytest

import engine
from engine.models.registry import METHODS
from tests.topic_corpora import topic_corpus

FIELDS = [(method, field.name) for method in METHODS.values() for field in fields(method)]


@pytest.mark.parametrize(("method", "name"), FIELDS)
def test_every_setting_refuses_another_type_by_name(method, name):
    for wrong in ("eight", [8], float("nan")):
        with pytest.raises(engine.InputError, match=name):
            method(**{name: wrong})


@pytest.mark.parametrize("wrong", [{"dim": 8.0}, {"epochs": None}, {"seed": 0.5}, {"dim": 0}])
def test_a_count_must_be_whole_and_in_range(wrong):
    with pytest.raises(engine.InputError, match=next(iter(wrong))):
        engine.GloVe(**wrong)


@pytest.mark.parametrize("threads", [-1, 1.5, "2"])
@pytest.mark.parametrize("work", [engine.train, engine.count])
def test_threads_are_checked(work, threads):
    with pytest.raises(engine.InputError, match="threads"):
        work(topic_corpus(), threads=threads)


@pytest.mark.parametrize("arguments", [("notes.txt",), (topic_corpus(), engine.GloVe)])
def test_train_names_an_argument_of_the_wrong_kind(arguments):
    with pytest.raises(engine.InputError, match="must be"):
        engine.train(*arguments)


def test_numpy_numbers_are_numbers():
    assert engine.GloVe(dim=np.int64(3), rate=np.float32(0.5)) == engine.GloVe(dim=3, rate=0.5)


@pytest.mark.parametrize(
    ("tokens", "small", "skipgram"),
    [
        (1_999, (8, 15, 0.1), (16, 100, 4, 1)),
        (20_000, (32, 10, 0.1), (32, 40, 5, 5)),
        (700_000, (128, 6, 0.1), (100, 5, 5, 5)),
        (17_000_000, (208, 6, 0.02), (100, 5, 5, 5)),
    ],
)
def test_settings_by_size_are_the_manuals(tokens, small, skipgram):
    found = engine.SmallTextGloVe.for_size(tokens)
    assert (found.dim, found.epochs, found.emphasis) == small
    assert engine.SkipGram.for_size(tokens) == engine.SkipGram(*skipgram)
