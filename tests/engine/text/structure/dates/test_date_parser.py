"""Dates as other programs write them. `strftime` and ICU write; the project reads them back."""

import warnings
from datetime import date, datetime

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from icu4py.messageformat import MessageFormat

import engine
from engine.text.corpus import build_corpus
from engine.text.document import Document
from engine.text.structure import column_named, in_periods
from engine.text.structure.dates import written_dates
from engine.text.structure.dates.date_parser import read_dates

MOMENTS = st.datetimes(datetime(1940, 1, 1), datetime(2025, 12, 31))
FORMATS = [
    "%Y-%m-%dT%H:%M:%S.%f-08:00",
    "%a %b %d %H:%M:%S +0000 %Y",
    "%a, %d %b %Y %H:%M:%S -0700 (PDT)",
    "%Y/%m/%d %I:%M:%S %p GMT-5",
    "%Y/%m/%d %I:%M:%S %p GMT+5:30",
    "%Y/%m/%d %I:%M:%S %p OEZ",
    "%A, %B %d, %Y at %I:%M:%S %p",
    "%m/%d/%y, %I:%M:%S %p",
    "%d/%m/%y %H.%M.%S",
    "%d-%b-%y %H:%M:%S",
    "%H:%M:%S %d.%m.%Y",
]
LOCALES = "en_GB de fr es it pt nl ru pl cs tr fi hu el ar ar_EG hi zh zh_TW ja ko"


def corpus_of(cells, files=None):
    rows = [{"when": cell} | ({"file": files[n]} if files else {}) for n, cell in enumerate(cells)]
    return build_corpus([Document(str(n), "the ferry", row) for n, row in enumerate(rows)])


def periods_of(cells, period=None, files=None, day_first=None):
    found = in_periods(column_named(corpus_of(cells, files), "when", day_first), period)
    return [found.labels[code] if code >= 0 else None for code in found.codes]


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.lists(MOMENTS, max_size=5), st.sampled_from(FORMATS))
def test_what_strftime_writes_is_read_back(moments, form):
    moments = [datetime(1999, 12, 31, 0, 5), *moments]  # this one settles the order
    found = read_dates([moment.strftime(form) for moment in moments])
    assert list(found.values) == list(np.array(moments, "datetime64[s]"))
    assert found.day_first is None


@settings(max_examples=60, deadline=None, derandomize=True)
@given(MOMENTS, st.sampled_from(LOCALES.split()), st.sampled_from(["long", "full"]))
def test_what_icu_writes_is_read_back(moment, locale, style):
    moment = moment.replace(hour=12)  # clear of changes to summer time
    written = MessageFormat(f"{{day,date,{style}}}", locale).format({"day": moment})
    assert read_dates([written]).values[0] == np.datetime64(moment.date())


@pytest.mark.parametrize(
    ("written", "moment"),
    [
        ("2021. 3. 14 오후 3:05:09", "2021-03-14T15:05:09"),
        ("21. 3. 14. 오전 12:05", "2021-03-14T00:05"),
        ("2021/03/14 下午3:05:09", "2021-03-14T15:05:09"),
        ("2021/03/14 11:05:09 下午 GMT+8", "2021-03-14T23:05:09"),
        ("14/3/2021, 12:05 p. m.", "2021-03-14T12:05"),
        ("2021-03-14T23:30:00+01:00[Europe/Paris]", "2021-03-14T23:30"),
        ("2021年3月", "2021-03"),
        *[(no, "NaT") for no in ("7.5/10", "May 10-12", "1000-2000", "18-24", "v1.2 2020")],
        ("2021-W01-3", "2021-01-06"),
        *[(no, "NaT") for no in ("March 20", "1.2.3", "30/02/2021", "2021-W60", "May 5 10:15")],
    ],
)
def test_one_cell(written, moment):
    assert str(read_dates([written]).values[0]) == str(np.datetime64(moment, "s"))


