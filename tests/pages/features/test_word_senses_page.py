from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from engine.analysis.senses import transformer_vectors
from engine.analysis.senses.reassignment import Move
from engine.analysis.senses.sense_splits import Split
from engine.samples import Sample
from engine.text.corpus import corpus_by_rule
from engine.text.document import Document
from engine.text.words.token_rule import Rule
from ui.features.word_senses import sense_validation
from ui.features.word_senses.user_edits import SenseEdits
from ui.frame.report.section_snapshot import from_record
from ui.runtime import access_control, server_state, visitor_notes
from ui.widgets import tables

SECTIONS = ["rows", "senses", "fix", "plant", "context"]
MONEY, RIVER = "money mortgage loan cheque pension", "river willow heron otter swan"


def prose(app):
    return " ".join(part.value for part in [*app.markdown, *app.subheader, *app.info]).replace(
        "\\", ""
    )


def results_of(app, function):
    return [
        c.result for c in app.session_state.page_record.calls if c.function.__name__ == function
    ]


def table_with(app, column):
    return next(table.value for table in app.dataframe if column in table.value)


@pytest.fixture(autouse=True)
def no_model(monkeypatch):
    monkeypatch.setattr(transformer_vectors, "downloaded", lambda: None)


@pytest.fixture(autouse=True)
def no_saved_work_is_left():
    yield
    notes = server_state.library().notes
    for note in notes.of(server_state.LOCAL_VISITOR):
        if note.kind in ("sense names", "moved lines"):
            notes.remove(note)


@pytest.mark.parametrize("seed", range(4))
def test_the_one_vector_is_a_compromise_whatever_the_seed(open_page, seed):
    app = open_page("one_vector", corpus="bank", model=f"small-glove~seed-{seed}")
    results = {call.function.__name__: call.result for call in app.session_state.page_record.calls}
    mixture, trained = results["mixture"], results["train_senses"]
    assert mixture.weights == pytest.approx([1, 1], abs=0.1) and mixture.fit > 0.99
    assert mixture.cosines == pytest.approx([0.5, 0.5], abs=0.1)
    for sense, other_world in enumerate((RIVER, MONEY)):
        assert not {word for word, _ in trained.neighbours(sense, 6)} & set(other_world.split())


@pytest.mark.parametrize("show", ["rows", "fix", "plant"])
def test_the_report_names_the_figures_model(open_page, show):
    app = open_page("one_vector", corpus="bank", show=show, model="glove~dim-3~epochs-7")
    finding = from_record(app.session_state.page_record, "One vector")
    assert "GloVe for small texts" in finding.methods and "engine.GloVe(" not in finding.python


def test_it_opens_on_the_story_of_bank(open_page):
    app = open_page("one_vector", corpus="bank")
    cosines = table_with(app, "content words")
    assert cosines["content words"].round(2).tolist() == [0, 0.71, 0.71]
    row = table_with(app, "context word")
    assert (row["bank_money"] + row["bank_river"]).equals(row["bank"])
    assert "lies between its senses' vectors" in prose(app)


def lines_of(app):
    """The table of every line, with its sense."""
    return pd.concat(app.session_state.page_record.shown["table senses"].rows())


def senses_with(app, cue):
    table = lines_of(app)
    return set(table["sense"][(table["left"] + table["right"]).str.contains(cue)])


def save(kind, value, word="bank"):
    server_state.library().put_note(server_state.LOCAL_VISITOR, "bank", kind, word, value)


def test_a_name_stays_with_its_lines(open_page):
    app = open_page("one_vector", corpus="bank", show="senses", by="cues", cues=MONEY)
    app.text_input(key="tag 0").set_value("high street").run()
    for other_split in ({"by": "cues", "cues": RIVER}, {"model": "ppmi-svd~dim-4"}, {"k": 2}):
        app = open_page("one_vector", corpus="bank", show="senses", **other_split)
        assert senses_with(app, "loan") == {"bank_high_street"}
        assert "bank_high_street" not in senses_with(app, "heron")
    assert "bank_high_street" in prose(open_page("one_vector", corpus="bank"))
    app.text_input(key="url_word").set_value("mortgage").run()
    assert "high_street" not in prose(app) and "whether `mortgage` has 2" in prose(app)
    app.text_input(key="url_word").set_value("bank").run()
    assert "has 2 senses here" in prose(app) and "bank_high_street" in prose(app)
    assert table_with(app, "gap")["word"][0] == "bank"


