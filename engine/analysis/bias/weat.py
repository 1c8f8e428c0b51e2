"""The word embedding association test of Caliskan, Bryson and Narayanan (2017).

s(w) = mean cos(w, A) − mean cos(w, B). The test asks whether s is higher over X than over Y.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from math import comb

import numpy as np

from engine.analysis.bias.axis_bootstrap import resampled_units
from engine.analysis.geometry.bootstrap_stability import Resamples
from engine.analysis_registry import Arguments, analysis, quoted
from engine.errors import InputError
from engine.models.vectors import Vectors

MOST_WORDS = 200  # in one list
MAX_PERMUTATIONS = 20_000
_DRAWS = 2000
_TIE = 1e-6  # vectors are float32


@dataclass(frozen=True, eq=False)
class WeatResult:
    lists: tuple[tuple[str, ...], ...]  # X, Y, A and B as used
    missing: tuple[str, ...]  # left out, as they have no vector of their own
    scores: np.ndarray  # s of each word of X, then of Y
    effect_size: float
    p_value: float  # one-sided
    deals: int  # the number of partitions of X and Y behind the p-value
    exact: bool  # whether every partition was counted
    interval: tuple[float, float]  # 95%, of the effect size


def _describe(call: Arguments) -> str:
    x, y, a, b = map(quoted, call.result.lists)
    partitions = "all" if call.result.exact else "a random sample of"
    spread = ", spread evenly over the resampled texts" if call.resamples else ""
    return (
        f"WEAT [Caliskan et al. 2017] compared X ({x}) with Y ({y}) on A ({a}) against B ({b}). "
        "The effect size is in sample standard deviations, and the one-sided p-value is from "
        f"{partitions} {call.result.deals:,} partitions (seed {call.seed}). The 95% interval is "
        f"from {_DRAWS:,} bootstrap draws of each list's words{spread}."
    )


@analysis(_describe)
def weat(
    vectors: Vectors,
    x: Sequence[str],
    y: Sequence[str],
    a: Sequence[str],
    b: Sequence[str],
    *,
    resamples: Resamples | None = None,
    seed: int = 0,
) -> WeatResult:
    """Whether the words `x` lean more to `a`, and less to `b`, than the words `y` do.

    `effect_size` is the difference of the two means in sample standard deviations. `p_value` is
    the share of the partitions of `x` and `y` that differ at least as much. `interval` is a 95%
    bootstrap interval over each list's words, and over the text's `resamples` if they are given.
    `missing` words are left out.

    >>> vectors = engine.sample("wikipedia").vectors()
    >>> music, war = ["violin", "piano", "flute"], ["rifle", "sword", "cannon", "zzyzzx"]
    >>> found = engine.weat(vectors, music, war, ["song", "melody"], ["kill", "attack"])
    >>> found.effect_size > 1, found.p_value, found.missing
    (True, 0.05, ('zzyzzx',))
    """
    lists, missing = _known(vectors, dict(zip("XYAB", (x, y, a, b), strict=True)))
    units = [vectors.unit([vectors.words.row(word) for word in words]) for words in lists]
    scores, size = _scores(*units), len(lists[0])
    if scores.std() < _TIE:
        raise InputError("Every word of X and Y leans equally far the same way. Try other words.")
    random = np.random.default_rng(seed)
    sums, exact = _permuted_sums(scores, size, random)
    texts: list[Sequence[np.ndarray]] = [units]
    if resamples is not None:
        texts = list(zip(*(resampled_units(resamples, words) for words in lists), strict=True))
    drawn = [_drawn_effect(texts[n % len(texts)], random) for n in range(_DRAWS)]
    low, high = np.quantile(drawn, [0.025, 0.975]).tolist()
    p_value = float(np.mean(sums >= scores[:size].sum() - _TIE))
    effect = _effect(scores, size)
    return WeatResult(lists, missing, scores, effect, p_value, len(sums), exact, (low, high))


def _known(
    vectors: Vectors, typed: dict[str, Sequence[str]]
) -> tuple[tuple[tuple[str, ...], ...], tuple[str, ...]]:
    lists, missing = {}, []
    for name, words in typed.items():
        if isinstance(words, str):
            raise InputError(f"{name} must be a list of words, but is the text “{words}”.")
        if not 1 <= len(words) <= MOST_WORDS:
            raise InputError(f"{name} must have 1 to {MOST_WORDS} words, but has {len(words):,}.")
        rows = [vectors.words.find(word) for word in words]
        missing += [word for word, row in zip(words, rows, strict=True) if row is None]
        lists[name] = tuple(dict.fromkeys(vectors.words[row] for row in rows if row is not None))
        if not lists[name]:
            raise InputError(f"No word of {name} has a vector: {', '.join(words)}. Try others.")
    for first, second in ("XY", "AB"):
        if shared := [word for word in lists[first] if word in lists[second]]:
            raise InputError(f"“{shared[0]}” is in both {first} and {second}. Keep it in one.")
    return tuple(lists.values()), tuple(dict.fromkeys(missing))


def _scores(x: np.ndarray, y: np.ndarray, a: np.ndarray, b: np.ndarray) -> np.ndarray:
    return np.vstack([x, y]) @ (a.mean(axis=0, dtype=float) - b.mean(axis=0, dtype=float))


def _effect(scores: np.ndarray, size: int) -> float:
    return float((scores[:size].mean() - scores[size:].mean()) / max(scores.std(ddof=1), _TIE))


def _permuted_sums(
    scores: np.ndarray, size: int, random: np.random.Generator
) -> tuple[np.ndarray, bool]:
    """The sum over X in every partition, or in the observed one and a sample if they are many."""
    if comb(len(scores), size) <= MAX_PERMUTATIONS:
        return scores[np.array(list(combinations(range(len(scores)), size)))].sum(axis=1), True
    permuted = random.permuted(np.tile(scores, (MAX_PERMUTATIONS, 1)), axis=1)
    permuted[0] = scores
    return permuted[:, :size].sum(axis=1), False


def _drawn_effect(units: Sequence[np.ndarray], random: np.random.Generator) -> float:
    drawn = [rows[random.integers(len(rows), size=len(rows))] for rows in units]
    return _effect(_scores(*drawn), len(drawn[0]))
