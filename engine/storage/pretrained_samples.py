"""Compact file formats for a sample that ships as vectors and counts, without its text."""

import json
from dataclasses import asdict, fields
from pathlib import Path

import numpy as np

from engine.counts.count_matrix import Counting, Counts
from engine.models.bundled_vectors import VECTORS
from engine.models.method import Method
from engine.models.registry import of_class_name
from engine.models.vectors import Vectors
from engine.vocabulary import Vocabulary

RECIPE, COUNTS = "recipe.json", "counts.npz"
_RARE = 255  # the code of a count that is not among the commonest values


def write_recipe(folder: Path, tokens: int, counting: Counting, settings: Method) -> None:
    recipe = {
        "tokens": tokens,
        "counting": asdict(counting),
        "method": type(settings).__name__,
        "settings": asdict(settings),
    }
    (folder / RECIPE).write_text(json.dumps(recipe, indent=2) + "\n", "utf-8")


def read_recipe(folder: Path) -> tuple[int, Counting, Method]:
    """Return the number of tokens, the counting settings and the model's settings."""
    recipe = json.loads((folder / RECIPE).read_text("utf-8"))
    method = of_class_name(recipe["method"])
    # Unknown settings are ignored, so the files still load after a setting is removed.
    kept = {field.name for field in fields(method)}
    settings = method(**{key: x for key, x in recipe["settings"].items() if key in kept})
    return recipe["tokens"], Counting(**recipe["counting"]), settings


def write_vectors(folder: Path, vectors: Vectors, size: int) -> None:
    """Write the first `size` rows, quantised to int8 with a scale for each row."""
    assert vectors.frequencies is not None
    matrix = vectors.matrix[:size]
    scales = np.maximum(np.abs(matrix).max(axis=1, keepdims=True), 1e-12) / 127
    np.savez_compressed(
        folder / VECTORS,
        words=np.frombuffer("\n".join(vectors.words[:size]).encode(), np.uint8),
        frequencies=vectors.frequencies[:size],
        steps=np.rint(matrix / scales).astype(np.int8),
        scales=scales,
    )


def write_counts(folder: Path, counts: Counts, size: int) -> None:
    """Write the exact counts among the first `size` words, with the totals of their full rows.

    Most cells hold one of a few small values, so the upper triangle is a byte a cell that names its
    value. The other cells get four bytes more, stored byte by byte because that compresses best.
    """
    size = min(size, len(counts.words))
    corner = counts.matrix[:size, :size]
    cells = np.concatenate([corner[[i], i:].toarray()[0] for i in range(size)])
    values, which, tally = np.unique(cells, return_inverse=True, return_counts=True)
    common = np.sort(np.argsort(-tally, kind="stable")[:_RARE])
    code_of = np.full(len(values), _RARE, np.uint8)
    code_of[common] = np.arange(len(common))
    codes = code_of[which]
    rare, rare_codes = np.unique(cells[codes == _RARE], return_inverse=True)
    np.savez_compressed(
        folder / COUNTS,
        words=np.frombuffer("\n".join(counts.words[:size]).encode(), np.uint8),
        frequencies=counts.frequencies[:size],
        codes=codes,
        common=values[common],
        rare=rare,
        rare_codes=rare_codes.astype("<u4").view(np.uint8).reshape(-1, 4).T.copy(),
        row_totals=counts.row_totals[:size],
        total=counts.total,
        pairs=counts.pairs,
    )


def read_counts(folder: Path) -> Counts:
    from scipy.sparse import csr_array

    with np.load(folder / COUNTS) as file:
        saved = dict(file)
    words = Vocabulary(saved["words"].tobytes().decode().split("\n"))
    cells = saved["common"].take(saved["codes"], mode="clip")
    cells[saved["codes"] == _RARE] = saved["rare"][saved["rare_codes"].T.ravel().view("<u4")]
    places = np.flatnonzero(cells).astype(np.int32)
    rows = np.arange(len(words), dtype=np.int32)
    starts = np.cumsum([0, *(len(words) - rows)], dtype=np.int32)  # of each row in `cells`
    bounds = np.searchsorted(places, starts).astype(np.int32)
    columns = places - np.repeat(starts[:-1] - rows, np.diff(bounds))
    upper = csr_array((cells[places], columns, bounds), shape=(len(words), len(words)))
    return Counts(
        words=words,
        frequencies=saved["frequencies"],
        matrix=upper.maximum(upper.T),
        row_totals=saved["row_totals"],
        total=float(saved["total"]),
        pairs=int(saved["pairs"]),
        counting=read_recipe(folder)[1],
    )
