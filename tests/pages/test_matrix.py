import pytest

from tests.pages.concordance import shown_lines


def prose(app):
    return " ".join(part.value for part in [*app.markdown, *app.caption])


def test_the_size_and_a_cell_of_four_sentences_counted_by_eye(open_page):
    app = open_page("matrix", corpus="four-sentences", row="the", column="fox")
    assert "**10** entries" in prose(app)
    assert "|V|² = 100 cells. The text's **56** pairs fall into **42**" in prose(app)
    assert "`the` with `fox`: **2**, from 2 lines." in prose(app)
    first = shown_lines(app)[0]
    assert (first["match"], first["right"][:2]) == ("the", [" ", "fox"])


def test_the_keyboard_opens_another_cell(open_page):
    app = open_page("matrix", corpus="four-sentences", row="the")
    app.selectbox(key="url_column").select("woods").run()
    assert "No window holds `the` with `woods`" in prose(app)


@pytest.mark.parametrize("measure", ["log", "probability", "ppmi"])
@pytest.mark.parametrize("text", ["ha ha", "a b\nalone"])
def test_tiny_texts_have_a_heat_map_in_every_measure(open_page, upload, text, measure):
    app = open_page("matrix", corpus=upload(text), measure=measure)
    assert app.get("plotly_chart") and not app.warning


def test_an_unknown_word_is_named_and_the_others_are_drawn(open_page):
    app = open_page("matrix", corpus="four-sentences", words="fox owll the", word="hunts")
    assert "Did you mean owl" in app.warning[0].value
    assert set(app.selectbox(key="url_row").options) == {"fox", "the"}
    assert app.dataframe[0].value["Count"].sum() == 8


def test_markup_in_the_text_stays_text(open_page, upload):
    source = upload("<b>x</b> {0} <img src=x> &amp;", tokens="whitespace")
    app = open_page("matrix", corpus=source, words="<b>x</b> {0}", row="{0}", column="<b>x</b>")
    first = shown_lines(app)[0]
    assert (first["left"][1], first["right"]) == ("<b>x</b>", [" <img src=x> &amp;"])


def test_a_source_without_text_shows_its_corner_and_offers_a_sample(open_page):
    app = open_page("matrix", corpus="wikipedia")
    assert "a corner of its table" in prose(app) and "**5,000**" in prose(app)
    assert app.get("plotly_chart") and "sentences" in app.info[0].value


def test_a_walk_that_is_too_long_keeps_its_text(open_page):
    app = open_page("matrix", corpus="bank", show="window", walk="ha " * 70)
    assert "70 words" in app.warning[0].value
    assert app.text_area[0].value == "ha " * 70
