"""The visitor's saved edits to a word's senses: their names, and the lines that were moved."""

from contextlib import suppress
from dataclasses import dataclass

import numpy as np
import streamlit as st

from engine.analysis.senses.reassignment import remap_moves
from engine.analysis.senses.sense_induction import MAX_SENSES
from engine.analysis.senses.sense_names import SenseNames
from engine.analysis.senses.sense_splits import Split
from engine.errors import InputError
from engine.samples import samples
from engine.storage.run_migration import match_occurrences
from engine.text.corpus import Corpus
from ui.frame import url
from ui.runtime import tasks, visitor_notes

_NAMES, _MOVES = "sense names", "moved lines"
_NAME_CHARACTERS = 30
_DAMAGED = (TypeError, ValueError, LookupError, OverflowError, InputError)  # notes are any JSON


@dataclass(frozen=True)
class SenseEdits:
    """A line is identified by its index among the word's occurrences, under any model."""

    source: str
    corpus: Corpus
    split: Split  # as the method made it
    selection_tag: str = ""

    @property
    def _key(self) -> str:
        """Each selection has its own edits, since it has its own lines."""
        return f"{self.selection_tag} {self.split.word}" if self.selection_tag else self.split.word

    def names(self) -> SenseNames:
        with suppress(*_DAMAGED):
            saved = visitor_notes.get(_NAMES, self._key, source=self.source)
            names = tuple(map(_tidy, saved["names"]))
            return SenseNames(names, self._per_line(saved["lines"], -1, len(names)))
        return SenseNames.none(len(self.split.labels))

    def names_of(self, labels: np.ndarray) -> list[str]:
        """For each sense, the visitor's name or ""."""
        for sense, name in enumerate(self._pending_names(labels.max() + 1)):
            if name:
                self.rename(labels, sense, name)
        return self.names().of_senses(labels)

    def _pending_names(self, senses: int) -> list[str]:
        """Names for these senses: those that they had before a move, or that a link gives."""
        before = st.session_state.pop(self._before_move, [])
        word, *linked = url.get("names").split() or [""]
        if linked:
            url.put(names=None)
        if (word, len(linked)) == (self.split.word, senses) and not self.names().names:
            return linked
        return before if len(before) <= senses else []

    @property
    def _before_move(self) -> str:
        return f"sense names {self.source} {self._key}"

    def rename(self, labels: np.ndarray, sense: int, typed: str) -> None:
        self._save_names(self.names().given(_tidy(typed), labels, sense))

    def forget(self, names: list[str]) -> None:
        self._save_names(self.names().without(names))

    def _save_names(self, names: SenseNames) -> None:
        saved = {"names": names.names, "lines": names.of_lines.tolist()}
        visitor_notes.put(_NAMES, self._key, saved, self.source)

    def moves(self) -> dict[int, int]:
        """For each moved line, its sense among those of `split`, or a further one."""
        with suppress(*_DAMAGED):
            saved = visitor_notes.get(_MOVES, self._key, source=self.source)
            before = self._per_line(saved["senses"], 0, MAX_SENSES)
            to_old, to_new = self._numbering(len(saved["senses"]))
            moved = {int(line): int(sense) for line, sense in saved["moved"]}
            if all(0 <= n < len(to_new) and 0 <= sense < MAX_SENSES for n, sense in moved.items()):
                moved = {int(to_new[n]): to for n, to in moved.items() if to_old[to_new[n]] == n}
                return remap_moves(moved, before, self.split.labels)
        return {}

    def move(self, labels: np.ndarray, line: int, sense: int) -> None:
        st.session_state[self._before_move] = self.names().of_senses(labels)
        others = {other: to for other, to in self.moves().items() if other != line}
        self._save_moves(others | {line: sense})

    def undo(self, labels: np.ndarray) -> None:
        st.session_state[self._before_move] = self.names().of_senses(labels)
        self._save_moves(dict([*self.moves().items()][:-1]))

    def forget_moves(self) -> None:
        visitor_notes.remove(_MOVES, self._key, self.source)

    def _save_moves(self, moved: dict[int, int]) -> None:
        saved = {"moved": [*moved.items()], "senses": self.split.labels.tolist()}
        visitor_notes.put(_MOVES, self._key, saved, self.source)

    def _per_line(self, saved: list[int], least: int, beyond: int) -> np.ndarray:
        to_old, to_new = self._numbering(len(saved))
        numbers = np.array(saved, np.int64).reshape(to_new.shape)
        if numbers.min() < least or numbers.max() >= beyond:
            raise ValueError(numbers)
        return numbers[to_old]

    def _numbering(self, saved_lines: int) -> tuple[np.ndarray, np.ndarray]:
        """Map present lines to saved ones, and back. A sample's token rule may have changed."""
        lines = np.arange(len(self.split.labels))
        if saved_lines == len(lines) or self.source not in samples():
            return lines, lines
        return tasks.shared(_match_lines, self.source, self.corpus, self.split.word)


def _match_lines(sample: str, corpus: Corpus, word: str) -> tuple[np.ndarray, np.ndarray]:
    return match_occurrences(samples()[sample].documents(), corpus, word)


def _tidy(name: object) -> str:
    return "_".join(str(name).split())[:_NAME_CHARACTERS]
