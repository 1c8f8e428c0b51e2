import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import engine
from engine.analysis.trends.trending_words import rising_and_falling, spellings_together
from engine.errors import InputError
from engine.text.corpus import build_corpus
from engine.text.document import Document
from engine.text.phrase_detection import join_phrases
from engine.text.spelling_variants import merge_spellings, spelling_variants
from engine.text.structure import column_named, in_periods
from tests.themed_prose import corpus_of, posts


def test_a_variant_needs_a_hyphen_and_both_spellings_in_earnest():
    text = (
        "Co-operation co\u2011operation cooperation cooperation " + "over all overall 1-2 12 " * 2
    )
    text += "to - day to--day today " * 2 + "long-term " * 50 + "longterm " * 2
    assert spelling_variants(corpus_of([text])) == {"co-operation": "cooperation"}


def test_variants_are_found_however_the_text_was_split():
    documents = [Document("a", "\n".join([*posts(), *["the sea-bed and the seabed"] * 6]))]
    for corpus in join_phrases(build_corpus(documents)), build_corpus(documents, "whitespace"):
        assert spelling_variants(corpus) == {"sea-bed": "seabed"}
        assert merge_spellings(corpus, {"sea-bed": "seabed"}).frequency("seabed") == 12


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from(["to-day", "to day", "viet nam", "viet, nam", "colour", "\n"])))
def test_merging_equals_respelling_the_text(parts):
    text = respelt = " ".join([*parts, "end"])
    spellings = {"to-day": "today", "viet nam": "vietnam", "colour": "color"}
    for variant, word in spellings.items():
        respelt = respelt.replace(variant, word)
    merged = merge_spellings(corpus_of([text]), spellings)
    assert merged.digest == corpus_of([respelt]).digest
    written = [merged.written(p, p) for p in range(merged.n_tokens)]
    assert [spellings.get(w, w) for w in written] == [merged.words[t] for t in merged.tokens]


def test_spellings_merge_into_one_word_only():
    with pytest.raises(InputError, match="one word"):
        merge_spellings(corpus_of(["today"]), {"today": "to day"})


def test_a_change_of_spelling_or_numbering_is_no_trend():
    early, late = "co-operation and co-sponsors 08 steam", "cooperation and sponsors 99 oil"
    documents = [
        Document(str(n), f"{text} {early if n < 30 else late}", {"year": str(2000 + n // 10)})
        for n, text in enumerate(posts(60))
    ]
    corpus = build_corpus(documents)
    years = in_periods(column_named(corpus, "year"), "year")
    table = rising_and_falling(corpus, years).table
    assert set(table.index[table["beats_control"]]) == {"steam", "oil"}
    assert not {"co", "08", "99", "operation"} & set(table.index)
    assert table.loc["cooperation", ["count", "hyphenated"]].tolist() == [60, "co-operation"]
    assert list(engine.trend(spellings_together(corpus), "cooperation", years)["hits"]) == [10] * 6
