import pytest

from engine.text.corpus import build_corpus
from engine.text.document import Document
from tests.pages.concordance_data import shown_lines
from ui.runtime import server_state

SECTIONS = ["lines", "collocates", "related"]


def prose(app):
    return " ".join(part.value for part in [*app.markdown, *app.caption]).replace("\\", "")


def after(app):
    return ["".join(row["right"]).strip() for row in shown_lines(app)]


@pytest.fixture
def reviews():
    rows = [("tea is cold", 1), ("tea was weak", 1), ("tea and cake", 3), ("good tea", 5)]
    documents = [Document(f"r{n}", t, {"stars": str(s)}) for n, (t, s) in enumerate(rows)]
    return (
        server_state.library()
        .add(build_corpus(documents), "reviews", server_state.LOCAL_VISITOR)
        .id
    )


def test_lines_are_sorted_and_filtered_by_the_url(open_page, reviews):
    app = open_page("search", corpus=reviews, q="tea", sort="right")
    assert "“tea” has 4 hits in 4 documents: 363,636 per million tokens" in prose(app)
    assert after(app) == ["and cake", "is cold", "was weak", ""]
    app.selectbox(key="search Filter by").select("stars").run()
    assert app.selectbox(key="search Any value").options == ["1 (2)", "3 (1)", "5 (1)"]
    app.selectbox(key="search Any value").select("3").run()
    assert after(app) == ["and cake"]
    app.button(key="selection edit").click().run()
    app.selectbox(key="where 0 end 1").select("5").run()
    assert after(app) == ["and cake", ""]
    assert "where stars is 3 to 5: 400,000 per million" in prose(app)


def test_chapters_and_themes_filter_like_any_column(open_page, upload):
    topics = ["boat harbour sail tide anchor mast day", "loan bank debt coin price wage day"]
    chapters = [f"CHAPTER {n + 1}\n\n" + f"{topics[n % 2]}.\n\n" * (40 + n) for n in range(4)]
    book = upload("".join(chapters))
    app = open_page("search", corpus=book, q="day", column="chapter", value="CHAPTER 3")
    assert "has 42 hits where chapter is CHAPTER 3" in prose(app)
    app.button(key="selection clear").click().run()
    app.selectbox(key="search Filter by").select("theme").run()
    first, *others = app.selectbox(key="search Any value").options
    name, count = first.removesuffix(")").rsplit(" (", 1)
    app.selectbox(key="search Any value").select(name).run()
    assert others and f"has {count} hits where theme is {name}" in prose(app)


def test_a_filter_without_hits_can_be_lifted(open_page, reviews):
    app = open_page("search", corpus=reviews, q="cake", column="stars", value="1")
    assert "`cake` has 1 hit, but none where stars is 1." in prose(app)
    next(each for each in app.main.button if each.label == "Search all of the text").click().run()
    assert len(shown_lines(app)) == 1


@pytest.mark.parametrize("show", SECTIONS)
def test_a_mistyped_word_is_one_click_from_the_right_one(open_page, show):
    app = open_page("search", corpus="bank", q="rivver", show=show)
    assert "**No hits for `rivver`.** The text has no `rivver`." in prose(app)
    app.main.button[0].click().run()
    assert app.query_params["q"] == "river" and "No hits" not in prose(app)


def test_a_related_form_is_one_click_from_being_included(open_page):
    app = open_page("search", corpus="sotu", q="$ soviet union")
    assert "`$` was ignored" in prose(app)
    next(button for button in app.main.button if "`union's` (+" in button.label).click().run()
    assert app.query_params["q"] == "$ soviet union|union's"
    assert not any("`union's` (+" in button.label for button in app.main.button)


def test_a_neighbour_is_added_to_the_query(open_page):
    app = open_page("search", corpus="bank", q="loan")
    before = len(shown_lines(app))
    word = app.main.button[0].label.split()[-2]
    app.main.button[0].click().run()
    assert app.query_params["q"] == f"loan|{word}"
    assert len(shown_lines(app)) > before


def test_a_collocate_has_as_many_lines_as_its_count(open_page):
    app = open_page("search", corpus="bank", q="river", show="collocates", left=1, floor=1)
    table = app.dataframe[0].value
    app.selectbox(key="url_near").select(table["Word"][2]).run()
    marked = [(row["left"][1::2] + row["right"][1::2])[0].lower() for row in shown_lines(app)]
    assert marked == [table["Word"][2]] * table["Together"][2]


def test_related_passages_lack_the_query(open_page):
    app = open_page("search", corpus="bank", q="loan", show="related")
    [passages] = [part.proto.body for part in app.main.get("html") if "<p " in part.proto.body]
    assert "<mark>" in passages and " loan " not in passages


@pytest.mark.parametrize("show", SECTIONS)
def test_what_cannot_apply_says_so(open_page, upload, show):
    assert "sentences" in open_page("search", corpus="wikipedia", show=show).info[0].value
    assert "any word" in open_page("search", corpus="bank", q="*", show=show).warning[0].value
    alone = open_page("search", corpus=upload("Hello"), show=show)
    assert alone.text_input(key="url_q").value == "hello"