def test_a_name_whose_lines_are_scattered_is_kept_until_forgotten(open_page):
    app = open_page("one_vector", corpus="bank", show="senses", by="cues", cues="loan")
    app.text_input(key="tag 0").set_value("debt").run()
    app = open_page("one_vector", corpus="bank", show="senses")
    assert "bank_debt" not in prose(app) and "named `debt`" in app.main.caption[2].value
    next(button for button in app.button if button.label == "Forget the name").click().run()
    assert not any("debt" in caption.value for caption in app.caption)


def test_names_in_a_link_become_saved_names(open_page):
    app = open_page("one_vector", corpus="bank", names="bank cash shore")
    assert "bank_shore" in prose(app) and "names" not in app.query_params
    assert senses_with(open_page("one_vector", corpus="bank", show="senses"), "heron") == {
        "bank_shore"
    }


def test_a_word_with_one_sense_is_said_to_have_one(open_page):
    app = open_page("one_vector", corpus="ice-steam", show="senses", word="water")
    assert "No second sense of `water` was found" in prose(app)
    assert app.expander[0].label == "Why are these groups not called senses?"
    assert "**groups of uses**" in prose(app)
    assert [box.label for box in app.text_input[1:]] == ["Name of group 1", "Name of group 2"]


def test_chosen_groups_that_pass_are_not_denied_to_be_senses(open_page):
    [found] = results_of(open_page("one_vector", corpus="bank", show="senses"), "find_senses")
    assert not found.weak and "not called" not in sense_validation._question(
        replace(found, suggested_k=1)
    )


def test_a_weak_verdict_reaches_the_methods_and_outlives_a_move(open_page):
    def opened(word):
        app = open_page("one_vector", corpus="bank", show="senses", word=word)
        return app, from_record(app.session_state.page_record, "Senses").methods

    assert "passed the tests" in opened("bank")[1]
    app, methods = opened("mortgage")
    assert "failed the tests" in methods and "rows of PPMI" in methods
    verdict, [found] = app.info[0].value, results_of(app, "find_senses")
    moves = {"moved": [[0, 1 - int(found.labels[0])]], "senses": found.labels.tolist()}
    save("moved lines", moves, "mortgage")
    assert (
        opened("mortgage")[0].info[0].value
        == f"{verdict} This result is from before you moved any lines."
    )


def test_moves_are_saved_reported_and_undone(open_page):
    found = lines_of(open_page("one_vector", corpus="bank", show="senses"))["sense"]
    save("moved lines", {"moved": [[0, 2]], "senses": found.factorize()[0].tolist()})
    app = open_page("one_vector", corpus="bank", show="senses")
    assert "You moved **1 line**" in prose(app) and lines_of(app)["sense"].nunique() == 3
    python, made = from_record(app.session_state.page_record, "Senses").python, {}
    exec(python, made)
    changed = (made["split"].labels != made["split_2"].labels).sum()
    assert "{0: 2}" in python and made["lines_changed"] == changed
    assert f"In all, **{changed}** changed sense" in prose(app)
    next(button for button in app.button if button.label.startswith("Undo")).click().run()
    assert lines_of(app)["sense"].equals(found)


def press(app, label):
    next(button for button in app.button if button.label.startswith(label)).click().run()


def propose(app, line, sense):
    """What a button under an opened line does."""
    labels = app.session_state["senses shown"][2].labels
    app.session_state["proposed move"] = labels, Move(line, sense)
    app.run()


@pytest.fixture
def lumped(open_page, upload):
    """Two senses of `w`. The first has 30 lines of one kind and 10 of another."""
    text = "w loan cash fee\n" * 30 + "w fee bat ball run\n" * 10 + "w reed heron swan\n" * 20
    source = upload(text, boundary="line")
    return open_page("one_vector", corpus=source, show="senses", word="w", k=2, names="w a b")


