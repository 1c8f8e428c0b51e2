import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import engine
from engine.analysis.search.query_parser import as_query
from engine.text.corpus import build_corpus
from engine.text.corpus_loader import Reading, make_corpus
from engine.text.document import Document

STORY = """Dr. Lind sailed in search of the well-known wreck, and Mrs Lind salvaged a bell.
The salvage by Dr Lind was in view of two women.
Fog came in the morning
of the gale. One woman said salve!
"""


def corpus_of(text, **rules):
    return build_corpus([Document("story", text, {"year": "1901"})], boundary="line", **rules)


def matches(text, query, **rules):
    return engine.search(corpus_of(text, **rules), query).table()["match"].tolist()


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("lind", ["Lind"] * 3),
        ("DR. lind", ["Dr. Lind", "Dr Lind"]),
        ('"dr lind"', ["Dr. Lind", "Dr Lind"]),
        ("salva*", ["salvaged", "salvage"]),
        ("“salv*”", ["salvaged", "salvage", "salve"]),
        ("*ed", ["sailed", "salvaged"]),
        ("wom?n", ["women", "woman"]),
        ("fog|gale", ["Fog", "gale"]),
        ("(dr|mrs) lind", ["Dr. Lind", "Mrs Lind", "Dr Lind"]),
        ("mrs lind | two women", ["Mrs Lind", "two women"]),
        ("lind | mrs lind", ["Lind", "Mrs Lind", "Lind"]),
        ("well-known|bell", ["well-known", "bell"]),
        ("well-kn*", ["well-known"]),
        ("in * of", ["in search of", "in view of"]),
        ("lind ... of", ["Lind sailed in search of", "Lind was in view of"]),
        ("dr ... lind", ["Dr. Lind", "Dr Lind"]),
        ("morning of", []),  # a line ends between them
        ("morning *", []),
        ("salv.*", []),
        ("zebra", []),
    ],
)
def test_a_query_finds_the_text_as_written(query, found):
    assert matches(STORY, query) == found


def test_the_table_has_both_sides_the_document_and_its_columns():
    table = engine.search(corpus_of("“So, Dr. Lind?” I said."), "dr lind").table()
    assert list(table) == ["left", "match", "right", "document", "year"]
    assert table.to_numpy().tolist() == [["“So, ", "Dr. Lind", "?” I said.", "story", "1901"]]


@pytest.mark.parametrize("word", ["*", "|", "a|b", "why?", "...", "[x]", "f*", "\\n", "**", "?"])
def test_any_token_can_be_asked_for(word):
    text = "* | a|b a b why? whys ... [x] x f* fa \\n n ** ?"
    assert matches(text, as_query(word), tokens="whitespace") == [word]


def test_kept_capitals_count_unless_the_text_lacks_that_spelling():
    assert matches("Rose rose Lind", "Rose", lowercase=False) == ["Rose"]
    assert matches("Rose rose Lind", "rose lin*|x", lowercase=False) == ["rose Lind"]
    assert matches("Rose rose Lind", "lind", lowercase=False) == ["Lind"]


def test_a_phrase_is_found_when_the_reading_joined_it():
    text = "".join(f"in New York at {n} and {n + 50}\n" for n in range(9))
    corpus = make_corpus([Document("d", text)], Reading(phrases=True, boundary="line"))
    assert "new_york" in corpus.words
    assert engine.search(corpus, "in new york").table()["match"].tolist() == ["in New York"] * 9


@pytest.mark.parametrize(
    "query",
    ["", " ,; ", "*", "* *", "|", "...", "a " * 31, "a" * 1001, "a-b|c " * 5],
)
def test_a_query_without_a_word_or_beyond_the_limits_is_refused(query):
    with pytest.raises(engine.InputError):
        engine.search(corpus_of(STORY), query)


def test_a_pattern_that_would_backtrack_for_ever_ends():
    assert matches("a" * 100, "*a" * 45 + "*b") == []


TERMS = {"a": "a", "b": "b", "c": "c", "a|b": "[ab]", "*": ".", "...": ".{0,4}?"}


@settings(max_examples=150, deadline=None, derandomize=True)
@given(
    st.lists(st.text("abc", min_size=1, max_size=12), min_size=1, max_size=3),
    st.lists(st.sampled_from(list(TERMS)), max_size=4),
)
def test_hits_agree_with_a_regular_expression(lines, middle):
    terms = ["a|b", *middle, "c"]
    pattern, expected, offset = re.compile("".join(map(TERMS.get, terms))), [], 0
    for line in lines:
        for start in range(len(line)):
            ends = [e for e in range(len(line) + 1) if pattern.fullmatch(line[start:e])]
            if ends and (not expected or offset + ends[0] - 1 > expected[-1][1]):
                expected.append((offset + start, offset + ends[0] - 1))
        offset += len(line)
    hits = engine.search(corpus_of("\n".join(map(" ".join, lines))), " ".join(terms))
    assert list(zip(hits.positions, hits.lasts, strict=True)) == expected


@settings(max_examples=200, deadline=None, derandomize=True)
@given(st.text('ab *?|\\.[]()"-^$é\n', max_size=12), st.sampled_from(["words", "whitespace"]))
def test_no_query_gives_another_error_than_a_message(query, rule):
    try:
        hits = engine.search(corpus_of("a b. a-b é [a]", tokens=rule), query)
    except engine.InputError:
        return
    assert len(hits.table()) == len(hits)
