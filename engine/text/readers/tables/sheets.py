"""Workbooks of Excel and LibreOffice. Every visible sheet is a table."""

import io
import re
import zipfile
from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime, time

from engine.errors import InputError
from engine.limits import require_memory
from engine.text.archives import checked_package
from engine.text.readers.file import Content, File
from engine.text.readers.tables.columns import find_column
from engine.text.readers.tables.layout import Row, filled_rows, find_layout, read_table

_FILLED_CELL = re.compile(rb'<c r="([A-Z]{1,3})(\d{1,7})"[^>/]*>')
_MOST_CELLS = 100_000_000  # calamine's limit
_CELL_BYTES = 32
_STRAY = "Delete the cells that lie far from the table, or save it as CSV."


def read_workbook(file: File) -> Content:
    sheets = {}
    for title, rows in visible_sheets(file):
        if rows and (layout := find_layout(rows, file)).body:
            sheets[title] = read_table(layout, replace(file, name=f"{file.name}, {title}"), "")
    if not sheets:
        raise InputError("No sheet holds a table: a header and at least one row.")
    # Sheets that share the main text column belong together. Others are notes or summaries.
    main = max(sheets.values(), key=lambda sheet: _rank(sheet, file.column))
    read = {title: sheet for title, sheet in sheets.items() if sheet.column == main.column}
    how = " ".join(
        f"Sheet “{title}”: {sheet.how if title in read else 'skipped, as its columns differ.'}"
        for title, sheet in sheets.items()
    )
    documents = [
        replace(document, metadata={"sheet": title, **document.metadata})
        if len(read) > 1
        else document
        for title, sheet in read.items()
        for document in sheet.documents
    ]
    columns = dict.fromkeys(column for sheet in sheets.values() for column in sheet.columns)
    return Content(documents, f"Workbook. {how}", main.problem, tuple(columns), main.column)


def visible_sheets(file: File) -> Iterator[tuple[str, list[Row]]]:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    if file.data.startswith(b"PK"):
        _require_room(file)
    with CalamineWorkbook.from_filelike(io.BytesIO(file.data)) as book:
        for about in book.sheets_metadata:
            if about.visible != SheetVisibleEnum.Visible or about.typ != SheetTypeEnum.WorkSheet:
                continue
            sheet = book.get_sheet_by_name(about.name)
            rows = enumerate(sheet.iter_rows() if sheet.end else (), 1)
            filled = ((n, [*map(_written, row)]) for n, row in rows if row.count("") < len(row))
            yield about.name, filled_rows(filled, file)


def _require_room(file: File) -> None:
    """calamine holds the whole rectangle around a sheet's cells, however few they are."""
    with zipfile.ZipFile(checked_package(file.data)) as package:
        for name in package.namelist():
            height, letters = 0, set()
            for cell in _FILLED_CELL.finditer(package.read(name) if "sheets/" in name else b""):
                letters.add(cell[1])
                height = max(height, int(cell[2]))
            columns = (sum((c - 64) * 26**n for n, c in enumerate(x[::-1])) for x in letters)
            cells = height * max(columns, default=0)
            if cells > _MOST_CELLS:
                raise InputError(f"A sheet spans {cells:,} cells. {_STRAY}")
            require_memory(_CELL_BYTES * cells, f"Reading {file.name}", _STRAY)


def _rank(sheet: Content, wanted: str | None) -> tuple[bool, int]:
    return bool(find_column(sheet.columns, wanted)), sum(len(d.text) for d in sheet.documents)


def _written(value: object) -> str:
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    if isinstance(value, float) and value.is_integer():  # a sheet has one kind of number
        return str(int(value))
    return str(value)
