import pytest

from engine.analysis.senses import contextual
from ui.runtime import server

SECTIONS = ["rows", "senses", "fix", "plant", "context"]


def prose(app):
    return " ".join(part.value for part in [*app.markdown, *app.subheader, *app.info]).replace(
        "\\", ""
    )


def table_with(app, column):
    return next(table.value for table in app.dataframe if column in table.value)


@pytest.fixture(autouse=True)
def no_model(monkeypatch):
    monkeypatch.setattr(contextual, "downloaded", lambda: None)


def test_it_opens_on_the_story_of_bank(open_page):
    app = open_page("one_vector", corpus="bank")
    cosines = table_with(app, "content words")
    assert cosines["content words"].round(2).tolist() == [0, 0.71, 0.71]
    row = table_with(app, "context word")
    assert (row["bank_money"] + row["bank_river"]).equals(row["bank"])
    assert "lies between the vectors of its senses" in prose(app)


def test_a_sense_is_renamed_for_this_word_only(open_page):
    app = open_page("one_vector", corpus="bank", show="senses")
    assert "has 2 senses here" in prose(app)
    assert table_with(app, "gap")["word"][0] == "bank"
    app.text_input(key="tag 0").set_value("high street").run()
    assert "bank_high_street" in prose(app)
    app.text_input(key="url_word").set_value("mortgage").run()
    assert "high_street" not in prose(app) and "is weak" in prose(app)


def test_cue_words_split_the_row(open_page):
    app = open_page("one_vector", corpus="bank", by="cues", cues="loan")
    row = table_with(app, "context word").set_index("context word")
    assert row.loc["loan"].tolist() == [8, 0, 8]


def test_remedies_and_two_sentences(open_page):
    app = open_page("one_vector", corpus="bank", show="fix", one="the Bank closed", two="wet bank")
    assert len(table_with(app, "nearest words")) == 6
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
    assert table_with(app, "really").to_numpy().tolist() == [["manages", 20, 0], ["hides", 0, 20]]


def test_without_the_extra_one_line_says_how_to_get_it(open_page, monkeypatch):
    monkeypatch.setattr(contextual, "is_installed", lambda: False)
    assert "pip install" in prose(open_page("one_vector", corpus="bank", show="context"))


@pytest.mark.parametrize("in_class", [False, True])
def test_the_model_waits_for_a_click_and_a_class_names_no_folder(open_page, monkeypatch, in_class):
    monkeypatch.setattr(contextual, "is_installed", lambda: True)
    monkeypatch.setattr(server, "serves_class", lambda: in_class)
    app = open_page("one_vector", corpus="bank", show="context")
    assert "Download the model" in [button.label for button in app.button]
    assert any("Folder" in box.label for box in app.text_input) != in_class


def test_vectors_without_text_show_their_worlds_and_offer_a_text(open_page):
    app = open_page("one_vector", corpus="wikipedia", word="java")
    assert "javascript" in prose(app) and "sumatra" in prose(app)
    assert "needs sentences" in prose(app)


SAME_COMPANY = "“a” has the same company everywhere"


@pytest.mark.parametrize("show", SECTIONS)
@pytest.mark.parametrize(
    ("text", "on_splitting", "on_planting"),
    [
        ("a a", SAME_COMPANY, "cannot be merged twice, or with itself"),
        ("a b\na b", SAME_COMPANY, "Grouped as `b`: lines with no typical word"),
        ("a <b> c\na $5 e", "`a` has 2 senses here is weak", "Grouped as `$5`: lines with `e`"),
    ],
)
def test_a_tiny_text_works_or_says_why_not(
    open_page, upload, text, on_splitting, on_planting, show
):
    source = upload(text, tokens="whitespace")
    app = open_page("one_vector", corpus=source, show=show, word="a", model="small-glove~dim-1")
    expected = on_planting if show == "plant" else on_splitting
    warnings = [warning.value.replace("\\", "") for warning in app.main.warning]
    if "same company" in expected or "cannot" in expected:
        assert len(warnings) == 1 and expected in warnings[0]
    else:
        assert warnings == [] and expected in prose(app)
