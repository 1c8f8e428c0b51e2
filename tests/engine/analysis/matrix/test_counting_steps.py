import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import InputError, count
from engine.analysis.matrix.counting_steps import opening_text, walk_window
from engine.counts.count_matrix import WEIGHTINGS, Counting
from engine.text.corpus import build_corpus
from engine.text.document import Document


def corpus_of(text):
    return build_corpus([Document("", text)], boundary="line")


def test_steps_skip_rare_words_and_stop_at_the_line_end():
    walk = walk_window("A rare b a\nb", Counting(2, "harmonic", 2))
    assert (walk.words, walk.rows) == (["a", "b"], [0, None, 1, 0, 1])
    assert walk.steps == [
        (0, [(2, 1), (3, 0.5)]),
        (2, [(0, 1), (3, 1)]),
        (3, [(0, 0.5), (2, 1)]),
        (4, []),
    ]


@given(
    st.lists(st.sampled_from([*"abcde", "\n"]), max_size=40),
    st.builds(Counting, st.integers(1, 5), st.sampled_from(WEIGHTINGS), st.integers(1, 2)),
)
def test_the_walk_ends_on_the_engines_table(tokens, counting):
    text = "a a " + " ".join(tokens)
    walk = walk_window(text, counting)
    counts = count(corpus_of(text), counting.window, counting.weighting, counting.min_count)
    rows = [counts.words.row(word) for word in walk.words]
    assert len(rows) == len(counts.words)
    np.testing.assert_allclose(walk.table(), counts.matrix.toarray()[np.ix_(rows, rows)], 1e-6)


def test_the_opening_text_is_short_whatever_the_corpus():
    assert opening_text(corpus_of("One fox.\nOne owl.")) == "One fox.\nOne owl"
    assert len(opening_text(corpus_of("ha " * 500)).split()) == 12


def test_a_long_text_is_refused():
    with pytest.raises(InputError, match="61 words"):
        walk_window("ha " * 61, Counting())
