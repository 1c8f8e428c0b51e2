"""Key words, key contexts and shifts, on texts whose differences are planted."""

from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import chi2_contingency

from engine import InputError
from engine.analysis.compare.keyness import comparison_counting, key_contexts, key_words_between
from engine.analysis.compare.metadata_splits import parts_by_threshold
from engine.analysis.compare.semantic_shift import word_shifts
from engine.analysis.compare.subcorpora import parts_by_halves
from engine.analysis.geometry.nearest_neighbours import neighbours
from engine.analysis.search.concordance import cell_concordance
from engine.errors import Stopped
from engine.progress import Progress
from engine.text.corpus import build_corpus
from engine.text.document import Document

TOPICS = "abcdefgh"


def made_up(change=lambda line, random: line, seed=0):
    """80 bursty documents, each fond of a few topics. `change` rewrites lines of the last 40."""
    random = np.random.default_rng(seed)
    documents = []
    for number in range(80):
        topics = random.choice(list(TOPICS), 60, p=random.dirichlet(np.full(len(TOPICS), 0.7)))
        lines = [[f"{topic}{n}" for n in random.integers(12, size=8)] for topic in topics]
        lines = [change(line, random) if number >= 40 else line for line in lines]
        documents.append(Document("", "\n".join(map(" ".join, lines)), {"n": str(number)}))
    return parts_by_threshold(build_corpus(documents, boundary="line"), "n", 40)


@pytest.fixture(scope="module")
def planted():
    """a0 and b0 trade places, and "new" appears."""
    swaps = {"a0": "b0", "b0": "a0"}
    return made_up(lambda line, r: [swaps.get(w, w) for w in line] + ["new"] * (r.random() < 0.05))


def found_words(result):
    return set(result.table.index[result.table["beats_control"]])


def test_a_planted_word_is_the_one_key_word(planted):
    found = key_words_between(planted)
    assert found_words(found) == {"new"}
    assert found.table.loc["new", ["count_a", "side"]].tolist() == [0, 1]
    assert found.table.at["new", "p_value"] < 1e-4 < 0.05 < found.table["q_value"].iloc[1]


def test_effect_size_and_g_squared_match_scipy(planted):
    row = key_words_between(planted).table.loc["c3"]
    counts, sizes = np.array([row.count_a, row.count_b]), np.array(planted.tokens)
    assert counts.sum() == planted.corpus.frequency("c3")
    peer = chi2_contingency([counts, sizes - counts], correction=False, lambda_=0)
    assert row.g2 == pytest.approx(peer.statistic)
    assert 2**row.log_ratio == pytest.approx(counts[0] / sizes[0] / (counts[1] / sizes[1]))


def test_a_planted_change_of_use_is_found_with_its_neighbours(planted):
    use = word_shifts(planted)
    assert set(use.table.index[:2]) == {"a0", "b0"} <= found_words(use)
    topics = [{word[0] for word, _ in neighbours(vectors, "a0", 5)} for vectors in use.vectors]
    assert topics == [{"a"}, {"b"}]


def test_key_contexts_name_the_old_and_new_company_and_add_up_to_their_lines(planted):
    found = key_contexts(planted, "a0")
    for side, topic in enumerate("ab"):
        leading = found.leading(side, 5)
        assert {word[0] for word in leading.index} == {topic}
        assert leading["beats_control"].all()
        lines = cell_concordance(
            planted.corpus, comparison_counting(planted), "a0", leading.index[0]
        )
        assert planted.holds(side, lines.positions).sum() == leading.iloc[0][f"count_{topic}"]


@pytest.mark.parametrize("seed", range(3))
def test_two_random_halves_give_next_to_nothing_where_g_squared_is_fooled(seed):
    parts = made_up(seed=seed)
    found = key_words_between(parts)
    assert (found.table["g2"] > 10.83).sum() >= 5  # p < 0.001 by the usual test
    assert found.findings + key_contexts(parts, "a0").findings + word_shifts(parts).findings <= 1


def test_a_word_that_only_became_rare_has_not_moved():
    parts = made_up(lambda line, random: [w for w in line if w != "a0" or random.random() < 0.15])
    assert "a0" in found_words(key_words_between(parts))
    assert not word_shifts(parts).table.at["a0", "beats_control"]


@pytest.mark.parametrize("compare", [key_words_between, word_shifts])
def test_a_comparison_can_be_stopped(planted, compare):
    progress = Progress(lambda stage, share: share > 0.3 and progress.stop.set())
    with pytest.raises(Stopped):
        compare(planted, progress=progress)


@pytest.mark.filterwarnings("error::RuntimeWarning")
@settings(max_examples=25)
@given(st.lists(st.sampled_from([*"aabc", "\n"]), max_size=40))
def test_a_tiny_text_gives_finite_figures_or_a_message(tokens):
    parts = parts_by_halves(
        build_corpus([Document("", "a b " + " ".join(tokens))], boundary="line")
    )
    results = [key_words_between(parts), key_contexts(parts, "a")]
    with suppress(InputError):
        results.append(word_shifts(parts))
    for result in results:
        assert np.isfinite(result.table.to_numpy(float)).all()
