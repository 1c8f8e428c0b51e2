"""Settings that follow from the size of the corpus. docs/methods.md shows what they score."""

from bisect import bisect_right
from typing import TypeVar

from engine.counts.count_matrix import Counting

Value = TypeVar("Value")

TINY_TOKENS = 20_000  # under this, every word is kept
_SIZE_STARTS = (0, 2_000, TINY_TOKENS, 100_000, 700_000, 8_000_000)


def by_size(tokens: int, *values: Value) -> Value:
    """One value for each size, from the smallest. The last one serves all larger sizes."""
    return values[min(bisect_right(_SIZE_STARTS, tokens), len(values)) - 1]


def default_counting(tokens: int) -> Counting:
    return Counting(
        window=by_size(tokens, 4, 10, 10, 10, 10, 7),
        weighting=by_size(tokens, "flat", "harmonic"),
        min_count=by_size(tokens, 1, 1, 5),
    )


def supported_dim(tokens: int) -> int:
    """More text supports more dimensions."""
    return by_size(tokens, 8, 16, 32, 64, 128, 208)
