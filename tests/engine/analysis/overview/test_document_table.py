import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import engine
from engine.text.corpus import build_corpus
from engine.text.document import Document
from engine.text.structure import Column

TEXTS = st.lists(st.sampled_from(["sea", "sea level", "seal", "the"]), max_size=6).map(" ".join)


@settings(max_examples=25, deadline=None, derandomize=True)
@given(st.lists(TEXTS, max_size=6))
def test_the_counts_are_those_of_pandas(texts):
    texts = pd.Series([*texts, "sea level the seal"])
    corpus = build_corpus([Document(str(n), text) for n, text in texts.items()], language="en")
    water = engine.WordList("water", ["sea*"], exclude=["sea level"])
    table = engine.document_table(corpus, [water, "sea level"])
    assert list(table) == ["document", "tokens", "water", "sea level"]
    assert list(table["tokens"]) == list(texts.str.split().str.len())
    assert list(table["water"]) == list(texts.str.count(r"\bsea(?! level)"))
    assert list(table["sea level"]) == list(texts.str.count("sea level"))


@pytest.fixture
def corpus():
    rows = [("a year of tea", "1990", "007", "x"), ("", "", "8", ""), ("tea", "2000", "9", "y")]
    names = ["year", "id", "tokens"]
    return build_corpus(
        [Document(text or "empty", text, dict(zip(names, row, strict=True))) for text, *row in rows]
    )


def test_no_column_hides_another_and_none_changes_its_values(corpus):
    assert engine.document_table(corpus, "year").to_csv(index=False).splitlines() == [
        "document,year,id,document's tokens,tokens,hits of year",
        "a year of tea,1990,007,x,4,1",
        "empty,,8,,0,0",
        "tea,2000,9,y,1,0",
    ]
    assert engine.document_table(corpus)["year"].mean() == 1995


def test_a_theme_has_its_share_of_each_document(corpus):
    themes = Column("theme", "category", np.array([0, 1, 2, 4, 5]), np.array([0, -1, 1, 1]), "ab")
    shares = engine.document_table(corpus, themes=themes)[["theme: a", "theme: b"]]
    np.testing.assert_array_equal(shares, [[0.25, 0.5], [np.nan, np.nan], [0, 1]])
    with pytest.raises(engine.InputError, match="another text"):
        engine.document_table(corpus.where(year=2000), themes=themes)
