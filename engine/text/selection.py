"""The part of a corpus that meets conditions on its columns, as a corpus of its own."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from numbers import Integral
from typing import Any

import numpy as np

from engine.analysis_registry import quoted
from engine.errors import InputError
from engine.text.corpus import Corpus
from engine.text.data_quality.spans import byte_spans, runs_of, span_positions
from engine.text.structure import Column, column_named
from engine.text.structure.column_types import category_key
from engine.text.structure.subcorpus_origins import ORIGINS, Origin, whole_of

_VALUES_LISTED = 12


def select(corpus: Corpus, conditions: Mapping[Any, Any], outside: bool = False) -> Corpus:
    """See `Corpus.where`. With `outside`, the rest of the text."""
    keep, documents = np.ones(corpus.n_tokens, bool), np.ones(len(corpus.document_names), bool)
    for by, wanted in conditions.items():
        column, units = _matching_units(corpus, by, wanted)
        keep &= np.repeat(units, np.diff(column.bounds))
        documents &= units if np.array_equal(column.bounds, corpus.document_bounds) else False
    if outside:
        keep, documents = ~keep, ~documents
    if not keep.any():
        said = " and ".join(describe(getattr(by, "name", by), v) for by, v in conditions.items())
        raise InputError(
            f"No text is left {'outside the part ' if outside else ''}where {said}. "
            "Change or remove a condition."
        )
    return subcorpus(corpus, keep, documents)


def describe(name: str, wanted: Any, outside: bool = False) -> str:
    """A condition in words, such as "year is 1990 or later"."""

    def in_words(item: Any) -> str:
        if not _is_range(item):
            return "missing" if item in (None, "") else str(item)
        low, high = item
        if low is None:
            return "given" if high is None else f"up to {high}"
        return f"{low} or above" if high is None else " to ".join(map(str, dict.fromkeys(item)))

    items = _items(wanted)
    listed = " or ".join(map(in_words, items[:_VALUES_LISTED])) or "in an empty list"
    more = f" or one of {len(items) - _VALUES_LISTED:,} more" if items[_VALUES_LISTED:] else ""
    return f"{name} is {'not ' if outside else ''}{listed}{more}"


def subcorpus(corpus: Corpus, keep: np.ndarray, documents: np.ndarray) -> Corpus:
    """The corpus of the positions in `keep`, with only their text, words and documents.

    `documents` says which of the documents without tokens stay.
    """
    starts, ends = runs_of(keep, corpus.document_bounds)
    stays = documents & (np.diff(corpus.document_bounds) == 0)
    stays[corpus.document_of(starts)] = True
    if keep.all() and stays.all():
        return corpus
    origin = Origin(corpus, starts, ends, np.flatnonzero(stays))
    spans, rows = byte_spans(corpus, starts, ends), origin.documents.tolist()
    sizes = spans[:, 1] - spans[:, 0] + 1  # with the line end that follows each
    shifts = np.cumsum(sizes) - sizes - spans[:, 0]
    token_starts = corpus.token_starts[keep] + np.repeat(shifts.astype(np.uint32), ends - starts)
    part = replace(
        corpus,
        segment_bounds=np.unique(origin.moved(np.r_[corpus.segment_bounds, starts])),
        document_bounds=origin.moved(np.r_[corpus.document_bounds[rows], corpus.n_tokens]),
        document_names=[corpus.document_names[row] for row in rows],
        metadata={name: [cells[row] for row in rows] for name, cells in corpus.metadata.items()},
        text=b"\n".join(corpus.text[start:end] for start, end in spans.tolist()),
        token_starts=token_starts,
        token_lengths=corpus.token_lengths[keep],
        headings=corpus.headings and _headings(origin, token_starts),
    ).relabelled(corpus.words, corpus.tokens[keep])
    ORIGINS[part] = origin
    return part


def mask_in(corpus: Corpus, part: Corpus) -> np.ndarray:
    """Which positions of the corpus belong to a part that was selected from it."""
    positions = np.arange(part.n_tokens)
    while part is not corpus:
        if (origin := ORIGINS.get(part)) is None:
            raise InputError("The part was not selected from this corpus. Use `corpus.where`.")
        positions = span_positions(origin.starts, origin.ends - origin.starts)[positions]
        part = origin.corpus
    mask = np.zeros(corpus.n_tokens, bool)
    mask[positions] = True
    return mask


def _headings(origin: Origin, token_starts: np.ndarray) -> tuple[tuple[int, str], ...]:
    """Each chapter that keeps some text starts at the first token that it keeps."""
    corpus, headings = origin.corpus, origin.corpus.headings or ()
    firsts = corpus.token_starts.searchsorted(np.array([at for at, _ in headings], np.uint32))
    owners = corpus.document_of(firsts.clip(max=corpus.n_tokens - 1))
    ends = np.minimum(np.r_[firsts[1:], corpus.n_tokens], corpus.document_bounds[owners + 1])
    return tuple(
        (int(token_starts[first]), title)
        for first, end, (_, title) in zip(
            origin.moved(firsts), origin.moved(ends), headings, strict=True
        )
        if first < end
    )


def _matching_units(corpus: Corpus, by: str | Column, wanted: Any) -> tuple[Column, np.ndarray]:
    """The column, and a mask of its units that meet the condition."""
    column = by if isinstance(by, Column) else column_named(corpus, str(by))
    if column.bounds[-1] != corpus.n_tokens:
        raise InputError(f"The column “{column.name}” belongs to another corpus.")
    # A value that an earlier selection left out is no mistake, and a range may end at it.
    is_inherited = by is not column and column.name in (*corpus.metadata, "chapter")
    full = column_named(whole_of(corpus), column.name) if is_inherited else column
    chosen = _matching_codes(full, _items(wanted))
    if full is not column:
        rows = {label: row for row, label in enumerate(full.labels)}
        chosen = chosen[[*(rows[label] for label in column.labels), -1]]
    return column, chosen[column.codes]


def _matching_codes(column: Column, items: list[Any]) -> np.ndarray:
    """A mask of the column's labels, and after them one entry for a missing value."""
    chosen, rows = np.zeros(len(column.labels) + 1, bool), dict[str, list[int]]()
    for row, label in enumerate(column.labels):  # documents can share a name
        rows.setdefault(label, []).append(row)
    if not column.ordered and not all(str(item) in rows for item in items):
        rows = {category_key(label): found for label, found in rows.items()} | rows
    for item in items:
        if _is_range(item):
            if not column.ordered:
                raise InputError(
                    f"“{column.name}” has no order, so it takes no range. Give a list of values."
                )
            low, high = item
            first = 0 if low is None else _extent(column, rows, low)[0]
            end = len(column.labels) if high is None else _extent(column, rows, high)[1]
            chosen[first:end] = True
        elif item is None or str(item) == "":
            chosen[-1] = True
        elif found := rows.get(str(item)) or rows.get(category_key(str(item))):
            chosen[found] = True
        elif column.ordered and (extent := range(*_extent(column, rows, item))):
            chosen[extent] = True
        else:
            raise _no_such_value(column, item)
    return chosen


