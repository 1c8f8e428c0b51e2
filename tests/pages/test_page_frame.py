import pytest

from ui.frame import menu

EVERY_PAGE = list(menu.TITLES)


def said(app):
    return " ".join(text.value for text in app.markdown)


def test_start_opens_on_real_vectors_without_a_chart(open_page):
    app = open_page("start", word="north")
    assert app.query_params["corpus"] == "wikipedia"
    assert app.session_state.page_record.shown["table nearest"].rows.word[0] == "south"
    assert "`king` − `man` + `woman` gives `queen`" in said(app)
    assert not app.get("plotly_chart")


def test_other_pages_open_on_a_sample_with_text(open_page):
    assert open_page("matrix").query_params["corpus"] == "royals"


def test_an_analogy_that_fails_is_not_headlined(open_page, upload):
    # Each word has company of its own, so no step from one pair carries over to another.
    people = ["man", "woman", "king", "queen"]
    lines = [f"{word} {word}{n} {word}{n + 1}" for word in people for n in range(4)]
    view = {"corpus": upload("\n".join(lines * 5), boundary="line"), "model": "ppmi-svd"}
    assert "gives" not in said(open_page("start", **view))
    app = open_page("analogies", **view)
    assert "None of the usual analogies" in app.info[0].value and app.dataframe


@pytest.mark.parametrize(
    "page, params, shown",
    [
        ("map", {}, True),
        ("map", {"corpus": "wikipedia"}, False),
        ("matrix", {}, False),
        ("search", {}, False),
        ("search", {"show": "related"}, True),
    ],
)
def test_the_model_chooser_shows_where_there_is_a_model_to_choose(open_page, page, params, shown):
    labels = [box.label for box in open_page(page, **params).sidebar.selectbox]
    assert ("Model" in labels) == shown


@pytest.mark.parametrize(
    "params, message",
    [
        ({"corpus": "deleted-long-ago"}, "corpus that is gone"),
        ({"corpus": "bank", "model": "glove~stopped-0123"}, "run that is gone"),
        ({"corpus": "bank", "counts": "0-flat-1"}, "“Window” must be between"),
        ({"corpus": "bank", "model": "glove~dim-x"}, "“Dimension” must be a whole number"),
        ({"corpus": "bank", "counts": "4-flat-9999"}, "minimum count"),
    ],
)
def test_a_link_that_cannot_be_followed_says_why(open_page, params, message):
    assert message in open_page("map", **params).warning[0].value


def test_choosing_a_corpus_drops_the_old_words_and_model(open_page):
    app = open_page("train", corpus="bank", word="loan", model="glove~dim-2")
    app.sidebar.selectbox(key="corpus").select("ice-steam").run()
    assert app.query_params == {"corpus": "ice-steam"}


@pytest.mark.parametrize("text", ["ha ho", "yes no\nno yes", "one two three four five"])
@pytest.mark.parametrize("page", EVERY_PAGE)
def test_every_section_works_on_a_tiny_text_or_says_why_not(open_page, upload, page, text):
    app = open_page(page, corpus=upload(text))
    tabs = [control for control in app.segmented_control if control.key == "url_show"]
    for section in tabs[0].options[1:] if tabs else ():
        app.segmented_control(key="url_show").set_value(section).run()
        assert not app.error and not app.exception, section
    assert app.title
