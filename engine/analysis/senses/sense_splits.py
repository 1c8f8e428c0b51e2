"""Splits of a word into senses, and of its row of counts into one row per sense."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from typing import TYPE_CHECKING

import numpy as np

from engine.analysis.search.concordance import cell_concordance
from engine.analysis.senses.context_vectors import REACH, windows_at
from engine.analysis.senses.sense_induction import Senses, typical_words
from engine.analysis_registry import analysis, listed, quoted
from engine.counts.count_matrix import Counting
from engine.errors import InputError
from engine.models.vectors import cosine, top_rows
from engine.text.corpus import Corpus
from engine.text.language import function_words

if TYPE_CHECKING:
    import pandas as pd

_SAMPLE = 3000


@dataclass(frozen=True, eq=False)
class Split:
    """Every occurrence of a word, put in one of two or more senses."""

    word: str
    labels: np.ndarray  # (occurrences,) in corpus order
    tags: tuple[str, ...]  # a short name for each sense
    typical_words: tuple[tuple[str, ...], ...]
    examples: tuple[np.ndarray, ...]  # positions of each sense

    @property
    def sizes(self) -> np.ndarray:
        return np.bincount(self.labels)

    @property
    def names(self) -> list[str]:
        """A name for each sense, numbered if two tags are the same."""
        names = [f"{self.word}_{tag}" for tag in self.tags]
        if len(set(names)) < len(names):
            return [f"{name}_{number}" for number, name in enumerate(names, 1)]
        return names

    def renamed(self, tags: Sequence[str]) -> Split:
        return replace(self, tags=tuple(tags))

    def lines_changed(self, before: Split) -> int:
        return int(np.count_nonzero(self.labels != before.labels))

    def __repr__(self) -> str:
        lines = dict(zip(self.names, self.sizes.tolist(), strict=True))
        return f"Split({self.word!r}, lines={lines}, typical_words={self.typical_words})"


@analysis(supporting=True)
def split_by_senses(senses: Senses) -> Split:
    """The result of `find_senses` as a split, with a tag for each sense.

    >>> corpus = engine.sample("bank").corpus()
    >>> senses = engine.find_senses(corpus, engine.train(corpus).vectors, "bank", k=2)
    >>> measures.split_by_senses(senses).sizes.tolist()
    [40, 40]
    """
    if senses.k < 2:
        raise InputError(
            f"“{senses.word}” always occurs with the same words, so there is nothing to split. "
            "Try another word."
        )
    return Split(senses.word, senses.labels, senses.tags, senses.typical_words, senses.examples)


@analysis(lambda call: f"The occurrences of “{call.word}” were split by their recorded senses.")
def split_by_record(corpus: Corpus, word: str, recorded: Sequence[str]) -> Split:
    """`recorded` names the sense of each occurrence.

    >>> bank = engine.sample("bank")
    >>> split = measures.split_by_record(bank.corpus(), "bank", bank.senses())
    >>> split.tags, split.sizes.tolist()
    (('money', 'river'), [40, 40])
    """
    tags = tuple(dict.fromkeys(recorded))
    return _split(corpus, word, np.array([tags.index(tag) for tag in recorded]), tags)


@analysis(
    lambda call: (
        f"The occurrences of “{call.word}” were split by whether any of {quoted(call.cues)} is in "
        f"their line and within {REACH} words."
    )
)
def split_by_cues(corpus: Corpus, word: str, cues: Sequence[str]) -> Split:
    """The occurrences that have any of the cues in their line and within reach, and the rest.

    >>> split = measures.split_by_cues(engine.sample("bank").corpus(), "bank", ["river", "swan"])
    >>> split.tags, split.sizes.tolist()
    (('river', 'other'), [22, 58])
    """
    if not cues:
        raise InputError("Type one or more cue words: words that occur with only one sense.")
    rows = [corpus.words.row(cue) for cue in cues]
    is_cue = np.zeros((len(corpus.words), 1), np.float32)
    is_cue[rows] = 1
    uncued = windows_at(corpus, corpus.positions(word)).sums(is_cue)[:, 0] == 0
    if uncued.all() or not uncued.any():
        raise InputError(
            f"{'No' if uncued.all() else 'Every'} occurrence of “{word}” has a cue in its line and "
            f"within {REACH} words, so the cues split nothing. Choose other cues."
        )
    return _split(corpus, word, uncued.astype(np.int64), (corpus.words[rows[0]], "other"))


def _split(corpus: Corpus, word: str, labels: np.ndarray, tags: tuple[str, ...]) -> Split:
    positions = corpus.positions(word)
    members = [positions[labels == sense] for sense in range(len(tags))]
    spread = [own[:: 1 + len(own) // _SAMPLE] for own in members]
    sample_labels = np.repeat(np.arange(len(tags)), list(map(len, spread)))
    typical = typical_words(corpus, windows_at(corpus, np.concatenate(spread)), sample_labels)
    return Split(corpus.words[corpus.words.row(word)], labels, tags, tuple(typical), tuple(members))


@dataclass(frozen=True, eq=False)
class SenseRows:
    """The columns are the whole table's, so the word as its own context stays one column."""

    contexts: Sequence[str]
    parts: np.ndarray  # (senses, contexts)
    is_content: np.ndarray  # (contexts,) not an English function word

    @property
    def shares(self) -> np.ndarray:
        """Each sense's share of each cell; 0 for an empty one."""
        return self.parts / np.maximum(self.parts.sum(axis=0), 1e-12)

    def cosines(self, word: str, names: Sequence[str]) -> pd.DataFrame:
        """A table of cosines between the senses' rows, and between each and the whole row."""
        import pandas as pd

        parts = list(zip(names, self.parts, strict=True))
        whole = word, self.parts.sum(axis=0)
        rows = [
            (f"{a} and {b}", cosine(x[self.is_content], y[self.is_content]), cosine(x, y))
            for (a, x), (b, y) in [*combinations(parts, 2), *((whole, part) for part in parts)]
        ]
        return pd.DataFrame(rows, columns=["cosine of", "content words", "all words"])

    def leading(self, count: int) -> list[int]:
        """Each sense's largest content cells and the largest other one, the first sense's first."""
        groups = [(part * self.is_content, max(1, count // len(self.parts))) for part in self.parts]
        groups.append((self.parts.sum(axis=0) * ~self.is_content, 1))
        columns = sorted({k for row, most in groups for k in top_rows(row, most) if row[k] > 0})
        cells = self.parts[:, columns]
        leanings = np.arange(len(cells)) @ cells / cells.sum(axis=0)
        return [columns[n] for n in np.lexsort((-cells.sum(axis=0), leanings))]

    def table(self, word: str, names: Sequence[str]) -> pd.DataFrame:
        """Every non-zero cell, the largest first."""
        import pandas as pd

        whole = self.parts.sum(axis=0)
        columns = top_rows(whole, int(np.count_nonzero(whole)))
        cells = {name: part[columns] for name, part in zip(names, self.parts, strict=True)}
        contexts = [self.contexts[k] for k in columns]
        return pd.DataFrame({"context word": contexts, **cells, word: whole[columns]})


@analysis(
    lambda call: (
        f"Each pair counted for “{call.word}”, with {listed(vars(call.counting))}, "
        "was given to the sense of its occurrence."
    )
)
def sense_rows(corpus: Corpus, counting: Counting, word: str, labels: np.ndarray) -> SenseRows:
    """Each pair that was counted for the word goes to the sense of its occurrence.

    >>> bank = engine.sample("bank")
    >>> corpus = bank.corpus()
    >>> split = measures.split_by_record(corpus, "bank", bank.senses())
    >>> rows = measures.sense_rows(corpus, measures.Counting(), "bank", split.labels)
    >>> rows.parts[:, list(rows.contexts).index("manages")].tolist()
    [20.0, 0.0]
    """
    pairs = cell_concordance(corpus, counting, word, None)
    if len(pairs) == 0:
        raise InputError(f"“{word}” is always alone in its line, so it has no context words.")
    size, senses = corpus.vocabulary_size(counting.min_count), labels.max() + 1
    owners = labels[np.searchsorted(corpus.positions(word), pairs.positions)]
    cells = np.bincount(owners * size + corpus.tokens[pairs.partners], pairs.weights, senses * size)
    contexts, stop_words = corpus.words[:size], function_words(corpus.language or "en")
    is_content = np.array([context.lower() not in stop_words for context in contexts])
    return SenseRows(contexts, cells.reshape(senses, size), is_content)
