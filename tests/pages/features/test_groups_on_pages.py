import json
from urllib.parse import parse_qsl

import pytest

import engine
from tests.engine.analysis.test_speaker_shuffles import speeches as by_speakers
from tests.engine.analysis.trends.test_group_trends import STARTS, speeches
from tests.pages.features.test_trends_page import points, prose
from ui.runtime import server_state
from ui.widgets.concordance import kwic_table


def stored(corpus):
    return server_state.library().add(corpus, "Speeches", server_state.LOCAL_VISITOR).id


@pytest.fixture(scope="module")
def regions():
    starts = STARTS | {f"other {letter}": 3000 for letter in "abcde"}
    return stored(engine.read_corpus(speeches(starts), column="text"))


def test_a_point_leads_to_its_group_in_its_period(open_page, regions, monkeypatch):
    shown = []
    monkeypatch.setattr(kwic_table, "show", lambda found, _, look: shown.append((found, look)))
    view = {"groups": "region", "shown": '["early", "late"]', "series": "late", "point": "2008"}
    app = open_page("trends", corpus=regions, queries="climate", **view)
    assert list(points(app)) == ["early", "late"]
    assert "**early** is the first to be clearly ahead, **in 2003**" in prose(app)
    lines, look = shown[-1]
    own = speeches().query("region == 'late' and year == 2008")
    assert len(lines) == own.text.str.count("climate").sum()
    assert json.loads(look.search["where"]) == [
        {"column": "year", "values": ["2008"]},
        {"column": "region", "values": ["late"]},
    ]


@pytest.mark.parametrize(
    ("start", "ending"),
    [(2009, "of **a** lies above the rest in 2009"), (3000, "Longer periods have narrower")],
)
def test_two_groups_without_an_order_are_told_of_a_gap(open_page, start, ending):
    corpus = stored(engine.read_corpus(speeches({"a": start, "b": 3000}), column="text"))
    said = prose(open_page("trends", corpus=corpus, queries="climate", groups="region"))
    assert "neither group clearly starts using it before the other" in said and ending in said


def test_a_word_grows_into_a_list_that_the_figure_names(open_page, regions):
    def links(app):
        return {link.proto.label: link.proto.query_string for link in app.get("page_link")}

    app = open_page("trends", corpus=regions, queries="climate", groups="region")
    app = open_page("search", **dict(parse_qsl(links(app)["Make a word list"])))
    app.text_area[0].set_value("climate\npeace").run()
    app = open_page("trends", **dict(parse_qsl(links(app)["See its trend"])))
    assert "“climate (word list)” by year, for each region" in prose(app)
    assert "Search for `climate`" in links(app)
    assert "Bands are 95% intervals." in app.get("plotly_chart")[0].proto.spec


def test_rates_by_category_have_a_row_each_with_the_highest_first(open_page, regions):
    app = open_page("trends", corpus=regions, queries="climate", over="region")
    rows = json.loads(app.get("plotly_chart")[0].proto.spec)["layout"]["yaxis"]["ticktext"]
    assert (rows[:2], len(rows)) == (["early", "late"], 8)


def test_a_nested_column_is_proposed_for_the_shuffles(open_page):
    corpus = stored(by_speakers(1))
    app = open_page("texts", corpus=corpus, split="column:bloc")
    assert app.selectbox(key="url_shuffle").value == "column:speaker"
    assert "**0 of " in prose(app)
    assert "**0 of " not in prose(app.selectbox(key="url_shuffle").select("none").run())
    app = open_page("trends", corpus=corpus, show="use", over="bloc", word="topic", names="hide")
    assert "the documents by `speaker` between the groups" in prose(app)