def test_a_move_changes_just_the_lines_of_its_preview(lumped):
    app = lumped.toggle(key="url_typical").set_value(True).run()
    propose(app, 30, 2)
    assert "You moved" not in prose(app)
    assert "9 of the 40 in w_a would go to a new group." in prose(app)
    press(app, "Move all 10 lines")
    assert sorted(lines_of(app)["sense"].value_counts()) == [10, 20, 30]
    assert app.toggle(key="url_typical").value
    press(app, "Undo")
    propose(app, 30, 2)
    press(app, "Move only my line")
    assert sorted(lines_of(app)["sense"].value_counts()) == [1, 20, 39]


def test_the_reports_python_moves_a_line_alone(open_page):
    found = lines_of(open_page("one_vector", corpus="bank", show="senses"))["sense"].factorize()[0]
    save("moved lines", {"moved": [[0, 2, True]], "senses": found.tolist()})
    app = open_page("one_vector", corpus="bank", show="senses")
    report, made = from_record(app.session_state.page_record, "Senses"), {}
    exec(report.python, made)
    assert made["split_2"].labels.tolist() == [2, *found[1:]]
    assert "alone={0: 2}" in report.python and "singly (1 in all)" in report.methods


@pytest.mark.parametrize("back", ["Undo the last move", "Undo all moves"])
def test_a_sense_keeps_its_name_when_a_named_part_returns_to_it(lumped, back):
    propose(lumped, 30, 2)
    press(lumped, "Move all")
    assert {"w_a", "w_b"} < set(lines_of(lumped)["sense"])
    lumped.text_input(key="tag 2").set_value("part").run()
    press(lumped, back)
    assert lines_of(lumped)["sense"].tolist() == ["w_a"] * 40 + ["w_b"] * 20
    assert not any("you named" in caption.value for caption in lumped.caption)


@pytest.mark.parametrize(
    "saved",
    [[], {"names": ["a"], "lines": [7] * 80}, {"moved": [[80, 0]], "senses": [0] * 80}],
)
def test_damaged_saved_work_is_passed_over(open_page, saved):
    save("sense names", saved)
    save("moved lines", saved)
    app = open_page("one_vector", corpus="bank", show="senses")
    assert "has 2 senses here" in prose(app) and "You moved" not in prose(app)


def test_the_csv_of_a_sense_holds_all_its_lines(open_page, upload, monkeypatch):
    files = {}
    monkeypatch.setattr(tables, "download", lambda make, name, *_: files.update({name: make}))
    source = upload("w loan cash\n" * 578 + "w reed heron\n" * 250, boundary="line")
    open_page("one_vector", corpus=source, show="senses", word="w")
    assert [sum(map(len, files[f"lines-sense-{n}"]())) for n in (1, 2)] == [578, 250]


def test_cue_words_split_the_row(open_page):
    app = open_page("one_vector", corpus="bank", by="cues", cues="loan")
    row = table_with(app, "context word").set_index("context word")
    assert row.loc["loan"].tolist() == [8, 0, 8]


def test_remedies_and_two_sentences(open_page):
    app = open_page("one_vector", corpus="bank", show="fix", one="the Bank closed", two="wet bank")
    lists = table_with(app, "nearest words")["nearest words"]
    assert len(lists) == 6 and all(near[-1] in "●◐○" for own in lists for near in own.split(", "))
    first, second = (part.value for part in app.markdown if "→ row" in part.value)
    assert first == second
    app.text_input(key="url_two").set_value("no such word").run()
    assert "does not have the word" in app.warning[0].value


def test_a_wider_window_keeps_within_skip_grams_limit(open_page):
    model = "skipgram~dim-4~epochs-2~window-9~min_count-1"
    app = open_page("one_vector", corpus="bank", show="fix", model=model)
    assert "A wider window: 24" in table_with(app, "nearest words").iloc[:, 0].tolist()


def test_planting_scores_against_the_truth(open_page):
    app = open_page("one_vector", corpus="bank", show="plant", a="manages", b="hides")
    assert table_with(app, "original word").to_numpy().tolist() == [
        ["manages", 20, 0],
        ["hides", 0, 20],
    ]


