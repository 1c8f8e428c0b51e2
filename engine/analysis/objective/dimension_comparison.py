"""A comparison of the loss and the neighbours of GloVe at two dimensions."""

from dataclasses import dataclass, replace

import numpy as np

from engine.analysis_registry import analysis
from engine.counts.count_matrix import Counts
from engine.models.glove.method import GloVe
from engine.models.training import train
from engine.models.vectors import Vectors, top_rows
from engine.progress import SILENT, Progress
from engine.text.language import function_words

NEIGHBOURS = 4
_WORDS_COMPARED = 100


@dataclass(frozen=True, eq=False)
class Fit:
    losses: list[float]
    vectors: Vectors


@dataclass(frozen=True, eq=False)
class DimensionComparison:
    """Function words fall in every window, so they are not offered as neighbours."""

    fits: tuple[Fit, Fit]
    left_out: list[int]
    compared: list[str]  # the most frequent other words

    @property
    def loss_ratio(self) -> float:
        """The second fit's final loss as a share of the first's."""
        first, second = (max(fit.losses[-1], 1e-12) for fit in self.fits)
        return second / first

    def neighbours(self, word: str) -> list[list[tuple[str, float]]]:
        """The word's nearest neighbours under each fit."""
        found = []
        for vectors in (fit.vectors for fit in self.fits):
            cosines = vectors.cosines(vectors[word])
            rows = top_rows(cosines, NEIGHBOURS, [*self.left_out, vectors.words.row(word)])
            found.append([(vectors.words[row], float(cosines[row])) for row in rows])
        return found

    def kept(self, word: str) -> tuple[int, int]:
        """How many of the word's neighbours both fits name, and out of how many."""
        first, second = ({name for name, _ in found} for found in self.neighbours(word))
        return len(first & second), len(first)

    def kept_share(self) -> float:
        """The share of neighbours that both fits name, over the `compared` words."""
        kept, named = np.sum([self.kept(word) for word in self.compared], axis=0)
        return float(kept / max(named, 1))


@analysis(
    lambda call: (
        f"{call.settings.summary()} was trained on the same counts again, with dim = "
        f"{call.dims[0]} and dim = {call.dims[1]} [Pennington et al. 2014]."
    )
)
def compare_dimensions(
    counts: Counts, settings: GloVe, dims: tuple[int, int], *, progress: Progress = SILENT
) -> DimensionComparison:
    """Train GloVe on the same counts at two dimensions, to compare losses and neighbours.

    >>> counts = engine.count(engine.sample("ice-steam").corpus(), window=4)
    >>> measures.compare_dimensions(counts, engine.GloVe(epochs=200), (1, 8)).loss_ratio < 0.1
    True
    """

    def fit(number: int) -> Fit:
        part = progress.part(number / 2, (number + 1) / 2)
        resized = replace(settings, dim=dims[number])
        run = train(counts, resized, progress=replace(part, preview=None))
        part.step("Comparing", 1)  # raises after Stop, so that a partial run is not compared
        return Fit(run.losses, run.vectors)

    listed = function_words(counts.language or "en")
    left_out = [row for row, word in enumerate(counts.words) if word.lower() in listed]
    if len(counts.words) - len(left_out) <= NEIGHBOURS:
        left_out = []
    rows = np.setdiff1d(np.arange(len(counts.words)), left_out)[:_WORDS_COMPARED]
    return DimensionComparison((fit(0), fit(1)), left_out, [counts.words[row] for row in rows])
