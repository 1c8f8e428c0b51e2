"""Names of senses. They are attached to occurrences, so that they survive regrouping."""

from __future__ import annotations

from collections.abc import Container, Sequence
from dataclasses import dataclass

import numpy as np

_UNNAMED = -1


@dataclass(frozen=True, eq=False)
class SenseNames:
    names: tuple[str, ...]
    of_lines: np.ndarray  # (occurrences,) an index into `names`, or -1

    @classmethod
    def none(cls, occurrences: int) -> SenseNames:
        return cls((), np.full(occurrences, _UNNAMED))

    def of_senses(self, labels: np.ndarray) -> list[str]:
        """For each sense, the name that most of its lines have; or "".

        A common name does not go to a sense that has less of it than the word as a whole.
        """
        found = [""] * (labels.max() + 1)
        for number, name in enumerate(self.names):
            has_it = self.of_lines == number
            shares = np.bincount(labels, has_it) / np.bincount(labels)
            for sense in np.flatnonzero((shares > 0.5) & (shares >= has_it.mean())):
                found[sense] = name
        return found

    def given(self, name: str, labels: np.ndarray, sense: int) -> SenseNames:
        """The sense's lines get the name, or lose theirs if it is empty."""
        shown = self.of_senses(labels)
        # The name that it replaces goes from stray lines too, unless another sense has it.
        kept = self.without([shown[sense]] if shown.count(shown[sense]) == 1 else [])
        names = tuple(dict.fromkeys([*kept.names, name])) if name else kept.names
        number = names.index(name) if name else _UNNAMED
        return SenseNames(names, np.where(labels == sense, number, kept.of_lines))

    def after_move(
        self, shown: Sequence[str], kept: Sequence[int], labels: np.ndarray
    ) -> SenseNames:
        """Each sense keeps its name, whichever lines it has gained or lost.

        `shown` names the earlier senses, and `kept` gives the earlier number of each present one.
        """
        names = self.without(shown)
        for sense, earlier in enumerate(kept):
            if earlier < len(shown) and (name := shown[earlier]):
                every = tuple(dict.fromkeys([*names.names, name]))
                of_lines = np.where(labels == sense, every.index(name), names.of_lines)
                names = SenseNames(every, of_lines)
        return names

    def without(self, gone: Container[str]) -> SenseNames:
        kept = tuple(name for name in self.names if name not in gone)
        renumbered = [kept.index(name) if name in kept else _UNNAMED for name in self.names]
        return SenseNames(kept, np.array([*renumbered, _UNNAMED])[self.of_lines])

    def unmatched_names(self, labels: np.ndarray) -> list[str]:
        """The names that no sense has under these labels."""
        shown = self.of_senses(labels)
        return [
            name
            for number, name in enumerate(self.names)
            if name not in shown and (self.of_lines == number).any()
        ]
