import datetime
import json

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.errors import InputError
from engine.text.corpus_loader import read_corpus
from engine.text.readers.format_registry import read_content
from engine.text.readers.reader_types import File
from tests.file_builders import PARAGRAPHS, delimited, rows, saved, workbook

TABLE = rows(PARAGRAPHS)
HEADER, *BODY = TABLE
UNNAMED = [["Nr", "Year", "What did you see?"], *BODY]
LAYOUTS = {
    "semicolons": delimited(TABLE, ";"),
    "bars": delimited(TABLE, "|"),
    "excel hint": "sep=;\r\n" + delimited(TABLE, ";"),
    "title": delimited([["Field notes", "", ""], ["Exported", "2020-05-21", ""], [], *UNNAMED]),
    "title as wide as the table": delimited([["Exported", "2020-05-21"], *(r[1:] for r in TABLE)]),
    "empty rows": delimited([HEADER, [], BODY[0], ["", "", ""], *BODY[1:], []]),
    "empty first column": delimited([["", *row] for row in TABLE]),
    "row numbers without a name": delimited([["", "notes"], *enumerate(PARAGRAPHS)]),
    "last column without a name": delimited([["id", "year", ""], *BODY]),
    "joined files": delimited([HEADER, BODY[0], HEADER, *BODY[1:]]),
    "no header": delimited(BODY),
    "question as header": delimited(UNNAMED),
    "one column": delimited([["text"], *([text] for text in PARAGRAPHS)]),
    "one column, unquoted": "\n".join(["text", *PARAGRAPHS]),
    "one column, no header": delimited([[text] for text in PARAGRAPHS]),
    "same name twice": delimited([["text", "id", "text"], *BODY]),
    "long addresses": delimited(
        [["link", "note"], *(["http://" + "x" * 200, p] for p in PARAGRAPHS)]
    ),
    "unquoted semicolons": "\n".join(";".join(map(str, row)) for row in TABLE),
}


def texts(content, name="a.csv", column=None):
    data = content.encode() if isinstance(content, str) else content
    return [document.text for document in read_content(File(name, data, column)).documents]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_layouts_give_the_same_documents(layout):
    assert texts(LAYOUTS[layout]) == PARAGRAPHS


@given(
    st.lists(st.text('ab ,;"\n\t|', max_size=12), min_size=1, max_size=6),
    st.sampled_from(",;\t|"),
)
def test_what_a_csv_writer_wrote_is_read_back(cells, separator):
    written = [f"word {cell} word" for cell in cells]
    assert texts(delimited(rows(written), separator)) == written


def test_rows_are_numbered_as_in_a_spreadsheet(file):
    corpus = read_corpus(file("a.csv", 'id,text\n1,"two\nlines"\n\n2,one line\n'))
    assert corpus.document_names == ["a.csv, row 2", "a.csv, row 4"]


def test_other_columns_become_metadata(file):
    corpus = read_corpus(file("a.csv", delimited(TABLE)))
    assert corpus.metadata == {"id": ["0", "1", "2"], "year": ["1990", "1991", "1992"]}
    assert corpus.document_names == ["a.csv, row 2", "a.csv, row 3", "a.csv, row 4"]


def test_the_column_can_be_chosen(file, lines):
    path = file("a.csv", delimited(TABLE))
    assert lines(read_corpus(path, column="Year")) == ["1990", "1991", "1992"]
    with pytest.raises(InputError, match=r"no column “speech”\. Choose from: id, year, text"):
        read_corpus(path, column="speech")


def test_a_table_without_the_chosen_column_is_named(file):
    paths = [file("a.csv", delimited(TABLE)), file("b.csv", delimited(UNNAMED))]
    with pytest.warns(UserWarning, match=r"b\.csv: It has no column “text”"):
        corpus = read_corpus(paths, column="text")
    assert corpus.metadata["file"] == ["a.csv"] * 3 + ["b.csv"] * 3


