"""The CSV export of a concordance, with size estimates and optional long columns."""

from collections.abc import Collection, Iterator
from functools import partial

import numpy as np
import pandas as pd
import streamlit as st

from engine.analysis.search.concordance import Concordance, Pairs
from engine.analysis.search.concordance_sort import in_order
from engine.text.corpus import Corpus
from engine.text.structure import Column
from ui.frame import escaping
from ui.runtime import tasks
from ui.widgets import large_downloads, tables

_MARGIN = 20  # words on each side
_LONG_BYTES = 200  # a column that adds more than this to the average line is left out unless asked
_BLOCK_BYTES, _BLOCK_LINES = 2_000_000, 5000
_NAMED = 3


def table(
    found: Concordance, margin: int, columns: Collection[str], label: Column | None, weights: bool
) -> pd.DataFrame:
    """Return the lines with the given document columns, and each line's `label`."""
    rows = found.table(margin, columns)
    if label and label.name not in rows and label.name not in found.corpus.metadata:
        rows.insert(3, label.name, labels(found, label))
    return rows if weights or not isinstance(found, Pairs) else rows.drop(columns="adds")


def labels(found: Concordance, column: Column) -> list[str]:
    codes = column.at(found.positions).tolist()
    return [column.labels[code] if code >= 0 else "" for code in codes]


def offer(
    found: Concordance,
    name: str,
    button: str,
    order: str = "position",
    label: Column | None = None,
    weights: bool = False,
    senses: np.ndarray | None = None,
    sense_names: tuple[str, ...] = (),
) -> None:
    """Draw the download button. `senses` indexes `sense_names`, and needs the given order."""
    corpus, positions = found.corpus, found.positions
    text_bytes, column_bytes = tasks.shared(_sizes, corpus, positions, found.lengths)
    long = [column for column, size in column_bytes.items() if size > _LONG_BYTES * len(found)]
    button_place = st.container(width="content")
    left_out = [] if not long or _long_columns_wanted(long, name) else long
    columns = [column for column in column_bytes if column not in left_out]
    size = text_bytes + sum(column_bytes[column] for column in columns)

    def blocks() -> Iterator[pd.DataFrame]:
        every = in_order(found, order)
        step = min(_BLOCK_LINES, max(1, _BLOCK_BYTES * len(found) // max(1, size)))
        for start in range(0, len(every), step):
            part = slice(start, start + step)
            rows = table(every.take(part), _MARGIN, columns, label, weights)
            if senses is not None:
                names = [sense_names[sense] for sense in senses[part]]
                rows.insert(0, "sense", names, allow_duplicates=True)
            yield rows

    with button_place:
        if size <= large_downloads.MOST_DIRECT_BYTES:
            tables.download(blocks, name, button)
        else:  # a page may build an equal concordance at each run, so its parts identify it
            parts = [getattr(found, field) for field in found.__dataclass_fields__]
            labelling = label and (label.name, label.bounds, label.codes, list(label.labels))
            identity = parts, order, columns, labelling, weights, senses, sense_names
            write = partial(tables.write_csv, blocks())
            large_downloads.offer(button, f"{name}.csv", size, write, identity)


def _sizes(
    corpus: Corpus, positions: np.ndarray, lengths: np.ndarray | None
) -> tuple[int, dict[str, int]]:
    found = Concordance(corpus, positions, lengths=lengths)
    return found.text_bytes(_MARGIN), found.column_bytes()


def _long_columns_wanted(long: list[str], name: str) -> bool:
    more = f" and {len(long) - _NAMED:,} more" if len(long) > _NAMED else ""
    return st.checkbox(
        f"Include {escaping.words(long[:_NAMED])}{more}",
        key=f"long columns {name}",
        help="Columns of long text are left out of the CSV, because each line would repeat them.",
    )
