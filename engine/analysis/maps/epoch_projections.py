"""Maps of each epoch of a run, projected on the principal axes of the last epoch."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from engine.analysis.maps.word_map import WordMap, pca_map, rows_of
from engine.analysis_registry import analysis
from engine.errors import InputError
from engine.models.run import Run
from engine.models.vectors import Vectors
from engine.vocabulary import Vocabulary

NEAR = 5


@dataclass(frozen=True, eq=False)
class EpochMaps:
    epochs: tuple[int, ...]
    points: np.ndarray  # (epochs, words, 2)
    last: WordMap
    variance_kept: float  # in the last epoch
    settled: np.ndarray  # (epochs,) the share of the last epoch's neighbours that are in place

    def first_epoch_with(self, share: float) -> int:
        return self.epochs[int(np.argmax(self.settled >= share))]


@analysis("Each recorded epoch was projected on the principal components of the last.")
def epoch_maps(run: Run, only: Sequence[str] = ()) -> EpochMaps:
    """The map at each recorded epoch, of all the words that the run recorded or `only` of some.

    >>> run = engine.train(engine.sample("royals").corpus(), engine.GloVe(dim=16, epochs=100))
    >>> film = measures.epoch_maps(run)
    >>> float(film.settled[0]) < 0.5, float(film.settled[-1])
    (True, 1.0)
    """
    if run.replay is None or len(run.replay.epochs) < 2:
        raise InputError(
            "This model has no epochs to replay: it was computed in one go, or stopped too early. "
            "Choose or train another model."
        )
    frames = run.replay.frames
    rows = rows_of(run.vectors, only)
    rows = rows[rows < frames.shape[1]]
    rows = rows if len(rows) else np.arange(frames.shape[1])
    words, frames = Vocabulary(run.vectors.words[row] for row in rows), frames[:, rows]
    unit = np.array([Vectors(words, frame).unit() for frame in frames])
    last = pca_map(Vectors(words, frames[-1]), np.arange(len(words)))
    assert last.projection is not None
    final = _nearest(unit[-1])
    settled = [(_nearest(frame)[:, :, None] == final[:, None]).any(axis=2).mean() for frame in unit]
    points, kept = last.projection.place(unit), last.projection.variance_kept
    return EpochMaps(run.replay.epochs, points, last, kept, np.array(settled))


def _nearest(unit: np.ndarray) -> np.ndarray:
    """A replay holds a few hundred words, so all their cosines fit."""
    cosines = unit @ unit.T
    np.fill_diagonal(cosines, -2)
    count = max(1, min(NEAR, len(unit) - 1))
    return np.argpartition(-cosines, count - 1, axis=1)[:, :count]
