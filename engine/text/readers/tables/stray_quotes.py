"""Tables from programs that wrote quotation marks as they stood in the text, without escaping."""

import csv
import io
import re
from bisect import bisect_left
from itertools import accumulate
from statistics import mode
from typing import NamedTuple

from engine.text.readers.tables.header_detection import Row

_MOST_LINES = 200  # in a row that has to be repaired


class Repaired(NamedTuple):
    rows: list[Row]
    stray: int  # the number of rows in which marks were read as text
    unclear: list[int]  # the rows that were left out, or whose last mark is never closed


def line_cells(line: str, separator: str) -> list[str]:
    """Cut at every separator. Only marks that enclose a whole cell are removed."""
    cells = line.rstrip("\r\n").split(separator)
    return [c[1:-1].replace('""', '"') if re.fullmatch('"(?:[^"]|"")*"', c) else c for c in cells]


def repaired_rows(text: str, separator: str) -> Repaired:
    """Each row is read by the standard if it can be, and else so that it has the usual width."""
    lines = io.StringIO(text, newline="").readlines()
    width = _usual_width(lines, separator)
    rows: list[Row] = []
    unclear, stray, start, number = [], 0, 0, 0
    while start < len(lines):
        number += 1
        cells, height = _standard_row(lines, start, separator)
        spanned = lines[start : start + height] if cells is not None and height > 1 else []
        joins_rows = spanned and all(line.count(separator) == width - 1 for line in spanned)
        if cells is None or joins_rows or (cells and len(cells) != width):
            repair = _repair(lines[start : start + _MOST_LINES], separator, width)
            if cells is None and (repair is None or start + height == len(lines) > start + 1):
                unclear.append(number)
            if repair:
                stray += '"' in lines[start]
                cells, height = repair
            elif cells is None:
                cells, height = [], 1
        rows.append((number, cells))
        start += height
    return Repaired(rows, stray, unclear)


def _usual_width(lines: list[str], separator: str) -> int:
    """By the first rows, or by the first lines if they agree more: one mark can swallow rows."""
    top = lines[:2000]
    readings = [list(csv.reader(top, delimiter=separator)), [line.split(separator) for line in top]]
    widths = [[len(cells) for cells in rows if "".join(cells).strip()] or [1] for rows in readings]
    return mode(max(widths, key=lambda found: found.count(mode(found)) / len(found)))


def _standard_row(lines: list[str], start: int, separator: str) -> tuple[list[str] | None, int]:
    """The cells, or None if the row breaks the standard; and the number of lines that were read."""
    rest = map(lines.__getitem__, range(start, len(lines)))
    reader = csv.reader(rest, delimiter=separator, skipinitialspace=True, strict=True)
    try:
        return next(reader), reader.line_num
    except csv.Error:
        return None, reader.line_num


def _repair(lines: list[str], separator: str, width: int) -> tuple[list[str], int] | None:
    """The cells and the number of lines of the first reading that gives the usual width."""
    literal = line_cells(lines[0], separator)
    following = next((line for line in lines[1:] if line.strip()), None)
    if len(literal) == width and (following is None or following.count(separator) >= width - 1):
        return literal, 1
    # Such programs do not quote line breaks either.
    counts = [line.count(separator) for line in lines]
    height = bisect_left(list(accumulate(counts)), width - 1) + 1
    if sum(counts[:height]) == width - 1 and width - 1 not in counts[:height]:
        return line_cells("".join(lines[:height]), separator), height
    cells, height = _loosely_quoted("".join(lines), separator)
    if len(cells) == width and width - 1 not in counts[1:height]:
        return cells, height
    return (literal, 1) if len(literal) == width else None


def _loosely_quoted(text: str, separator: str) -> tuple[list[str], int]:
    """The first row, if a mark closes a cell only where a separator or a line break follows."""
    ends = rf"{re.escape(separator)}\r\n"
    cell = re.compile(rf'(?: *"(.*?)"|([^{ends}]*))([{ends}]|\Z)', re.DOTALL)
    cells = []
    for found in cell.finditer(text):
        cells.append(found[2] if found[1] is None else found[1].replace('""', '"'))
        if found[3] != separator:
            break
    return cells, len(io.StringIO(text[: found.end()], newline="").readlines())
