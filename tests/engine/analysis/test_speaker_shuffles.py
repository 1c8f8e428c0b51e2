import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.analysis.compare.keyness import key_words_between
from engine.analysis.compare.metadata_splits import parts_by_values
from engine.analysis.compare.semantic_shift import word_shifts
from engine.analysis.compare.subcorpora import shuffled_by
from engine.analysis.speaker_shuffles import permutations, speaker_columns
from engine.analysis.trends.trending_words import rising_and_falling
from engine.analysis.trends.usage_change import use_by_period
from engine.models.vectors import Vectors
from engine.text.corpus import build_corpus
from engine.text.document import Document
from engine.text.structure import column_named, columns, in_periods

WORDS = np.array([f"{a}{b}x" for a in "bcdfg" for b in "aeiouy"])
SPEAKERS, SPEECHES = 16, 6


def speeches(seed, extra=lambda speaker: ""):
    """Each speaker has word rates and a name of their own. Blocs and years add nothing to that."""
    random, documents = np.random.default_rng(seed), []
    for speaker in range(SPEAKERS):
        rates = random.dirichlet(np.ones(len(WORDS)))
        for number in range(SPEECHES):
            lines = [" ".join(line) for line in random.choice(WORDS, (6, 6), p=rates)]
            text = "\n".join(f"topic {line} Name{'z' * speaker} {extra(speaker)}" for line in lines)
            cells = {
                "speaker": "s" * (speaker + 1),
                "bloc": "AB"[speaker % 2],
                "year": str(1900 + SPEECHES * speaker + number),
            }
            documents.append(Document("", text, cells))
    return build_corpus(documents, boundary="line", language="en")


def has_a_finding(test, corpus, by_speaker):
    speakers = column_named(corpus, "speaker") if by_speaker else None
    if test == "rising words":
        decades = in_periods(column_named(corpus, "year"), "decade")
        return rising_and_falling(corpus, decades, speakers=speakers).findings > 0
    if test == "use":
        matrix = np.random.default_rng(0).normal(size=(len(corpus.words), 10)).astype(np.float32)
        vectors, blocs = Vectors(corpus.words, matrix), column_named(corpus, "bloc")
        return use_by_period(corpus, vectors, "topic", blocs, speakers).p_value <= 0.05
    parts = parts_by_values(corpus, "bloc", ["A"], ["B"])
    compare = key_words_between if test == "key words" else word_shifts
    return compare(shuffled_by(parts, "speaker") if by_speaker else parts).findings > 0


@pytest.fixture(scope="module")
def texts():
    return [speeches(seed) for seed in range(8)]


@pytest.mark.parametrize("test", ["key words", "rising words", "use"])
def test_speakers_own_words_are_findings_only_if_documents_are_shuffled(texts, test):
    assert sum(has_a_finding(test, corpus, True) for corpus in texts) <= 2
    assert all(has_a_finding(test, corpus, False) for corpus in texts[:2])


def test_word_shifts_follow_the_speakers(texts):
    assert not has_a_finding("shifts", texts[1], True)


def test_a_word_of_a_whole_bloc_is_still_found_and_names_can_be_hidden():
    corpus = speeches(0, lambda speaker: "" if speaker % 2 else "reef")
    parts = parts_by_values(corpus, "bloc", ["A"], ["B"])
    table = key_words_between(shuffled_by(parts, "speaker")).table
    assert list(table.index[table["beats_control"]]) == ["reef"]
    hidden = set(table.index) - set(key_words_between(parts, hide_names=True).table.index)
    assert hidden == {f"name{'z' * speaker}" for speaker in range(SPEAKERS)}


def test_a_column_that_nests_is_told_from_one_that_does_not(texts):
    found = columns(texts[0])
    assert speaker_columns(found, found["bloc"]) == {"speaker": SPEAKERS // 2}
    assert speaker_columns(found, in_periods(found["year"], "decade")) == {"speaker": 0, "bloc": 0}


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 6)), min_size=1, max_size=25))
def test_a_speaker_moves_whole_or_keeps_their_groups(units):
    codes, speakers = np.array(units).T
    for shuffled in permutations(codes, speakers, 3):
        assert set(shuffled) == set(codes)
        for speaker in set(speakers):
            before, after = codes[speakers == speaker], shuffled[speakers == speaker]
            assert (
                len(set(after)) == 1 if len(set(before)) == 1 else sorted(after) == sorted(before)
            )
