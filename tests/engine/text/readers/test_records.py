"""Whatever shape a set of records is saved in, each record's text is read exactly once."""

import json

import pandas as pd
import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from engine.errors import InputError
from tests.file_builders import delimited, open_spreadsheet, workbook

WORDS = ["harbour", "tide", "anchor", "café", "gull,", '"pier"', "wave;", "barley's"]
SENTENCES = st.lists(st.sampled_from(WORDS), min_size=3, max_size=9).map(" ".join)


def halves(records):
    return records[: len(records) // 2], records[len(records) // 2 :]


def by_id(records, start=0):
    return {f"p{number}": record for number, record in enumerate(records, start)}


def thread(records):
    return [{**records[0], "replies": thread(records[1:])}] if records else []


def table(records):
    return [list(records[0]), *(list(record.values()) for record in records)]


def texts_of(records):
    return [list(record.values())[-1] for record in records]


def listing(records):
    children = [{"kind": "t1", "data": {**r, "replies": listing(records[1:])}} for r in records[:1]]
    return {"kind": "Listing", "data": {"children": children}} if records else ""


def upper(records):
    return [{name.upper(): cell for name, cell in record.items()} for record in records]


JSON = {
    "a list": lambda r: r,
    "by id": by_id,
    "by name": lambda r: {"abcdefgh"[n] * 3: record for n, record in enumerate(r)},
    "by id, wrapped": lambda r: {"version": "2", "posts": by_id(r)},
    "by id, in groups": lambda r: {"a": by_id(halves(r)[0]), "b": by_id(halves(r)[1], 50)},
    "two lists": lambda r: dict(zip(("train", "test"), halves(r), strict=True)),
    "two wrapped lists": lambda r: {f"set{n}": {"items": h} for n, h in enumerate(halves(r))},
    "wrapped twice": lambda r: {"message": "ok", "data": {"next": None, "items": r}},
    "beside names": lambda r: {"users": [{"name": f"User {n}"} for n in range(60)], "posts": r},
    "pages": lambda r: [{"page": n, "data": half} for n, half in enumerate(halves(r))],
    "lists in a list": halves,
    "a thread": thread,
    "Reddit's listing": listing,
    "edges": lambda r: {"data": {"posts": {"edges": [{"node": record} for record in r]}}},
    "columns as lists": lambda r: pd.DataFrame(r).to_dict("list"),
    "rows under a header": lambda r: {"values": table(r)},
    "by id, inside a record": lambda r: [{"room": "sea", "posts": by_id(r)}],
    "by column, with gaps": lambda r: {"note": {"1": "x"}, **pd.DataFrame(r).to_dict()},
    "texts by two keys": lambda r: {"a": by_id(texts_of(r)[:1]), "b": by_id(texts_of(r)[1:])},
    "texts": texts_of,
    "texts by id": lambda r: by_id(texts_of(r)),
    "texts by label": lambda r: dict(zip(("pos", "neg"), halves(texts_of(r)), strict=True)),
}
SHAPES = {
    **{f"{name}.json": lambda r, shape=shape: json.dumps(shape(r)) for name, shape in JSON.items()},
    **{
        f"pandas {orient}.json": lambda r, orient=orient: pd.DataFrame(r).to_json(orient=orient)
        for orient in ("columns", "index", "split", "table", "values")
    },
    "pandas by author.json": lambda r: pd.DataFrame(r).set_index("author").to_json(),
    "pandas, one column.json": lambda r: pd.DataFrame(r).iloc[:, -1:].to_json(),
    "lines.jsonl": lambda r: "\n".join(map(json.dumps, r)),
    "pages.jsonl": lambda r: "\n".join(json.dumps({"data": half}) for half in halves(r)),
    "indented.jsonl": lambda r: "\n".join(json.dumps(record, indent=1) for record in r),
    "tabs.txt": lambda r: delimited(table(r), "\t"),
    "commas.txt": lambda r: delimited(table(r)),
    "plain.csv": lambda r: delimited(table(r)),
    "pandas.csv": lambda r: pd.DataFrame(r).to_csv(),
    "R.csv": lambda r: pd.DataFrame(r).to_csv(index_label=False),
    "R.tsv": lambda r: pd.DataFrame(r).to_csv(sep="\t", index_label=False),
    "last name missing.csv": lambda r: delimited(
        [table(r)[0], *([*x, "keep"] for x in table(r)[1:])]
    ),
    "sheets.xlsx": lambda r: workbook(A=table(halves(r)[0]), B=table(upper(halves(r)[1]))),
    "sheet.ods": lambda r: open_spreadsheet(table(r)),
}


@pytest.mark.parametrize("name", SHAPES)
@seed(1)
@settings(max_examples=5, deadline=None)
@given(st.lists(SENTENCES, min_size=2, max_size=8), st.sampled_from(["text", "Comment", "story"]))
def test_each_text_is_read_exactly_once(read, name, sentences, column):
    texts = [f"Ferry {number} {sentence}." for number, sentence in enumerate(sentences)]
    records = [{"author": f"a{n}", "year": 2000 + n, column: text} for n, text in enumerate(texts)]
    assert sorted(d.text for d in read(name, SHAPES[name](records)).documents) == texts


POSTS = [{"by": "Ann", "text": "we row at dawn today"}, {"by": "Bo", "text": "the tide is out now"}]


@pytest.mark.parametrize(
    "value, cells",
    [
        ({"p7": POSTS[0], "p9": POSTS[1]}, {"key": "p9", "by": "Bo"}),
        (pd.DataFrame(POSTS).to_dict(), {"by": "Bo"}),
        ({"train": POSTS[:1], "test": POSTS[1:]}, {"list": "test", "by": "Bo"}),
        ([{"topic": "sea", "posts": POSTS}], {"topic": "sea", "posts.by": "Bo"}),
    ],
)
def test_a_record_keeps_its_own_cells(read, value, cells):
    assert read("a.json", json.dumps(value)).documents[1].metadata == cells


def test_one_record_stays_one_document(read):
    record = {"title": "Sea", "user": {"name": "Ann"}, "tags": ["a", "b"], "text": POSTS[0]["text"]}
    (document,) = read("a.json", json.dumps(record)).documents
    assert document.metadata == {"title": "Sea", "user.name": "Ann", "tags": "a\nb"}


def test_hashtags_are_no_replies(shown):
    tags = {"hashtags": [{"text": "sea", "indices": [0, 4]}]}
    posts = [post | {"entities": tags} for post in POSTS]
    assert shown("a.json", json.dumps(posts)) == "we row at dawn today the tide is out now"
    assert shown("a.json", json.dumps(posts[0])) == "we row at dawn today"


def test_comments_are_read_with_their_posts(shown):
    value = {"posts": POSTS[:1], "comments": [{"body": "not in this weather"}]}
    assert shown("a.json", json.dumps(value)) == "we row at dawn today not in this weather"


@pytest.mark.parametrize(
    "name, data, line",
    [
        (
            "a.json",
            json.dumps({"posts": POSTS, "users": [{"name": "Ann Lee"}]}),
            "List “users”: skipped (1 row, 7 characters), as it has no “text”.",
        ),
        (
            "a.csv",
            "title,text\nNotes from the coast,we row at dawn today\n",
            "the text in these is not: “title” (20 characters).",
        ),
        (
            "a.csv",
            "Field notes\n\nid,by,text\n1,Ann,we row\n2,Bo,at dawn\n",
            "skipped as a title (11 characters, from “Field notes”)",
        ),
        ("a.csv", "id,text\n1,we row\nid,text\n2,at dawn\n", "repeat the header were skipped: 1."),
    ],
)
def test_what_is_left_out_is_reported(read, name, data, line):
    assert line in read(name, data).how


@pytest.mark.parametrize(
    "table",
    [
        "Paper title,Year,Summary,\nTides,2019,We row at dawn.,\nSand,2020,It is out now.,keep\n"
        "Salt,2021,The marsh took up water.,drop\n",
        '"Year","Summary"\n"1",2019,"We row at dawn."\n"2",2020,"The tide is out now."\n'
        '"3",2021,"The marsh took up water."\n',
    ],
)
def test_a_short_header_is_no_title(read, table):
    documents = read("a.csv", table).documents
    assert [document.metadata["Year"] for document in documents] == ["2019", "2020", "2021"]
    assert documents[0].text == "We row at dawn."


def test_a_title_of_two_cells_is_no_short_header(shown):
    rows = "Survey,Spring\nName,Town,Answer\nAnn,Ely,We row at dawn.\nBo,Rye,It is out now.\n"
    assert shown("a.csv", rows) == "We row at dawn. It is out now."


def test_a_cell_of_two_lines_in_tsv_is_whole(shown):
    rows = 'id\ttext\n1\t"we row\nat dawn"\n2\tit sank\n3\tit rose\n'
    assert shown("a.tsv", rows) == "we row at dawn it sank it rose"


def test_deleted_posts_are_empty(read):
    content = read("a.csv", "id,body\n1,[deleted]\n2,it was [removed] later\n3,[removed]\n")
    assert [document.text for document in content.documents] == ["it was [removed] later"]
    assert "were left out: 2 of 3 rows" in content.how


@pytest.mark.parametrize("name", ["a.json", "a.jsonl"])
@pytest.mark.parametrize("levels", [250, 50_000])
@pytest.mark.parametrize("opening, closing", [("[", "]"), ('{"a":', "}")])
def test_deep_json_is_told_the_limit(read, name, levels, opening, closing):
    with pytest.raises(InputError, match="nested over 200 levels deep"):
        read(name, opening * levels + '"we row"' + closing * levels)
