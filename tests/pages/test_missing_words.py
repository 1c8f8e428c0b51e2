import pytest

TEXT = "the tea is hot and the ice is cold\n" * 30 + "a rare brew"


def warning(app):
    return app.warning[0].value.replace("\\", "")


def test_a_word_with_a_vector_and_no_counts_is_not_called_unknown(open_page):
    app = open_page("ratios", corpus="wikipedia", a="guitar", b="guitars")
    assert "“guitars” has a vector, but counts are kept only for the 5,000 most" in warning(app)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("zebra", "it never occurs in the text"),
        ("is hot", "this page takes one word. Search finds it 30 times"),
        ("hot,cold", "this page takes one word"),
    ],
)
def test_the_cause_is_named(open_page, upload, typed, cause):
    assert cause in warning(open_page("ratios", corpus=upload(TEXT), a="tea", b=typed))


def test_a_rare_word_is_counted_and_leads_to_its_lines(open_page, upload):
    app = open_page("ratios", corpus=upload(TEXT), counts="4-flat-2", a="tea", b="brew")
    assert "occurs once in the text" in warning(app) and "minimum count" in warning(app)
    assert any("q=brew" in link.proto.query_string for link in app.main.get("page_link"))
