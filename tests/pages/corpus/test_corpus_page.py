import gzip
import io

import pytest

from engine.errors import InputError
from engine.progress import SILENT
from engine.samples import samples
from engine.text.corpus import build_corpus
from engine.text.corpus_loader import Reading
from engine.text.document import Document
from tests.file_builders import PARAGRAPHS, delimited, rows
from ui.runtime import import_jobs
from ui.runtime.server_state import LOCAL_VISITOR, library
from ui.runtime.vector_imports import import_vectors

SECTIONS = ["overview", "metadata", "words", "windows", "reading", "samples", "add"]


def uploaded(files):
    uploads = [(name, io.BytesIO(text.encode())) for name, text in files.items()]
    return import_jobs.import_uploads(uploads, "notes", None, LOCAL_VISITOR, SILENT)


def labelled(widgets, label):
    return next(widget for widget in widgets if widget.label == label)


def sizes(app):
    app.query_params["show"] = "words"
    app.run()
    return {metric.label: metric.value for metric in app.metric}


def source(app):
    value = app.query_params["corpus"]
    return value if isinstance(value, str) else value[0]


@pytest.mark.parametrize("section", SECTIONS)
@pytest.mark.parametrize("corpus", ["four-sentences", "wikipedia", "one word"])
def test_every_section_opens(open_page, corpus, section):
    corpus = corpus if corpus in samples() else uploaded({"a.txt": "word"})
    app = open_page("corpus", corpus=corpus, show=section)
    assert not app.warning
    assert app.main.markdown or app.main.info or app.main.subheader


def test_sizes_and_search(open_page, upload):
    app = open_page("corpus", corpus=upload("to be or not to be"), show="words", find="O")
    assert sizes(app) == {"Tokens": "6", "Different words": "4", "Documents": "1"}
    assert app.dataframe[0].value[["word", "count"]].to_numpy().tolist() == [
        ["to", 2],
        ["not", 1],
        ["or", 1],
    ]


def test_counting_goes_into_the_url(open_page, upload):
    app = open_page("corpus", corpus=upload("to be or not to be"), show="windows")
    labelled(app.number_input, "Minimum count").set_value(2).run()
    assert "4-flat-2" in app.query_params["counts"]
    assert any("2 of 4 words, and 66.7%" in text.value for text in app.markdown)
    labelled(app.number_input, "Minimum count").set_value(3).run()
    assert "Lower the minimum count" in app.main.warning[0].value


def test_pasting_opens_the_text_and_bad_input_changes_nothing(open_page):
    app = open_page("corpus", corpus="bank", show="add", way="paste")
    app.text_area[0].set_value("?!")
    labelled(app.button, "Read the text").click().run()
    assert "no words" in app.warning[0].value
    assert source(app) == "bank"
    app.text_area[0].set_value("BMW <b>café</b>")
    labelled(app.button, "Read the text").click().run()
    assert library().load(source(app)).words == ("b", "bmw", "café")
    assert sizes(app)["Tokens"] == "4"


def test_another_column_makes_a_new_source(open_page):
    first = uploaded({"a.csv": delimited(rows(PARAGRAPHS))})
    app = open_page("corpus", corpus=first, show="reading")
    labelled(app.selectbox, "Text column").set_value("year")
    labelled(app.button, "Read again").click().run()
    assert library().load(source(app)).words == ("1990", "1991", "1992")
    assert library().source(source(app)).title == "notes (column year)"
    assert library().load(first).frequency("bank") == 2


def test_commas_part_the_words_to_leave_out(open_page):
    app = open_page("corpus", corpus=uploaded({"a.txt": "hot tea, cold ice"}), show="reading")
    labelled(app.text_input, "Leave out these words").set_value("hot,cold")
    labelled(app.button, "Read again").click().run()
    assert library().load(source(app)).words == ("ice", "tea")


def test_skipped_files_are_named_and_repeats_can_be_dropped(open_page):
    app = open_page("corpus", corpus=uploaded({"a.txt": "ice", "b.txt": "Ice", "c.pdf": "x"}))
    assert "`c.pdf`" in app.warning[0].value
    assert "1 duplicate document" in app.session_state.page_record.shown["drop_copies"].markdown
    labelled(app.button, "Fix").click().run()
    assert sizes(app)["Documents"] == "1"
    assert not app.main.info


