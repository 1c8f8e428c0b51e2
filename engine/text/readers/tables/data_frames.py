"""A pandas DataFrame or Series, read like a table in a file."""

from __future__ import annotations

from typing import TYPE_CHECKING

from engine.errors import InputError
from engine.text.document import Document
from engine.text.readers.reader_types import File
from engine.text.readers.tables.header_detection import distinct_names
from engine.text.readers.tables.text_column import Table, find_column, read_table

if TYPE_CHECKING:
    import pandas as pd


def read_frame(frame: pd.DataFrame | pd.Series, column: str | None) -> list[Document]:
    """A document for each row that has text. A Series is the text column itself."""
    if frame.ndim == 1:
        frame, column = frame.to_frame("text"), "text"
    table, wanted = _table(frame), None if column is None else str(column)
    if wanted and not find_column(table.names, wanted):
        names = ", ".join(table.names[:20])
        raise InputError(f"The DataFrame has no column “{wanted}”. Choose from: {names}.")
    return read_table(table, File("DataFrame", b"", wanted), "").documents


def frame_columns(frame: pd.DataFrame | pd.Series) -> dict[str, list[str]]:
    table = _table(frame.to_frame() if frame.ndim == 1 else frame)
    return {name: [cells[name] for _, cells in table.records] for name in table.names}


def _table(frame: pd.DataFrame) -> Table:
    """Rows are numbered by an unnamed index of integers. Any other index becomes a column."""
    if frame.empty:
        raise InputError("The DataFrame is empty.")
    if frame.index.name is not None or frame.index.dtype.kind not in "iu":
        is_repeated = all(name in frame.columns for name in frame.index.names)
        frame = frame.reset_index(drop=is_repeated, allow_duplicates=True)
    names = distinct_names([str(name) for name in frame.columns])
    rows = zip(*(_cells(column) for _, column in frame.items()), strict=True)
    records = [dict(zip(names, row, strict=True)) for row in rows]
    return Table(list(zip(frame.index.tolist(), records, strict=True)), names)


def _cells(column: pd.Series) -> list[str]:
    """One missing year makes pandas store the others as floats, but 1990.0 is still 1990."""
    cells = column.astype("string").fillna("").str.strip()
    return (cells.str.removesuffix(".0") if column.dtype.kind == "f" else cells).tolist()
