import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import engine
from engine import WordList
from engine.text.corpus import build_corpus
from engine.text.document import Document

TEXTS = [
    "A climate of trust helps trade.",
    "The climate changes and global warming harms trade.",
    "Each emission counts, and emissions threaten the climate.",
]
CLIMATE = WordList("climate", ["climate", "global warming", "emission*"], exclude=["climate of"])


def corpus_of(texts):
    return build_corpus([Document(str(n), text) for n, text in enumerate(texts)], language="en")


def matches(corpus, query):
    return [line.word for line in engine.search(corpus, query).lines()]


def test_entries_are_found_and_exclusions_left_out():
    found = ["climate", "global warming", "emission", "emissions", "climate"]
    assert matches(corpus_of(TEXTS), CLIMATE) == found


def test_an_entry_that_reaches_beyond_an_exclusion_counts():
    trust = WordList("trust", ["climate of trust", "of"], exclude=["climate of"])
    assert matches(corpus_of(TEXTS), trust) == ["climate of trust"]


def test_collocates_take_a_list():
    table = engine.collocates(corpus_of(TEXTS), CLIMATE, left=1, right=0)
    assert table["together"].to_dict() == {"the": 2, "and": 2, "each": 1}


def test_a_list_may_have_thousands_of_entries_and_some_without_a_word():
    stems = [f"q{n}" for n in range(1700)]
    entries = [form.format(stem) for stem in stems for form in ("{}*", "*{}", "the {}")]
    assert matches(corpus_of(TEXTS), WordList("long", [*entries, ":-*", "*rad*"])) == ["trade"] * 2


def test_a_typed_query_may_have_many_wildcards_and_phrases():
    query = " | ".join([*(f"q{n}* x" for n in range(40)), "global warm*"])
    assert matches(corpus_of(TEXTS), query) == ["global warming"]


def test_wildcards_that_would_take_too_long_are_refused(monkeypatch):
    monkeypatch.setattr("engine.analysis.search.search_indexes._MOST_TESTS", 0)
    with pytest.raises(engine.InputError, match="too many words"):
        engine.search(corpus_of(TEXTS), WordList("loose", ["?" * n for n in range(1, 20)]))


WORDS = st.sampled_from(["ab", "abc", "bc", "cab", "c"])
PATTERNS = WORDS | st.sampled_from(["a*", "*b", "*b*", "?b", "c*b", "??"])
ENTRIES = st.lists(st.lists(PATTERNS, min_size=1, max_size=3).map(" ".join), max_size=5)


@settings(max_examples=80, derandomize=True, deadline=None)
@given(st.lists(WORDS, min_size=1, max_size=25), ENTRIES, ENTRIES)
def test_hits_agree_with_trying_every_span(words, entries, exclude):
    def spans(patterns):
        regexes = [p.replace("*", r"\w*").replace("?", r"\w") for p in patterns]
        every = [(a, b) for b in range(len(words) + 1) for a in range(b)]
        return {s for s in every for r in regexes if re.fullmatch(r, " ".join(words[slice(*s)]))}

    found, banned = spans(entries), spans(exclude)
    kept = [
        (a, b) for a, b in found if not any(c <= a and b <= d for c, d in found - {(a, b)} | banned)
    ]
    hits = engine.search(corpus_of([" ".join(words)]), WordList("any", entries, exclude))
    assert list(zip(hits.positions, hits.lasts + 1, strict=True)) == sorted(kept)


def test_a_sense_is_followed_into_part_of_the_text_and_unlabelled_lines_count():
    corpus, plain = corpus_of(TEXTS), WordList("climate", ["climat*"])
    weather = plain.limited_to(corpus, "climate", np.array([False, True, True]), "weather")
    assert corpus.document_of(engine.search(corpus, weather).positions).tolist() == [1, 2]
    part = corpus.where(document=["0", "2"])
    assert part.document_of(engine.search(part, weather).positions).tolist() == [1]
    other = corpus_of(["A mild climate.", TEXTS[0]])
    assert engine.search(other, weather).positions.tolist() == [2]
    assert weather.senses[0].judge(other)[1] == 1
    both = weather.limited_to(other, "climate", np.array([False, False]), "weather")
    assert (len(engine.search(other, both)), len(engine.search(corpus, both))) == (0, 2)
    assert eval(both.to_python()) == both


@pytest.mark.parametrize(
    ("name", "entries", "cause"),
    [
        (" ", ["a"], "name"),
        ("a", "sea", "as a list"),
        ("a", [3], "text"),
        ("a", ["x" * 201], "200"),
    ],
)
def test_a_bad_list_is_refused(name, entries, cause):
    with pytest.raises(engine.InputError, match=cause):
        WordList(name, entries)
