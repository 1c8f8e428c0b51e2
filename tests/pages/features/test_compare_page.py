import json

import pytest

from engine.text.corpus import build_corpus
from engine.text.document import Document
from ui.runtime import server_state


def prose(app):
    return " ".join(part.value for part in [*app.markdown, *app.caption]).replace("\\", "")


@pytest.fixture(scope="module")
def letters():
    """From 2015 on, "mouse" leaves the barn for the desk."""

    def letter(year):
        barn, desk = ("mouse", "lamp") if year < 2015 else ("rat", "mouse")
        lines = [f"barn {barn} grain cheese", f"desk {desk} screen cable"] * (2 + year % 3)
        lines += ["dear sir or madam", "thanks for your letter", "with all best wishes"] * 4
        text = "\n".join(lines[year % 5 :] + lines[: year % 5])  # no two of a part are the same
        return Document(f"{year}.txt", text, {"year": str(year), "by": "AB"[year % 2]})

    corpus = build_corpus([letter(year) for year in range(2000, 2030)], boundary="line")
    return server_state.library().add(corpus, "Letters", server_state.LOCAL_VISITOR).id


def test_it_opens_on_the_key_words_of_a_numeric_column(open_page, letters):
    app = open_page("texts", corpus=letters)
    assert "**year < 2015** (1,080 tokens in 15 documents)" in prose(app).replace("\u2060", "")
    table = app.dataframe[0].value.set_index("Word")
    assert table["Verdict"].to_dict() == {"lamp": "significant", "rat": "significant"}


def test_one_word_shows_contexts_lines_and_a_verdict(open_page, letters):
    app = open_page("texts", corpus=letters, show="word", word="Mouse", key_context="screen")
    assert "45 occurrences in 15 documents" in app.radio[0].options[1]
    assert "`mouse` shifts by" in prose(app) and "**significant**" in prose(app)


def test_a_split_that_means_nothing_establishes_nothing(open_page, letters):
    app = open_page("texts", corpus=letters, split="column:by", show="shifts")
    assert set(app.dataframe[-1].value["Verdict"]) == {"not significant"}


def test_files_can_be_chosen_and_a_bad_link_falls_back(open_page, letters):
    app = open_page("texts", corpus=letters, split="files", part_a="7", part_b='["2020.txt"]')
    assert [box.value for box in app.multiselect] == [["2000.txt"], ["2020.txt"]]
    app.multiselect[0].set_value([]).run()
    assert "first part is empty" in app.warning[0].value


def test_two_corpora(open_page):
    app = open_page("texts", corpus="bank", split="corpus", other="royals")
    table = app.dataframe[0].value.set_index("Word")
    assert table.at["bank", "Verdict"] == "significant"


@pytest.mark.parametrize("show", ["keywords", "word", "shifts"])
@pytest.mark.parametrize("text", ["a b", "a b c\n" * 30 + "a d e\n" * 30], ids=len)
def test_one_document_is_compared_by_halves(open_page, upload, text, show):
    assert "**the first half**" in prose(open_page("texts", corpus=upload(text), show=show))


@pytest.fixture(scope="module")
def posts():
    """One advert, posted 30 times on the later days."""
    texts = [f"post {n} on the ferry" for n in range(60)] + ["win a prize"] * 30
    days = [1 + n % 6 for n in range(60)] + [5, 6] * 15
    documents = [
        Document("", text, {"id": str(n), "sent": f"0{day}/03/2020 10:{n % 60:02}"})
        for n, (text, day) in enumerate(zip(texts, days, strict=True))
    ]
    return (
        server_state.library().add(build_corpus(documents), "Posts", server_state.LOCAL_VISITOR).id
    )


def test_repeats_count_once_unless_asked_and_the_page_says_which(open_page, posts):
    app = open_page("texts", corpus=posts)
    assert "leaves out 29 duplicates" in prose(app) and "0 of " in prose(app)
    app.toggle(key="url_repeats").set_value(False).run()
    assert "exaggerates the evidence" in prose(app)
    assert app.dataframe[0].value.set_index("Word").at["prize", "Verdict"] == "significant"


def test_the_order_of_day_and_month_is_asked_and_remembered(open_page, posts):
    app = open_page("texts", corpus=posts)
    assert "Until you choose" in prose(app)
    app.segmented_control(key="day first sent").set_value(True).run()
    again = prose(open_page("texts", corpus=posts))
    assert "Until you choose" not in again and "sent before 2020-03-05" in again


def test_the_chart_names_both_parts_and_shows_as_many_words_as_asked(open_page):
    app = open_page("texts", corpus="bank", split="corpus", other="royals", bars=20, rule="fdr10")
    bars = json.loads(app.get("plotly_chart")[0].proto.spec)["data"]
    assert sum(y is not None for bar in bars for y in bar["y"]) == 20
    assert bars[0]["showlegend"] and bars[1]["showlegend"]
    assert "10% of the findings" in prose(app)
    assert {"p", "q"} <= set(app.dataframe[0].value)


@pytest.mark.parametrize("show", ["keywords", "word", "shifts"])
def test_vectors_without_text(open_page, show):
    app = open_page("texts", corpus="wikipedia", show=show)
    assert "This needs sentences" in [*app.info, *app.warning][0].value
