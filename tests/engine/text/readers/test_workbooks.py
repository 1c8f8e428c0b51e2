import datetime
import io
import re
import subprocess
import sys
import zipfile

import openpyxl
import pytest

from engine.errors import InputError
from tests.file_builders import (
    PARAGRAPHS,
    old_workbook,
    open_document,
    rows,
    saved,
    workbook,
    zipped,
)

TABLE = rows(PARAGRAPHS)
LONG = "the ferry was late " * 1100  # 21 kB


def ods(*lines, styles="", more=""):
    sheet = f'<table:table table:name="Notes">{"".join(lines)}</table:table>{more}'
    return open_document(f"<office:spreadsheet>{sheet}</office:spreadsheet>", styles, "spreadsheet")


def line(*cells, times=1):
    return (
        f'<table:table-row table:number-rows-repeated="{times}">{"".join(cells)}</table:table-row>'
    )


def cell(text="", times=1, attributes=""):
    inner = f"<text:p>{text}</text:p>" if text else ""
    repeated = f'table:number-columns-repeated="{times}"'
    return f"<table:table-cell {repeated} {attributes}>{inner}</table:table-cell>"


LINES = [line(*(cell(str(value)) for value in row)) for row in TABLE]


def parts_of(data):
    with zipfile.ZipFile(io.BytesIO(data)) as package:
        return {name: package.read(name) for name in package.namelist()}


def with_stray_cell(place):
    book = openpyxl.Workbook()
    for row in [[*TABLE[0], "day"], *([*row, datetime.date(2020, 5, 21)] for row in TABLE[1:])]:
        book.active.append(row)
    book.active["B3"] = None
    book.active["B3"].number_format = "0.0"  # written, though it is empty
    book.active[place] = "x"
    return saved(book)


def repeating(times, row='<row><c t="s"><v>1</v></c></row>'):
    parts = parts_of(workbook(Notes=[["text"], [LONG]]))
    sheet = "xl/worksheets/sheet2.xml"
    parts["xl/sharedStrings.xml"] = f"<sst><si><t>text</t></si><si><t>{LONG}</t></si></sst>"
    head = '<row><c t="s"><v>0</v></c></row>'
    parts[sheet] = f"<worksheet><sheetData>{head}{row * times}</sheetData></worksheet>"
    return zipped(parts)


STRAY = {
    "a.ods": ods(*LINES, line(cell(times=1024), times=899_995), line(cell(times=100), cell("x"))),
    "a.xlsx": with_stray_cell("XFD1048576"),
}


@pytest.mark.parametrize("name", STRAY)
def test_the_rows_before_a_stray_cell_are_read(read, name):
    content = read(name, STRAY[name])
    assert [document.text for document in content.documents] == PARAGRAPHS
    assert [document.metadata["id"] for document in content.documents] == ["0", "1", "2"]
    assert "It is empty in 1 of 4 rows" in content.how


def test_a_stray_cell_changes_no_value(read):
    near, far = (read("a.xlsx", with_stray_cell(place)).documents for place in ("E9", "CW900000"))
    for documents in (near, far):
        assert [d.metadata["year"] for d in documents] == ["1990", "", "1992"]
        assert documents[0].metadata["day"] == "2020-05-21"
        assert documents[2].name == "a.xlsx, Sheet, row 4"


def test_cells_may_have_a_prefix_and_their_attributes_in_any_order(read):
    parts = parts_of(with_stray_cell("CW900000"))
    xml = parts["xl/worksheets/sheet1.xml"].decode().replace("xmlns=", "xmlns:x=")
    xml = re.sub(r'<c (r="\w+")([^>]*?)(/?)>', r"<c\2 \1\3>", xml)
    parts["xl/worksheets/sheet1.xml"] = re.sub(r"<(/?)(\w)", r"<\1x:\2", xml)
    assert [document.text for document in read("a.xlsx", zipped(parts)).documents] == PARAGRAPHS


def test_an_old_workbook_may_have_a_stray_cell(read):
    table = [*TABLE, *[[]] * 65_000, [""] * 255 + ["x"]]
    assert [
        document.text for document in read("a.xls", old_workbook(table)).documents
    ] == PARAGRAPHS


def test_a_repeated_text_is_read_if_it_fits(read):
    assert [document.text for document in read("a.xlsx", repeating(3)).documents] == [
        LONG.strip()
    ] * 3


@pytest.mark.skipif(sys.platform != "linux", reason="caps the address space")
def test_no_workbook_aborts_a_process_with_little_memory(file):
    files = STRAY | {
        "strings.xlsx": repeating(300_000),
        "rows.ods": ods(line(cell("text")), line(cell(LONG), times=300_000)),
        "cells.ods": ods(line(cell("x", times=16_000), times=1_000_000)),
    }
    script = """
import resource, sys, psutil, engine
cap = psutil.Process().memory_info().vms + 1_500_000_000
resource.setrlimit(resource.RLIMIT_AS, (cap, cap))
for path in sys.argv[1:]:
    try:
        print(len(engine.read_corpus(path).document_names))
    except engine.InputError as error:
        print(error)
"""
    paths = [file(name, data) for name, data in files.items()]
    done = subprocess.run([sys.executable, "-c", script, *paths], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    said = done.stdout.splitlines()
    assert said[:2] == ["3", "3"]
    assert "the sheet “Notes” holds over 6.3 GB of text" in said[2]
    assert all("the sheet “Notes”" in message for message in said[3:]) and len(said) == 5


def test_a_cell_outside_any_sheet_is_named(read):
    with pytest.raises(InputError, match="row 5, column 1,000,000,001 lies outside"):
        read("a.ods", ods(*LINES, line(cell(times=10**9), cell("x"))))


def test_an_open_spreadsheet_gives_values_and_not_their_display(turns):
    day = cell("21 May", attributes='office:date-value="2020-05-21"')
    price = cell("1.200,00 €", attributes='office:value="1200"')
    text = cell("we<text:s/>row<office:annotation><text:p>sure?</text:p></office:annotation> home")
    data = ods(line(cell("day"), cell("price"), cell("text")), line(day, price, text, times=2))
    assert turns("a.ods", data) == [("we row home", "2020-05-21", "1200")] * 2


def test_hidden_sheets_are_counted_but_not_named(read):
    style = (
        '<style:style style:name="h"><style:table-properties table:display="false"/></style:style>'
    )
    hidden = f'<table:table table:name="Marks" table:style-name="h">{"".join(LINES)}</table:table>'
    book = openpyxl.load_workbook(io.BytesIO(workbook(Notes=TABLE, Marks=TABLE)))
    book["Marks"].sheet_state = "hidden"
    for content in (
        read("a.ods", ods(*LINES, styles=style, more=hidden)),
        read("a.xlsx", saved(book)),
    ):
        assert len(content.documents) == 3
        assert "Hidden sheets, which are not read: 1." in content.how
        assert "Marks" not in content.how


def test_headers_that_differ_by_case_are_one_table(read):
    first, second = [["Year", "Comment"], [2020, LONG]], [["year", "comment"], [2021, "we row"]]
    content = read("a.xlsx", workbook(A=first, B=second))
    assert [dict(document.metadata) for document in content.documents] == [
        {"sheet": "A", "Year": "2020"},
        {"sheet": "B", "Year": "2021"},
    ]
    assert content.columns == ("Year", "Comment")


def test_a_skipped_sheet_is_measured(read):
    content = read("a.xlsx", workbook(About=[["by", "note"], ["Ann", "draft"]], Notes=TABLE))
    assert "Sheet “About”: skipped (1 row, 8 characters), as it has no “text”." in content.how
