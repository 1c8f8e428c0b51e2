import pytest


def text(app):
    return " ".join(element.value for element in (*app.markdown, *app.subheader))


@pytest.mark.parametrize("rule", ["3CosAdd", "3CosMul"])
def test_king_less_man_plus_woman_is_queen(open_page, rule):
    app = open_page("analogies", corpus="royals", qa="man", qb="king", qc="woman", rule=rule)
    assert "GloVe\\: man is to king as woman is to queen" in text(app)
    assert [len(table.value) for table in app.dataframe] == [5, 5, 5]


def test_a_step_that_goes_nowhere_is_shown_up(open_page):
    app = open_page("analogies", corpus="royals", qa="often", qb="always", qc="says")
    assert app.dataframe[1].value["word"][0] in ("says", "knows")
    assert "`knows` is also the nearest word to `says` alone" in text(app)


@pytest.mark.parametrize(
    ("pairs", "claim"),
    [
        ("france paris, italy rome, germany berlin, japan tokyo", "the arrows point the same way"),
        ("france paris, rome italy, water music", "no more parallel than chance"),
    ],
)
def test_many_pairs_against_random_ones(open_page, pairs, claim):
    assert claim in text(open_page("analogies", corpus="wikipedia", show="many", pairs=pairs))


@pytest.mark.parametrize("words", ["ha ho ha", "a b", "a b c\nd e a"])
@pytest.mark.parametrize("show", ["one", "many"])
def test_a_tiny_text_works_or_says_why_not(open_page, upload, words, show):
    app = open_page("analogies", corpus=upload(words), model="glove~dim-1~epochs-3", show=show)
    assert app.get("plotly_chart") or app.warning or app.info


@pytest.mark.parametrize("box", ["analogy sum", "url_qa"])
def test_a_typed_sum_fills_the_three_words_of_the_address(open_page, box):
    app = open_page("analogies", corpus="royals")
    app.text_input(key=box).set_value("paris-france+italy").run()
    assert [app.text_input(key=f"url_q{x}").value for x in "abc"] == ["france", "paris", "italy"]
    assert app.text_input(key="analogy sum").value == "paris − france + italy"
    assert "france is to paris as italy is to rome" in text(app)


def test_what_is_no_sum_stays_in_its_box_until_a_word_changes(open_page):
    app = open_page("analogies", corpus="royals")
    app.text_input(key="analogy sum").set_value("king - man").run()
    assert "not an analogy of three words" in app.warning[0].value
    assert app.text_input(key="analogy sum").value == "king - man"
    app.text_input(key="url_qc").set_value("girl").run()
    assert not app.warning and app.text_input(key="analogy sum").value == "king − man + girl"
