"""The vectors and counts in which students look up their own words."""

from base64 import b64encode
from collections.abc import Iterable
from typing import Any

import numpy as np
from scipy.sparse import tril

from engine.counts.count_matrix import Counts
from engine.models.vectors import Vectors
from engine.vocabulary import Vocabulary

MOST_WORDS = 10_000
MOST_COORDINATES = 1_500_000
MOST_CELLS = 600_000  # in one triangle of the symmetric table
_DIGITS = 4


def vectors_json(vectors: Vectors, named: Iterable[str] = ()) -> dict[str, Any]:
    """Export the most frequent words and the `named` ones, with one byte a coordinate.

    Each row has its own scale. It is not stored, since a cosine does not depend on it.
    """
    rows = _rows(vectors.words, min(MOST_WORDS, MOST_COORDINATES // vectors.dim), named)
    matrix = vectors.matrix[rows]
    largest = np.maximum(np.abs(matrix).max(axis=1, keepdims=True), 1e-30)
    return {
        "words": [vectors.words[row] for row in rows],
        "of": len(vectors.words),
        "dim": vectors.dim,
        "int8": b64encode((matrix / largest * 127).round().astype(np.int8).tobytes()).decode(),
    }


def counts_json(counts: Counts, named: Iterable[str] = ()) -> dict[str, Any]:
    """Export the table's lower triangle for as many frequent words as fit, and the `named` ones.

    A row alternates the step from the previous column and the count.
    """
    corner = tril(counts.matrix[:MOST_WORDS, :MOST_WORDS], format="csr")
    rows = _rows(counts.words, int(np.searchsorted(corner.indptr, MOST_CELLS, "right")) - 1, named)
    table = tril(counts.matrix[rows][:, rows], format="csr")
    table.sort_indices()
    values = table.data.astype(float)
    # Whole counts stay exact. Weighted ones keep their first digits.
    scale = 10.0 ** np.maximum(_DIGITS - 1 - np.floor(np.log10(np.maximum(values, 1e-9))), 0)
    rounded = [int(x) if x.is_integer() else x for x in ((values * scale).round() / scale).tolist()]
    cells = []
    for start, end in zip(table.indptr[:-1], table.indptr[1:], strict=True):
        steps = np.diff(table.indices[start:end], prepend=0).tolist()
        cells.append([x for pair in zip(steps, rounded[start:end], strict=True) for x in pair])
    return {
        "words": [counts.words[row] for row in rows],
        "of": len(counts.words),
        "totals": counts.row_totals[rows].round(3).tolist(),
        "cells": cells,
    }


def _rows(words: Vocabulary, frequent: int, named: Iterable[str]) -> list[int]:
    extra = (words.rows[word] for word in named if word in words.rows)
    return sorted({*range(min(frequent, len(words))), *extra})
