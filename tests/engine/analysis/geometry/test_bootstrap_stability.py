from collections import Counter
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.analysis.geometry.bootstrap_stability import (
    resampled_corpus,
    train_on_resamples,
    unit_bounds,
)
from engine.analysis.geometry.nearest_neighbours import neighbours
from engine.counts.cooccurrence import count
from engine.counts.count_matrix import Counting
from engine.errors import InputError, Stopped
from engine.models.ppmi_svd.method import PpmiSvd
from engine.models.training import train
from engine.progress import Progress
from engine.text.corpus import build_corpus
from engine.text.document import Document

MODEL = PpmiSvd(dim=6)


def corpus_of(*texts):
    return build_corpus([Document(str(n), text) for n, text in enumerate(texts)], boundary="line")


def lines_of(corpus):
    spans = pairwise(corpus.segment_bounds)
    return [" ".join(corpus.words[row] for row in corpus.tokens[a:b]) for a, b in spans]


@pytest.fixture(scope="module")
def topics():
    """Four topics of eleven words, so a word's ten true neighbours are known; and one rare word."""
    random = np.random.default_rng(0)
    texts = [" ".join(f"{t}{n}" for n in random.integers(11, size=60)) for t in "abcd" * 15]
    corpus = corpus_of(*texts, "rare a1 b1")
    return corpus, train(count(corpus), MODEL).vectors


def test_true_neighbours_stay_and_those_of_a_word_seen_once_do_not(topics):
    found = train_on_resamples(*topics, Counting(), MODEL, 8)
    assert (found.unit, found.units) == ("documents", 61)
    for topic in "cd":
        table = found.stability(f"{topic}0")
        assert set(table["word"]) == {f"{topic}{n}" for n in range(1, 11)}
        assert (table["share"] == 1).all()
    rare = found.stability("rare")
    assert 0 < found.missing("rare") < 8
    assert rare["stays"].sum() == 10 * (8 - found.missing("rare"))
    assert found.codes.nbytes == 8 * topics[1].matrix.size


def test_the_tally_matches_a_plain_loop_over_whole_models():
    random = np.random.default_rng(1)
    corpus = corpus_of(
        *(" ".join(f"w{n}" for n in random.integers(40, size=30)) for _ in range(40))
    )
    found = train_on_resamples(
        corpus, train(count(corpus), MODEL).vectors, Counting(), MODEL, 3, seed=5
    )
    random, lines, tally = np.random.default_rng(5), lines_of(corpus), Counter()
    for _ in range(3):
        again = corpus_of(*(lines[n] for n in random.integers(40, size=40)))
        tally.update(word for word, _ in neighbours(train(count(again), MODEL).vectors, "w0"))
    table = found.stability("w0")
    ours = Counter(dict(zip(table["word"], table["stays"], strict=True)))
    assert (tally - ours).total() <= 1  # rounding to a byte can swap a near tie


@given(st.lists(st.lists(st.sampled_from("abc"), min_size=1, max_size=5), min_size=2), st.data())
def test_a_resample_is_the_drawn_lines(lines, data):
    lines = [" ".join(line) for line in lines]
    corpus = corpus_of("\n".join(lines))
    drawn = data.draw(st.lists(st.integers(0, len(lines) - 1), min_size=1))
    again = resampled_corpus(corpus, unit_bounds(corpus)[0], np.array(drawn))
    assert lines_of(again) == [lines[n] for n in drawn]
    assert again.written(0, 0) == lines[drawn[0]][0]


def test_one_long_line_is_cut_into_blocks_and_a_short_one_says_why_not():
    bounds, unit = unit_bounds(corpus_of("a b c d " * 250))
    assert (list(bounds), unit) == (list(range(0, 1001, 100)), "blocks of text")
    with pytest.raises(InputError, match="nothing to resample"):
        unit_bounds(corpus_of("a b c d"))


def test_stop_gives_no_partial_result(topics):
    progress = Progress(lambda stage, share: share > 0.6 and progress.stop.set())
    with pytest.raises(Stopped):
        train_on_resamples(*topics, Counting(), MODEL, 2, progress=progress)
