"""CSV and TSV. Every cell stays a string, so `null`, `NA` and `007` are words."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import accumulate, islice, pairwise
from statistics import mode

from engine.errors import InputError
from engine.limits import MAX_TEXT_BYTES
from engine.text.readers.decoding import Decoded
from engine.text.readers.reader_types import Content, File
from engine.text.readers.tables.header_detection import (
    Layout,
    Row,
    filled_rows,
    find_layout,
    table_of,
)
from engine.text.readers.tables.stray_quotes import line_cells, repaired_rows
from engine.text.readers.tables.text_column import (
    TOLERATED_BAD_SHARE,
    is_prose,
    names_text,
    read_table,
    skipped_rows,
)

_SEPARATORS = {"\t": "tabs", ",": "commas", ";": "semicolons", "|": "bars"}
_EXCEL_HINT = re.compile(r'\A"?sep=.?"?(?=[\r\n])')
_BETWEEN_CELLS = re.compile(r"\t|[,;|][^\s\d]")
_LINE_END = re.compile(r"\r\n?|\n")
_ESCAPE = re.compile(r'\\(["\\nrt])')
_ESCAPED = {'"': '""', "\\": "\\"}  # the others are white space
# By the standard, or else with backslashes. The end of a sample may cut the last one short.
_QUOTED_CELL = re.compile(
    r'(?<![^\t,;|\r\n]) *"(?:(?:[^"]++|"")*+|(?:[^"\\]++|\\.|"")*+)(?:"(?![^\t,;|\r\n])|\Z)',
    re.DOTALL,
)
_SAMPLE_CHARACTERS = 1_000_000
_SAMPLE_ROWS = 1000


def is_table(sample: str, file: File) -> bool:
    """Whether plain text is a table with a header, and not prose or a transcript with tabs."""
    top = "".join(islice(io.StringIO(sample), 5))
    if not _BETWEEN_CELLS.search(top):
        return False
    separator = _separator(sample, "\t")
    cut = csv.reader(io.StringIO(sample, newline=""), delimiter=separator)
    written = [row for row in enumerate(islice(cut, 200), 1) if "".join(row[1]).strip()]
    widths = Counter(len(cells) for _, cells in written)
    even = max((count for width, count in widths.items() if width > 1), default=0)
    if even < max(2, 0.8 * len(written) - 3):
        return False
    layout = find_layout(filled_rows(written, file), replace(file, header=file.header or None))
    names = [name for name in layout.header if name]
    if len(names) < 2 or not layout.body or any(name.endswith(":") for name in names[:2]):
        return False
    if separator != "\t" and any(cell[:1] == " " for cell in dict(written)[layout.header_row]):
        return False  # the commas of a sentence
    if file.header or names_text(names, file.column):
        return True
    is_short = 2 * sum(len(name.split()) <= 4 for name in names) > len(names)
    return len(names) > 2 and is_short and not layout.doubt


def read_delimited(file: File, source: Decoded, usual: str = ",") -> Content:
    if file.name.lower().endswith((".tsv", ".tab")):
        usual = "\t"
    rows, separator, note, unclear = _rows_despite_stray_quotes(source.text, usual)
    written = {number: len(cells) for number, cells in rows}
    rows = filled_rows(rows, file)
    layout = find_layout(rows, file)
    first = layout.header or layout.body[0][1]
    is_numbered = all(len(cells) == 2 and cells[0].isdigit() for _, cells in layout.body)
    if (
        len(first) == 1
        and not is_numbered
        and (layout.header or mode(written[n] for n, _ in rows) == 1)
    ):
        lines = [(number, [f"{separator} ".join(cells)]) for number, cells in rows]
        layout = find_layout(lines, file)
    layout = _with_full_header(layout, written)
    first = layout.header or first
    # The header may end in empty cells: those columns exist, but have no name.
    width = max(len(first), *(written[n] for n, cells in rows[:20] if len(cells) <= len(first)))
    if not layout.header:
        width = max(width, mode(written[number] for number, _ in rows))
    ragged = [number for number, cells in layout.body if len(cells) > width]
    others = "the header" if layout.header else "the other rows"
    cause = f"has more cells than {others}. Put quotation marks around text with “{separator}”."
    problem = skipped_rows(ragged, len(rows), cause)
    layout = layout._replace(body=[row for row in layout.body if len(row[1]) <= width])
    how = f"Table in {source.encoding}, separated by {_SEPARATORS[separator]}."
    return read_table(table_of(layout), file, how).noting(note, f"{problem} {unclear}".strip())


def _rows_despite_stray_quotes(text: str, usual: str) -> tuple[list[Row], str, str, str]:
    """The rows, their separator, a note on the repair and a warning."""
    try:
        return *split_rows(text, usual), "", ""
    except InputError:
        text = _EXCEL_HINT.sub("", text)
        separator = _separator(text[:_SAMPLE_CHARACTERS], usual)
        rows, stray, unclear = repaired_rows(text, separator)
        if len(unclear) > TOLERATED_BAD_SHARE * len(rows):
            raise
    note = f"Quotation marks that enclose no cell were read as text in {stray:,} rows."
    warning = ""
    if unclear:
        warning = (
            f"Row {unclear[0]:,} has a quotation mark that is not closed where its cell ends. "
            f"Skipped or perhaps cut short for this reason: {len(unclear):,} of {len(rows):,} rows."
        )
    return rows, separator, note, warning


def _with_full_header(layout: Layout, written: dict[int, int]) -> Layout:
    """Add the missing cell to a header that is one cell shorter than every row.

    R writes none above the row names, and others none for a last column. Text with an unquoted
    separator also makes a row longer, but then the last cell continues the one before it.
    """
    header, body = layout.header, layout.body
    if not header or not body or any(written[number] != len(header) + 1 for number, _ in body):
        return layout
    if written[layout.header_row] > len(header):
        return layout
    rows = [cells + [""] * (len(header) + 1 - len(cells)) for _, cells in body[:_SAMPLE_ROWS]]
    if not any(cells[-1] for cells in rows):  # each row ends in a separator
        return layout
    has_text = [any(map(is_prose, column)) for column in zip(*rows, strict=True)]
    named = [place for place, name in enumerate(header) if names_text([name], None)]
    if not any(has_text) or (has_text[-2] and (has_text[-1] or _continues(rows))):
        return layout
    is_unique = len({cells[0] for cells in rows}) == len(rows) and not has_text[0]
    if named and has_text[named[0]] != has_text[named[0] + 1]:
        is_shifted = has_text[named[0] + 1]
    else:
        is_shifted = is_unique
    if not is_shifted:
        note = "The last column has no name."
        return layout._replace(header=[*header, ""], note=f"{layout.note} {note}")
    note = "The header has no cell for the first column, which holds the row names."
    return layout._replace(header=["row name", *header], note=f"{layout.note} {note}")


def _continues(rows: list[list[str]]) -> bool:
    """Whether the last column holds words that never recur, as the ends of sentences do."""
    ends = [cells[-1] for cells in rows]
    return len(set(ends)) == len(ends) and all(end[:1].isalpha() for end in ends)


def split_rows(text: str, usual: str = ",") -> tuple[list[Row], str]:
    """The cells as they are written, and their separator."""
    csv.field_size_limit(MAX_TEXT_BYTES)  # a cell may hold a whole book
    text = _EXCEL_HINT.sub("", text)
    separator = _separator(text[:_SAMPLE_CHARACTERS], usual)
    return _tabbed_rows(text) if separator == "\t" else _quoted_rows(text, separator), separator


def _quoted_rows(text: str, separator: str) -> list[Row]:
    """Inside a quoted cell, the standard doubles a quotation mark. Databases write \\" instead."""
    if '\\"' not in text:
        return list(_rows(text, separator))
    doubled = _ESCAPE.sub(lambda escape: _ESCAPED.get(escape[1], " "), text)
    readings = []
    for spelling in (text, doubled):
        with suppress(InputError):
            readings.append(list(_rows(spelling, separator)))
    if not readings:
        return list(_rows(doubled, separator))
    return min(readings, key=lambda rows: len({len(cells) for _, cells in rows if cells}))