def _extent(column: Column, rows: Mapping[str, list[int]], value: Any) -> tuple[int, int]:
    """The codes that a value covers in an ordered column: the first, and the one after the last.

    A date covers all that it names, so 1990 reaches to the end of December.
    """
    if found := rows.get(str(value)):
        return found[0], found[-1] + 1
    if column.values is None:
        if isinstance(value, Integral) and 1 <= int(value) <= len(column.labels):
            return int(value) - 1, int(value)
        raise _no_such_value(column, value)
    try:
        if column.kind == "date":
            start = np.datetime64(str(value).strip().removesuffix(".0"))
            edges = np.array([start, start + 1]).astype("datetime64[s]")
        else:
            edges = np.array([float(value), np.nextafter(float(value), np.inf)])
        if np.isnan(edges).any():
            raise ValueError(value)
    except (TypeError, ValueError, OverflowError):
        kind = "a date such as 1990, 1990-05 or 1990-05-31" if column.kind == "date" else "a number"
        raise InputError(f"“{column.name}” needs {kind}, and “{value}” is not one.") from None
    first, end = np.searchsorted(column.values, edges).tolist()
    return first, end


def _no_such_value(column: Column, value: Any) -> InputError:
    some = quoted(column.labels[:_VALUES_LISTED]) or "none"
    more = " and others" if len(column.labels) > _VALUES_LISTED else ""
    return InputError(f"“{column.name}” has no value “{value}”. It has {some}{more}.")


def _is_range(item: Any) -> bool:
    return isinstance(item, tuple) and len(item) == 2


def _items(wanted: Any) -> list[Any]:
    """The values and ranges of a condition, any of which a document may have."""
    is_one = isinstance(wanted, str) or _is_range(wanted) or not isinstance(wanted, Iterable)
    return [wanted] if is_one else list(wanted)
