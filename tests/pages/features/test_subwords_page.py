import pytest

from ui.frame import escaping


def prose(app):
    return " ".join(element.value for element in [*app.markdown, *app.subheader, *app.caption])


def test_an_unseen_plural_lands_beside_its_singular(open_page):
    app = open_page("subwords", corpus="word-forms")
    assert "14 of its 22" in prose(app)
    assert app.dataframe[0].value.word[0] == "kitten"


def test_switching_pieces_off_moves_the_neighbours(open_page):
    app = open_page("subwords", corpus="word-forms", typed="kittencooking")
    pieces = app.dataframe[1].value.query("seen == 'yes'")["n-gram"]
    app.pills[0].set_value([piece for piece in pieces if piece not in "<kitten"]).run()
    assert app.dataframe[0].value.word[0] == "cooking"
    app.pills[0].set_value([]).run()
    assert "switched off" in app.warning[0].value


def test_a_word_of_unseen_ngrams_has_no_vector(open_page):
    app = open_page("subwords", corpus="word-forms", typed="zqzq")
    assert "has no vector" in app.warning[0].value
    assert not app.dataframe


def test_only_fasttext_can_compare_an_unseen_word(open_page):
    app = open_page("subwords", corpus="word-forms", show="pair")
    fasttext, *others = [metric.value for metric in app.metric]
    assert float(fasttext) > 0.9
    assert others == ["none", "none"]


def test_the_fasttext_in_view_is_used(open_page):
    model = "fasttext~dim-4~min_count-1~min_n-2~max_n-2"
    app = open_page("subwords", corpus="four-sentences", model=model, typed="foxes")
    assert list(app.dataframe[1].value["n-gram"]) == ["<f", "fo", "ox", "xe", "es", "s>"]


def test_rare_words_draw_gain_price_and_fair_test(open_page):
    assert len(open_page("subwords", corpus="word-forms", show="rare").get("plotly_chart")) == 3


TINY, MARKUP = "a b", "<b>x</b> $5 *y* :red[z] 007"


def test_a_tiny_text_says_that_the_word_has_no_vector(open_page, upload):
    app = open_page("subwords", corpus=upload(TINY, tokens="whitespace"), show="word")
    assert "“aa” has no vector" in app.warning[0].value
    assert not app.dataframe


def test_words_that_look_like_markup_are_listed_as_written(open_page, upload):
    app = open_page("subwords", corpus=upload(MARKUP, tokens="whitespace"), show="word")
    neighbours = list(app.dataframe[0].value.word)
    assert (app.text_input[0].value, neighbours[0]) == ("*y**", "*y*")
    assert sorted(neighbours) == sorted(MARKUP.split())


@pytest.mark.parametrize(("text", "fasttext"), [(TINY, "none"), (MARKUP, "1.00")])
def test_a_pair_in_a_tiny_text_has_a_cosine_only_from_seen_ngrams(
    open_page, upload, text, fasttext
):
    app = open_page("subwords", corpus=upload(text, tokens="whitespace"), show="pair")
    assert [metric.value for metric in app.metric] == [fasttext, "none", "none"]


@pytest.mark.parametrize("text", [TINY, MARKUP])
def test_a_tiny_text_says_why_each_chart_of_rare_words_is_missing(open_page, upload, text):
    app = open_page("subwords", corpus=upload(text, tokens="whitespace"), show="rare")
    reasons = ["No rare word", "no distant pair", "too few common words"]
    assert all(reason in info.value for reason, info in zip(reasons, app.info, strict=True))
    assert not app.get("plotly_chart")


def test_vectors_without_text_offer_a_sample(open_page):
    assert "needs sentences" in open_page("subwords", corpus="wikipedia").info[0].value


def test_the_sidebar_names_the_model_that_the_page_uses(open_page):
    app = open_page("subwords", corpus="word-forms")
    chooser = app.sidebar.selectbox[1]
    assert all(option.startswith("fastText") for option in chooser.options)
    model = f"{chooser.options[chooser.index]}, 16 dimensions"
    assert f"Model: {escaping.md(model)}" in prose(app)


def test_one_click_switches_off_a_part_and_a_new_word_starts_whole(open_page):
    app = open_page("subwords", corpus="word-forms", typed="kittencooking")
    app.segmented_control(key="off part").set_value("kitten").run()
    off, pills = app.query_params["off"].split(), app.pills[0]
    assert len(off) == 14 and "<ki" in off
    assert len(pills.value) == len(pills.options) - 14 and not set(off) & set(pills.value)
    app.text_input(key="url_typed").set_value("kittens").run()
    assert len(app.pills[0].value) == len(app.pills[0].options) == 14