def test_a_table_without_prose_is_pointed_out(file):
    with pytest.warns(UserWarning, match="No column holds running text, so “by” was read"):
        read_corpus(file("a.csv", "id,by,text\n1,Ann Lee,\n2,Bo Chen,\n"))


def test_cells_stay_strings():
    assert texts("id,text\n1,null\n2,nan\n3,NA\n4,007\n") == ["null", "nan", "NA", "007"]


def test_a_value_that_is_also_a_usual_name_is_no_header():
    table = [["kind", "What was said"], ["comment", "yes"], ["post", PARAGRAPHS[0]]]
    assert texts(delimited(table)) == ["yes", PARAGRAPHS[0]]


def test_tags_in_cells_are_removed_but_angle_brackets_are_not():
    assert texts("id,text\n1,good<br />film\n2,a <unk> b\n") == ["good\nfilm", "a <unk> b"]


def test_quotation_marks_in_tsv_are_text():
    assert texts('id\ttext\n1\t"Stop\n2\tNo," she said', "a.tsv") == ['"Stop', 'No," she said']


@pytest.mark.parametrize(
    "content, cause",
    [
        ('id,text\n1,fine\n2,"open\n3,swallowed\n', "starts on line 3, a quotation mark"),
        ("id,text\n1,fine\n2,one, two\n", "Row 3 has more cells than the header"),
        ("id,text\n1,one, two\n2,one, two\n3,one, two\n", "Row 2 has more cells than the header"),
        ("id,text\n", "header but no rows"),
    ],
)
def test_an_ambiguous_table_names_the_cause(content, cause):
    with pytest.raises(InputError, match=cause):
        texts(content)


def test_a_rare_bad_row_is_skipped_and_named(file):
    path = file("a.csv", "id,text\n" + "1,fine\n" * 99 + "2,one, two\n")
    with pytest.warns(UserWarning, match=r"Row 101 .* 1 of 101 rows"):
        assert read_corpus(path).n_tokens == 99


def test_sheets_with_the_same_text_column_are_read_together(file):
    dated = [["day", "text"], [datetime.date(2020, 5, 21), "ice"]]
    content = workbook(About=[["by", "note"], ["Ann", "draft"]], Spring=TABLE, Winter=dated)
    corpus = read_corpus(file("a.xlsx", content))
    assert corpus.metadata["sheet"] == ["Spring"] * 3 + ["Winter"]
    assert corpus.metadata["day"][-1] == "2020-05-21"


def test_a_stray_cell_far_away_costs_nothing():
    book = openpyxl.Workbook()
    for row in TABLE:
        book.active.append(row)
    book.active["ZZ20000"] = "x"
    assert texts(saved(book), "a.xlsx") == PARAGRAPHS


ANSWERS = [["1", "100", "the labs were useful"], ["2", "80", "too fast for me"]]
NAMES, QUESTIONS = ["Id", "Progress", "Q1"], ["Response ID", "Progress", "What did you like?"]
CODES = [json.dumps({"ImportId": name}) for name in NAMES]
SURVEYS = {
    "three rows": [NAMES, QUESTIONS, CODES],
    "two rows": [NAMES, QUESTIONS],
    "codes alone": [NAMES, CODES],
    "under a title": [["Course survey"], [], NAMES, QUESTIONS, CODES],
    "open-ended": [NAMES, ["", "", "Open-Ended Response"]],
}


@pytest.mark.parametrize("header", SURVEYS)
def test_a_survey_has_several_header_rows(read, header):
    table = [*SURVEYS[header], *ANSWERS]
    for content in (read("a.csv", delimited(table)), read("a.xlsx", workbook(Answers=table))):
        assert [document.text for document in content.documents] == [row[2] for row in ANSWERS]
        assert content.columns == tuple(NAMES)


