"""The sheets of an OpenDocument workbook (.ods).

The format writes a run of equal rows or cells once, with a count. calamine writes every run out
when it opens the file, even a million empty rows, so the runs are read here.
"""

import zipfile
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime

from engine.errors import InputError
from engine.text.readers.documents.xml_tree import Element, attribute, inside, parse_xml
from engine.text.readers.tables.excel import Sheet, SheetRow, cell_text

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
_SPACES = {"s": " ", "tab": "\t", "line-break": "\n", "annotation": ""}
_LAST_ROW, _LAST_COLUMN = 16_777_216, 16_384  # of LibreOffice's largest sheets


def ods_sheets(package: zipfile.ZipFile) -> Iterator[Sheet]:
    root = parse_xml(package.read("content.xml"))
    hidden = {
        attribute(properties.getparent(), "name")
        for properties in root.iter("table-properties")
        if attribute(properties, "display") == "false"
    }
    for table in root.iterfind("body/spreadsheet/table"):
        is_hidden = attribute(table, "style-name") in hidden
        yield attribute(table, "name") or "", None if is_hidden else _rows(table)


def _rows(table: Element) -> Iterator[SheetRow]:
    number = 1
    for row in table.iter("table-row"):
        end = number + int(row.get(f"{_TABLE}number-rows-repeated", 1))
        cells: list[str] = []
        column = 0
        for cell in row.iterchildren("table-cell", "covered-table-cell"):
            start, column = column, column + int(cell.get(f"{_TABLE}number-columns-repeated", 1))
            if value := _value(cell):
                if column > _LAST_COLUMN or end - 1 > _LAST_ROW:
                    raise InputError(
                        f"The cell in row {end - 1:,}, column {column:,} lies outside a sheet's "
                        f"{_LAST_ROW:,} rows and {_LAST_COLUMN:,} columns."
                    )
                cells += [""] * (start - len(cells)) + [value] * (column - start)
        if cells:
            yield from ((repeat, cells) for repeat in range(number, end))
        number = end


def _value(cell: Element) -> str:
    with suppress(ValueError):
        if number := cell.get(f"{_OFFICE}value"):
            return cell_text(float(number))
        if date := cell.get(f"{_OFFICE}date-value"):
            return cell_text(datetime.fromisoformat(date))
    if truth := cell.get(f"{_OFFICE}boolean-value"):
        return truth.capitalize()
    return cell.get(f"{_OFFICE}string-value") or "\n".join(map(_text, cell.iterchildren("p", "h")))


def _text(node: Element) -> str:
    return _SPACES[node.tag] if node.tag in _SPACES else inside(node, _text)
