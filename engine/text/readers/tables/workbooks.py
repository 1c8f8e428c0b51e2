"""Workbooks of Excel and LibreOffice. Every visible sheet is a table."""

import zipfile
from collections.abc import Iterator

from engine.errors import InputError
from engine.text.archives import checked_package
from engine.text.readers.reader_types import Content, File
from engine.text.readers.tables.excel import Sheet, require_sheet_room, xls_sheets, xlsx_sheets
from engine.text.readers.tables.header_detection import Row, filled_rows, find_layout, table_of
from engine.text.readers.tables.multiple_tables import read_together
from engine.text.readers.tables.opendocument import ods_sheets
from engine.text.readers.tables.text_column import describe_size

_ROW_CELLS = 8  # a row costs as much memory as this many cells


def read_workbook(file: File) -> Content:
    tables, notes, hidden = {}, [], 0
    for title, cells in _sheets(file):
        if cells is None:
            hidden += 1
        elif rows := filled_rows(_within_limits(cells, file, title), file):
            if (layout := find_layout(rows, file)).body:
                tables[title] = table_of(layout)
            else:
                size = describe_size(cell for _, row in rows for cell in row)
                notes.append(f"Sheet “{title}”: skipped ({size}), as it has only a header.")
    if hidden:  # their names and contents stay private
        notes.append(f"Hidden sheets, which are not read: {hidden:,}.")
    if not tables:
        raise InputError(
            " ".join(["No sheet holds a table: a header and at least one row.", *notes])
        )
    return read_together(tables, file, "Workbook.", "sheet").noting(" ".join(notes))


def visible_sheets(file: File) -> Iterator[tuple[str, list[Row]]]:
    for title, rows in _sheets(file):
        if rows is not None:
            yield title, filled_rows(_within_limits(rows, file, title), file)


def _sheets(file: File) -> Iterator[Sheet]:
    """Yield the sheets. The format is detected from the content, as suffixes are often wrong."""
    if not file.data.startswith(b"PK"):
        yield from xls_sheets(file)
        return
    with zipfile.ZipFile(checked_package(file.data)) as package:
        is_ods = "content.xml" in package.namelist()
        yield from ods_sheets(package) if is_ods else xlsx_sheets(file, package)


def _within_limits(rows: Iterator[Row], file: File, title: str) -> list[Row]:
    """Collect the rows, and check their total size before any is copied."""
    found = []
    cells = characters = checked = 0
    for row in rows:
        found.append(row)
        cells += len(row[1])
        characters += sum(map(len, row[1]))
        size = cells + _ROW_CELLS * len(found)
        if size + characters // 100 > checked + 1_000_000:
            file.step(0)
            require_sheet_room(file, title, size, characters)
            checked = size + characters // 100
    return found
