"""The distribution of hits along the text, over a column's values and over matched forms."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from engine.analysis.search.query_matching import Hits
from engine.analysis_registry import Arguments, analysis, quoted
from engine.errors import InputError
from engine.text.structure import Column

if TYPE_CHECKING:
    import pandas as pd

Labels = str | tuple[str, ...]
Scope = tuple[Column, Labels, str | None, bool]  # a filter, as `filter_hits` takes it


@analysis(lambda call: f"The hits were counted in {len(call.result):,} equal slices of the text.")
def hits_by_stretch(hits: Hits, stretches: int = 200) -> pd.DataFrame:
    """Count the hits in equal slices of the text. The columns are `start`, `tokens` and `hits`.

    >>> hits = engine.search(engine.sample("bank").corpus(), "clerk")
    >>> measures.hits_by_stretch(hits, 2)["hits"].tolist()
    [15, 5]
    """
    import pandas as pd

    size = hits.corpus.n_tokens
    stretches = min(stretches, size)
    bounds = np.arange(stretches + 1) * size // stretches
    counts = np.diff(np.searchsorted(hits.positions, bounds))
    return pd.DataFrame({"start": bounds[:-1], "tokens": np.diff(bounds), "hits": counts})


def forms(hits: Hits, count: int) -> tuple[list[tuple[tuple[str, ...], int]], int]:
    """The commonest runs of words that matched, each with its hits, and how many there are."""
    import pandas as pd

    corpus, lengths = hits.corpus, hits.lasts - hits.positions + 1
    codes = np.zeros(len(hits), np.int64)
    for step in range(lengths.max(initial=0)):
        words = np.where(step < lengths, corpus.tokens.take(hits.positions + step, mode="clip"), -1)
        codes = pd.factorize(codes * (len(corpus.words) + 1) + words)[0]
    sizes, listed = np.bincount(codes), []
    for code in np.argsort(-sizes, kind="stable")[:count]:
        line = np.argmax(codes == code)
        rows = corpus.tokens[hits.positions[line] :][: lengths[line]].tolist()
        listed.append((tuple(corpus.words[row] for row in rows), int(sizes[code])))
    return listed, len(sizes)


def hits_by_label(hits: Hits, column: Column) -> np.ndarray:
    """How many hits each of the column's labels has."""
    in_unit = np.diff(np.searchsorted(hits.positions, column.bounds))
    return np.bincount(column.codes + 1, in_unit, len(column.labels) + 1)[1:].astype(np.int64)


def _describe_filter(call: Arguments) -> str:
    values = quoted(call.value)
    if call.to and call.to != call.value:
        values = f"from {values} to “{call.to}” inclusive"
    return (
        f"The hits were limited to those where “{call.column.name}” is "
        f"{'not ' if call.outside else ''}{values} ({len(call.result):,} remain)."
    )


@analysis(_describe_filter)
def filter_hits(
    hits: Hits, column: Column, value: Labels, to: str | None = None, outside: bool = False
) -> Hits:
    """The hits where the column has a label, one of several, or any from `value` up to `to`.

    With `outside`, all the other hits.

    >>> corpus = engine.sample("bank").corpus()
    >>> hits, topics = engine.search(corpus, "clerk"), measures.column_named(corpus, "topic")
    >>> len(hits), len(measures.filter_hits(hits, topics, "money"))
    (20, 15)
    """
    chosen = units_within(column, value, to, outside)
    return hits.take(np.repeat(chosen, np.diff(np.searchsorted(hits.positions, column.bounds))))


def units_within(
    column: Column, value: Labels, to: str | None, outside: bool = False
) -> np.ndarray:
    """A mask of the column's units. Documents can share a name, so a label may occur twice."""
    asked = {value, to or value} if isinstance(value, str) else set(value)
    named = [code for code, label in enumerate(column.labels) if label in asked]
    for label in asked - {column.labels[code] for code in named}:
        raise InputError(f"“{column.name}” has no value “{label}”. Choose another.")
    if to and to != value:
        return ((column.codes >= named[0]) & (column.codes <= named[-1])) != outside
    return np.isin(column.codes, named, invert=outside)
