import io
import shutil

import pytest

import engine
from engine.progress import SILENT
from engine.storage.workspace import import_workspace
from tests.multilingual_model import GERMAN, copy_to, serving
from tests.workspace_files import export_workspace
from ui.frame.report.python_script import Script
from ui.frame.report.section_snapshot import from_record
from ui.runtime import access_control, import_jobs, server_state
from ui.runtime.server_state import CACHE, JOBS, LOCAL_VISITOR

pytestmark = pytest.mark.usefixtures("empty_server")


@pytest.fixture
def hub(tmp_path, monkeypatch):
    with serving(tmp_path, monkeypatch) as server:
        yield server
    JOBS.forget(lambda _key: True)  # or the next test would join this one's download


def imported(text=GERMAN):
    files = [("text.txt", io.BytesIO(text.encode()))]
    return import_jobs.import_uploads(files, "text.txt", None, LOCAL_VISITOR, SILENT)


def button(app, label):
    return next((each for each in app.main.button if each.label.startswith(label)), None)


def download(app):
    button(app, "Download 0 MB").click().run()
    assert app.session_state["background download"].done.wait(60)
    return app.run()


def sources(app):
    return app.dataframe[0].value.set_index("word").get("source")


def test_one_click_downloads_and_the_text_then_borrows(open_page, hub):
    corpus = imported()
    assert button(open_page("corpus", corpus=corpus), "Download 0 MB")
    app = open_page("map", corpus=corpus, word="könig")
    assert sources(app) is None and hub.requests == []
    hub.fault = "gone"
    assert "could not be downloaded" in download(app).warning[0].value
    hub.fault = None
    assert not download(app).warning and not button(app, "Download 0 MB")
    app = open_page("map", corpus=corpus, word="fürst")
    assert sources(app)["könig"] == "multilingual"
    app.main.toggle[0].set_value(True).run()
    assert app.query_params["model"].startswith("small-glove~")


def test_english_and_tiny_texts_get_no_offer_and_it_can_be_declined(open_page, hub):
    for text in ("The king rode to his castle, and the queen sang.\n" * 120, GERMAN[:500]):
        assert not button(open_page("map", corpus=imported(text)), "Download 0 MB")
    app = open_page("map", corpus=imported())
    assert not button(button(app, "Not now").click().run(), "Download 0 MB")


def test_a_link_downloads_nothing_and_only_the_host_may(open_page, hub, monkeypatch):
    view = {"corpus": imported(), "model": "borrowed~background-multilingual"}
    monkeypatch.setattr(access_control, "listens_on_network", lambda: True)
    for is_host in (False, True):
        monkeypatch.setattr(access_control, "has_host_key", lambda _, is_host=is_host: is_host)
        app = open_page("map", **view)
        assert "has not been downloaded" in app.warning[0].value
        assert bool(button(app, "Download 0 MB")) == is_host
    assert hub.requests == []
    assert [each.value for each in download(app).warning] == [] and sources(app) is not None


def test_a_selection_borrows_from_the_same_background(open_page, hub):
    copy_to(hub.folder)
    app = open_page("map", corpus=imported(), word="pferd", where='[{"query":"pferd"}]')
    assert not app.warning and sources(app) is not None


def test_the_report_names_the_model_and_its_python_repeats_the_page(
    open_page, hub, tmp_path, monkeypatch
):
    copy_to(hub.folder)
    app = open_page("map", corpus=imported(), word="fürst")
    sheet, names = app.session_state.page_record, {}
    finding = from_record(sheet, "Map")
    assert (
        "paraphrase-multilingual-MiniLM" in finding.methods and "Reimers" in finding.references[-1]
    )
    monkeypatch.chdir(tmp_path)
    (tmp_path / "text.txt").write_text(GERMAN, "utf-8")
    exec(Script(sheet.calls, sheet.grounds).text(ending=[]), names)
    trust = names["neighbour_trust"].set_index("word")
    assert (
        list(trust.index) == list(sources(app).index) and trust["source"]["könig"] == "background"
    )


def test_the_extended_background_credits_both_of_its_sources(open_page, hub):
    copy_to(hub.folder)
    app = open_page("map", corpus="royals", model="borrowed~background-wikipedia-extended")
    methods = from_record(app.session_state.page_record, "Map").methods
    assert "ridge regression on its 20,000" in methods and "paraphrase-multilingual" in methods
    assert engine.sample("wikipedia").licence in methods


def test_a_workspace_opens_its_run_without_the_background(open_page, hub, tmp_path):
    copy_to(hub.folder)
    library, corpus = server_state.library(), imported(GERMAN + "Ende.")
    before = open_page("map", corpus=corpus, word="fürst").dataframe[0].value
    export_workspace(library, LOCAL_VISITOR, tmp_path / "file")
    library.delete_source(corpus, LOCAL_VISITOR)
    shutil.rmtree(hub.folder)
    for store in (JOBS, CACHE):
        store.forget(lambda _key: True)
    known = {source.id for source in library.sources(LOCAL_VISITOR)}
    import_workspace(library, tmp_path / "file", LOCAL_VISITOR, samples=["royals"])
    (corpus,) = {source.id for source in library.sources(LOCAL_VISITOR)} - known
    (run,) = library.runs(LOCAL_VISITOR, corpus)
    app = open_page("map", corpus=corpus, word="fürst", model=run.name.partition("/")[2])
    assert app.dataframe[0].value[["word", "cosine"]].equals(before[["word", "cosine"]])
    assert not app.warning and hub.requests == []
