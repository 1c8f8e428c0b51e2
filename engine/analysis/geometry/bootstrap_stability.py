"""The stability of nearest neighbours under resampling of the text.

The bootstrap of Antoniak and Mimno (2018): draw documents with replacement, and train again.
"""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np

from engine.analysis.geometry.nearest_neighbours import neighbours
from engine.analysis_registry import analysis
from engine.counts.count_matrix import Counting
from engine.errors import InputError, require_range
from engine.limits import require_memory
from engine.models.method import Method
from engine.models.training import retrain
from engine.models.vectors import Vectors, top_rows
from engine.progress import SILENT, Progress
from engine.text.corpus import Corpus

if TYPE_CHECKING:
    import pandas as pd

TOP = 10
RELIABLE = 0.8  # the share of resamples in which a neighbour must stay
_FEWEST_DOCUMENTS = 20
_BLOCKS = 1000
_SHORTEST_CUT = 100  # tokens: a line is cut only into pieces of about this length or more


@dataclass(frozen=True, eq=False)
class Resamples:
    """The retrained models, quantised to 8 bits, which changes a cosine by about 0.001."""

    vectors: Vectors  # of the whole text
    codes: np.ndarray  # (resamples, words, dim) int8; zeros for a word that was not drawn
    lengths: np.ndarray  # (resamples, words) of the codes
    unit: str  # "documents" or "blocks of text"
    units: int

    def __len__(self) -> int:
        return len(self.codes)

    def __repr__(self) -> str:
        return f"Resamples({len(self)} draws from {self.units:,} {self.unit})"

    def missing(self, word: str) -> int:
        """In how many resamples the word was too rare to get a vector."""
        return int((self.lengths[:, self.vectors.words.row(word)] == 0).sum())

    def stability(self, word: str) -> pd.DataFrame:
        """The word's neighbours, then the newcomers; `stays` counts the resamples with each."""
        import pandas as pd

        words, row = self.vectors.words, self.vectors.words.row(word)
        stays = Counter(words[near] for n in range(len(self)) for near in self._top(n, row))
        own = [near for near, _ in neighbours(self.vectors, word, TOP)]
        listed = own + [near for near, _ in stays.most_common() if near not in own]
        return pd.DataFrame(
            {
                "word": listed,
                "cosine": [self.vectors.similarity(word, near) for near in listed],
                "stays": [stays[near] for near in listed],
                "share": [stays[near] / len(self) for near in listed],
                "newcomer": [near not in own for near in listed],
            }
        )

    def shares(self, row: int, others: np.ndarray, top: int = TOP) -> np.ndarray:
        """For each of the other rows, the share of resamples that have it in this row's `top`."""
        return np.mean([np.isin(others, self._top(n, row, top)) for n in range(len(self))], axis=0)

    def _top(self, number: int, row: int, top: int = TOP) -> list[int]:
        codes, lengths = self.codes[number], self.lengths[number]
        if lengths[row] == 0:
            return []
        dots = np.einsum("ij,j->i", codes, codes[row].astype(np.float32))
        scores = np.divide(dots, lengths, out=np.full(len(dots), -np.inf), where=lengths > 0)
        return [near for near in top_rows(scores, top, [row]) if lengths[near]]


@analysis(
    lambda call: (
        f"The model was trained again on {call.times} bootstrap resamples of the text's "
        f"{call.result.units:,} {call.result.unit} (seed {call.seed}) [Antoniak and Mimno 2018]."
    )
)
def train_on_resamples(
    corpus: Corpus,
    vectors: Vectors,
    counting: Counting,
    settings: Method,
    times: int = 10,
    seed: int = 0,
    *,
    progress: Progress = SILENT,
) -> Resamples:
    """Train the model that gave `vectors` on `times` resamples. The result serves any word.

    >>> corpus, settings = engine.sample("royals").corpus(), engine.SmallTextGloVe(dim=16)
    >>> vectors = engine.train(engine.count(corpus), settings).vectors
    >>> resamples = measures.train_on_resamples(corpus, vectors, measures.Counting(), settings, 5)
    >>> resamples.stability("king").loc[0, ["word", "share"]].to_dict()
    {'word': 'queen', 'share': 1.0}
    """
    require_range("The number of resamples", times, 1, 100)
    bounds, unit = unit_bounds(corpus)
    needed = times * vectors.matrix.size + 30 * corpus.n_tokens
    require_memory(needed, f"Keeping {times} resamples", "Choose fewer, or a smaller dimension.")
    codes = np.zeros((times, *vectors.matrix.shape), np.int8)
    lengths = np.zeros(codes.shape[:2], np.float32)
    random = np.random.default_rng(seed)
    for number in range(times):
        part = _numbered(progress, number, times)
        part.step("", 0)
        units = random.integers(len(bounds) - 1, size=len(bounds) - 1)
        drawn = resampled_corpus(corpus, bounds, units)
        try:
            retrained = retrain(drawn, counting, settings, part)
        except InputError as error:
            raise InputError(f"A resample of the text could not be trained. {error}") from None
        rows = np.array([vectors.words.rows.get(word, -1) for word in retrained.words])
        matrix, rows = retrained.matrix[rows >= 0], rows[rows >= 0]
        rounded = np.rint(127 * matrix / np.maximum(np.abs(matrix).max(axis=1)[:, None], 1e-12))
        codes[number, rows], lengths[number, rows] = rounded, np.linalg.norm(rounded, axis=1)
    return Resamples(vectors, codes, lengths, unit, len(bounds) - 1)


def unit_bounds(corpus: Corpus) -> tuple[np.ndarray, str]:
    """The units to resample: documents, or blocks if they are few or one is much of the text."""
    documents, tokens = np.unique(corpus.document_bounds), corpus.n_tokens
    if len(documents) > _FEWEST_DOCUMENTS and np.diff(documents).max() <= tokens / 4:
        return documents, "documents"
    lines, size = corpus.segment_bounds, max(1, tokens // _BLOCKS)
    between_lines = lines[np.searchsorted(lines, np.arange(0, tokens, size))]
    step = max(size, _SHORTEST_CUT)
    marks = np.arange(0, tokens, step)
    within_long_lines = marks[np.diff(lines)[corpus.segment_of(marks)] > 2 * step]
    bounds = np.unique(np.r_[between_lines, within_long_lines, tokens])
    if len(bounds) < 3:
        raise InputError("The text is one short line, so there is nothing to resample. Add text.")
    return bounds, "blocks of text"


def resampled_corpus(corpus: Corpus, bounds: np.ndarray, drawn: np.ndarray) -> Corpus:
    """The drawn units, end to end, each a document that no window leaves."""

    def joined(values: np.ndarray) -> np.ndarray:
        return np.concatenate([values[bounds[unit] : bounds[unit + 1]] for unit in drawn])

    starts_segment = np.zeros(corpus.n_tokens + 1, bool)
    starts_segment[corpus.segment_bounds] = starts_segment[bounds] = True
    return replace(
        corpus,
        segment_bounds=np.flatnonzero(np.r_[joined(starts_segment), True]),
        document_bounds=np.r_[0, np.cumsum(np.diff(bounds)[drawn])],
        document_names=[""] * len(drawn),
        metadata={},
        token_starts=joined(corpus.token_starts),
        token_lengths=joined(corpus.token_lengths),
    ).relabelled(corpus.words, joined(corpus.tokens))


def _numbered(progress: Progress, number: int, times: int) -> Progress:
    def report(_stage: str, share: float) -> None:
        progress.report(f"Resample {number + 1} of {times}", (number + share) / times)

    return Progress(report, progress.stop)
