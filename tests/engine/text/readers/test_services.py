"""Exports of news databases, reference databases, Slack and Twitter, laid out as real ones are."""

import html
import json

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from engine.errors import InputError
from tests.file_builders import word_of

COVER = ["Job Number: 1", "Documents (2)", "1. Ferry 0", "Search Terms: ferry", "Narrowed by:"]


def classic(number, body):
    return [
        *(f"{number + 1} of 9 DOCUMENTS", "The Coast Post", f"March {number + 1}, 2020 Monday"),
        *(f"Ferry {number}", "BYLINE: Ann Lee", "SECTION: NEWS; Pg. 6", "LENGTH: 9 words", *body),
        *("SUBJECT: BOATS (90%)", "LOAD-DATE: May 9, 2021", "LANGUAGE: ENGLISH", "Copyright 2020"),
    ]


def uni(number, body):
    return [
        *(f"Ferry {number}", "The Coast Post", f"March {number + 1}, 2020 Monday 9:20 AM GMT"),
        *("Copyright 2020 Post", "Section: NEWS; Pg. 6", "Length: 9 words", "Byline: Ann Lee"),
        *("Body", *body, "Classification", "Language: ENGLISH", "Load-Date: May 9, 2021"),
        "End of Document",
    ]


def factiva(number, body):
    return [
        *("NEWS", f"Ferry {number}", "By Ann Lee", "1,009 words", f"{number + 1} March 2020"),
        *("09:20", "The Coast Post", "COAST", "English", "© 2020 Post", *body),
        f"Document COAST0002020030{number + 1}eg31000a{number}",
    ]


def coded(number, body):
    return [
        *("SE", "NEWS", "HD", f"Ferry {number}", "BY", "Ann Lee", "WC", "9 words"),
        *("PD", f"{number + 1} March 2020", "SN", "The Coast Post", "LP", body[0], "TD", *body[1:]),
        *(
            "NS",
            "gcat : General News",
            "AN",
            f"Document COAST0002020030{number + 1}eg31000a{number}",
        ),
    ]


def tagged(pattern, paragraphs):
    return "".join(pattern.format(html.escape(paragraph)) for paragraph in paragraphs)


SAVED = {
    "txt": "\r\n\r\n".join,
    "html": lambda paragraphs: tagged("<p>{}</p>", paragraphs),
    "docx": lambda paragraphs: word_of(tagged("<w:p><w:r><w:t>{}</w:t></w:r></w:p>", paragraphs)),
    "rtf": lambda paragraphs: ("{\\rtf1 " + "\\par ".join(paragraphs) + "}").encode("cp1252"),
}
PARAGRAPHS = st.sampled_from(
    ["The ferry was late.", "SMITH: We row at dawn.", "On 3 May 1999 it sank.", "12 boats"]
)


@pytest.mark.parametrize("suffix", SAVED)
@pytest.mark.parametrize("layout", [classic, uni, factiva, coded])
@seed(1)
@settings(max_examples=4, deadline=None)
@given(st.lists(st.lists(PARAGRAPHS, min_size=1, max_size=3), min_size=1, max_size=3))
def test_each_article_is_read_once_with_its_date(read, layout, suffix, bodies):
    articles = [line for number, body in enumerate(bodies) for line in layout(number, body)]
    content = read(f"a.{suffix}", SAVED[suffix]([*COVER, *articles]))
    assert [document.text for document in content.documents] == [
        "\n\n".join([f"Ferry {number}", *body]) for number, body in enumerate(bodies)
    ]
    for day, document in enumerate(content.documents, 1):
        cells = document.metadata
        assert cells["date"] in (f"March {day}, 2020", f"{day} March 2020")
        assert (cells["source"], cells["section"]) == ("The Coast Post", "NEWS")
        assert cells["byline"].endswith("Ann Lee")
    assert "other fields are not part of it" in content.how


def test_a_text_that_quotes_an_article_stays_whole(read):
    text = "\n\n".join([*["We row at dawn."] * 2000, *uni(0, ["It sank."])])
    assert [document.text for document in read("a.txt", text).documents] == [text]


RIS = (
    "Provider: Coast Library\n\nTY  - JOUR\nT1  - Tides\nAU  - Lee, A.\nAU  - Chen, B.\n"
    "Y1  - 2019///\nN2  - We measured\nthe tide.\nER  - \n\n"
    "TY  - JOUR\nTI  - Sand\nPY  - 2020\nAB  - The dunes moved.\nAB  - Then they stood.\n"
    "TY  - BOOK\nTI  - Gulls\nPY  - 2021\nAB\xa0 – Nests were counted."
)
TAGGED = (
    "FN Clarivate Analytics Web of Science\nVR 1.0\nPT J\nAU Lee, A.\n   Chen, B.\nTI Tides\n"
    "AB We measured\n   the tide.\nPY 2019\nER\n\nPT J\nTI Sand\n"
    "AB The dunes moved. Then they stood.\n"
    "PY 2020\nER\n\nPT B\nTI Gulls\nAB Nests were counted.\nPY 2021\nER\n\nEF"
)