def test_uploaded_vectors_show_their_size_and_what_was_mended(open_page):
    content = io.BytesIO(b"ice 1.0 0.5\nsteam 0.5 1.0\nice 2.0 2.0\n")
    kept = import_vectors(("mine.txt", content), LOCAL_VISITOR, SILENT)
    app = open_page("corpus", corpus=kept)
    assert sizes(app) == {"Words": "2", "Dimension": "2"}
    assert "repeat an earlier word" in app.main.info[0].value
    with pytest.raises(InputError, match=r"^mine\.txt"):
        import_vectors(("mine.txt", io.BytesIO(b"prose")), LOCAL_VISITOR, SILENT)


@pytest.mark.parametrize(
    "name, expected",
    [
        ("text8", {"Tokens": "6", "Different words": "4", "Documents": "1"}),
        ("glove-wiki-gigaword-50", {"Words": "2", "Dimension": "2"}),
    ],
)
def test_a_download_is_opened_as_what_it_is(open_page, monkeypatch, tmp_path, name, expected):
    path = tmp_path / f"{name}.gz"
    path.write_bytes(gzip.compress(b"ice 1.0 0.5\nsteam 0.5 1.0\n"))
    monkeypatch.setattr(import_jobs, "fetch", lambda name, progress: path)
    app = open_page("corpus", show="add", way="download")
    assert sizes(app.button(f"fetch {name}").click().run()) == expected


def test_a_sample_can_be_read_again_and_again():
    options = Reading(boundary="line", drop_stop_words=True)
    second = import_jobs.read_again("bank", options, LOCAL_VISITOR, SILENT)
    third = import_jobs.read_again(second, Reading(boundary="line"), LOCAL_VISITOR, SILENT)
    assert library().load(second).frequency("the") == 0
    assert library().load(third).digest == samples()["bank"].corpus().digest


@pytest.mark.parametrize("dropped, words", [(True, "der fluss"), (False, "der fluss and the")])
def test_a_corpus_stored_with_the_english_stop_words_option_is_read_again(tmp_path, dropped, words):
    (tmp_path / "0").write_text("Der Fluss and the")
    stored = {"language": "de", "drop_english_stop_words": dropped, "drop_words": ["see"]}
    details = {"title": "a", "reading": stored, "report": {}, "names": ["a.txt"], "sample": ""}
    corpus = build_corpus([Document("a.txt", words)], language="de")
    old = library().add(corpus, "a", LOCAL_VISITOR, details, tmp_path).id
    reading = import_jobs.origin_of(old).reading
    again = library().load(import_jobs.read_again(old, reading, LOCAL_VISITOR, SILENT))
    assert "see" in reading.drop_words
    assert again.words == library().load(old).words == corpus.words


def test_uploaded_names_are_not_paths(tmp_path):
    names = [str(tmp_path / "chosen.txt"), "../up.txt", "C:\\a.txt", "x" * 400, "same"]
    kept = uploaded(dict.fromkeys(names, "ice"))
    assert sorted(library().load(kept).document_names) == sorted(names)
    assert sorted(path.name for path in library().files(kept, "local").iterdir()) == list("01234")
    assert not list(tmp_path.iterdir())


def test_a_folder_of_this_machine_is_kept_for_another_reading(tmp_path):
    (tmp_path / "a.txt").write_text("Ice")
    first = import_jobs.import_files([tmp_path], "folder", LOCAL_VISITOR, SILENT)
    (tmp_path / "a.txt").unlink()
    second = import_jobs.read_again(first, Reading(lowercase=False), LOCAL_VISITOR, SILENT)
    assert library().load(second).words == ("Ice",)


def test_a_failed_import_keeps_nothing():
    before = library().used_bytes()
    with pytest.raises(InputError, match=r"a\.txt: It is empty"):
        uploaded({"a.txt": ""})
    assert library().used_bytes() == before
