"""CSV and TSV. Every cell stays a string, so `null`, `NA` and `007` are words."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from engine.errors import InputError
from engine.limits import MAX_TEXT_BYTES
from engine.text.readers.file import Content, File
from engine.text.readers.table import Row, filled_rows, header_width, read_rows, skipped_rows

_SEPARATORS = {"\t": "tabs", ",": "commas", ";": "semicolons", "|": "bars"}
_EXCEL_HINT = re.compile(r'\A"?sep=.?"?(?=[\r\n])')
_SAMPLE_CHARACTERS = 1_000_000


def read_delimited(file: File) -> Content:
    csv.field_size_limit(MAX_TEXT_BYTES)  # a cell may hold a whole book
    text, encoding = file.decoded()
    text = _EXCEL_HINT.sub("", text)
    separator = _separator(text[:_SAMPLE_CHARACTERS], "\t" if ".tsv" in file.name.lower() else ",")
    try:
        rows = list(_rows(text, separator, quoted=True))
    except InputError:
        if separator != "\t":
            raise
        rows = list(_rows(text, separator, quoted=False))  # most programs write TSV unquoted
    written = {number: len(cells) for number, cells in rows}
    rows = filled_rows(rows, file)
    if not rows:
        raise InputError("The table is empty.")
    width = header_width(rows, file.column)
    if width == 1:
        rows = [(number, [f"{separator} ".join(cells)]) for number, cells in rows]
    # The header may end in empty cells: those columns exist, but have no name.
    width = max(width, *(written[n] for n, cells in rows[:20] if len(cells) == width), 1)
    ragged = [number for number, cells in rows if len(cells) > width]
    cause = f"has more cells than the header. Put quotation marks around text with “{separator}”."
    problem = skipped_rows(ragged, len(rows), cause)
    how = f"Table in {encoding}, separated by {_SEPARATORS[separator]}."
    content = read_rows([row for row in rows if len(row[1]) <= width], file, how)
    return replace(content, problem=f"{problem} {content.problem}".strip())


def _rows(text: str, separator: str, quoted: bool) -> Iterator[Row]:
    reader = csv.reader(
        io.StringIO(text, newline=""),
        delimiter=separator,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
        skipinitialspace=True,
        strict=True,  # or one stray quotation mark would swallow the rows after it
    )
    line = 1
    try:
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(
            f"In the row that starts on line {line:,}, a quotation mark is not closed where its "
            'cell ends. Inside a quoted cell, write the mark twice ("").'
        ) from error


def _separator(sample: str, usual: str) -> str:
    """The one that cuts most rows into as many cells as the others. Prose misleads `Sniffer`."""

    def evenness(separator: str) -> tuple[float, bool]:
        lines = io.StringIO(sample, newline="")
        rows = islice(csv.reader(lines, delimiter=separator, skipinitialspace=True), 200)
        widths = Counter(len(cells) for cells in rows if any(cells))
        even = max((count for width, count in widths.items() if width > 1), default=0)
        return even / max(1, widths.total()), separator == usual

    best = max(_SEPARATORS, key=evenness)
    return best if evenness(best)[0] > 0.3 else usual
