import csv
import io
import zipfile

import pytest
import streamlit as st

from engine.text.corpus import build_corpus
from engine.text.document import Document
from ui.runtime import server_state
from ui.widgets import large_downloads

pytestmark = pytest.mark.usefixtures("empty_server")  # the size of a workspace depends on it

ESSAY = "=long text " * 1000


@pytest.fixture
def files(monkeypatch):
    """What each download button would save, by file name."""
    offered = {}
    monkeypatch.setattr(
        st, "download_button", lambda _, make, name, *__, **___: offered.update({name: make})
    )
    return offered


@pytest.fixture
def essays():
    """2,400 hits, which would repeat 26 MB of essays."""
    documents = [Document(f"r{n}", "tea " * 600, {"id": str(n), "essay": ESSAY}) for n in range(4)]
    return (
        server_state.library().add(build_corpus(documents), "essays", server_state.LOCAL_VISITOR).id
    )


def rows(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))


def preparing(app, label):
    return next(button for button in app.button if button.label.startswith(label))


def test_a_long_column_is_left_out_until_it_is_asked_for(open_page, essays, files):
    app = open_page("search", corpus=essays, q="tea")
    [name] = [name for name in files if name.startswith("lines-")]
    short = rows(files.pop(name)())
    assert len(short) == 2400 and list(short[0]) == ["left", "match", "right", "document", "id"]

    next(box for box in app.checkbox if box.label == "Include `essay`").check().run()
    button = preparing(app, "CSV of all 2,400 lines")
    assert name not in files and button.label.endswith("(about 27 MB)")
    button.click().run()
    content = files[name]()
    assert round(len(content) / 1e6) == 27
    assert rows(content) == [row | {"essay": f"'{ESSAY}"} for row in short]


def test_a_file_that_would_not_fit_in_memory_is_refused(open_page, essays, files, monkeypatch):
    app = open_page("search", corpus=essays, q="tea", sort="left")
    next(box for box in app.checkbox if box.label == "Include `essay`").check().run()
    monkeypatch.setattr("engine.limits.free_memory", lambda: 30_000_000)
    preparing(app, "CSV of all").click().run()
    assert any("needs about 54 MB of memory" in warning.value for warning in app.warning)


def test_a_job_makes_the_same_files_as_a_click(open_page, files, monkeypatch):
    open_page("one_vector", corpus="bank", show="senses")
    open_page("saved", corpus="royals", show="downloads")
    senses, vectors, counts = (files[n]() for n in ("senses.csv", "vectors.txt", "counts.zip"))
    assert len({row["sense"] for row in rows(senses)}) == 2
    files.clear()

    monkeypatch.setattr(large_downloads, "MOST_DIRECT_BYTES", 0)
    preparing(open_page("one_vector", corpus="bank", show="senses"), "CSV of every").click().run()
    app = open_page("saved", corpus="royals", show="downloads")
    preparing(app, "Download the vectors").click().run()
    preparing(app, "Download the counts").click().run()
    assert files["senses.csv"]() == senses and files["vectors.txt"]() == vectors.getvalue()
    packed = zipfile.ZipFile(io.BytesIO(files["counts.zip"]()))
    assert packed.read("words.txt") == zipfile.ZipFile(counts).read("words.txt")


def test_a_large_workspace_is_made_by_a_job_and_made_again_after_a_change(
    open_page, essays, files, monkeypatch
):
    def notes_in(content):
        return zipfile.ZipFile(io.BytesIO(content)).read("workspace.json")

    open_page("saved", show="workspace")
    direct = files.pop("workspace.glovelab")()
    monkeypatch.setattr(large_downloads, "MOST_DIRECT_BYTES", 0)
    app = open_page("saved", show="workspace")
    assert "workspace.glovelab" not in files
    preparing(app, "Save the workspace (about").click().run()
    made = files.pop("workspace.glovelab")()
    assert len(made) == pytest.approx(len(direct), abs=20) and b"essays" in notes_in(made)

    server_state.library().notes.put(
        server_state.LOCAL_VISITOR, None, "name", "later", "a later note"
    )
    preparing(app.run(), "Save the workspace (about").click().run()
    assert b"a later note" in notes_in(files["workspace.glovelab"]())
