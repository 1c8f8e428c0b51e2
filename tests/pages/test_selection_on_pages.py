"""Every page follows the selection in the URL. The expected numbers are counted by hand."""

import json
from urllib.parse import parse_qsl

import pytest

from engine.storage.library import Library
from engine.storage.workspace import import_workspace
from engine.text.corpus import build_corpus
from engine.text.document import Document
from tests.workspace_files import export_workspace
from ui.frame.report import methods_paragraph
from ui.frame.report.python_script import Script
from ui.runtime import server_state

pytestmark = pytest.mark.usefixtures("empty_server")

# Twelve speeches of 10 tokens. An island's has "climate" twice, and a mainland one has it never.
TEXTS = {
    "Islands": "the sea rises and climate harms our climate shores {}",
    "Mainland": "the trade grows and markets help our busy towns {}",
}
ISLANDS = json.dumps([{"column": "bloc", "values": ["Islands"]}])


@pytest.fixture
def speeches():
    documents = [
        Document(f"{bloc} {year}", text.format(f"y{year}"), {"bloc": bloc, "year": str(year)})
        for bloc, text in TEXTS.items()
        for year in (1985, 1991, 2004, 2011, 2020, 2022)
    ]
    corpus = build_corpus(documents, language="en")
    return server_state.library().add(corpus, "Speeches", server_state.LOCAL_VISITOR).id


def prose(app):
    return " ".join(part.value for part in [*app.markdown, *app.caption]).replace("\\", "")


def script_of(app):
    record = app.session_state.page_record
    return Script(record.calls, record.grounds)


def test_a_filter_on_search_holds_on_trends(open_page, speeches):
    app = open_page("search", corpus=speeches, q="climate", column="bloc", value="Islands")
    assert "6 of 12 documents, 60 of 120 tokens" in prose(app)
    link = next(each for each in app.get("page_link") if "frequency changes" in each.proto.label)
    trends = open_page("trends", **dict(parse_qsl(link.proto.query_string)))
    script = script_of(trends)
    corpus = server_state.library().load(speeches)
    code = script.text().replace("engine.read_corpus(['Speeches'])", "given")
    exec(code, names := {"given": corpus})
    assert (names["selection"].n_tokens, names["selection"].frequency("climate")) == (60, 12)
    assert "(selection, " in code and "(corpus, " not in code
    assert "where bloc is Islands: 60 tokens" in methods_paragraph.paragraph(script)[0]


@pytest.mark.parametrize("label", ["2020–2022", "2020–2024"])
def test_a_link_names_a_period_by_either_label(open_page, speeches, label):
    app = open_page("search", corpus=speeches, q="sea", column="year", per="5 years", value=label)
    assert "has 2 hits in 2 documents where year is 2020 to 2022" in prose(app)


def test_a_selection_is_built_named_and_opened_again(open_page, speeches):
    app = open_page("search", corpus=speeches, q="the")
    next(each for each in app.sidebar.button if each.label.startswith("Select part")).click().run()
    app.selectbox(key="where add").select("year").run()
    app.selectbox(key="where 0 end 0").select("2004").run()
    app.selectbox(key="where add").select("").run()
    app.text_input(key="where 1 query").input("clim*").run()
    app.text_input(key="selection name").input("Recent").run()
    assert "4 of 12 documents" in prose(app) and "has 4 hits" in prose(app)
    app.button(key="selection clear").click().run()
    assert "has 12 hits" in prose(app) and "where" not in app.query_params
    next(each for each in app.sidebar.button if each.label.startswith("Select part")).click().run()
    app.selectbox(key="where saved").select("Recent").run()
    assert "**Recent**: year is 2004 or above and the document contains “clim*”" in prose(app)


def test_each_selection_has_its_own_run(open_page, speeches, tmp_path):
    mainland = ISLANDS.replace("Islands", "Mainland")
    for where in ("", ISLANDS, mainland):
        open_page("map", corpus=speeches, where=where, word="the")
    library = server_state.library()
    runs = library.runs(server_state.LOCAL_VISITOR, speeches)
    words = [library.load_run(speeches, run.name).vectors.words for run in runs]
    assert [("sea" in each, "trade" in each) for each in words] == [(1, 1), (1, 0), (0, 1)]
    assert "where bloc is Mainland" in prose(open_page("saved", corpus=speeches, show="work"))

    export_workspace(library, server_state.LOCAL_VISITOR, tmp_path / "work")
    other = Library(tmp_path / "library", 10**8)
    import_workspace(other, tmp_path / "work", "ann")
    assert {run.name for run in runs} <= {run.name for run in other.runs("ann")}
    spelt = [note.value for note in other.notes.of("ann") if note.kind == "selection of runs"]
    assert json.loads(mainland) in map(json.loads, spelt)


def test_sense_names_stay_with_their_selection(open_page, speeches):
    """The word has six lines in either bloc, so a name would fit both."""
    senses = {"corpus": speeches, "word": "our", "by": "cues", "cues": "y1985", "show": "senses"}
    named = open_page("one_vector", where=ISLANDS, names="our early late", **senses)
    assert "early" in [box.value for box in named.text_input]
    other = open_page("one_vector", where=ISLANDS.replace("Islands", "Mainland"), **senses)
    assert "early" not in [box.value for box in other.text_input]


def test_two_selections_are_compared(open_page, speeches):
    since = {"column": "year", "values": [["1990", None]]}
    first = json.dumps([*json.loads(ISLANDS), since])
    second = json.dumps([{"query": "trade"}, since | {"values": [["2010", None]]}])
    app = open_page("texts", corpus=speeches, split="selections", first=first, second=second)
    [parts] = [s.call.result for s in script_of(app).steps if s.name == "parts"]
    assert parts.tokens == (50, 30)


@pytest.mark.parametrize(
    ("where", "message"),
    [("{", "cannot be read"), ("[3]", "cannot be read"), ('[{"query":"war"}]', "No document")],
)
def test_a_bad_selection_shows_no_result_and_can_be_cleared(open_page, speeches, where, message):
    app = open_page("search", corpus=speeches, q="sea", where=where)
    assert message in app.warning[0].value and "hits" not in prose(app)
    app.button(key="selection clear").click().run()
    assert "has 6 hits" in prose(app)