@pytest.mark.parametrize(
    ("cells", "labels"),
    [
        ("Nov-20|Dec-20|Jan-21", "2020-11|2020-12|2021-01"),
        ("2021 Q1|Q2 2021|2021-Q3|4Q21", "2021 Q1|2021 Q2|2021 Q3|2021 Q4"),
        ("Q4 FY20|FY21 Q1", "2020 Q4|2021 Q1"),
        ("2020-W53|2021-W01", "week of 2020-12-28|week of 2021-01-04"),
        ("1990s|2000s", "1990s|2000s"),
        ("2008-09|2009/10|2010–2011", "2008|2009|2010"),
        ("2008-09|2008-10", "2008-09|2008-10"),
        ("2015|2016|2017|2018|2019-03-14", "2015|2016|2017|2018|2019"),
        (
            "2020-12-31|44197|44198|44199|44200",
            "|".join(["2020-12-31", *(f"2021-01-0{n}" for n in "1234")]),
        ),
        ("2 BC|1 BCE|AD 1|2", "2 BC|1 BC|AD 1|AD 2"),
    ],
)
def test_the_usual_period_is_the_one_that_the_cells_name(cells, labels):
    assert periods_of(cells.split("|")) == labels.split("|")


def test_two_digit_years_lie_in_the_past():
    now = date.today().year
    cells = [f"14 March {year % 100:02}" for year in (now, now + 1)]
    assert periods_of(cells, "year") == [str(now), str(now - 99)]


def test_a_log_can_put_a_short_year_first():
    cells = [f"21/03/{day} {day}:00" for day in range(10, 20)]
    assert set(periods_of(cells, "month")) == {"2021-03"}
    assert periods_of([f"31/12/{n}" for n in range(10, 20)], "year")[0] == "2010"


def test_each_file_has_its_own_order_of_day_and_month():
    cells = ["14/03/2021", "04/03/2021", "3/14/21", "3/4/21", "3/15/21"]
    assert set(periods_of(cells, "month", "aabbb")) == {"2021-03"}
    assert column_named(corpus_of(cells, "aabbb"), "when").day_first is None


def test_a_file_that_does_not_show_its_order_is_reported_and_can_be_told():
    cells = ["14/03/2021", "04/03/2021", "03/04/2021"]
    with pytest.warns(UserWarning, match="day_first=True"):
        engine.trend(corpus_of(cells, "aab"), "ferry", "when", "month")
    assert set(periods_of(cells, "month", "aab", day_first=False)) == {"2021-03"}


def test_ranges_of_years_end_with_the_dates():
    assert periods_of(["2012", "2016", "2022"], "5 years") == [
        "2012–2014",
        "2015–2019",
        "2020–2022",
    ]
    assert periods_of(["63 BC", "AD 14"], "century") == ["63 BC–2 BC", "1 BC–AD 14"]


def test_a_trend_warns_of_documents_without_a_date():
    years = [str(year) for year in range(2015, 2020)]
    with pytest.warns(UserWarning, match="2 of 7 documents.*no readable date.*“soon”"):
        engine.trend(corpus_of([*years, "", "soon"]), "ferry", "when")
    with warnings.catch_warnings(action="error"):
        engine.trend(corpus_of(years), "ferry", "when")


@pytest.mark.parametrize(
    ("cells", "order"),
    [
        ("Wed|Wed|Wed|Fri|Fri|Mon", "Mon|Wed|Fri"),
        ("Mai|Mai|Oktober|März", "März|Mai|Oktober"),
        ("wave 10|wave 10|wave 9|other", "wave 9|wave 10|other"),
        ("Term 1, 2021|Term 1, 2021|Term 2, 2020", "Term 2, 2020|Term 1, 2021"),
        ("early|middle|middle|late|late|late", "early|middle|late"),
    ],
)
def test_categories_are_not_ordered_by_frequency(cells, order):
    cells, order = cells.split("|"), order.split("|")
    hits = engine.trend(corpus_of(cells), "ferry", "when")["hits"]
    assert list(hits.items()) == [(label, cells.count(label)) for label in order]


def test_codes_that_start_like_a_month_are_no_dates():
    assert column_named(corpus_of([f"PRO-{n}" for n in range(10, 60)]), "when").kind == "identifier"


def test_the_library_is_asked_once_for_a_pattern_and_seldom_for_other_text(monkeypatch):
    asked, layout = [], written_dates._layout
    monkeypatch.setattr(written_dates, "_layout", lambda *a: asked.append(a) or layout(*a))
    read_dates([f"{day} March {year}" for day in range(1, 29) for year in range(1950, 2020)])
    assert len(asked) == 1
    read_dates([f"Report {'x' * (n % 20)} {'y' * (n // 20)} of 2020" for n in range(400)])
    assert len(asked) < 60
