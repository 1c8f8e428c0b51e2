import json

import numpy as np
import pytest

import engine
from engine import WordList
from ui.frame import saved_word_lists
from ui.frame.report.python_script import Script
from ui.runtime import server_state

BANK = engine.sample("bank").corpus()


@pytest.fixture(autouse=True)
def no_lists_left():
    yield
    notes = server_state.library().notes
    for note in notes.of(server_state.LOCAL_VISITOR):
        if note.kind in ("word list", "sense names", "moved lines"):
            notes.remove(note)


def keep(words, key=""):
    note = vars(words) | {"rejected": [], "versions": []}
    visitor = server_state.LOCAL_VISITOR
    server_state.library().put_note(visitor, None, "word list", key or words.name, note)
    return saved_word_lists.reference(words)


def stored(name):
    notes = server_state.library().notes.of(server_state.LOCAL_VISITOR)
    [note] = [n.value for n in notes if n.kind == "word list" and n.value["name"] == name]
    return WordList(name, *(note[key] for key in ("entries", "exclude", "senses")))


def said(app):
    assert not app.exception and not app.error
    return " ".join(each.value for each in [*app.markdown, *app.caption, *app.warning])


def offered(app):
    return [each.key.removeprefix("add ") for each in app.button if each.label == "Add"]


def test_a_list_grows_from_the_query_by_clicks(open_page):
    app = open_page("search", corpus="bank", show="lists", q="river|angler")
    first, second = offered(app)[:2]
    app.button(f"add {first}").click().run()
    app.button(f"reject {second}").click().run()
    assert stored("river").entries == ("river", "angler", first)
    assert not {first, second} & set(offered(app))
    assert f"**{sum(map(BANK.frequency, ['river', 'angler', first]))} hits" in said(app)


def test_typing_and_clicking_at_once_loses_neither(open_page):
    app = open_page("search", corpus="bank", show="lists", q="river")
    word = offered(app)[0]
    app.text_area[1].set_value("river bank, the river")
    app.button(f"add {word}").click().run()
    assert stored("river") == WordList("river", ["river", word], ["river bank", "the river"])


def test_a_refused_entry_stays_in_its_box(open_page):
    app = open_page("search", corpus="bank", show="lists", q=keep(WordList("mine", ["river"])))
    app.text_area[0].set_value("loan\n" + "x" * 300).run()
    assert "Not saved" in said(app) and app.text_area[0].value.startswith("loan")
    assert stored("mine").entries == ("river",)


def test_a_link_never_opens_another_list_of_the_same_name(open_page):
    theirs = saved_word_lists.reference(WordList("mine", ["loan"]))
    assert "which you do not have" in said(open_page("search", corpus="bank", q=theirs))
    keep(WordList("mine", ["river"]))
    assert "is a different one" in said(open_page("search", corpus="bank", q=theirs))
    keep(WordList("imported", ["loan"]))
    assert "`imported`" in said(open_page("search", corpus="bank", show="collocates", q=theirs))


def test_a_box_shows_a_list_by_name_and_the_address_keeps_its_reference(open_page):
    mine, theirs = keep(WordList("mine", ["river"])), "list:mine#0123abcd"
    for before, after in [("loan", mine), (theirs, theirs)]:
        app = open_page("trends", corpus="bank", queries=before)
        app.text_input(key="url_queries").set_value("heron, mine (word list)").run()
        assert app.query_params["queries"] == f"heron, {after}"
        assert app.text_input(key="url_queries").value == "heron, mine (word list)"


def test_a_workspace_may_bring_a_second_list_of_the_same_name(open_page):
    keep(WordList("mine", ["river"]))
    theirs = keep(WordList("mine", ["loan"]), key="from a workspace")
    app = open_page("search", corpus="bank", show="lists", q=theirs)
    assert app.selectbox("open word list").options == ["mine", "mine 2"]
    assert app.text_area[0].value == "loan"


def test_an_old_link_says_that_the_list_was_edited(open_page):
    link = keep(WordList("mine", ["river"]))
    app = open_page("search", corpus="bank", show="lists", q=link)
    assert "You edited" not in said(app.text_area[0].set_value("loan").run())
    assert "You edited" in said(open_page("search", corpus="bank", q=link))


@pytest.mark.parametrize(
    ("page", "show", "parameter"),
    [
        ("search", "related", "q"),
        ("trends", "rates", "q"),
        ("trends", "use", "term"),
        ("texts", "word", "term"),
    ],
)
def test_a_page_takes_a_list_and_its_report_spells_it(open_page, page, show, parameter):
    water = WordList("water, wet", ["river*", "the angler", "bank"], ["river bank"])
    app = open_page(page, corpus="bank", show=show, **{parameter: keep(water)})
    assert not app.warning and "list:" not in said(app)
    assert "water wet (word list)" in [box.value for box in app.text_input]
    script = Script(app.session_state.page_record.calls).text()
    assert water.to_python() in script and "Not repeated" not in script
    exec(script, {})


def test_a_sense_limit_follows_its_name_and_moves(open_page):
    keep(WordList("mine", ["ban*"]))
    app = open_page("one_vector", corpus="bank", show="senses", by="found", word="bank", k=2)
    app.button("limit 1 mine").click().run()
    app.text_input("tag 1").set_value("shore").run()
    assert [limit[:2] for limit in stored("mine").senses] == [("bank", "shore")]

    def agrees():
        labels = app.session_state["senses shown"][2].labels
        counted = np.isin(BANK.positions("bank"), engine.search(BANK, stored("mine")).positions)
        assert counted.tolist() == (labels == 1).tolist()
        return labels

    before = agrees()
    moves = {"moved": [[int(before.argmin()), 1]], "senses": before.tolist()}
    server_state.library().put_note(
        server_state.LOCAL_VISITOR, "bank", "moved lines", "bank", moves
    )
    app.run()
    assert agrees()[before.argmin()] == 1


def test_lines_without_a_sense_are_reported_in_a_search_and_a_selection(open_page):
    link = keep(WordList("mine", ["bank"], senses=[("bank", "shore", "", "")]))
    notice = f"without a sense: {BANK.frequency('bank')}."
    assert notice in said(open_page("search", corpus="bank", q=link))
    where = json.dumps([{"query": link}])
    assert notice in said(open_page("search", corpus="bank", q="loan", where=where))
