from pathlib import Path

import plotly.graph_objects as go
import pytest
from streamlit.testing.v1 import AppTest

from engine.text.corpus import build_corpus
from engine.text.document import Document
from ui.frame import url
from ui.runtime import access_control, server_state, tasks


@pytest.fixture(autouse=True)
def patient(monkeypatch):
    """Pages wait for their jobs, so that one run of the script draws the finished page."""
    monkeypatch.setattr(tasks, "PATIENCE", dict.fromkeys(tasks.PATIENCE, 200))
    monkeypatch.setattr(access_control, "listens_on_network", lambda: False)


@pytest.fixture(autouse=True)
def written_charts(monkeypatch):
    """The figures that a report's Python saves, by file name. None reaches the disk."""
    figures = {}
    monkeypatch.setattr(go.Figure, "write_html", lambda self, name: figures.update({name: self}))
    return figures


@pytest.fixture(scope="module")
def empty_server(tmp_path_factory):
    """For a module whose pages list all that is stored, and so would show other tests' work."""

    def restart():
        server_state.library.cache_clear()
        server_state.JOBS.forget(lambda _key: True)
        server_state.CACHE.forget(lambda _key: True)

    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GLOVELAB_HOME", str(tmp_path_factory.mktemp("home")))
        restart()
        yield
    restart()


@pytest.fixture
def open_page():
    """open_page("ratios", corpus="bank", a="loan") is the page with those URL parameters."""

    def run(page, **params):
        app = AppTest.from_file(Path(__file__).with_name("app_script.py"), default_timeout=240)
        app.query_params.update({name: str(value) for name, value in params.items()})
        app.switch_page(str(url.page_file(page))).run()
        assert not app.exception
        assert not app.error, app.error[0].value
        return app

    return run


@pytest.fixture
def upload():
    """upload("some text") stores a corpus and returns its id, for `corpus=`."""

    def add(text, title="notes.txt", **reading):
        corpus = build_corpus([Document(title, text)], **reading)
        return server_state.library().add(corpus, title, server_state.LOCAL_VISITOR).id

    return add


@pytest.fixture
def lesson_forgotten():
    """The place in the lesson is a note, which would outlive the test."""
    yield
    notes = server_state.library().notes
    for note in notes.of(server_state.LOCAL_VISITOR):
        if note.kind == "lesson":
            notes.remove(note)
