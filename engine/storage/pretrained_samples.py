"""Reads a sample that ships without its text. `scripts/make_wikipedia_sample.py` writes it."""

import json
from dataclasses import fields
from pathlib import Path

import numpy as np

from engine.counts.count_matrix import Counting, Counts
from engine.models.method import Method
from engine.models.registry import of_class_name
from engine.vocabulary import Vocabulary

RECIPE, COUNTS = "recipe.json", "counts.npz"
RARE = 255  # the code of a count that is not among the commonest values


def read_recipe(folder: Path) -> tuple[int, Counting, Method]:
    """Return the number of tokens, the counting settings and the model's settings."""
    recipe = json.loads((folder / RECIPE).read_text("utf-8"))
    method = of_class_name(recipe["method"])
    # Unknown settings are ignored, so the files still load after a setting is removed.
    kept = {field.name for field in fields(method)}
    settings = method(**{key: x for key, x in recipe["settings"].items() if key in kept})
    return recipe["tokens"], Counting(**recipe["counting"]), settings


def read_counts(folder: Path) -> Counts:
    from scipy.sparse import csr_array

    with np.load(folder / COUNTS) as file:
        saved = dict(file)
    words = Vocabulary(saved["words"].tobytes().decode().split("\n"))
    cells = saved["common"].take(saved["codes"], mode="clip")
    cells[saved["codes"] == RARE] = saved["rare"][saved["rare_codes"].T.ravel().view("<u4")]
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