@pytest.mark.parametrize(
    "table", ["good film,pos\ndull plot,neg\nfine cast,pos", "good film\ndull plot\nfine cast"]
)
def test_short_rows_without_a_header_keep_the_first(table):
    assert texts(table) == ["good film", "dull plot", "fine cast"]


def test_the_header_can_be_stated(file, lines):
    path = file("a.csv", "good film\ndull plot\nfine cast")
    with pytest.warns(UserWarning, match="say whether tables have a header"):
        read_corpus(path)
    assert lines(read_corpus(path, header=True)) == ["dull plot", "fine cast"]
    assert lines(read_corpus(file("b.csv", "text\nme later"), header=False)) == ["text", "me later"]
    with pytest.raises(InputError, match="header must be"):
        read_corpus(path, header="no")


def test_backslashes_may_escape_quotation_marks():
    assert texts('id,text\n1,"a \\"b\\", c"\n2,"d e"') == ['a "b", c', "d e"]
    assert texts('id,text\n1,"in C:\\"\n2,"d e"') == ["in C:\\", "d e"]


def test_stray_quotation_marks_in_tsv_join_no_rows():
    assert texts('id\ttext\n1\t"a b\n2\tc d\n3\te 5"', "a.tab") == ['"a b', "c d", 'e 5"']


def test_excels_line_ends_are_no_words():
    assert texts("id,text\n1,one_x000D_two three")[0].split() == ["one", "two", "three"]


def test_varied_prose_is_proposed(read):
    about = "Sailor, cook and mother of three, who writes about boats and all the rest of it"
    link = '<a href="https://example.org/download/phone" rel="nofollow">Posts for Phones</a>'
    posts = [{"source": link, "bio": about, "said": f"boat {n} is in"} for n in range(30)]
    assert read("a.json", json.dumps(posts)).column == "said"


@pytest.mark.parametrize("keys", [1900, 2500])
def test_sparse_json_costs_what_it_holds(file, keys):
    posts = [{"text": "we row", "by": "Ann", f"key {n % keys}": "x"} for n in range(5000)]
    assert read_corpus(file("a.json", json.dumps(posts))).metadata == {"by": ["Ann"] * 5000}


def test_json_lines_may_hold_a_list_or_old_line_ends():
    records = [{"text": "we row"}, {"text": "at dawn"}]
    for content in (json.dumps(records, indent=1), "\r".join(map(json.dumps, records))):
        assert texts(content, "a.jsonl") == ["we row", "at dawn"]


@pytest.mark.parametrize("ending", ["", ' \\"', "\\"])
def test_lines_with_tabs_inside_quoted_cells_do_not_decide_the_separator(ending):
    speech = "\n".join(f"{n}.\tWe met, talked and left" for n in range(150)) + ending
    table = delimited([["text", "year"], *([speech, 1970 + n] for n in range(60))])
    assert texts(table) == [speech] * 60
    assert texts(table + '"short row"\n')[:60] == [speech] * 60


@pytest.mark.parametrize(
    "written, read_as",
    [
        ('"Be bold" - a saying', '"Be bold" - a saying'),
        ('"never closed', '"never closed'),
        ('"He said "no" and, later, left"', 'He said "no" and, later, left'),
        ('"He said "no" twice,\nand left"', 'He said "no" twice,\nand left'),
        ('"Be bold" he\nsaid', '"Be bold" he\nsaid'),
    ],
)
def test_stray_quotation_marks_cost_no_row(read, written, read_as):
    cells = ["we row", written, '"a, b"', '"Go" she said', "at dawn"]
    lines = [f"{n},{cell},{1990 + n}" for n, cell in enumerate(cells)]
    found = read("a.csv", "\n".join(["id,text,year", *lines])).documents
    assert [d.text for d in found] == ["we row", read_as, "a, b", '"Go" she said', "at dawn"]
    assert [d.metadata["year"] for d in found] == ["1990", "1991", "1992", "1993", "1994"]
