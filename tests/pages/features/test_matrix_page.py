from urllib.parse import parse_qsl

import pytest

from tests.pages.concordance_data import shown_lines


def prose(app):
    return " ".join(part.value for part in [*app.markdown, *app.caption])


def test_the_size_and_a_cell_of_four_sentences_counted_by_eye(open_page):
    app = open_page("matrix", corpus="four-sentences", row="the", column="fox")
    assert "**10** different words" in prose(app)
    assert "so 100 cells. The text's **56** pairs of nearby words fill **42**" in prose(app)
    assert "`the` with `fox`: **2**, from 2 occurrences." in prose(app)
    first = shown_lines(app)[0]
    assert (first["match"], first["right"][:2]) == ("the", [" ", "fox"])
    assert first["source"] == "1 apart: adds 1"


def test_the_keyboard_opens_another_cell(open_page):
    app = open_page("matrix", corpus="four-sentences", row="the")
    app.selectbox(key="url_column").select("woods").run()
    assert "There is no occurrence of `the` with `woods`" in prose(app)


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
    assert "Only part of this co-occurrence table" in prose(app) and "**5,000**" in prose(app)
    assert app.get("plotly_chart") and "sentences" in app.info[0].value


def test_a_walk_that_is_too_long_keeps_its_text(open_page):
    app = open_page("matrix", corpus="bank", show="window", walk="ha " * 70)
    assert "70 words" in app.warning[0].value
    assert app.text_area[0].value == "ha " * 70


def test_the_walk_counts_as_the_table_does_or_says_how_not(open_page):
    assert "counts differ" not in prose(open_page("matrix", corpus="four-sentences", show="window"))
    app = open_page("matrix", corpus="bank", show="window", counts="3-harmonic-1")
    assert app.select_slider(key="url_reach").value == 3
    assert app.segmented_control(key="url_adds").value == "harmonic"
    assert "of the text's 640 tokens." in prose(app)
    assert "the table's window is 3" in prose(app.select_slider(key="url_reach").set_value(1).run())


def test_the_link_to_the_counting_opens_its_controls(open_page):
    links = open_page("matrix", corpus="bank").main.get("page_link")
    [query] = [link.proto.query_string for link in links if "how pairs" in link.proto.label]
    app = open_page("corpus", **dict(parse_qsl(query)))
    assert {"Window", "Minimum count"} <= {box.label for box in app.number_input}


def test_a_huge_cell_lists_its_first_lines_and_sums_them_all(open_page, upload, monkeypatch):
    monkeypatch.setattr("ui.widgets.concordance.text_lines.MOST_CELL_LINES", 50)
    app = open_page("matrix", corpus=upload("ha " * 100), counts="2-harmonic-1")
    # From each end: 99 pairs that add 1, and 98 that add a half.
    assert "**296**, from 394 occurrences, of which the first 50 are listed" in prose(app)
