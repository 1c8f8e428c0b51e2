import pytest

from engine.text.corpus import build_corpus
from engine.text.document import Document
from ui.runtime import server


def prose(app):
    return " ".join(part.value for part in [*app.markdown, *app.caption]).replace("\\", "")


@pytest.fixture(scope="module")
def letters():
    """From 2015 on, "mouse" leaves the barn for the desk."""

    def letter(year):
        barn, desk = ("mouse", "lamp") if year < 2015 else ("rat", "mouse")
        lines = [f"barn {barn} grain cheese", f"desk {desk} screen cable"] * (2 + year % 3)
        lines += ["dear sir or madam", "thanks for your letter", "with all best wishes"] * 4
        return Document(f"{year}.txt", "\n".join(lines), {"year": str(year), "by": "AB"[year % 2]})

    corpus = build_corpus([letter(year) for year in range(2000, 2030)], boundary="line")
    return server.library().add(corpus, "Letters", server.LOCAL_VISITOR).id


def test_it_opens_on_the_key_words_of_a_numeric_column(open_page, letters):
    app = open_page("texts", corpus=letters)
    assert "**year < 2015** (1,080 tokens in 15 documents)" in prose(app).replace("\u2060", "")
    table = app.dataframe[0].value.set_index("Word")
    assert table["Verdict"].to_dict() == {"lamp": "beats the control", "rat": "beats the control"}


def test_one_word_shows_contexts_lines_and_a_verdict(open_page, letters):
    app = open_page("texts", corpus=letters, show="word", word="Mouse", key_context="screen")
    assert "45 lines in 15 documents" in app.radio[0].options[1]
    assert "`mouse` shifts by" in prose(app) and "**beats the control**" in prose(app)


def test_a_split_that_means_nothing_is_noise(open_page, letters):
    app = open_page("texts", corpus=letters, split="column:by", show="shifts")
    assert set(app.dataframe[-1].value["Verdict"]) == {"noise"}


def test_files_can_be_chosen_and_a_bad_link_falls_back(open_page, letters):
    app = open_page("texts", corpus=letters, split="files", part_a="7", part_b='["2020.txt"]')
    assert [box.value for box in app.multiselect] == [["2000.txt"], ["2020.txt"]]
    app.multiselect[0].set_value([]).run()
    assert "first part is empty" in app.warning[0].value


def test_two_corpora(open_page):
    app = open_page("texts", corpus="bank", split="corpus", other="royals")
    table = app.dataframe[0].value.set_index("Word")
    assert table.at["bank", "Verdict"] == "beats the control"


@pytest.mark.parametrize("show", ["keywords", "word", "shifts"])
@pytest.mark.parametrize("text", ["a b", "a b c\n" * 30 + "a d e\n" * 30], ids=len)
def test_one_document_is_compared_by_halves(open_page, upload, text, show):
    assert "**the first half**" in prose(open_page("texts", corpus=upload(text), show=show))
