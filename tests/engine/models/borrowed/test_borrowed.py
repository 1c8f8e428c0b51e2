import threading
from dataclasses import asdict, replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import engine
from engine.compute.kernels import team
from engine.counts.count_matrix import Counting
from engine.models.borrowed import plain
from engine.models.borrowed.background import bundled_background_helps, coverage
from engine.models.borrowed.trainer import RIDGE
from engine.models.recipe import Recipe, read_name
from engine.models.small_glove.plain import terms
from engine.models.training import retrain
from engine.models.vectors import Vectors
from engine.progress import SILENT, Progress
from engine.vocabulary import Vocabulary
from tests.background_vectors import topic_background, with_one_stray
from tests.topic_corpora import TOPICS, corpus_of, topic_corpus, topic_counts, topic_gap


def topic_of_neighbours(vectors, word):
    return {near[:4] for near, _ in vectors.nearest(word, 3)}


def test_the_kernel_reaches_the_solution_of_the_plain_form():
    counts, usual = topic_counts(), engine.SmallTextGloVe()
    x = counts.matrix.toarray().astype(float)
    cells = terms(x, usual.x_max, usual.alpha, usual.smoothing, usual.zero_weight)
    with team(1) as workers:
        settings = engine.BorrowedGloVe(background=topic_background(lacking=("fish0",)))
        lent = settings.trainer(counts, workers, SILENT).offsets
        for _ in range(20):
            lent.improve(lambda share: None)
    b = lent.background[:, :12].astype(float)
    exact = np.zeros_like(b)
    plain.step(exact, b, *cells, RIDGE)
    assert lent.moves[:, :12] == pytest.approx(exact, abs=1e-3)
    assert lent.loss == pytest.approx(plain.loss(exact, b, *cells, RIDGE), rel=1e-4)


def test_a_word_moves_as_far_as_its_evidence_warrants():
    once = engine.train(with_one_stray(), background=topic_background()).vectors
    assert topic_of_neighbours(once, "fish0") == {"fish"}
    misled = topic_background(moved=("fish0",))
    often = engine.train(topic_corpus(lines=3000), background=misled).vectors
    assert often.similarity("fish0", "fish1") > often.similarity("fish0", "bird1")


def test_a_word_that_the_background_lacks_is_placed_by_its_contexts():
    vectors = engine.train(topic_corpus(), background=topic_background(lacking=("bird3",))).vectors
    assert topic_of_neighbours(vectors, "bird3") == {"bird"}


def test_rare_words_stay_in_a_text_whose_own_model_drops_them():
    text = topic_corpus(lines=3600).text.decode() + "\ntree1 tree2 newcomer tree3"
    corpus = corpus_of(text)
    run = engine.train(corpus, background=topic_background())
    assert run.vectors.words == corpus.words and "newcomer" not in engine.train(corpus).vectors
    assert topic_of_neighbours(run.vectors, "newcomer") == {"tree"}
    assert run.losses == pytest.approx(sorted(run.losses, reverse=True), rel=1e-4)
    assert run.losses[-1] < run.losses[0]


def test_threads_do_not_change_the_result():
    one, two = (
        engine.train(topic_corpus(), None, n, background=topic_background()) for n in (1, 2)
    )
    assert np.array_equal(one.vectors.matrix, two.vectors.matrix)


def test_counts_serve_as_well_as_their_corpus():
    counts = engine.count(topic_corpus(), 10, "harmonic")
    runs = [engine.train(data, background=topic_background()) for data in (counts, topic_corpus())]
    assert np.array_equal(runs[0].vectors.matrix, runs[1].vectors.matrix)


def test_settings_keep_their_background_for_retraining_and_a_name_does_not():
    settings = engine.train(topic_corpus(), background=topic_background()).settings
    assert topic_gap(retrain(topic_corpus(), Counting(), replace(settings, dim=8), SILENT)) > 0.5
    named = read_name(Recipe(Counting(), settings).name, Counting()).settings
    assert named == settings and type(asdict(settings)["background"]) is str
    with pytest.raises(engine.InputError, match="Give its vectors too"):
        engine.train(topic_corpus(), named)


def test_stop_keeps_what_was_learnt():
    stop, previews = threading.Event(), []
    progress = Progress(lambda stage, _: "Epoch 3 " in stage and stop.set(), stop, previews.append)
    run = engine.train(topic_corpus(), background=topic_background(), progress=progress)
    assert run.stopped and len(run.losses) == 2 and topic_gap(run.vectors) > 0.5
    assert [len(preview.losses) for preview in previews][:2] == [0, 1]


def test_a_background_that_knows_little_is_declined_with_the_reason():
    with pytest.raises(engine.InputError, match=r"only 25% .* lacks “hund”, “katze”"):
        engine.train(corpus_of("hund hund katze fish1"), background=topic_background())


def test_another_method_takes_no_background():
    with pytest.raises(engine.InputError, match="GloVe takes no background"):
        engine.train(topic_corpus(), engine.GloVe(), background=topic_background())


def test_coverage_looks_past_case_and_counts_no_zero_vector():
    background = Vectors(Vocabulary(["Haus", "leer"]), np.array([[1], [0]], np.float32))
    found = coverage(Vocabulary(["haus", "leer", "neu"]), np.array([6, 3, 1]), background)
    assert (found.rows.tolist(), found.tokens) == ([0, -1, -1], 0.6)


def test_the_shipped_background_helps_english_of_some_length():
    english, german = "the old man sold his house\n", "jener alte Mann verkaufte sein Häuschen\n"
    helped = [
        bundled_background_helps(corpus_of(text)) for text in (english * 200, english, german * 200)
    ]
    assert helped == [True, False, False]


words = st.sampled_from([*TOPICS[0][:3], "tree0", "the"])
texts = st.lists(st.lists(words, min_size=2, max_size=5), min_size=1, max_size=4)


@given(texts.filter(lambda text: len(set().union(*text)) > 1), st.sampled_from([1, 2, 7, 300]))
def test_any_tiny_text_gives_sound_vectors(lines, dim):
    corpus = corpus_of("\n".join(map(" ".join, lines)))
    run = engine.train(corpus, engine.BorrowedGloVe(dim=dim), background=topic_background())
    assert run.vectors.matrix.shape == (len(corpus.words), dim)
    assert np.isfinite(run.replay.frames).all() and np.isfinite(run.losses).all()


def test_an_appended_move_favours_shared_contexts_over_the_context_itself():
    # Words 0 and 1 both move towards word 2. Word 3 is word 0 as a function word.
    start, moves = np.eye(4)[[0, 1, 2, 0]], np.eye(4)[[2, 2, 3, 2]]
    counts, is_function = np.full(4, 30.0), np.arange(4) == 3
    added = plain.placed(moves, start, counts)
    apart = plain.concatenated(moves, start, counts, np.eye(4), is_function)
    assert added[0] @ added[2] > 0.5 * added[0] @ added[1] > 0
    assert apart[0] @ apart[2] < 0.5 * apart[0] @ apart[1]
    assert apart[0] @ apart[3] == pytest.approx(1 / np.hypot(1, plain.FUNCTION_VALUE))
