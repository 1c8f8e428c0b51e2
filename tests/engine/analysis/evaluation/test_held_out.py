import numpy as np
import pytest

import engine
from engine.analysis.evaluation.held_out import HeldOutTest, held_out_score, held_out_test, score_on
from engine.counts.count_matrix import Counting
from engine.models.vectors import Vectors
from engine.text.corpus import build_corpus
from engine.text.document import Document
from engine.vocabulary import Vocabulary

COUNTING = Counting(5, "flat", 1)


def lines(topics, count=500):
    """Lines of ten words, each line from one of so many disjoint parts of 200 words."""
    random = np.random.default_rng(0)
    parts = random.permutation(200).reshape(topics, -1)
    return [
        [f"w{n}" for n in random.choice(parts[random.integers(topics)], 10)] for _ in range(count)
    ]


def read(lines):
    text = "\n".join(map(" ".join, lines))
    return build_corpus([Document("", text)], boundary="line", language="en")


def test_questions_come_from_the_blocks_that_training_lacks():
    text = lines(10)
    test = held_out_test(read(text))
    held = [line for n, line in enumerate(text) if n // 20 % 5 == 2]
    kept = [word for line in text if line not in held for word in line]
    assert [test.training.words[row] for row in test.training.tokens] == kept
    group = {word: n // 10 for n, word in enumerate(test.words)}
    near = {(a, b) for line in held for n, a in enumerate(line) for b in line[n + 1 : n + 6]}
    near = {(a, b) for a, b in near if group[a] != group[b]}
    asked = [(test.words[a], test.words[b]) for a, b in test.pairs]
    assert sorted(asked) == sorted(near | {(b, a) for a, b in near})


def test_no_window_bridges_a_held_out_block():
    test = held_out_test(read([[word for line in lines(10) for word in line]]))
    assert test.training.segment_bounds.tolist() == [0, 400, 1200, 2000, 2800, 3600, 4000]


def test_a_case_worked_on_paper():
    # The choices are w10 to w19. w0 is nearest to w10; w1 ties between w11 and w12.
    words = [f"w{n}" for n in range(20)]
    matrix = np.zeros((20, 2), np.float32)
    matrix[[0, 10]], matrix[[1, 11, 12]] = (1, 0), (0, 1)
    test = HeldOutTest(None, words, np.array([[0, 10], [0, 11], [1, 12], [19, 3]]))
    score = score_on(test, Vectors(Vocabulary(words[:19]), matrix[:19]))
    assert score.value == pytest.approx((1 + 0 + 0.5 + 0.1) / 4)
    assert (score.answerable, score.total) == (3, 4)


def test_topics_are_found_but_noise_cannot_be_memorised():
    assert held_out_score(read(lines(10)), COUNTING, engine.PpmiSvd(dim=10)).value > 0.4
    noise = held_out_score(read(lines(1)), COUNTING, engine.PpmiSvd(dim=150))
    assert noise.value == pytest.approx(0.1, abs=0.02)


def test_copies_of_the_training_text_are_not_held_out():
    assert held_out_test(read(lines(1, 130) * 4)) is None


@pytest.mark.parametrize("count", [1, 41, 44])
def test_a_short_text_has_no_score(count):
    assert held_out_score(read(lines(10, count)), COUNTING, engine.PpmiSvd(dim=2)).value is None
