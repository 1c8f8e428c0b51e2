import datetime

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import engine
from engine import measures
from engine.text.corpus import build_corpus
from engine.text.document import Document
from engine.text.selection import mask_in

ROWS = [
    ("North", "03/04/1990", "1.5", "“Trade helps peace.”"),
    ("north", "25/12/1990", "2", "Trade grows."),
    ("South", "05/06/2000", "10", "The sea rises; the café floods!"),
    ("South", "07/08/2010", "", "…"),
    ("", "09/10/2010", "7", "Peace at sea."),
]


def built(rows):
    names = ("region", "sent on", "score")
    documents = [Document(r[3], r[3], dict(zip(names, r, strict=False))) for r in rows]
    return build_corpus(documents, language="en")


@pytest.mark.parametrize(
    ("conditions", "rows"),
    [
        ({"region": "NORTH"}, [0, 1]),
        ({"region": ["South", None]}, [2, 3, 4]),
        ({"sent on": 1990}, [0, 1]),
        ({"sent on": (None, "1990-04")}, [0]),
        ({"sent on": (datetime.date(1990, 12, 25), 2000)}, [1, 2]),
        ({"sent on": [(None, 1990), "2010-10"]}, [0, 1, 4]),
        ({"score": (2, 7.0)}, [1, 4]),
        ({"score": 2.0}, [1]),
        ({"region": "South", "score": (2, None)}, [2]),
        ({"document": (2, 3)}, [1, 2]),
    ],
)
def test_a_selection_equals_its_documents_read_alone(conditions, rows):
    part, alone = built(ROWS).where(conditions), built([ROWS[row] for row in rows])
    assert (part.digest, part.metadata) == (alone.digest, alone.metadata)
    assert part.document_bounds.tolist() == alone.document_bounds.tolist()
    assert part.written(0, part.n_tokens - 1).replace("\n", "") == alone.written(
        0, alone.n_tokens - 1
    ).replace("\n", "").replace("…", "")


@pytest.mark.parametrize(
    ("conditions", "message"),
    [
        ({"region": ["North", "East"]}, "no value “East”. It has"),
        ({"country": "North"}, "no column “country”"),
        ({"region": ("North", "South")}, "no order"),
        ({"sent on": ("spring", None)}, "needs a date"),
        ({"score": (None, "nan")}, "needs a number"),
        ({"region": "North", "sent on": (2000, None)}, "No text is left where region is North and"),
    ],
)
def test_a_mistake_is_named(conditions, message):
    with pytest.raises(engine.InputError, match=message):
        built(ROWS).where(conditions)


def test_a_part_reads_its_dates_as_the_whole_does():
    """Only the North's 25/12 shows that the day comes first."""
    column = measures.column_named(built(ROWS).where(region="South"), "sent on")
    assert (list(column.labels), column.day_first) == (["2000-06-05", "2010-08-07"], None)


def test_a_value_that_an_earlier_selection_left_out_is_no_mistake():
    assert built(ROWS).where(score=(None, 2)).where(region=["North", "South"]).n_tokens == 5


def test_the_rest_holds_the_documents_without_a_value():
    assert list(built(ROWS).where_not(region="North").metadata["region"]) == ["South", "South", ""]


def test_chapters_keep_their_titles():
    text = "".join(f"CHAPTER {n}\n\n" + f"word{n} goes here.\n\n" * 30 for n in range(1, 5))
    book = build_corpus([Document("book", text)])
    part = book.where(chapter=(2, "CHAPTER 3"))
    assert (part.frequency("word2"), part.frequency("word1"), part.n_tokens) == (30, 0, 184)
    for corpus in (part, book.where(slice=(4, 7))):
        for column in (measures.chapters(corpus), measures.column_named(corpus, "chapter")):
            assert list(column.labels) == ["CHAPTER 2", "CHAPTER 3"]
            assert set(column.at(corpus.positions("word3"))) == {1}


@settings(max_examples=30, derandomize=True, deadline=None)
@given(st.sets(st.integers(1, 7), min_size=1))
def test_no_phrase_spans_a_gap_and_every_token_keeps_its_spelling(numbers):
    corpus = built(ROWS)
    part = corpus.where({measures.slices(corpus, 7): sorted(numbers)})
    positions = np.flatnonzero(mask_in(corpus, part))
    assert positions.tolist() == [n for n in range(14) if n // 2 + 1 in numbers]
    assert [part.written(n, n) for n in range(part.n_tokens)] == [
        corpus.written(n, n) for n in positions
    ]
    assert set(np.flatnonzero(np.diff(positions) > 1) + 1) <= set(part.segment_bounds)
