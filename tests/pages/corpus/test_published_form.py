import gzip
import io
from dataclasses import replace

import numpy as np
import pytest

import engine
from engine.progress import SILENT
from engine.storage import published_vectors
from engine.storage.published_vectors import GLOVE_SETS
from tests.background_vectors import topic_background, topic_text
from tests.published_files import fasttext_model, serving, zipped
from ui.frame import view
from ui.frame.report.provenance import line_of
from ui.runtime import background_vectors, shelf_notes
from ui.runtime.data_source import DataSource
from ui.runtime.server_state import LOCAL_VISITOR, library
from ui.runtime.vector_imports import import_published, import_vectors

BACKGROUND = topic_background()
ROWS = zip(BACKGROUND.words, BACKGROUND.matrix, strict=True)
TEXT = "".join(f"{word} {' '.join(map(str, row))}\n" for word, row in ROWS).encode()
MODEL = fasttext_model([b"kitten", b"mitten", b"dog"], buckets=500)
FORM = {"show": "add", "way": "published", "published": "fasttext", "language": "de"}


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    files = {"cc.de.300.vec.gz": gzip.compress(TEXT)}
    with serving(files) as server:
        monkeypatch.setattr(published_vectors, "_FASTTEXT", server.url)
        yield server


def prose(app):
    return " ".join(element.value for element in [*app.markdown, *app.caption])


def test_the_form_says_what_it_would_fetch_and_fetches_nothing_unasked(open_page, server):
    app = open_page("corpus", **FORM, keep="20000")
    assert "**about 13 MB** of `cc.de.300.vec.gz` from `127.0.0.1" in prose(app)
    assert "Facebook AI Research" in prose(app) and server.requests == 0


def test_downloaded_vectors_open_with_their_credit_and_serve_as_a_background(
    open_page, upload, server
):
    app = open_page("corpus", **FORM).button("fetch published").click().run()
    source = app.query_params["corpus"]
    assert np.array_equal(library().load(source).matrix, BACKGROUND.matrix)
    assert "Facebook AI Research" in prose(app)
    app = open_page("train", corpus=upload(topic_text()), model=f"borrowed~background-{source}")
    [chooser] = [box for box in app.main.selectbox if box.value == source]
    assert background_vectors.title(source) in chooser.options and not app.main.warning


def test_a_failed_download_keeps_nothing_and_can_be_tried_again(open_page, server):
    before = library().sources(LOCAL_VISITOR)
    server.breaks_at = lambda _start: 100
    app = open_page("corpus", **FORM).button("fetch published").click().run()
    assert "broke" in app.warning[0].value and library().sources(LOCAL_VISITOR) == before
    server.breaks_at = lambda _start: None
    app.button("fetch published").click().run()
    assert len(library().sources(LOCAL_VISITOR)) == len(before) + 1


def test_what_would_not_fit_on_the_disk_is_not_fetched(open_page, server, monkeypatch):
    monkeypatch.setattr(library().store, "limit_bytes", 10**9)
    app = open_page("corpus", **FORM, ngrams="yes").button("fetch published").click().run()
    assert "Saving this needs 2" in app.warning[0].value and server.requests == 0


def test_a_student_cannot_download(open_page, monkeypatch):
    monkeypatch.setenv("GLOVELAB_CLASS", "1")
    app = open_page("corpus", **FORM)
    assert "only the host" in app.main.info[0].value
    assert "fetch published" not in [button.key for button in app.button]


def test_subwords_works_on_a_model_without_a_corpus(open_page):
    source = import_vectors(("model.bin", io.BytesIO(MODEL)), LOCAL_VISITOR, SILENT, limit=2)
    assert library().load(source).words == ("kitten", "mitten")
    app = open_page("subwords", corpus=source, typed="kittens")
    # Of 7 trigrams and 6 four-grams, "ens", "ns>", "tens" and "ens>" are in no other word.
    assert "9 of its 13" in prose(app) and "in 500 vectors" in prose(app)
    assert sorted(app.dataframe[0].value.word) == ["kitten", "mitten"]
    app = open_page("subwords", corpus=source, show="pair", form_a="kitten", form_b="kittens")
    assert "share 9 n-grams" in app.subheader[0].value and len(app.metric) == 1
    assert "needs sentences" in open_page("subwords", corpus=source, show="rare").info[0].value


def test_a_report_reads_the_same_words_from_the_makers_file(server, tmp_path, monkeypatch):
    published = GLOVE_SETS["Twitter"][25]
    server.files[published.file_name] = zipped({"other": "", "glove.twitter.27B.25d.txt": TEXT})
    local = replace(published, url=f"{server.url}/{published.file_name}")
    source = view.of_source(import_published(local, 5, LOCAL_VISITOR, SILENT))
    line = line_of(DataSource.ready_made, source)
    (tmp_path / published.file_name).write_bytes(server.files[published.file_name])
    monkeypatch.chdir(tmp_path)
    assert eval(line.code(str), {"engine": engine}).words == BACKGROUND.words[:5]
    assert "Stanford" in " ".join(line.describe())
    assert source.model_name == "GloVe Twitter, 25d"


def test_vectors_on_the_shelf_are_a_background_for_everyone():
    source = library().add(BACKGROUND, "The host's", "host").id
    assert source not in background_vectors.choices("wikipedia")
    shelf_notes.put(shelf_notes.CORPUS, source, source)
    assert source in background_vectors.choices("wikipedia")
    library().delete_source(source, "host")
