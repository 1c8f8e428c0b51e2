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
        ("france paris, italy rome, germany berlin, japan tokyo", "the direction repeats"),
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
