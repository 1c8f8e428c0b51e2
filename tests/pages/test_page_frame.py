import pytest

from ui.frame import page_frame

EVERY_PAGE = [page for section in page_frame.PAGES.values() for page in section]


def test_start_shows_a_computed_analogy(open_page):
    app = open_page("start")
    assert "**man is to king as woman is to queen**" in [text.value for text in app.markdown]
    assert app.query_params["corpus"] == "royals"


@pytest.mark.parametrize(
    "params, message",
    [
        ({"corpus": "deleted-long-ago"}, "corpus that is gone"),
        ({"corpus": "bank", "model": "glove~stopped-0123"}, "run that is gone"),
        ({"corpus": "bank", "counts": "0-flat-1"}, "window must be between"),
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
