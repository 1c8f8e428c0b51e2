import pytest


def test_opposites_are_as_close_as_synonyms(open_page):
    table = open_page("blind_spots", corpus="opposites").dataframe[0].value.set_index("pair")
    assert table["rank"]["Opposites"] == table["rank"]["Synonyms"] == 1
    assert table.cosine["Opposites"] > 0.9


def test_a_guessed_pair_is_not_called_opposites(open_page, upload):
    for corpus in (upload("red fish swim here\nblue fish swim there"), "bank"):
        app = open_page("blind_spots", corpus=corpus)
        assert list(app.dataframe[0].value.pair) == ["First pair", "Second pair", "Random pair"]


def test_a_pair_needs_two_words(open_page):
    app = open_page("blind_spots", corpus="opposites", opposites="hot")
    assert "two different words" in app.warning[0].value


def test_unknown_words_have_reasons_and_a_guess(open_page):
    view = {"corpus": "word-forms", "counts": "4-flat-2", "show": "unknown"}
    app = open_page("blind_spots", **view, sentence="my playful kittens zqzq")
    assert dict(app.dataframe[0].value[["word", "status"]].to_numpy()) == {
        "my": "has a vector",
        "playful": "too rare",
        "kittens": "never seen",
        "zqzq": "never seen",
    }
    prose = " ".join(element.value for element in app.markdown)
    assert "“my `<UNK>` `<UNK>` `<UNK>`”" in prose
    assert "nearest are `kitten`" in prose
    assert "`zqzq`: no n-gram was seen" in prose


def test_two_sentences_get_one_row(open_page):
    table = open_page("blind_spots", corpus="bank", show="static").dataframe[0].value
    assert table.sentence.nunique() == 2
    assert len(table.drop(columns="sentence").drop_duplicates()) == 1


@pytest.mark.parametrize("show", ["opposites", "unknown", "static"])
def test_vectors_alone_and_a_tiny_text_show_what_they_can(open_page, upload, show):
    assert open_page("blind_spots", corpus="wikipedia", show=show).dataframe
    tiny = open_page("blind_spots", corpus=upload("a b"), show=show)
    assert tiny.dataframe or tiny.warning
