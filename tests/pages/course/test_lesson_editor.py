"""Writing, copying, sending and shelving a lesson."""

import io
import zipfile
from dataclasses import replace

import pandas as pd
import pytest

from engine.analysis.search.word_list import WordList
from engine.errors import InputError
from engine.storage.notes import LESSON
from ui.course.classroom.light_lesson import class_site
from ui.course.lessons import course_shelf, lesson_file, saved_lessons
from ui.course.lessons.editor import answer_picker, file_exchange
from ui.course.lessons.lesson_file import Lesson, Question, Stop, built_in
from ui.frame import escaping, saved_word_lists
from ui.runtime import access_control, server_state
from ui.runtime.server_state import LOCAL_VISITOR, library

TEXT = "el gato duerme en la casa\nel perro duerme en la calle\nel gato come pescado\n" * 5


@pytest.fixture(autouse=True)
def no_notes(empty_server):
    for note in library().notes.all():
        library().notes.remove(note)


@pytest.fixture
def in_class(monkeypatch):
    def become(visitor):
        monkeypatch.setattr(access_control, "listens_on_network", lambda: True)
        monkeypatch.setattr(access_control, "visitor_secret", lambda _cookies: visitor)
        monkeypatch.setattr(access_control, "has_host_key", lambda _cookies: visitor == "teacher")

    return become


def widget(widgets, label, number=0):
    return [each for each in widgets if each.label.startswith(label)][number]


def press(app, label, number=0):
    app = widget(app.button, label, number).click().run()
    assert not app.exception and not app.error
    return app


def stored(owner=LOCAL_VISITOR):
    notes = library().notes.of(owner)
    return [saved_lessons.read(note) for note in notes if note.kind == LESSON]


def lesson_on(corpus, **params):
    question = Question("q", "word", "¿Quién come?", "Maúlla.", "Come pescado.", ("Gato",))
    stop = Stop("a", "Gatos", "Mira $x^2$", "search", {"corpus": corpus, **params}, (question,))
    return Lesson("mine", "Animales", "es", (stop,))


def test_a_view_becomes_a_stop_with_an_answer_and_a_control_from_it(open_page):
    app = press(open_page("ratios", corpus="ice-steam", probes="gas solid"), "Add to my lesson")
    widget(app.text_area, "Text").set_value("Compare *ice* and steam.")
    press(app, "Number")  # typed and clicked in one run
    widget(app.text_area, "Question").set_value("The ratio of solid?")
    widget(app.selectbox, "Table").select("Ratios").run()
    widget(app.selectbox, "Row").select("2. solid")
    widget(app.selectbox, "Column").select("Ratio").run()
    press(app, "Use `8`")
    assert widget(app.text_input, "Answer").value == "8"
    widget(app.selectbox, "Control").select("probe").run()
    [[stop]] = [lesson.stops for lesson in stored()]
    assert (stop.page, stop.params) == ("ratios", {"corpus": "ice-steam", "probes": "gas solid"})
    assert stop.text == "Compare *ice* and steam." and stop.control.values == ("gas", "solid")
    assert [(q.prompt, q.answer) for q in stop.questions] == [("The ratio of solid?", 8)]
    reloaded = open_page("ratios", **app.query_params)
    assert widget(reloaded.text_area, "Question").value == "The ratio of solid?"


def test_rows_that_start_alike_are_told_apart_by_their_second_cell():
    table = pd.DataFrame({"word": ["nela", "nela"], "chapter": ["I", "II"], "hits": [1, 9]})
    assert answer_picker.row_labels(table) == ["1. nela · I", "2. nela · II"]
    assert answer_picker.row_labels(table[:1]) == ["1. nela"]


def test_the_joining_screen_names_the_class_lesson(open_page, in_class, monkeypatch):
    monkeypatch.setattr(class_site, "_current", None)
    monkeypatch.setattr(class_site, "is_stored", lambda: False)
    in_class("teacher")
    expected = f"“{escaping.md(built_in().title)}” is not prepared"
    assert any(expected in text.value for text in open_page("host").markdown)


def test_a_stop_keeps_its_selection_but_no_upload_that_another_page_left(open_page, upload):
    where = '[{"column":"topic","values":["money"]}]'
    press(open_page("matrix", corpus="bank", where=where, other=upload(TEXT)), "Add to my lesson")
    assert stored()[0].stops[0].params == {"corpus": "bank", "where": where}


def test_stops_are_duplicated_moved_and_deleted(open_page):
    saved_lessons.add(lesson_on("bank"))
    app = press(open_page("lessons"), "Duplicate")
    first, copy = stored()[0].stops
    assert copy.text == first.text and copy.questions[0].id != first.questions[0].id
    press(app, "Down")
    assert stored()[0].stops == (copy, first)
    app.button(f"delete stop {copy.id}").click().run()
    assert stored()[0].stops == (first,)


