"""The periods of a trend, and the units that its permutation test shuffles between them."""

import re
import warnings
from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from engine.errors import InputError
from engine.text.corpus import Corpus
from engine.text.structure import Column, column_named, columns, in_periods, slices
from engine.text.structure.dates.written_dates import calendar_order
from engine.text.structure.text_divisions import shuffle_blocks

_FEWEST_DOCUMENTS, _FEWEST_CHAPTERS = 10, 40  # with fewer, blocks are shuffled
_BLOCKS, _SHORTEST_BLOCK = 200, 20


class Units(NamedTuple):
    bounds: np.ndarray  # (units + 1,) positions
    codes: np.ndarray  # (units,) each one's period; -1 for none
    name: str  # "documents", "chapters" or "blocks"


def usual_timeline(found: Mapping[str, Column]) -> str:
    """The fullest column of dates, else the chapters, else slices."""
    dates = [column for column in found.values() if column.kind == "date" and column.divides]
    if dates:
        return max(dates, key=lambda column: column.tokens.sum()).name
    return "chapter" if "chapter" in found and found["chapter"].ordered else "slice"


def timeline(
    corpus: Corpus,
    by: str | Column | None = None,
    period: str | float | None = None,
    day_first: bool | None = None,
) -> Column:
    """A column whose labels are the periods."""
    if isinstance(by, Column):
        return in_order(in_periods(by, period))
    column = column_named(corpus, by or usual_timeline(columns(corpus)), day_first)
    if column.name == "slice" and column.kind == "sequence" and isinstance(period, int):
        return slices(corpus, period)
    if column.kind == "identifier" or not column.labels:
        raise InputError(
            f"“{column.name}” holds no dates, numbers or categories to follow a trend over. "
            "Choose another column, or “slice”."
        )
    periods = in_order(in_periods(column, period))
    if missing := left_out(corpus, column):
        warnings.warn(missing, stacklevel=3)
    if column.day_first is not None and day_first is None:
        other = in_periods(column_named(corpus, column.name, not column.day_first), periods.period)
        if list(other.labels) != list(periods.labels) or (other.codes != periods.codes).any():
            warnings.warn(
                f"In “{column.name}”, day and month cannot be told apart. They were read with "
                f"day_first={column.day_first}: give day_first to say which is right.",
                stacklevel=3,
            )
    return periods


def in_order(column: Column) -> Column:
    """Categories as periods: by the calendar, else by their numbers, else as they first occur."""
    if column.kind != "category":
        return column
    first = np.full(len(column.labels) + 1, len(column.codes))
    np.minimum.at(first, column.codes, np.arange(len(column.codes)))
    calendar = calendar_order(column.labels)
    places = [[float(n)] for n in calendar] if calendar else list(map(_numbers_in, column.labels))
    order = sorted(range(len(column.labels)), key=lambda code: (places[code], first[code]))
    codes = np.r_[np.argsort(order), -1].astype(np.int64)[column.codes]
    return replace(column, codes=codes, labels=[column.labels[code] for code in order])


def left_out(corpus: Corpus, column: Column) -> str:
    """A sentence about the documents that have text but no value in the column, if any do."""
    cells = corpus.metadata.get(column.name)
    sizes = np.diff(column.bounds)
    rows = np.flatnonzero((column.codes < 0) & (sizes > 0))
    if cells is None or not len(rows):
        return ""
    what = {"date": "readable date", "number": "readable number"}.get(column.kind, "value")
    example = next(filter(None, (cells[row].strip() for row in rows.tolist())), "")
    sentence = (
        f"{len(rows):,} of {np.count_nonzero(sizes):,} documents "
        f"({sizes[rows].sum() / sizes.sum():.1%} of the text) "
        f"{'is' if len(rows) == 1 else 'are'} left out, with no {what} in “{column.name}”."
    )
    return f"{sentence} One has “{example[:40]}”." if example else sentence


def _numbers_in(label: str) -> list[float]:
    """A year counts first: "Term 2, 2020" comes before "Term 1, 2021"."""
    numbers = sorted(re.findall(r"\d+", label), key=lambda digits: len(digits) != 4)
    return [float(digits) for digits in numbers] or [np.inf]


def shuffled_units(corpus: Corpus, periods: Column) -> Units:
    """The units to shuffle: documents or chapters if there are enough, as words come in bursts."""
    if not periods.divides:
        raise InputError(
            f"All the text is in one period of “{periods.name}”, so nothing can change. "
            "Choose shorter periods, or another column."
        )
    whole = np.unique(corpus.document_bounds)
    for bounds, name, fewest in (
        (np.union1d(whole, periods.bounds), "documents", _FEWEST_DOCUMENTS),
        (np.unique(periods.bounds), f"{periods.name}s", _FEWEST_CHAPTERS),
    ):
        codes = periods.at(bounds[:-1])
        counted = len(whole) - 1 if name == "documents" else len(codes)
        if min(counted, int((codes >= 0).sum())) >= fewest:
            return Units(bounds, codes, name)
    size = max(corpus.n_tokens / _BLOCKS, _SHORTEST_BLOCK)
    bounds = shuffle_blocks(corpus, np.union1d(whole, periods.bounds), size)
    return Units(bounds, periods.at(bounds[:-1]), "blocks")


def span_label(periods: Column, first: int, last: int) -> str:
    """A label such as "Chapter 3 to 5", in which the shared first words appear once."""
    if first == last:
        return periods.labels[first]
    start, end = periods.labels[first], periods.labels[last]
    if periods.period == "range":
        return f"{start.split(' to ')[0]} to {end.split(' to ')[-1]}"
    shared = start.rpartition(" ")[0]
    return f"{start} to {end.removeprefix(shared + ' ')}"
