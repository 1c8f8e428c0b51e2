"""The `Column` class, which divides a corpus into labelled spans."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.read_only_arrays import ReadOnlyArrays


@dataclass(frozen=True, eq=False, repr=False)
class Column(ReadOnlyArrays):
    """A value for each *unit*: consecutive spans such as documents, chapters or slices.

    The labels of dates, numbers and sequences are in their order; the others' commonest is first.
    """

    name: str
    kind: str  # date, number, category, identifier or sequence
    bounds: np.ndarray  # (units + 1,) positions
    codes: np.ndarray  # (units,) rows of `labels`; -1 where the value is missing
    labels: Sequence[str]
    values: np.ndarray | None = None  # (labels,) of dates, datetime64[s]; of numbers, float64
    day_first: bool | None = None  # what was assumed, if the dates can be read both ways
    precision: str = ""  # the shortest period that suits dates such as 2021 Q1 or 1990s
    period: str = ""  # what a label stands for, once values are grouped: "month", "range", ...

    def __repr__(self) -> str:
        return f"Column({self.name!r}, {self.kind}, {len(self.labels):,} values)"

    @property
    def ordered(self) -> bool:
        return self.kind in ("date", "number", "sequence")

    @cached_property
    def tokens(self) -> np.ndarray:
        """The number of tokens for each label."""
        sums = np.bincount(self.codes + 1, np.diff(self.bounds), len(self.labels) + 1)
        return sums[1:].astype(np.int64)

    @property
    def divides(self) -> bool:
        """Whether two labels or more have text."""
        return int(np.count_nonzero(self.tokens)) > 1

    def at(self, positions: np.ndarray) -> np.ndarray:
        """Return the code of the unit that each position is in."""
        return self.codes[np.searchsorted(self.bounds, positions, side="right") - 1]
