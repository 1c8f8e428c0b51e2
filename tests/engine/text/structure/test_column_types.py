import numpy as np
import pytest

from engine.errors import InputError
from engine.text.corpus import build_corpus
from engine.text.document import Document
from engine.text.structure import column_named, in_periods

SPELLINGS = """
    2001-03-20|2001/03/20|2001.03.20|2001-3-20|20.03.2001|20.3.01|20. 3. 2001|3/20/2001|20/03/01
    |20-03-2001|March 20, 2001|Mar 20th, 2001|20 March 2001|20-Mar-01|Tuesday, March 20, 2001
    |20. März 2001|20 mars 2001|20 de marzo de 2001|20 марта 2001 г.|2001年3月20日|20010320
    |2001-03-20T23:30:00Z|2001-03-20T23:30:00.123-08:00|2001-03-20 23:30:52 -0800|985131000
    |Tue Mar 20 23:30:00 +0000 2001|Tue, 20 Mar 2001 23:30:00 -0800 (PST)|3/20/01 11:30 PM
    |20.03.2001, 23:30|985131000000|Tue Mar 20 23:30:00 PDT 2001|March 20, 2001 at 11:30 PM
    |2001-03-20 23:30:00 UTC|36970|3/20/2001 11:30:00 PM EST|Sept. 20, 2001"""


def column(cells, name="field", day_first=None):
    documents = [Document(str(n), "some words", {name: cell}) for n, cell in enumerate(cells)]
    return column_named(build_corpus(documents), name, day_first)


def by_document(found):
    return [found.labels[code] if code >= 0 else None for code in found.codes]


@pytest.mark.parametrize(
    "written",
    SPELLINGS.split("|"),
)
def test_a_date_in_each_usual_spelling(written):
    found = column([written.strip(), "", "N/A"], "date")
    day = "2001-09-20" if "Sept" in written else "2001-03-20"
    assert found.kind == "date"
    assert by_document(in_periods(found, "day")) == [day, None, None]
    assert found.day_first is None


def test_one_date_settles_the_order_for_all():
    assert by_document(column(["03/04/2020", "25/04/2020"])) == ["2020-04-03", "2020-04-25"]
    assert by_document(column(["03/04/2020", "04/25/2020"])) == ["2020-03-04", "2020-04-25"]


def test_dates_that_read_both_ways_say_what_was_assumed():
    cells = ["03/04/2020", "05/06/2020"]
    assert column(cells).day_first is not None
    assert by_document(column(cells, day_first=True)) == ["2020-04-03", "2020-06-05"]
    assert by_document(column(cells, day_first=False)) == ["2020-03-04", "2020-05-06"]


def test_spellings_may_be_mixed():
    cells = ["2001-03-20", "April 2, 2001", "21.05.2001", "May 2002", "Q3 2002", "soon"]
    expected = ["2001-03", "2001-04", "2001-05", "2002-05", "2002-07", None]
    assert by_document(in_periods(column(cells), "month")) == expected


@pytest.mark.parametrize(
    ("name", "cells", "kind"),
    [
        ("stars", ["1", "5", "NA", "3"], "number"),
        ("year", ["1790", "1850"], "date"),
        ("words", ["1200", "1850"], "number"),
        ("tweet_id", [str(569_000_000_000_000_000 + n) for n in range(5)], "identifier"),
        ("status", [str(569_000_000_000_000_000 + 999 * n) for n in range(5)], "identifier"),
        ("id", ["1", "2", "3"], "identifier"),
        ("paid", ["1", "2", "3"], "number"),
        ("product_id", ["7", "8"] * 5, "category"),
        ("user", [f"user{n}" for n in range(50)], "identifier"),
        ("author", ["May", "April", "June"], "category"),
        ("version", ["1.2.3", "1.2.4", "2.0.1"], "category"),
        ("version", ["1.2.10", "1.2.11", "2.0.10"], "category"),
        ("time", ["10:15", "10:20"], "category"),
        ("empty", ["", ""], "category"),
    ],
)
def test_kinds(name, cells, kind):
    assert column(cells, name).kind == kind


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["4,5", "10", "1.200,5"], [4.5, 10, 1200.5]),
        (["1\xa0200,5", "3 000", "\u22124,5"], [-4.5, 1200.5, 3000]),
        (["１２.５", "1'200.50"], [12.5, 1200.5]),
        (["$1,200", "$3.50"], [3.5, 1200]),
        (["-2", "45%", "45.0"], [-2, 45]),
    ],
)
def test_numbers_as_people_write_them(cells, values):
    assert list(column(cells).values) == values


def test_spellings_of_a_category_are_one():
    found = column(["C", "Green", "green", "Green.", " Green", "Green", "C++", ""])
    assert by_document(found) == ["C", *["Green"] * 5, "C++", None]
    assert found.labels[0] == "Green"


@pytest.mark.parametrize(
    ("period", "labels"),
    [
        ("week", ["week of 2019-12-23", "week of 2019-12-30", "week of 2020-01-06"]),
        ("quarter", ["2019 Q4", "2020 Q1"]),
        ("5 years", ["2019", "2020"]),
        ("decade", ["2010s", "2020s"]),
        ("century", ["2019–2020"]),
    ],
)
def test_periods_follow_the_calendar(period, labels):
    assert list(in_periods(column(["2019-12-29", "2020-01-06"]), period).labels) == labels


@pytest.mark.parametrize(
    ("days", "period"),
    [(1, "hour"), (9, "day"), (200, "week"), (800, "month"), (60_000, "5 years")],
)
def test_the_period_suits_the_span(days, period):
    dates = np.datetime64("1850-01-01") + np.linspace(0, days * 86_400, 300).astype("m8[s]")
    assert in_periods(column([str(date) for date in dates])).period == period


def test_many_numbers_fall_into_round_ranges():
    found = in_periods(column([str(n) for n in range(18, 90)]))
    assert (found.labels[0], found.labels[-1]) == ("15 to 19", "85 to 89")
    assert list(found.tokens[:2]) == [4, 10]


def test_an_unknown_column_is_answered_with_the_choices():
    corpus = build_corpus([Document("a", "some words", {"party": "x"})])
    with pytest.raises(InputError, match=r"no chapter headings.*party, document, slice"):
        column_named(corpus, "chapter")


def test_a_category_is_named_by_its_plainest_spelling_in_a_tie():
    assert column(["Green.", "Ｇｒｅｅｎ", "Green", "red"]).labels == ["Green", "red"]
