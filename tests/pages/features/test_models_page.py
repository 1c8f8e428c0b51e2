from base64 import b64encode

import pytest

from ui.runtime import server_state, tasks

METHODS = ["GloVe for small texts", "GloVe as in the paper", "Skip-gram", "fastText", "PPMI-SVD"]
METHODS += ["GloVe with a background"]


def tables(app):
    return [table.value.set_index(table.value.columns[0]) for table in app.main.dataframe]


def prose(app):
    return " ".join(text.value for text in app.main.markdown).replace("\\", "")


def test_a_toy_opens_with_all_six_trained(open_page):
    answers, costs = tables(open_page("models", corpus="royals"))
    assert list(answers.index) == list(costs.index) == METHODS
    assert answers["king − man + woman"]["GloVe as in the paper"] == "queen"
    unseen = answers["near “queens”"]
    assert unseen["fastText"].startswith("queen")
    assert set(unseen.drop("fastText")) == {"(no vector)"}


def test_a_larger_text_waits_for_the_button(open_page, upload, monkeypatch):
    monkeypatch.setattr(tasks, "QUICK_TOKENS", 5)
    app = open_page("models", corpus=upload("red fox runs far\nold owl flies far"))
    assert list(tables(app)[0].index) == ["GloVe for small texts"]
    next(b for b in app.main.button if b.label == "Train all 6 models").click().run()
    assert list(tables(app)[0].index) == METHODS


def test_the_model_in_view_stands_for_its_method(open_page):
    _, costs = tables(open_page("models", corpus="bank", model="glove~dim-5"))
    assert costs["dimension"]["GloVe as in the paper (your settings)"] == 5


def test_nothing_answerable_is_not_shown_as_zero(open_page):
    app = open_page("models", corpus="bank", show="scores")
    assert "No score: 0 of" in app.main.info[0].value
    assert set(tables(app)[0]["fastText"]) == {"–"}


def test_a_kept_test_is_scored_without_its_header_and_ids(open_page):
    file = b"id,a,b,c,d\n1,man,king,woman,queen\n2,man,king,yak,gnu\n"
    server_state.library().put_note(
        server_state.LOCAL_VISITOR, None, "test", "q.csv", b64encode(file).decode()
    )
    server_state.library.cache_clear()  # a restart
    table = open_page("models", corpus="royals", show="scores", test="q.csv").dataframe[0].value
    assert table[["relation", "answerable"]].to_numpy().tolist() == [["all", "1 of 2"]]


def test_mistyped_words_are_explained(open_page):
    app = open_page("models", corpus="royals", word="kinng", analogy="man king")
    warnings = " ".join(warning.value for warning in app.main.warning)
    assert "Did you mean king" in warnings
    assert "three words" in warnings


def test_zero_cells_are_counted_and_can_be_varied_alone(open_page):
    app = open_page("models", corpus="four-sentences", show="zeros")
    # Of 10 x 10 cells, 21 pairs of words meet, and each fills two.
    assert "58.0% of this table's 100 cells are zero" in prose(app)
    assert list(tables(app)[0].columns[2:]) == METHODS[1::-1]
    app.main.toggle[0].set_value(True).run()
    assert tables(app)[0].columns[-1] == "The same, without zeros"


def test_vectors_without_text_are_scored(open_page):
    (scores,) = tables(open_page("models", corpus="wikipedia", show="scores"))
    assert float(scores.iloc[0, 1].removesuffix("%")) > 25
    assert "sentences" in open_page("models", corpus="wikipedia", show="zeros").main.info[0].value


@pytest.mark.parametrize("text", ["ha ho", "<b>x</b> $5", "one two three four five"])
@pytest.mark.parametrize("show", ["compare", "scores", "zeros"])
def test_tiny_texts_work(open_page, upload, text, show):
    assert tables(open_page("models", corpus=upload(text, tokens="whitespace"), show=show))


def test_a_text_without_pairs_says_so_once(open_page, upload):
    (warning,) = open_page("models", corpus=upload("alone")).main.warning
    assert "no pairs" in warning.value