def _tabbed_rows(text: str) -> list[Row]:
    """Most programs write TSV unquoted, so a quotation mark may be part of the text."""
    lines = [line.rstrip("\r\n") for line in io.StringIO(text, newline="")]
    with suppress(InputError):
        rows = _quoted_rows(text, "\t")
        tabs = mode(line.count("\t") for line in lines if line) if any(lines) else 0
        heights = (1 + len(_LINE_END.findall("\t".join(cells))) for _, cells in rows)
        starts = accumulate(heights, initial=0)
        spread = (lines[start:end] for start, end in pairwise(starts) if end - start > 1)
        # A cell does not run over several lines if each of them is a whole row.
        if not tabs or not any(all(x.count("\t") == tabs for x in part if x) for part in spread):
            return rows
    return [(number, line_cells(line, "\t")) for number, line in enumerate(lines, 1)]


def _rows(text: str, separator: str) -> Iterator[Row]:
    reader = csv.reader(
        io.StringIO(text, newline=""),
        delimiter=separator,
        skipinitialspace=True,
        strict=True,  # or one stray quotation mark would swallow the rows after it
    )
    line = 1
    try:
        for row in enumerate(reader, 1):  # as a spreadsheet numbers them
            yield row
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(
            f"In the row that starts on line {line:,}, a quotation mark is not closed where its "
            'cell ends. Inside a quoted cell, write the mark twice ("").'
        ) from error


def _separator(sample: str, usual: str) -> str:
    """Choose the separator that gives most rows the same width. Prose misleads `csv.Sniffer`."""
    # What stands inside quoted cells, such as lines with tabs, says nothing about the table.
    lines = list(islice(io.StringIO(_QUOTED_CELL.sub("x", sample), newline=""), 200))

    def evenness(separator: str) -> tuple[float, bool]:
        rows = (line.rstrip("\r\n").split(separator) for line in lines)
        widths = Counter(len(cells) for cells in rows if any(cells))
        even = max((count for width, count in widths.items() if width > 1), default=0)
        return even / max(1, widths.total()), separator == usual

    best = max(_SEPARATORS, key=evenness)
    return best if evenness(best)[0] > 0.3 else usual