def test_a_student_gets_a_hint_then_the_explanation_and_keeps_the_answer(open_page):
    saved_lessons.add(lesson_on("bank"))
    address = {"corpus": "bank", "lesson": "mine.a"}
    app = open_page("search", **address)
    widget(app.text_input, "¿Quién").set_value("perro")
    assert any("Maúlla." in text.value for text in press(app, "Check").markdown)
    widget(app.text_input, "¿Quién").set_value(" gato")
    press(app, "Check")
    assert "Come pescado." in open_page("search", **address).success[0].value


def test_use_my_corpus_proposes_its_words_and_keeps_no_old_answer(open_page, upload):
    own = upload(TEXT)
    press(open_page("lessons", corpus=own), "Copy it onto")
    [copy] = stored()
    ratios, senses = copy.find("ratios"), copy.find("two-senses")
    assert ratios.corpus == own and {ratios.params["a"], ratios.params["b"]} <= set(TEXT.split())
    asked = [stop for stop in copy.for_students().stops if stop.questions]
    assert ratios.questions and asked and all(stop.corpus != own for stop in asked)
    assert "still names words of" in " ".join(copy.find("counts").review)
    assert senses.corpus == "bank" and "needs a constructed sample" in senses.review[0]
    assert senses.questions == built_in().find("two-senses").questions


def test_a_file_brings_the_corpus_and_word_list_but_no_id_or_original(upload, tmp_path):
    (tmp_path / "0").write_text("an original file")
    corpus = library().load(upload(TEXT))
    own = library().add(corpus, "mine", LOCAL_VISITOR, files=tmp_path).id
    [pets, _] = saved_word_lists.add(WordList("pets", ["gato"]), WordList("private", ["perro"]))
    lesson = lesson_on(own, q=saved_word_lists.reference(pets))
    content = file_exchange.bundle_bytes(lesson, saved_lessons.word_lists(lesson))
    archive = zipfile.ZipFile(io.BytesIO(content))
    whole = b"".join(map(archive.read, archive.namelist()))
    assert not any(secret in whole for secret in (own.encode(), b"an original", b"private"))
    (tmp_path / "sent").write_bytes(content)
    received, lists = lesson_file.read_file(tmp_path / "sent", "colleague")
    [source] = library().sources("colleague")
    assert received == lesson_on(source.id, q=lesson.stops[0].params["q"]) and source.id != own
    assert library().load(source.id).text == corpus.text
    assert [each.words for each in saved_word_lists.from_notes(lists).values()] == [pets]


def test_a_bad_file_adds_nothing(upload, tmp_path):
    lesson = lesson_on(upload(TEXT))
    bad = replace(lesson, stops=(replace(lesson.stops[0], page="host"),))
    (tmp_path / "sent").write_bytes(file_exchange.bundle_bytes(bad, []))
    with pytest.raises(InputError, match=r"Stop 1 \(“Gatos”\), field “page”"):
        lesson_file.read_file(tmp_path / "sent", "stranger")
    assert library().sources("stranger") == []


def test_opening_a_file_never_replaces_a_lesson_or_adds_it_twice():
    mine = saved_lessons.add(lesson_on("bank"))
    text = lesson_file.to_toml(lesson_on("royals")).replace("\n", "\r\n").encode("utf-8-sig")
    for _ in range(2):
        file_exchange.open_file(io.BytesIO(text))
    assert [it.stops[0].corpus for it in stored()] == ["bank", "royals"] and stored()[0] == mine


def test_a_lesson_outlives_its_corpus(open_page, upload):
    lesson = saved_lessons.add(lesson_on(own := upload(TEXT)))
    library().delete_source(own, LOCAL_VISITOR)
    assert stored() == [lesson]
    assert any("Its corpus is gone" in text.value for text in open_page("lessons").markdown)


def test_the_host_shelves_what_was_prepared_before_the_class(open_page, upload, in_class):
    own = upload(TEXT, "cuentos.txt")
    [pets] = saved_word_lists.add(WordList("pets", ["gato"]))
    saved_lessons.add(lesson_on(own, q=saved_word_lists.reference(pets)))
    in_class("ann")
    assert not open_page("lessons", show="shelf").main.checkbox
    assert "not on its shelf" in open_page("start", lesson="mine.a").warning[0].value
    in_class("teacher")
    host = open_page("lessons", show="shelf")
    host.checkbox(f"shelf {own}").check().run()
    host.selectbox("class lesson").select("mine").run()
    assert course_shelf.class_lesson().title == "Animales"
    in_class("ann")
    start = open_page("start")
    assert "cuentos.txt" in start.sidebar.selectbox("corpus").options
    stop = open_page("search", **press(start, "Take the lesson").query_params)
    assert not stop.warning and stop.query_params["lesson"] == "mine.a"
    widget(stop.text_input, "¿Quién").set_value("pez")
    press(stop, "Check")
    assert any("pez" in note.text for note in server_state.library().class_results.of("ann"))
