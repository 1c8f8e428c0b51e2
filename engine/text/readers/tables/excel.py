"""The sheets of Excel workbooks, as rows of filled cells.

calamine reads .xlsx. It holds the whole rectangle around a sheet's cells, and a copy of a shared
string for each use, and it aborts the process if they do not fit. So each sheet is measured first.
"""

import io
import posixpath
import re
import zipfile
from array import array
from collections.abc import Iterator
from datetime import datetime, time
from functools import cache
from itertools import chain, count, groupby
from string import ascii_uppercase
from typing import Any

from engine.errors import InputError
from engine.limits import MAX_TEXT_BYTES, require_memory
from engine.text.readers.documents.xml_tree import attribute, parse_xml
from engine.text.readers.reader_types import File

SheetRow = tuple[int, list[str]]  # its number, and its cells from the left
Sheet = tuple[str, Iterator[SheetRow] | None]  # its title, and its rows unless it is hidden

_ROW_OR_CELL = re.compile(
    rb"<(?:\w+:)?(row|c)(?=[\s/>])"
    rb"(?:(?=[^<>]*?\sr\s*=\s*[\"']\$?([A-Za-z]*)\$?(\d+)))?"
    rb"(?:(?=[^<>]*?\st\s*=\s*[\"']s[\"'][^<>]*>(?:[^<]*</?(?:\w+:)?f\b[^<>]*>){0,2}"
    rb"\s*<(?:\w+:)?v\b[^<>]*>\s*(\d+)))?"
    rb"[^<>]*?(/?)>"
)
_REFERENCE = re.compile(rb"\sr\s*=\s*[\"'][^\"']*[\"']|(?=>)")
_CELL_BYTES = 32  # in calamine's rectangle
_SMALL_RECTANGLE = 1_000_000  # cells
_LAST_COLUMN = 16_384  # XFD


def require_sheet_room(file: File, title: str, cells: int, characters: int) -> None:
    """Check a sheet's expanded size, since a small workbook can repeat a text or row many times."""
    if characters > MAX_TEXT_BYTES:
        raise InputError(
            f"With every repeat written out, the sheet “{title}” holds over "
            f"{characters / 1e9:,.1f} GB of text, and the limit is {MAX_TEXT_BYTES / 1e9:g} GB. "
            "Delete the rows or columns that you do not need."
        )
    require_memory(
        2 * _CELL_BYTES * cells + 3 * characters,
        f"Reading the sheet “{title}” of {file.name}, with {characters / 1e6:,.0f} MB of text,",
        "Delete the rows or columns that you do not need.",
    )


def cell_text(value: object) -> str:
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    if isinstance(value, float) and value.is_integer():  # a sheet has one kind of number
        return str(int(value))
    return str(value)


def xlsx_sheets(file: File, package: zipfile.ZipFile) -> Iterator[Sheet]:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    parts, lengths = _sheet_parts(package), _shared_lengths(package)
    with CalamineWorkbook.from_filelike(io.BytesIO(file.data)) as book:

        def rows(title: str) -> Iterator[SheetRow]:
            xml = package.read(parts[title])
            numbers, columns, characters = array("q"), array("q"), len(xml)
            for _, number, column, shared in _filled_cells(xml, file):
                numbers.append(number)
                columns.append(column)
                characters += lengths[shared] if shared < len(lengths) else 0
            rectangle = max(numbers, default=0) * max(columns, default=0)
            is_sparse = rectangle > max(_SMALL_RECTANGLE, 4 * len(numbers))
            require_sheet_room(file, title, len(numbers) if is_sparse else rectangle, characters)
            if is_sparse:
                values = _packed_values(file, package, parts[title], title)
                yield from _spread(zip(numbers, columns, values, strict=False))
            elif (sheet := book.get_sheet_by_name(title)).end:
                for number, row in enumerate(sheet.iter_rows(), 1):
                    if row.count("") < len(row):
                        yield number, [*map(cell_text, row)]

        for about in book.sheets_metadata:
            if about.typ == SheetTypeEnum.WorkSheet:
                is_visible = about.visible == SheetVisibleEnum.Visible
                yield about.name, rows(about.name) if is_visible else None


