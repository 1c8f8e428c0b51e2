"""The co-occurrence table, and the settings that made it."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from engine.errors import require_choice, require_range, require_whole
from engine.html_display import ROWS, summary_html
from engine.limits import MAX_WINDOW
from engine.read_only_arrays import ReadOnlyArrays
from engine.vocabulary import Vocabulary

if TYPE_CHECKING:
    from scipy.sparse import csr_array

WEIGHTINGS = ("flat", "harmonic", "linear")


@dataclass(frozen=True)
class Counting:
    """A pair at distance d adds 1 (flat), 1/d (harmonic) or (window + 1 - d)/window (linear).

    Words under `min_count` are removed before distances are measured.

    >>> measures.Counting(window=4, weighting="harmonic").weights().round(2).tolist()
    [1.0, 0.5, 0.33, 0.25]
    """

    window: int = 5
    weighting: str = "flat"
    min_count: int = 1

    def __post_init__(self) -> None:
        require_whole("window", self.window, 1, MAX_WINDOW)
        require_choice("weighting", self.weighting, WEIGHTINGS)
        require_range("min_count", self.min_count, 1, 10**9)

    def to_python(self) -> str:
        return f"measures.{self!r}"

    def weights(self) -> np.ndarray:
        """What a pair adds to its cell, at distance 1, 2, ... window."""
        distance = np.arange(1.0, self.window + 1)
        return {
            "flat": np.ones(self.window),
            "harmonic": 1 / distance,
            "linear": distance[::-1] / self.window,
        }[self.weighting]


@dataclass(frozen=True, eq=False, repr=False)
class Counts(ReadOnlyArrays):
    """The co-occurrence matrix. X_ik is how often word k occurs within the window of word i."""

    words: Vocabulary
    frequencies: np.ndarray  # (words,) int64 occurrences in the corpus
    matrix: csr_array  # (words, words) float32, symmetric, columns sorted
    row_totals: np.ndarray  # (words,) float64 X_i; of whole rows, even if `matrix` is a corner
    total: float  # of the whole table
    pairs: int  # ordered pairs that the windows produced, whatever their weight
    counting: Counting
    language: str = ""  # the corpus's

    def _arrays(self) -> list[np.ndarray]:
        matrix = self.matrix
        return [self.frequencies, self.row_totals, matrix.data, matrix.indices, matrix.indptr]

    def __repr__(self) -> str:
        return f"Counts({len(self.words):,} words, {self.matrix.nnz:,} cells, {self.counting})"

    def _repr_html_(self) -> str:
        words, corner = self.words[:ROWS], self.matrix[:ROWS, :ROWS].toarray().tolist()
        columns = {"": words} | dict(zip(words, corner, strict=True))  # it is symmetric
        return summary_html(repr(self), columns, len(self.words))

    def row(self, word: str) -> np.ndarray:
        """X_ik for every k, dense."""
        i = self.words.row(word)
        cells = slice(*self.matrix.indptr[i : i + 2])
        dense = np.zeros(len(self.words))
        dense[self.matrix.indices[cells]] = self.matrix.data[cells]
        return dense

    def cell(self, word: str, context: str) -> float:
        return float(self.matrix[self.words.row(word), self.words.row(context)])
