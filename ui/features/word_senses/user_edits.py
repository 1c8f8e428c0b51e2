"""The visitor's saved edits to a word's senses: their names, and the lines that were moved."""

from contextlib import suppress
from dataclasses import dataclass

import numpy as np
import streamlit as st

from engine.analysis.senses.reassignment import Move, move_occurrences, remap_moves
from engine.analysis.senses.sense_induction import MAX_SENSES
from engine.analysis.senses.sense_names import SenseNames
from engine.analysis.senses.sense_splits import Split
from engine.errors import InputError
from engine.models.vectors import Vectors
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
        if before := st.session_state.pop(self._before_move, None):
            shown, kept = before
            self._save_names(self.names().after_move(shown, kept, labels))
        word, *linked = url.get("names").split() or [""]
        if linked:
            url.put(names=None)
        if (word, len(linked)) == (self.split.word, labels.max() + 1) and not self.names().names:
            for sense, name in enumerate(linked):
                self.rename(labels, sense, name)
        return self.names().of_senses(labels)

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

    def moves(self) -> list[Move]:
        """In the order in which they were made, to senses of `split` or further ones."""
        with suppress(*_DAMAGED):
            saved = visitor_notes.get(_MOVES, self._key, source=self.source)
            before = self._per_line(saved["senses"], 0, MAX_SENSES)
            to_old, to_new = self._numbering(len(saved["senses"]))
            moves = [Move(int(n), int(sense), any(alone)) for n, sense, *alone in saved["moved"]]
            if all(0 <= n < len(to_new) and 0 <= sense < MAX_SENSES for n, sense, _ in moves):
                moves = [
                    Move(int(to_new[n]), sense, alone)
                    for n, sense, alone in moves
                    if to_old[to_new[n]] == n
                ]
                return remap_moves(moves, before, self.split.labels)
        return []

    def moves_with(self, labels: np.ndarray, move: Move) -> list[Move]:
        """A new move replaces a line's earlier ones, unless it must leave their followers be."""
        keeps_followers = move.alone and np.count_nonzero(labels == labels[move.line]) > 1
        earlier = [
            each
            for each in self.moves()
            if each.line != move.line or (keeps_followers and not each.alone)
        ]
        return [*earlier, move]

    def applied(self, vectors: Vectors, moves: list[Move]) -> Split:
        moves = remap_moves(moves, self.split.labels, self.split.labels)
        if not moves:
            return self.split
        followed = {move.line: move.sense for move in moves if not move.alone}
        alone = {move.line: move.sense for move in moves if move.alone}
        given = self.corpus, vectors, self.split, followed
        return tasks.job("Moving lines", move_occurrences, *given, alone=alone)

    def senses_left(self, moves: list[Move]) -> list[int]:
        """An added sense goes with the last move to it, and the later ones take its number."""
        return sorted({*range(len(self.split.tags)), *(move.sense for move in moves)})

    def save_moves(self, labels: np.ndarray, moves: list[Move]) -> None:
        """`labels` are the senses in view, which keep their names."""
        if any(shown := self.names().of_senses(labels)):
            st.session_state[self._before_move] = shown, self.senses_left(moves)
        if moves:
            saved = {"moved": moves, "senses": self.split.labels.tolist()}
            visitor_notes.put(_MOVES, self._key, saved, self.source)
        else:
            visitor_notes.remove(_MOVES, self._key, self.source)

    def undo(self, labels: np.ndarray) -> None:
        self.save_moves(labels, self.moves()[:-1])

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
