import io
from urllib.parse import parse_qsl

import numpy as np
import pytest

import engine
from engine.progress import SILENT
from engine.samples import samples
from engine.storage.library_entries import run_key
from engine.text.corpus_loader import Reading
from ui.frame import view
from ui.runtime import home_folder, import_jobs, server_state
from ui.runtime.cache.cache_keys import Key
from ui.runtime.server_state import CACHE

pytestmark = pytest.mark.usefixtures("empty_server")

TEXT = "The cat's 2 dogs sat on the mat\nthe dog sat on the log\n" * 3


def run_snippet(open_page, **params):
    """The vectors that the page's lines give, and those that the app trained."""
    open_page("saved", **params)
    names = {}
    exec(open_page("saved", show="python", **params).code[0].value, names)
    library, source = server_state.library(), params["corpus"]
    settings = names["run"].settings
    runs = (
        library.load_run(source, r.name) for r in library.runs(server_state.LOCAL_VISITOR, source)
    )
    kept = [r for r in runs if r.settings == settings]
    return names["vectors"], kept[-1].vectors


def test_the_page_offers_vectors_and_counts(open_page):
    app = open_page("saved", corpus="four-sentences", vectors_as="spacy")
    words = len(samples()["four-sentences"].corpus().words)
    assert app.subheader[0].value.startswith(f"{words} word vectors")
    assert f"counts of {words} words" in app.subheader[1].value
    assert "spacy init vectors" in app.code[0].value


@pytest.mark.parametrize("model", ["glove~dim-3~epochs-7~seed-5", "ppmi-svd~dim-4"])
def test_python_repeats_a_run_on_a_sample(open_page, model):
    mine, app = run_snippet(open_page, corpus="bank", model=model, counts="2-harmonic-2")
    assert mine.words == app.words and np.array_equal(mine.matrix, app.matrix)


def test_python_repeats_an_upload_and_its_reading(open_page, tmp_path, monkeypatch):
    name, owner = "it's.txt", server_state.LOCAL_VISITOR
    (tmp_path / name).write_text(TEXT)
    monkeypatch.chdir(tmp_path)
    first = import_jobs.import_uploads(
        [(name, io.BytesIO(TEXT.encode()))], name, None, owner, SILENT
    )
    for source in (first, "four-sentences"):
        reading = Reading(lowercase=False, numbers="drop", drop_words=("on",), boundary="line")
        again = import_jobs.read_again(source, reading, owner, SILENT)
        mine, app = run_snippet(open_page, corpus=again, model="glove~dim-2~epochs-3")
        assert "on" not in mine.words
        assert mine.words == app.words and np.array_equal(mine.matrix, app.matrix)


def test_python_for_skip_gram_gives_the_same_model(open_page):
    mine, app = run_snippet(open_page, corpus="bank", model="fasttext~dim-4~epochs-1~min_count-1")
    assert mine.words == app.words and mine.subwords.table.shape == app.subwords.table.shape


def test_deleting_the_upload_in_view_removes_it_from_disk_and_memory(open_page, upload):
    source = upload(TEXT, "<b>mine</b>")
    open_page("saved", corpus=source)
    assert len(server_state.library().runs(server_state.LOCAL_VISITOR, source)) == 1
    exported_lesson = home_folder.path() / home_folder.CLASS_LESSON
    exported_lesson.write_text(TEXT)
    app = open_page("saved", corpus=source, show="work")
    app.button(f"delete {source}").click().run()
    assert not exported_lesson.exists()
    assert not app.exception and not app.error and not app.warning
    assert server_state.library().runs(server_state.LOCAL_VISITOR, source) == []
    assert Key("corpus", None, source) not in CACHE
    with pytest.raises(engine.InputError, match="gone"):
        view.of_source(source)


def shown(app):
    return " ".join(element.value for element in app.main.markdown)


def test_a_link_gives_the_text_but_not_the_original_files(open_page):
    files = [("diary.txt", io.BytesIO(TEXT.encode())), ("secret.doc", io.BytesIO(b"not read"))]
    source = import_jobs.import_uploads(files, "diary.txt", None, "ann", SILENT)
    with pytest.raises(engine.InputError, match="Only the person who uploaded"):
        import_jobs.read_again(source, Reading(lowercase=False), server_state.LOCAL_VISITOR, SILENT)
    assert import_jobs.own_origin(source, "ann").names == ("diary.txt", "secret.doc")
    for page, show in (("corpus", "overview"), ("corpus", "reading"), ("saved", "python")):
        app = open_page(page, corpus=source, show=show)
        assert "secret" not in str([getattr(element, "proto", "") for element in app.main])
    assert "diary.txt" in app.code[0].value


def test_a_copy_made_by_a_link_is_named_and_goes_with_the_upload(open_page):
    library, corpus = server_state.library(), samples()["four-sentences"].corpus()
    source = library.add(corpus, "diary", "ann").id
    again = library.add(corpus, "diary (fixed)", server_state.LOCAL_VISITOR, read_from=source).id
    assert "deleted when its owner deletes the original" in shown(open_page("saved", show="work"))
    library.delete_source(source, "ann")
    assert library.source(again) is None


def test_uploads_and_runs_are_renamed(open_page, upload):
    source = upload(TEXT)
    open_page("saved", corpus=source)
    (run,) = server_state.library().runs(server_state.LOCAL_VISITOR, source)
    app = open_page("saved", corpus=source, show="work")
    app.text_input(f"name {source}").set_value("Letters").run()
    app.text_input(f"name {run_key(source, run.name)}").set_value("*First*").run()
    assert "**Letters**" in shown(app) and r"**\*First\***" in shown(app)
    assert app.sidebar.selectbox[1].format_func(run.name).startswith("*First*")


@pytest.mark.parametrize("restart", [False, True])
def test_a_damaged_upload_is_named_and_can_be_deleted(open_page, upload, restart):
    source = upload(TEXT, "broken")
    open_page("saved", corpus=source)
    (server_state.library().store.folder(source) / "item.zip").write_bytes(b"PK")
    if restart:
        server_state.library.cache_clear()
    (warning,) = open_page("saved", show="workspace").warning
    assert "**broken**: it is damaged" in warning.value and "on broken**: its" in warning.value
    app = open_page("saved", show="work")
    app.button(f"delete {source}").click().run()
    assert "broken" not in shown(app) and not open_page("saved", show="workspace").warning


@pytest.mark.parametrize("in_memory", [False, True])
def test_a_damaged_run_is_trained_again_by_its_link(open_page, upload, in_memory):
    source = upload(TEXT)
    open_page("saved", corpus=source, counts="2-flat-1", model="glove~dim-3~epochs-2")
    (run,) = server_state.library().runs(server_state.LOCAL_VISITOR, source)
    file = server_state.library().store.folder(run_key(source, run.name)) / "item.zip"
    file.write_bytes(b"PK")
    if not in_memory:
        CACHE.forget(lambda key: key.source == source)
        server_state.JOBS.forget(lambda key: key.source == source)
    open_page("saved", show="workspace")  # finds the damage
    (link,) = open_page("saved", show="work").main.get("page_link")
    open_page("train", **dict(parse_qsl(link.proto.query_string)))
    assert server_state.library().load_run(source, run.name).vectors.dim == 3
    assert server_state.library().damaged(server_state.LOCAL_VISITOR) == []
