"""The reliability of a word's neighbours: their stability, and their support in the text.

Stability is measured by resampling. Without resamples, a logistic regression estimates it from the
two words' counts and the neighbour's margin over the next words. `benchmarks/holding.py` fits it.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from engine.analysis.geometry.bootstrap_stability import TOP, Resamples
from engine.analysis_registry import Arguments, analysis
from engine.models.borrowed.background import row_in
from engine.models.vectors import Vectors, top_rows

if TYPE_CHECKING:
    import pandas as pd

SUPPORT_SHARE = 0.02  # the text alone must rank a neighbour within this share of the vocabulary
SUPPORT_OCCURRENCES = 3  # the minimum count of both words
# For the columns of `stability_features`, by the method's key. Other methods take the default's.
WEIGHTS: dict[str, tuple[float, ...]] = {
    "small-glove": (-5.22, 0.13, 2.41, 1.77, 3.41, 0.21, -0.15, -0.24),
    "glove": (-6.99, 0.2, 1.64, 1.74, 3.2, 0.55, -0.16, -0.1),
    "skipgram": (-2.34, -0.45, 4.54, 4.04, 1.75, 0.15, -0.11, -0.5),
    "fasttext": (-3.02, -0.27, 3.2, 4.32, 1.98, 0.11, 0.27, -0.42),
    "borrowed": (-0.32, -0.09, 2.01, 2.9, -0.29, -0.58, 1.61, -0.52),
}


def _describe(call: Arguments) -> str:
    if "holds" not in call.result:
        return ""
    text = (
        f"A neighbour's stability is how often it stays among the {TOP} nearest (or within a "
        "longer list) when the text is resampled."
    )
    if call.resamples is None or call.word not in call.vectors:
        text += " It was estimated by logistic regression from the words' counts and cosines."
    if "supported" in call.result:
        text += (
            f" The text supports a neighbour if both words occur {SUPPORT_OCCURRENCES} times or "
            "more, and the dimensions fitted to the text alone put it among the nearest "
            f"{SUPPORT_SHARE:.0%} of such words, or the nearest {TOP}."
        )
        if call.background is not None:
            text += (
                " Otherwise its source is the background, if that has it as near in its own "
                "vocabulary. Any other neighbour is unconfirmed."
            )
    return text


@analysis(_describe)
def neighbour_trust(
    vectors: Vectors,
    word: str,
    listed: Sequence[str],
    method: str = "",
    resamples: Resamples | None = None,
    background: Vectors | None = None,
) -> pd.DataFrame:
    """A row for each of the `listed` neighbours of a word, with its `cosine`.

    `holds` is the stability: the share of `resamples` that keep it among the ten nearest, or within
    a longer list. Without resamples it is estimated for the `method` of that key, and it is missing
    if the vectors have no counts. Vectors with a background also get `supported` (whether the text
    alone has the pair close) and `source` ("text", "background" or "unconfirmed").

    >>> vectors = engine.sample("wikipedia").vectors()
    >>> trust = measures.neighbour_trust(vectors, "north", ["south", "banana"])
    >>> (trust["holds"] > 0.8).tolist()
    [True, False]
    """
    import pandas as pd

    rows = np.array([vectors.words.row(near) for near in listed], int)
    cosines, own = vectors.cosines(vectors[word]), vectors.words.find(word)
    table = pd.DataFrame({"word": list(listed), "cosine": cosines[rows].astype(float)})
    if vectors.frequencies is None or not len(rows):
        return table
    others = cosines if own is None else np.delete(cosines, own)
    top = max(TOP, int(np.count_nonzero(others >= cosines[rows].min())))
    if resamples is not None and own is not None:
        table["holds"] = resamples.shares(own, rows, top)
    else:
        weights = WEIGHTS.get(method, WEIGHTS["small-glove"])
        table["holds"] = 1 / (1 + np.exp(-stability_features(vectors, word, rows, top) @ weights))
    if vectors.background_dim and own is not None:
        table["supported"] = _supported(vectors, vectors.frequencies, own, rows)
        close = _close_in(background, word, listed)
        sources = [table["supported"], close]
        table["source"] = np.select(sources, ["text", "background"], "unconfirmed")
    return table


def stability_features(vectors: Vectors, word: str, rows: np.ndarray, top: int = TOP) -> np.ndarray:
    """The features that predict a neighbour's stability, with one row for each of `rows`."""
    frequencies, own = vectors.frequencies, vectors.words.find(word)
    assert frequencies is not None
    cosines = vectors.cosines(vectors[word]).astype(float)
    ranked = cosines[top_rows(cosines, top + 21, [] if own is None else [own])]
    behind = np.r_[ranked, np.full(top + 21, -1.0)]  # in a tiny vocabulary, nothing is behind

    def lead(place: int) -> np.ndarray:
        return np.sqrt(np.maximum(cosines[rows] - behind[place], 0))

    least = frequencies[-1]  # an unseen word of fastText counts as the rarest
    own_count = least if own is None else frequencies[own]
    both = np.stack(np.broadcast_arrays(own_count, frequencies[rows]))
    evidence = np.log(both.min(axis=0))
    # A resample can lack a rare word, or push it under the minimum count.
    may_vanish = np.exp((least - both) / np.sqrt(least)).sum(axis=0)
    size = np.full(len(rows), np.log(len(frequencies)))
    columns = lead(top), lead(top + 20), evidence, evidence * lead(top + 10), may_vanish
    return np.stack([np.ones(len(rows)), size, cosines[rows], *columns], axis=1)


def _supported(vectors: Vectors, frequencies: np.ndarray, own: int, rows: np.ndarray) -> np.ndarray:
    """Whether each neighbour is also close in the dimensions fitted to the text alone."""
    size = int(np.count_nonzero(frequencies >= SUPPORT_OCCURRENCES))
    if own >= size:
        return np.zeros(len(rows), bool)
    text_only = Vectors(vectors.words, vectors.matrix[:size, vectors.background_dim :])
    return np.isin(rows, _close_rows(text_only, own))


def _close_in(background: Vectors | None, word: str, listed: Sequence[str]) -> np.ndarray:
    if background is None or (own := row_in(background.words, word)) < 0:
        return np.zeros(len(listed), bool)
    rows = [row_in(background.words, near) for near in listed]
    return np.isin(rows, _close_rows(background, own))


def _close_rows(vectors: Vectors, own: int) -> list[int]:
    cosines = vectors.cosines(vectors.matrix[own])
    nearest = top_rows(cosines, max(TOP, int(SUPPORT_SHARE * len(cosines))), [own])
    return [row for row in nearest if cosines[row] > 0]
