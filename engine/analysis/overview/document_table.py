"""A table with a row for each document, for a spreadsheet or a regression."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Sequence
from typing import TYPE_CHECKING

import numpy as np

from engine.analysis.search.query_matching import search
from engine.analysis.search.word_list import Query, WordList, described
from engine.analysis.themes.topic_model import Themes
from engine.analysis_registry import Arguments, analysis
from engine.errors import InputError
from engine.progress import SILENT, Progress
from engine.text.corpus import Corpus
from engine.text.structure import Column

if TYPE_CHECKING:
    import pandas as pd

# Only what is written the same way again as a number: not 007, 1.000 or a long identifier.
_NUMBER = re.compile(r"-?(0|[1-9][0-9]{0,14})(\.(0|[0-9]*[1-9]))?")


def _describe(call: Arguments) -> str:
    counted = "; ".join(map(described, _listed(call.queries)))
    hits = f", and the hits of {counted}" if counted else ""
    shares = " A theme's share is that of the document's tokens." if call.themes else ""
    return f"The tokens were counted in each of {len(call.result):,} documents{hits}.{shares}"


@analysis(_describe)
def document_table(
    corpus: Corpus,
    queries: Query | Iterable[Query] = (),
    themes: Themes | Column | None = None,
    progress: Progress = SILENT,
) -> pd.DataFrame:
    """A row for each document: `document` (its name), its columns, `tokens`, and each query's hits.

    With the `themes` of this corpus, each theme's share of the document's tokens follows, from 0 to
    1. A query that is named like an earlier column is headed "hits of ...".

    >>> import engine
    >>> table = engine.document_table(engine.sample("sotu").corpus(), ["iron curtain"])
    >>> int(table.loc[table["iron curtain"] > 0, "year"].min())
    1952
    """
    import pandas as pd

    bounds, queries = corpus.document_bounds, _listed(queries)
    columns: dict[str, object] = {"document": list(corpus.document_names)}
    for name, cells in corpus.metadata.items():
        columns[_unused(name, "document's", {*columns, "tokens"})] = _typed(cells)
    columns["tokens"] = np.diff(bounds)
    for number, query in enumerate(queries):
        progress.step("Counting hits", number / len(queries))
        hits = np.diff(np.searchsorted(search(corpus, query).positions, bounds))
        columns[_unused(str(query), "hits of", columns)] = hits
    if themes is not None:
        column = themes.column() if isinstance(themes, Themes) else themes
        if column.bounds[-1] != corpus.n_tokens:
            raise InputError("These themes were found in another text. Find them in this one.")
        for code, label in enumerate(column.labels):
            columns[_unused(f"theme: {label}", "share of", columns)] = _shares(bounds, column, code)
    return pd.DataFrame(columns)


def _listed(queries: Query | Iterable[Query]) -> list[Query]:
    return [queries] if isinstance(queries, str | WordList) else list(dict.fromkeys(queries))


def _unused(name: str, prefix: str, taken: Collection[str]) -> str:
    while name in taken:
        name = f"{prefix} {name}"
    return name


def _typed(cells: Sequence[str]) -> pd.Series:
    """Return numbers if every value is one, and text otherwise. An empty cell is missing."""
    import pandas as pd

    values = set(cells) - {""}
    text = pd.Series([cell or None for cell in cells], dtype="str")
    if not values or not all(map(_NUMBER.fullmatch, values)):
        return text
    if any("." in value for value in values):
        return text.astype(float)
    return text.astype("Int64" if text.hasnans else "int64")


def _shares(bounds: np.ndarray, column: Column, code: int) -> np.ndarray:
    """Return NaN for a document without tokens."""
    before = np.r_[0, np.cumsum(np.diff(column.bounds) * (column.codes == code))]
    inside, tokens = np.diff(np.interp(bounds, column.bounds, before)), np.diff(bounds)
    return np.divide(inside, tokens, out=np.full(len(tokens), np.nan), where=tokens > 0)
