"""The link under the lines of a period or a part opens those same lines on Search."""

from urllib.parse import parse_qsl

import pytest

from engine.text.corpus import build_corpus
from engine.text.document import Document
from ui.runtime import server_state


@pytest.fixture(scope="module")
def diary():
    """An entry a month for five years. Entry n has "tea" 1 + n % 3 times, and costs n."""

    def entry(n):
        cells = {"day": f"{2000 + n // 12}-{1 + n % 12:02}-15", "cost": str(n)}
        cells["by"] = ["Ann", "Bo", "Cy", ""][n % 4]
        return Document("", f"entry{n} " + "tea " * (1 + n % 3) + "cake " * (n % 7), cells)

    corpus = build_corpus(list(map(entry, range(60))), boundary="line")
    return server_state.library().add(corpus, "Tea", server_state.LOCAL_VISITOR).id


@pytest.mark.parametrize(
    ("page", "params", "hits"),
    [
        ("trends", {"period": "year", "point": "2002"}, 24),
        ("trends", {"period": "month", "point": "2000-03"}, 3),
        ("trends", {"over": "cost", "period": "10", "point": "10 to 19"}, 20),
        ("trends", {"show": "use", "period": "quarter", "span": "2000 Q1 to Q2"}, 12),
        ("texts", {"split": "column:day", "at": "2000-04"}, 6),
        ("texts", {"split": "column:cost", "at": "7"}, 13),
        ("texts", {"split": "column:by", "part_a": '["Ann", "Bo"]', "part_b": "[]"}, 60),
    ],
)
def test_the_link_keeps_the_period_or_part(open_page, diary, page, params, hits):
    app = open_page(page, corpus=diary, queries="tea", word="tea", key_word="tea", **params)
    if page == "texts":
        app.radio[0].set_value(0).run()
    assert f"has {hits} hits" in followed(open_page, app)


def test_the_rest_holds_the_documents_without_a_value(open_page, diary):
    parts = {"split": "column:by", "part_a": '["Cy"]', "part_b": "[]"}
    app = open_page("texts", corpus=diary, key_word="tea", **parts)
    app.radio[0].set_value(1).run()
    assert "has 90 hits in 45 documents where by is not Cy" in followed(open_page, app)


def followed(open_page, app):
    link = next(link for link in app.get("page_link") if link.proto.label.startswith("Search for"))
    params = dict(parse_qsl(link.proto.query_string)) | {"q": "tea"}
    return open_page("search", **params).session_state.page_record.shown["chart strip"].title
