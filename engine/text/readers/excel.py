"""Excel workbooks. Every visible sheet is a table."""

from contextlib import closing
from dataclasses import replace
from datetime import datetime, time

from engine.errors import InputError
from engine.text.archives import checked_package
from engine.text.readers.file import Content, File
from engine.text.readers.table import filled_rows, find_column, read_rows


def read_excel(file: File) -> Content:
    import openpyxl

    package = checked_package(file.data)
    sheets = {}
    with closing(openpyxl.load_workbook(package, read_only=True, data_only=True)) as book:
        for sheet in book.worksheets:
            sheet.reset_dimensions()  # the stated size is often wrong
            cells = ([_written(value) for value in row] for row in sheet.values)
            rows = filled_rows(enumerate(cells, 1), file) if sheet.sheet_state == "visible" else []
            if len(rows) > 1:
                part = replace(file, name=f"{file.name}, {sheet.title}")
                sheets[sheet.title] = read_rows(rows, part, "")
    if not sheets:
        raise InputError("No sheet holds a table: a header and at least one row.")
    # Sheets that share the main text column belong together. Others are notes or summaries.
    main = max(sheets.values(), key=lambda sheet: _rank(sheet, file.column))
    read = {title: sheet for title, sheet in sheets.items() if sheet.column == main.column}
    how = " ".join(
        f"Sheet “{title}”:{sheet.how if title in read else ' skipped, as its columns differ.'}"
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
    return Content(documents, f"Excel workbook. {how}", main.problem, tuple(columns), main.column)


def _rank(sheet: Content, wanted: str | None) -> tuple[bool, int]:
    return bool(find_column(sheet.columns, wanted)), sum(len(d.text) for d in sheet.documents)


def _written(value: object) -> str:
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    return "" if value is None else str(value)
