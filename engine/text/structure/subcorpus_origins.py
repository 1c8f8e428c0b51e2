"""Where each selected part of a corpus came from.

A part takes its columns from the whole. Read on their own, its few cells could give another type,
or another order of day and month.
"""

from dataclasses import dataclass, replace
from weakref import WeakKeyDictionary

import numpy as np

from engine.text.corpus import Corpus
from engine.text.structure.column import Column


@dataclass(frozen=True, eq=False)
class Origin:
    corpus: Corpus  # that the part was selected from
    starts: np.ndarray  # (stretches,) positions in it
    ends: np.ndarray  # (stretches,)
    documents: np.ndarray  # the numbers of the part's documents in it

    def moved(self, positions: np.ndarray) -> np.ndarray:
        """How many tokens of the part come before each position of the corpus."""
        lengths = self.ends - self.starts
        stretch = (np.searchsorted(self.starts, positions, side="right") - 1).clip(min=0)
        inside = (positions - self.starts[stretch]).clip(0, lengths[stretch])
        return (np.cumsum(lengths) - lengths)[stretch] + inside

    def restricted(self, column: Column) -> Column:
        """A column of the corpus as a column of the part, with only the labels that it uses."""
        bounds = self.moved(column.bounds)
        by_document = column.name in self.corpus.metadata
        units = self.documents if by_document else np.flatnonzero(np.diff(bounds))
        codes = column.codes[units]
        used, counts = np.unique(codes[codes >= 0], return_counts=True)
        if not column.ordered:
            used = used[np.argsort(-counts, kind="stable")]
        renumbered = np.full(len(column.labels) + 1, -1)
        renumbered[used] = np.arange(len(used))
        return replace(
            column,
            bounds=np.r_[bounds[units], bounds[-1]],
            codes=renumbered[codes],
            labels=[column.labels[code] for code in used.tolist()],
            values=None if column.values is None else column.values[used],
        )


ORIGINS: WeakKeyDictionary[Corpus, Origin] = WeakKeyDictionary()


def whole_of(corpus: Corpus) -> Corpus:
    """The corpus before any selection."""
    return whole_of(ORIGINS[corpus].corpus) if corpus in ORIGINS else corpus
