"""Bootstrap confidence intervals for words' positions on a semantic axis."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from engine.analysis.bias.semantic_axes import Axis
from engine.analysis.geometry.bootstrap_stability import Resamples
from engine.analysis.geometry.k_means import unit_rows
from engine.analysis_registry import analysis
from engine.errors import require_range


@dataclass(frozen=True, eq=False)
class AxisIntervals:
    """Each array has one value per word."""

    words: tuple[str, ...]
    positions: np.ndarray  # in the whole text
    low: np.ndarray  # a 95% interval
    high: np.ndarray
    same_side: np.ndarray  # the resamples in which the word is on the same side of zero

    @property
    def sure(self) -> np.ndarray:
        """Whether the interval leaves out zero."""
        return (self.low > 0) | (self.high < 0)

    def __repr__(self) -> str:
        import pandas as pd

        return pd.DataFrame(vars(self)).round(4).to_string(index=False)


@analysis(
    "A word's 95% interval on an axis is its position ± Student's t times its root mean square "
    "deviation from that position in the resamples, in each of which the axis was built again "
    "[Antoniak and Mimno 2021]."
)
def axis_intervals(resamples: Resamples, axis: Axis, words: Sequence[str]) -> AxisIntervals:
    """Each word's position, with a 95% interval from building the axis again in each resample.

    Resamples are few, so the interval is Student's t times a deviation, and not two quantiles.
    The deviation is from the whole text's position, so a drift of all resamples widens it.

    >>> corpus, settings = engine.sample("ice-steam").corpus(), engine.SmallTextGloVe(dim=16)
    >>> vectors = engine.train(engine.count(corpus), settings).vectors
    >>> resamples = measures.train_on_resamples(corpus, vectors, measures.Counting(), settings)
    >>> axis = measures.word_axis(vectors, [("ice", "steam"), ("frost", "vapour")])
    >>> leanings = measures.axis_intervals(resamples, axis, ["snow", "mist", "water"])
    >>> (leanings.same_side > 8).tolist()  # in ten resamples
    [True, True, False]
    """
    from scipy.special import stdtrit

    require_range("The number of resamples", len(resamples), 2, 100)
    starts, ends = (resampled_units(resamples, side) for side in zip(*axis.pairs, strict=True))
    whole_pairs = starts.any(axis=2, keepdims=True) & ends.any(axis=2, keepdims=True)
    directions = unit_rows(((ends - starts) * whole_pairs).sum(axis=1))
    drawn = np.einsum("rwd,rd->rw", resampled_units(resamples, words), directions)
    positions = axis.positions(resamples.vectors, words).astype(float)
    reach = stdtrit(len(drawn), 0.975) * np.sqrt(np.square(drawn - positions).mean(axis=0))
    low, high = np.clip([positions - reach, positions + reach], -1, 1)
    return AxisIntervals(tuple(words), positions, low, high, (drawn * positions > 0).sum(axis=0))


def resampled_units(resamples: Resamples, words: Sequence[str]) -> np.ndarray:
    """Unit vectors of shape (resamples, words, dim). A word missing from a resample is zero."""
    rows = [resamples.vectors.words.row(word) for word in words]
    return unit_rows(resamples.codes[:, rows].astype(float))