@pytest.mark.parametrize("name, text", [("a.ris", RIS), ("a.txt", RIS), ("a.txt", TAGGED)])
def test_each_reference_is_a_row(read, name, text):
    documents = read(name, text.replace("\n", "\r\n")).documents
    assert [(d.text, d.metadata["title"], d.metadata["year"]) for d in documents] == [
        ("We measured the tide.", "Tides", "2019"),
        ("The dunes moved. Then they stood.", "Sand", "2020"),
        ("Nests were counted.", "Gulls", "2021"),
    ]
    assert documents[0].metadata["authors"] == "Lee, A.; Chen, B."
    assert read(name, text, column="title").documents[1].text == "Sand"


@pytest.mark.parametrize("header", ["TI\tAB\tCR\tPY", "Title\tAbstract\tReferences\tYear"])
def test_a_table_named_txt_gives_its_abstracts(shown, header):
    cited = "Lee A, 1999, COAST NOTES AND QUERIES; " * 4
    text = f"{header}\nTides\tWe row.\t{cited}\t2019\t\nSand\tIt sank today.\t{cited}x\t2020\t\n"
    assert shown("savedrecs.txt", text.encode("utf-16")) == "We row. It sank today."


@pytest.mark.parametrize(
    "text",
    [
        "\tThe ferry was late.\n\tWe row at dawn.\n\tIt sank.\n",
        "Ann:\tWhy?\nBo:\tBecause the ferry was late again.\nAnn:\tWe row at dawn, then.\n",
        "Go.\tVa !\nWe row at dawn.\tNous ramons.\nIt sank.\tIl a coulé.\n",
        "Dear Ann, text, comment\nWe row, we sail, we sink\nThe tide, the sand, the salt\n",
        "1\t1\tThe ferry was late.\n1\t2\tWe row at dawn.\n1\t3\tIt sank.\n",
    ],
)
def test_other_text_with_tabs_stays_whole(read, text):
    assert [document.text for document in read("a.txt", text).documents] == [text]


def test_a_twitter_archive_gives_its_tweets(turns):
    tweet = {"created_at": "Wed Oct 19 20:07:25 +0000 2022", "favorite_count": "3", "lang": "en"}
    tweets = [{"tweet": tweet | {"full_text": text}} for text in ("ice &amp; steam", "RT @bo: row")]
    assert turns("tweets.js", "window.YTD.tweets.part0 = " + json.dumps(tweets)) == [
        ("ice & steam", "2022-10-19 20:07:25", "tweet", "en", "3"),
        ("RT @bo: row", "2022-10-19 20:07:25", "retweet", "en", "3"),
    ]


@pytest.mark.parametrize(
    "name, text, cause",
    [
        ("dm.js", "window.YTD.direct_messages.part0 = [{}]", "not “direct_messages”"),
        ("page.js", "window.onload = 1", "web page's design"),
        ("users.json", '[{"team_id": "T", "deleted": false, "profile": {}}]', "list of members"),
        ("day.json", '[{"type": "message", "ts": "1", "subtype": "channel_join"}]', "only notices"),
    ],
)
def test_the_other_files_of_an_export_are_named(read, name, text, cause):
    with pytest.raises(InputError, match=cause):
        read(name, text)


def test_slack_is_read_without_notices_and_marks(read):
    sent = {"type": "message", "ts": "1600000000.000100", "user": "U1"}
    messages = [
        sent | {"subtype": "channel_join", "text": "<@U1> has joined the channel"},
        sent | {"text": "<@U2> see <https://example.org|the tide> in <#C1|sea> :smile: &lt;3"},
        sent | {"text": "at 10:30:00", "user_profile": {"real_name": "Ann"}},
        sent | {"bot_id": "B1", "text": "Build passed"},
    ]
    content = read("2020-09-13.json", json.dumps(messages))
    texts = [" ".join(document.text.split()) for document in content.documents]
    assert texts == ["see the tide in #sea <3", "at 10:30:00"]
    assert content.documents[0].metadata == {"sender": "Ann", "time": "2020-09-13 12:26:40"}
    assert "messages from apps: 2 of 4" in content.how