def test_without_the_extra_one_line_says_how_to_get_it(open_page, monkeypatch):
    monkeypatch.setattr(transformer_vectors, "is_installed", lambda: False)
    assert "pip install" in prose(open_page("one_vector", corpus="bank", show="context"))


@pytest.mark.parametrize("in_class", [False, True])
def test_the_model_waits_for_a_click_and_a_class_names_no_folder(open_page, monkeypatch, in_class):
    monkeypatch.setattr(transformer_vectors, "is_installed", lambda: True)
    monkeypatch.setattr(access_control, "listens_on_network", lambda: in_class)
    app = open_page("one_vector", corpus="bank", show="context")
    assert "Download the model" in [button.label for button in app.button]
    assert any("Folder" in box.label for box in app.text_input) != in_class


def test_vectors_without_text_show_their_worlds_and_offer_a_text(open_page):
    app = open_page("one_vector", corpus="wikipedia", word="java")
    assert "javascript" in prose(app) and "sumatra" in prose(app)
    assert "needs sentences" in prose(app)


ONE_WORD = "no other word to tell it from"
SAME_CONTEXTS = "“a” always occurs with the same words"


@pytest.mark.parametrize("show", SECTIONS)
@pytest.mark.parametrize(
    ("text", "on_splitting", "on_planting"),
    [
        ("a a", ONE_WORD, ONE_WORD),
        ("a b\na b", SAME_CONTEXTS, ONE_WORD),
        (
            "a <b> c\na $5 e",
            "cannot tell whether `a` has 2 senses",
            "Grouped as `$5`: uses near `e`",
        ),
    ],
)
def test_a_tiny_text_works_or_says_why_not(
    open_page, upload, text, on_splitting, on_planting, show
):
    source = upload(text, tokens="whitespace")
    app = open_page("one_vector", corpus=source, show=show, word="a", model="small-glove~dim-1")
    expected = on_planting if show == "plant" else on_splitting
    warnings = [warning.value.replace("\\", "") for warning in app.main.warning]
    if expected in (SAME_CONTEXTS, ONE_WORD):
        assert len(warnings) == 1 and expected in warnings[0]
    else:
        assert warnings == [] and expected in prose(app)
        assert "worth reading" not in prose(app)


@pytest.mark.parametrize(("word", "k"), [("bank", "2"), ("bank", "5"), ("mortgage", "2")])
def test_the_verdict_is_weak_just_when_a_listed_test_fails(open_page, word, k):
    app = open_page("one_vector", corpus="bank", show="senses", word=word, k=k, by="found")
    said = prose(app)
    assert said.count("**Passed.**") + said.count("**Failed.**") == 3
    assert ("**Failed.**" in said) == bool(app.main.info) == ((word, k) != ("bank", "2"))


def test_copies_of_a_line_do_not_pass_the_test_of_enough_lines(open_page, upload):
    source = upload("bank money loan\nbank river swan\n" * 64)
    said = prose(open_page("one_vector", corpus=source, show="senses", word="bank"))
    # Of 64 copies, the 1st, 4th, 16th and 64th count.
    assert "**Failed.** Are there enough occurrences? Without near-duplicates, 8 were" in said


def test_edits_saved_under_a_samples_earlier_token_rule_still_open(monkeypatch):
    # The earlier rule read "peace.The" as one word, so it found only the last four occurrences.
    text = [Document("", "peace.The peace and peace\nthen war and peace or peace")]
    monkeypatch.setattr(Sample, "documents", lambda _: text)
    visitor_notes.put("sense names", "peace", {"names": ["calm"], "lines": [-1, -1, 0, 0]}, "sotu")
    visitor_notes.put("moved lines", "peace", {"moved": [[1, 1]], "senses": [0, 0, 1, 1]}, "sotu")
    split = Split("peace", np.array([0, 0, 0, 1, 1]), ("a", "b"), ((), ()), ((), ()))
    edits = SenseEdits("sotu", corpus_by_rule(text, Rule(), "line"), split)
    assert edits.names().of_senses(split.labels) == ["", "calm"]
    assert edits.moves() == [Move(2, 1)]
    edits.save_moves(split.labels, edits.moves_with(split.labels, Move(0, 1)))
    assert edits.moves() == [Move(2, 1), Move(0, 1)]
