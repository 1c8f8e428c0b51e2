import io

import pytest

import engine
from engine.progress import SILENT
from tests.background_vectors import topic_background, topic_text
from ui.frame.report.python_script import Script
from ui.runtime import import_jobs, server_state
from ui.widgets import neighbour_lists

ENGLISH = "The king rode to his castle.\nThe queen sang in her garden.\nA zorble rode.\n" * 80


def imported(text):
    files = [("text.txt", io.BytesIO(text.encode()))]
    return import_jobs.import_uploads(files, "text.txt", None, server_state.LOCAL_VISITOR, SILENT)


def captions(app):
    return " ".join(caption.value for caption in app.main.caption)


@pytest.fixture
def background():
    vectors = topic_background(moved=("bird4",))
    return server_state.library().add(vectors, "lender.txt", server_state.LOCAL_VISITOR).id


def test_a_new_upload_borrows_and_one_switch_gives_the_text_alone(open_page):
    app = open_page("map", corpus=imported(ENGLISH), word="king")
    assert list(app.dataframe[0].value) == ["word", "cosine", "stable", "source"]
    assert "on 10 resamples" in captions(app) and "without any evidence from the text" in captions(
        app
    )
    app.main.toggle[0].set_value(True).run()
    assert "unconfirmed" not in captions(app)
    assert app.query_params["model"].startswith("small-glove~")
    assert "source" not in app.dataframe[0].value
    app.sidebar.toggle[0].set_value(False).run()
    assert app.query_params["model"].startswith("borrowed~")


def test_an_upload_that_the_background_does_not_know_opens_alone(open_page):
    corpus = imported(topic_text())
    app = open_page("map", corpus=corpus)
    assert "source" not in app.dataframe[0].value and not app.toggle
    assert "knows only" in open_page("map", corpus=corpus, show="unlike").warning[0].value


def test_wikipedia_is_no_source_for_a_word_that_it_lacks(open_page):
    corpus = imported(ENGLISH + "Zorblax the king met Quuxly.\n")
    assert set(open_page("map", corpus=corpus, word="zorblax").dataframe[0].value["source"]) == {
        "unconfirmed"
    }
    sources = open_page("map", corpus=imported(ENGLISH + "A prince."), word="prince").dataframe[0]
    assert sources.value.set_index("word")["source"]["king"] == "Wikipedia"


def test_matrix_has_the_counts_of_a_model_that_borrows(open_page):
    view = {"corpus": imported(ENGLISH + "A zorblax king."), "counts": "2-flat-5"}
    app = open_page("matrix", **view)
    assert "at most 10 words apart" in captions(app) and "are removed first" not in captions(app)
    alone = open_page("matrix", **view, model="small-glove")
    assert "at most 2 words apart" in captions(alone) and "fewer than 5 times" in captions(alone)


def test_a_larger_text_gets_the_estimate(open_page, upload, monkeypatch):
    monkeypatch.setattr(neighbour_lists, "_SMALL_TOKENS", 5)
    app = open_page("map", corpus=upload(topic_text()), word="fish1")
    assert app.dataframe[0].value["stable"][0].startswith("●") and "estimated" in captions(app)


def test_uploaded_vectors_serve_as_the_background(
    open_page, upload, background, tmp_path, monkeypatch
):
    app = open_page("map", corpus=imported(topic_text()), show="unlike")
    next(box for box in app.main.selectbox if box.label == "Background vectors").select(
        background
    ).run()
    ranking, here, there = (table.value["word"] for table in app.dataframe[:3])
    assert ranking[0] == "bird4" and {word[:4] for word in there} == {"tree"}
    assert {word[:4] for word in here} == {"bird"}

    monkeypatch.chdir(tmp_path)
    (tmp_path / "text.txt").write_text(topic_text())
    engine.write_vectors(topic_background(moved=("bird4",)), "lender.txt")
    sheet, names = app.session_state.page_record, {}
    exec(Script(sheet.calls, sheet.grounds).text(ending=[]), names)
    assert names["unlike_background"]["word"][0] == "bird4"


def test_a_run_outlives_its_background(open_page, upload, background):
    view = {"corpus": upload(topic_text()), "model": f"borrowed~background-{background}"}
    open_page("train", **view)
    server_state.library().delete_source(background, server_state.LOCAL_VISITOR)
    assert "source" in open_page("map", **view).dataframe[0].value
    assert "is gone" in open_page("map", show="unlike", **view).warning[0].value


def test_one_word_repeated_is_explained(open_page, upload):
    app = open_page("map", corpus=upload("again " * 500), show="stability")
    assert "no other word to tell it from" in app.warning[0].value


def test_words_that_all_keep_the_same_company_are_explained(open_page, upload):
    corpus = upload("round and about\n" * 200)
    for show in ("map", "stability"):
        assert "almost zero" in captions(open_page("map", corpus=corpus, show=show, word="round"))


def test_an_analogy_says_that_it_borrows(open_page):
    app = open_page("analogies", corpus=imported(ENGLISH), qa="king", qb="queen", qc="his")
    assert "may come from there and not from this text" in captions(app)
    assert list(app.dataframe[2].value) == ["word", "cosine", "stable", "source"]