def xls_sheets(file: File) -> Iterator[Sheet]:
    """xlrd holds only the cells that are there, and each shared string once."""
    import xlrd

    book = xlrd.open_workbook(file_contents=file.data, ragged_rows=True, logfile=io.StringIO())

    def shown(cell: Any) -> str:
        if cell.ctype == xlrd.XL_CELL_DATE and 0 <= cell.value < 2_900_000:  # up to the year 9999
            moment = xlrd.xldate_as_datetime(cell.value, book.datemode)
            return cell_text(moment if cell.value >= 1 else moment.time())
        if cell.ctype == xlrd.XL_CELL_BOOLEAN:
            return str(bool(cell.value))
        return "" if cell.ctype == xlrd.XL_CELL_ERROR else cell_text(cell.value)

    for sheet in book.sheets():
        rows = ((n, [*map(shown, row)]) for n, row in enumerate(sheet.get_rows(), 1) if row)
        yield sheet.name, None if sheet.visibility else rows


def _sheet_parts(package: zipfile.ZipFile) -> dict[str, str]:
    """Map each sheet's title to its file in the package."""
    names = {name.lower().replace("\\", "/"): name for name in package.namelist()}
    links = parse_xml(package.read(names["_rels/.rels"])) if "_rels/.rels" in names else ()
    mains = (x.get("Target") for x in links if x.get("Type").endswith("/officeDocument"))
    folder, main = posixpath.split(posixpath.join("/", next(mains, "xl/workbook.xml")))

    def part(target: str) -> str:
        path = posixpath.normpath(posixpath.join(folder, target)).lower()
        return names.get(path.lstrip("/")) or names.get(target.lower(), target)

    links = parse_xml(package.read(part(f"_rels/{main}.rels")))
    targets = {link.get("Id"): link.get("Target") for link in links}
    sheets = parse_xml(package.read(part(main))).iter("sheet")
    return {sheet.get("name"): part(targets.get(attribute(sheet, "id"), "")) for sheet in sheets}


def _shared_lengths(package: zipfile.ZipFile) -> list[int]:
    """Return each shared string's length in bytes, after a 0 for the cells that use none."""
    names = [name for name in package.namelist() if name.lower().endswith("sharedstrings.xml")]
    marked = re.sub(rb"<(?:\w+:)?si\b[^<>]*>", b"\0", b"".join(map(package.read, names[:1])))
    return [0, *map(len, re.sub(rb"<[^<>]*>", b"", marked).split(b"\0")[1:])]


def _filled_cells(xml: bytes, file: File) -> Iterator[tuple[re.Match[bytes], int, int, int]]:
    """Each cell's tag, row, column and shared string, counted from 1. References are optional."""
    number = column = 0
    for place, tag in enumerate(_ROW_OR_CELL.finditer(xml)):
        if place % 50_000 == 0:
            file.step(0)
        kind, letters, digits, shared, is_empty = tag.groups()
        if kind == b"row":
            number, column = int(digits) if digits else number + 1, 0
            continue
        column = _column_number(letters) if letters else column + 1
        if column > _LAST_COLUMN:
            raise InputError(f"A cell in row {number:,} lies beyond XFD, a sheet's last column.")
        if not is_empty:
            yield tag, int(digits) if digits else number, column, int(shared or -1) + 1


@cache
def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(letters[:4].upper()[::-1]))


def _packed_values(file: File, package: zipfile.ZipFile, part: str, title: str) -> Iterator[object]:
    """The values of a sheet's filled cells, read from a copy in which they are adjacent."""
    from python_calamine import CalamineWorkbook

    places = (f' r="{letter}{n}"'.encode() for n in count(1) for letter in ascii_uppercase)
    xml, pieces, end = package.read(part), [], 0
    for (tag, *_), place in zip(_filled_cells(xml, file), places, strict=False):
        pieces += [xml[end : tag.start()], _REFERENCE.sub(place, tag[0], count=1)]
        end = tag.end()
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as copy:
        copy.writestr(part, b"".join([*pieces, xml[end:]]))
        for name in package.namelist():
            if name != part and name.lower().endswith((".xml", ".rels")):
                copy.writestr(name, package.read(name))
    packed.seek(0)
    with CalamineWorkbook.from_filelike(packed) as book:
        return chain.from_iterable(book.get_sheet_by_name(title).to_python(skip_empty_area=False))


def _spread(cells: Iterator[tuple[int, int, object]]) -> Iterator[SheetRow]:
    for number, row in groupby(cells, key=lambda cell: cell[0]):
        values = {column: cell_text(value) for _, column, value in row if value != ""}
        spread = [""] * max(values, default=0)
        for column, value in values.items():
            spread[column - 1] = value
        yield number, spread
