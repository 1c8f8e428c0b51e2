import io
import json

import pandas as pd
import pytest
import streamlit as st

import engine
from engine.text.corpus import build_corpus
from engine.text.document import Document
from ui.frame import saved_word_lists
from ui.runtime import server_state
from ui.widgets import large_downloads

DRINKS = engine.WordList("=drinks", ["tea", "coffee"], exclude=["tea cup"])
ROWS = [
    ("=one", "tea and coffee in a tea cup", "north", "1990"),
    ("two", "a cup of coffee", "south", ""),
    ("three", "no drink", "north", "2000"),
]
HEAD = "document,region,year,tokens,'=drinks,cup"
LINES = ["'=one,north,1990,7,2,1", "two,south,,4,1,1", "three,north,2000,2,0,0"]


@pytest.fixture
def files(monkeypatch):
    offered = {}
    monkeypatch.setattr(
        st, "download_button", lambda _, make, name, *__, **___: offered.update({name: make})
    )
    return offered


@pytest.fixture
def open_table(open_page, monkeypatch):
    documents = [Document(name, text, {"region": r, "year": y}) for name, text, r, y in ROWS]
    source = server_state.library().add(build_corpus(documents), "cups", server_state.LOCAL_VISITOR)
    lists = {DRINKS.name: saved_word_lists.SavedList(DRINKS)}
    monkeypatch.setattr(saved_word_lists, "saved", lambda: lists)
    counted = json.dumps([saved_word_lists.reference(DRINKS), "cup"])
    usual = {"corpus": source.id, "show": "documents", "counted": counted}
    return lambda **params: open_page("saved", **usual | params)


def lines(files):
    return files.pop("documents.csv")().decode("utf-8-sig").splitlines()


def test_the_csv_has_each_documents_counts_and_no_formula(open_table, files):
    app = open_table()
    assert lines(files) == [HEAD, *LINES]
    app.multiselect("url_counted").set_value(["cup"]).run()
    assert lines(files)[1] == "'=one,north,1990,7,1"
    open_table(counted="")  # the visitor's lists
    assert lines(files)[0] == HEAD.removesuffix(",cup")


def test_the_table_follows_the_selection(open_table, files):
    open_table(where=json.dumps([{"column": "region", "values": ["north"]}]))
    assert lines(files) == [HEAD, LINES[0], LINES[2]]


def test_a_large_table_is_made_by_a_job(open_table, files, monkeypatch):
    monkeypatch.setattr(large_downloads, "MOST_DIRECT_BYTES", 0)
    app = open_table()
    assert "documents.csv" not in files
    app.button("prepare documents.csv").click().run()
    assert lines(files) == [HEAD, *LINES]


def test_theme_shares_add_up_to_the_document(open_page, files):
    open_page("saved", corpus="bank", show="documents", shares="yes")
    shares = pd.read_csv(io.BytesIO(files["documents.csv"]())).filter(like="theme: ")
    assert shares.shape[1] > 1 and shares.sum(axis=1).median() == pytest.approx(1)
