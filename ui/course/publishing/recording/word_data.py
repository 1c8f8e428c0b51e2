"""The vectors and counts in which students look up their own words."""

from base64 import b64encode
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
from scipy.sparse import tril

from engine.counts.count_matrix import Counts
from engine.models.vectors import Vectors
from engine.vocabulary import Vocabulary

MOST_WORDS = 10_000
MOST_COORDINATES = 1_500_000
MOST_CELLS = 1_100_000
_BLOCK_CELLS = 20_000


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


def counts_json(
    counts: Counts, named: Iterable[str], store: Callable[[Any], str]
) -> dict[str, Any]:
    """Export the counts among as many frequent words as fit, and the `named` ones.

    `store` saves a block of rows and returns its name, so that a look-up loads only two blocks.
    """
    corner = tril(counts.matrix[:MOST_WORDS, :MOST_WORDS], format="csr")
    fitting = int(np.searchsorted(2 * corner.indptr, MOST_CELLS, "right")) - 1
    rows = _rows(counts.words, fitting, named)
    table = counts.matrix[rows][:, rows].astype(float)
    table.data = _rounded(table.data)
    values = np.union1d(table.data, [0])
    blocks = table.indptr[:-1] // _BLOCK_CELLS
    names = []
    for block in np.unique(blocks):
        members = np.flatnonzero(blocks == block).tolist()
        packed = {row: _packed(table[[row]].toarray()[0], values) for row in members}
        names.append([members[0], store({"rows": packed})])
    return {
        "words": [counts.words[row] for row in rows],
        "of": len(counts.words),
        "totals": counts.row_totals[rows].round(3).tolist(),
        "values": values.tolist(),
        "pairs": int(tril(table).nnz),
        "parts": names,
    }


def _rounded(counts: np.ndarray) -> np.ndarray:
    """Keep three or four digits of each count. That leaves fewer than 2**16 values."""
    digits = (
        np.where((counts < 100) | (counts >= 1e6), 3, 4)
        - 1
        - np.floor(np.log10(np.maximum(counts, 1e-3)))
    )
    scale = 10.0 ** np.abs(digits)
    return np.where(digits < 0, (counts / scale).round() * scale, (counts * scale).round() / scale)


def _packed(row: np.ndarray, values: np.ndarray) -> str:
    """Write each cell as the step from the previous column, and its position in `values`."""
    is_kept = row > 0
    is_kept[::255] = True  # so that every step fits in a byte
    columns = np.flatnonzero(is_kept)
    cells = np.empty(len(columns), [("step", "u1"), ("value", "<u2")])
    cells["step"], cells["value"] = np.diff(columns, prepend=0), values.searchsorted(row[columns])
    return b64encode(cells.tobytes()).decode()


def _rows(words: Vocabulary, frequent: int, named: Iterable[str]) -> list[int]:
    extra = (words.rows[word] for word in named if word in words.rows)
    return sorted({*range(min(frequent, len(words))), *extra})
