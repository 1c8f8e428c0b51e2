import json

import pytest

from engine.analysis.trends.period_rates import trend
from engine.text.corpus import build_corpus
from engine.text.document import Document
from tests.pages.concordance_data import shown_lines
from ui.frame.report.section_snapshot import from_record
from ui.runtime import server_state


def prose(app):
    parts = [*app.markdown, *app.caption, *app.warning, *app.info]
    return " ".join(part.value for part in parts).replace("\\", "").replace("\u2060", "")


def points(app):
    traces = json.loads(app.get("plotly_chart")[0].proto.spec)["data"]
    return {trace["name"]: trace for trace in traces if "customdata" in trace}


@pytest.fixture(scope="module")
def diary():
    """Twelve entries a year, but one in 2005. In 2003 the mouse moves, and the screen comes."""

    def entry(year, month):
        lines = ["barn grain cheese straw rat", "desk cable lamp paper pen"] * (1 + month % 3)
        lines += ["barn mouse grain cheese" if year < 2003 else "desk mouse screen cable"]
        lines += [f"entry{month}"]
        cells = {"written": f"13.{month}.{year}", "id": f"{year}{month:02}", "by": "AB"[month % 2]}
        return Document("", "\n".join(lines), cells)

    entries = [entry(year, month) for year in range(2000, 2005) for month in range(1, 13)]
    corpus = build_corpus([*entries, entry(2005, 1)], boundary="line")
    return server_state.library().add(corpus, "Diary", server_state.LOCAL_VISITOR).id


def test_rates_over_the_dates_with_the_lines_of_a_point(open_page, diary):
    app = open_page(
        "trends", corpus=diary, queries="screen, barn mouse, zebra", period="year", point="2004"
    )
    screen, barn = points(app).values()
    assert screen["y"] == pytest.approx([0, 0, 0, *[10_000 / 25] * 3])
    assert barn["y"][3:] == [0, 0, 0]
    assert [symbol.endswith("-open") for symbol in screen["marker"]["symbol"]] == [False] * 5 + [
        True
    ]
    assert "`zebra` has no hits" in prose(app) and len(shown_lines(app)) > 0
    assert "`screen` has 12 hits in 12 documents **in 2004**" in prose(app)
    assert "id" not in app.selectbox(key="url_over").options


def test_a_query_from_search_replaces_older_ones(open_page, diary):
    app = open_page("trends", corpus=diary, queries="screen, barn", q="cheese", over="by")
    assert list(points(app)) == ["cheese"]


def test_themes_share_out_the_text(open_page, diary):
    app = open_page("trends", corpus=diary, theme="1 2", themes=2, period="year")
    first, second = (trace["y"] for trace in points(app).values())
    assert [a + b for a, b in zip(first, second, strict=True)] == pytest.approx([100] * 6)


def test_one_words_use(open_page, diary):
    app = open_page("trends", corpus=diary, show="use", word="Mouse", period="year")
    assert "**differs significantly** before and after the start of **2003**" in prose(app)
    company = app.dataframe[0].value.set_index("Period")["Typical words nearby"]
    assert "cheese" in company["2000"] and company["2003"].startswith("screen")


def test_rising_and_falling(open_page, diary):
    app = open_page("trends", corpus=diary, show="movers", period="year")
    first = app.dataframe[0].value.iloc[0]
    assert list(first[["Word", "Change", "When", "Verdict"]]) == [
        "screen", "rise", "2003", "significant"
    ]  # fmt: skip


def test_the_chart_of_a_mover_counts_both_its_spellings(open_page):
    texts = ["to-day it rains"] * 40 + ["today it rains", "today it snows"] * 20
    rows = [Document("", f"{t} w{n}", {"year": str(2000 + n // 20)}) for n, t in enumerate(texts)]
    source = server_state.library().add(build_corpus(rows), "Days", server_state.LOCAL_VISITOR).id
    app = open_page("trends", corpus=source, show="movers", mover="today")
    assert "This includes the spelling `to-day`." in prose(app)
    trends = [call.result for call in app.session_state.page_record.calls if call.function is trend]
    assert list(trends[0]["hits"]) == [20] * 4
    assert (
        "measures.spellings_together("
        in from_record(app.session_state.page_record, "trends").python
    )


def test_copies_make_no_trend_unless_they_are_counted(open_page):
    rows = [(year, f"the boat{n} sailed") for year in range(2000, 2004) for n in range(30)]
    rows += [(2002, "buy cheap pills")] * 25
    corpus = build_corpus([Document("", text, {"year": str(year)}) for year, text in rows])
    source = server_state.library().add(corpus, "Posts", server_state.LOCAL_VISITOR).id
    app = open_page("trends", corpus=source, show="movers")
    assert "leaves out 24 duplicates" in prose(app) and "**0 of" in prose(app)
    app.toggle(key="url_repeats").set_value(False).run()
    assert "exaggerates the evidence" in prose(app) and "peaks in 2002" in prose(app)


@pytest.mark.parametrize(
    ("show", "says"),
    [("rates", "is highest in slice"), ("use", "too few hits"), ("movers", "No word occurs 5")],
)
def test_one_short_document(open_page, upload, show, says):
    app = open_page("trends", corpus=upload("The harbour froze, and the boats stayed."), show=show)
    assert says in prose(app)


@pytest.mark.parametrize("show", ["rates", "use", "movers"])
def test_vectors_without_text(open_page, show):
    assert "This needs sentences" in prose(open_page("trends", corpus="wikipedia", show=show))
