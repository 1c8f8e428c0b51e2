"""Semantic axes made from word pairs, and a test of whether the pairs' offsets are parallel."""

from __future__ import annotations

from collections.abc import Container, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import numpy as np

from engine.analysis.geometry.analogies import angle, spelling
from engine.analysis.geometry.k_means import unit_rows
from engine.analysis.geometry.nearest_neighbours import nearest_to_vector
from engine.analysis.geometry.principal_components import pca
from engine.analysis.word_list_parser import split_words
from engine.analysis_registry import analysis, quoted
from engine.errors import InputError
from engine.models.vectors import Vectors, top_rows, unit_vector

if TYPE_CHECKING:
    import pandas as pd

Pair = tuple[str, str]

MOST_PAIRS = 30
COMMON_WORDS = 5000
_RANDOM_SETS = 500


@dataclass(frozen=True, eq=False)
class Axis:
    pairs: tuple[Pair, ...]
    direction: np.ndarray = field(repr=False)  # length 1, from the first words towards the second
    usual: tuple[float, float]  # nine in ten common words lie between these
    ends: tuple[list[str], list[str]]  # the most extreme common words, other than the pairs'

    def positions(self, vectors: Vectors, words: Sequence[str]) -> np.ndarray:
        """Each word's cosine with the direction."""
        return _units(vectors, words) @ self.direction


@dataclass(frozen=True, eq=False)
class PairAngles:
    pairs: tuple[Pair, ...]
    angle: float  # the mean angle between offsets, in degrees and in the full space
    random_angles: np.ndarray  # the same, for each set of random pairs
    points: np.ndarray  # (pairs, 2, 2): each pair's ends, by PCA of these words
    variance_kept: float
    table: pd.DataFrame  # each pair against the mean step of the others

    @property
    def matched(self) -> int:
        """How many random sets are at least as parallel."""
        return int((self.random_angles <= self.angle + 1e-3).sum())

    @property
    def repeats(self) -> bool:
        return self.matched <= 0.05 * len(self.random_angles)


def read_pairs(typed: str, known: Container[str] = ()) -> tuple[Pair, ...]:
    """Parse pairs such as "he she, man woman". A `known` word may contain a comma."""
    words: list[str] = []
    chunks = typed.split()
    for number, chunk in enumerate(chunks, 1):
        between_pairs = len(words) % 2 == 1 and number < len(chunks)
        words += split_words(chunk.removesuffix(",") if between_pairs else chunk, known)
    if not words or len(words) % 2:
        raise InputError(
            "Pairs need an even number of words, with spaces between: “he she, man woman”."
        )
    return tuple(zip(words[::2], words[1::2], strict=True))


def write_pairs(pairs: Sequence[Pair]) -> str:
    return ", ".join(" ".join(pair) for pair in pairs)


@analysis(lambda call: f"An axis is the mean unit-vector difference of {quoted(call.pairs)}.")
def word_axis(vectors: Vectors, pairs: Sequence[Pair]) -> Axis:
    """A direction among the vectors: the mean of the steps from each first word to its second.

    >>> vectors = engine.sample("wikipedia").vectors()
    >>> axis = measures.word_axis(vectors, [("man", "woman"), ("he", "she")])
    >>> (axis.positions(vectors, ["king", "queen"]) > 0).tolist()
    [False, True]
    """
    pairs = _checked(vectors, pairs)
    mean = _offsets(vectors, pairs).mean(axis=0)
    if np.linalg.norm(mean) < 1e-6:
        raise InputError("These pairs point in opposite directions and cancel out. Choose others.")
    direction = unit_vector(mean)
    common = vectors.unit(slice(COMMON_WORDS)) @ direction
    own = [vectors.words.row(word) for pair in pairs for word in pair if word in vectors]
    first, second = (
        [vectors.words[row] for row in top_rows(side, 8, own) if side[row] > 0]
        for side in (-common, common)
    )
    low, high = np.quantile(common, [0.05, 0.95]).tolist()
    return Axis(pairs, direction, (low, high), (first, second))


@analysis(
    lambda call: (
        f"The angles between the differences of the pairs {quoted(call.pairs)} were compared with "
        f"those of {_RANDOM_SETS:,} sets of random common words (seed {call.seed})."
    )
)
def pair_angles(vectors: Vectors, pairs: Sequence[Pair], seed: int = 0) -> PairAngles:
    """Test whether the pairs' offsets are more parallel than those of random pairs.

    A random set swaps each word for another throughout, so pairs that share a word still do.

    >>> pairs = [("france", "paris"), ("italy", "rome"), ("japan", "tokyo"), ("spain", "madrid")]
    >>> measures.pair_angles(engine.sample("wikipedia").vectors(), pairs).repeats
    True
    """
    pairs = _checked(vectors, pairs)
    if len(pairs) < 2:
        raise InputError("There is only one pair. Give at least two different pairs to compare.")
    words = list(dict.fromkeys(word for pair in pairs for word in pair))
    ends = np.array([[words.index(word) for word in pair] for pair in pairs])
    pool = min(len(vectors.words), COMMON_WORDS)
    random = np.random.default_rng(seed)
    sets = (random.choice(pool, len(words), pool < len(words)) for _ in range(_RANDOM_SETS))
    unit = _units(vectors, words)
    projection = pca(unit)
    return PairAngles(
        pairs=pairs,
        angle=_mean_angle(unit[ends]),
        random_angles=np.array([_mean_angle(vectors.unit(rows)[ends]) for rows in sets]),
        points=projection.points[ends],
        variance_kept=projection.variance_kept,
        table=_against_the_others(vectors, pairs),
    )


def _against_the_others(vectors: Vectors, pairs: Sequence[Pair]) -> pd.DataFrame:
    import pandas as pd

    steps, rows = _offsets(vectors, pairs), []
    for (a, b), step in zip(pairs, steps, strict=True):
        others = (steps.sum(axis=0) - step) / (len(steps) - 1)
        reached = nearest_to_vector(vectors, unit_vector(vectors[a]) + others, 1, without=[a])
        rows.append((a, b, angle(step, others), reached[0][0] if reached else ""))
    return pd.DataFrame(rows, columns=["from", "to", "angle to the others", "their step leads to"])


def _mean_angle(ends: np.ndarray) -> float:
    steps = unit_rows(ends[:, 1] - ends[:, 0])
    cosines = np.clip(steps @ steps.T, -1, 1)[~np.eye(len(steps), dtype=bool)]
    return float(np.degrees(np.arccos(cosines)).mean())


def _checked(vectors: Vectors, pairs: Sequence[Pair]) -> tuple[Pair, ...]:
    spelt = tuple(dict.fromkeys((spelling(vectors, a), spelling(vectors, b)) for a, b in pairs))
    if not 1 <= len(spelt) <= MOST_PAIRS:
        raise InputError(f"Give between 1 and {MOST_PAIRS} pairs, not {len(spelt):,}.")
    for a, b in spelt:
        if a == b:
            raise InputError(f"A pair needs two different words, but both are “{a}”.")
    return spelt


def _offsets(vectors: Vectors, pairs: Sequence[Pair]) -> np.ndarray:
    starts, ends = zip(*pairs, strict=True)
    return _units(vectors, ends) - _units(vectors, starts)


def _units(vectors: Vectors, words: Sequence[str]) -> np.ndarray:
    return np.array([unit_vector(vectors[word]) for word in words])
