"""Ratios of co-occurrence probabilities, P(k|a) / P(k|b), with confidence intervals."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from engine.analysis_registry import analysis
from engine.counts.association_measures import g_squared
from engine.counts.count_matrix import Counts
from engine.errors import InputError

if TYPE_CHECKING:
    import pandas as pd

BELONGS_TO_A, BELONGS_TO_B, TELLS_NOTHING, UNSEEN = "a", "b", "neither", "unseen"
TELLING_RATIO = 2.0  # a probe belongs to a word if its probability is this many times higher
_PROBES_PER_GROUP = 5


@analysis(
    lambda call: (
        f"For {len(call.result):,} {'given' if call.probes else 'automatically chosen'} probe "
        f"words k, P(k | {call.a}) / P(k | {call.b}) was computed from the counts [Pennington et "
        "al. 2014], with an exact 95% interval that takes pairs as independent [Clopper and "
        "Pearson 1934]."
    )
)
def ratios(counts: Counts, a: str, b: str, probes: Sequence[str] | None = None) -> pd.DataFrame:
    """A row for each probe word k; without `probes`, the best-evidenced ones of each group.

    Columns: count_a, count_b, p_a, p_b, ratio (0, inf or NaN where counts are zero), low and high
    (its 95% interval), evidence (the signed root of G², about a z-score), group, and sure (whether
    the interval excludes 1).

    >>> counts = engine.count(engine.sample("ice-steam").corpus())
    >>> ratio = engine.ratios(counts, "ice", "steam", ["solid", "gas"])["ratio"]
    >>> bool(ratio["solid"] > 1 > ratio["gas"])
    True
    """
    import pandas as pd

    x_a, x_b = counts.row(a), counts.row(b)
    total_a, total_b = (_row_total(counts, word) for word in (a, b))
    if probes is None:
        rows = _find_probes(counts, a, b)
    else:
        rows = list(dict.fromkeys(counts.words.row(probe) for probe in probes))
    x_a, x_b = x_a[rows], x_b[rows]
    ratio = _ratio(x_a, x_b, total_a, total_b)
    low, high = ratio_interval(x_a, x_b, total_a, total_b)
    columns = {
        "count_a": x_a,
        "count_b": x_b,
        "p_a": x_a / total_a,
        "p_b": x_b / total_b,
        "ratio": ratio,
        "low": low,
        "high": high,
        "evidence": evidence(x_a, x_b, total_a, total_b),
        "group": _groups(ratio),
        "sure": (low > 1) | (high < 1),
    }
    return pd.DataFrame(columns, pd.Index([counts.words[row] for row in rows], name="probe"))


def ratio_interval(
    x_a: np.ndarray, x_b: np.ndarray, total_a: float, total_b: float
) -> tuple[np.ndarray, np.ndarray]:
    """The exact 95% interval for a ratio of two Poisson rates (Clopper-Pearson on x_a of both).

    It takes pairs as independent. Repeated passages make it too narrow, and weights under 1 too
    wide.
    """
    from scipy.special import betaincinv

    low = np.where(x_a > 0, betaincinv(x_a, x_b + 1, 0.025), 0)
    high = np.where(x_b > 0, betaincinv(x_a + 1, x_b, 0.975), 1)
    return _ratio(low, 1 - low, total_a, total_b), _ratio(high, 1 - high, total_a, total_b)


def evidence(x_a: np.ndarray, x_b: np.ndarray, total_a: float, total_b: float) -> np.ndarray:
    """The root of Dunning's G² against equal rates, positive where a has the higher one."""
    return np.sign(x_a / total_a - x_b / total_b) * np.sqrt(g_squared(x_a, x_b, total_a, total_b))


def contrast_score(x_a: np.ndarray, x_b: np.ndarray, total_a: float, total_b: float) -> np.ndarray:
    """Evidence times the size of the difference, for ranking. Positive where a has more.

    Evidence alone puts function words first, and size alone puts 2 against 0 first. The size is the
    log ratio after two more pairs are shared out in proportion to the totals.
    """
    prior = 2 / (total_a + total_b)
    size = np.log((x_a / total_a + prior) / (x_b / total_b + prior))
    return evidence(x_a, x_b, total_a, total_b) * np.abs(size)


def association_score(x: np.ndarray, expected: np.ndarray) -> np.ndarray:
    """The same kind of score for a count against chance. 0 if it is no higher than chance."""
    from scipy.special import kl_div

    x = np.maximum(x, expected)
    return np.sqrt(np.maximum(2 * kl_div(x, expected), 0)) * np.log((x + 1) / (expected + 1))


def best_rows(scores: np.ndarray, allowed: np.ndarray, count: int) -> list[int]:
    """Where the mask allows, the rows of the highest scores. Ties go to the earlier row."""
    rows = np.flatnonzero(allowed)
    return rows[np.argsort(-scores[rows], kind="stable")[:count]].tolist()


def _row_total(counts: Counts, word: str) -> float:
    total = float(counts.row_totals[counts.words.row(word)])
    if total == 0:
        raise InputError(f"“{word}” never has another word near it. Try another word.")
    return total


def _ratio(x_a: np.ndarray, x_b: np.ndarray, total_a: float, total_b: float) -> np.ndarray:
    with np.errstate(divide="ignore", invalid="ignore"):
        return x_a * total_b / (x_b * total_a)


def _groups(ratio: np.ndarray) -> np.ndarray:
    tests = [np.isnan(ratio), ratio >= TELLING_RATIO, ratio <= 1 / TELLING_RATIO]
    return np.select(tests, [UNSEEN, BELONGS_TO_A, BELONGS_TO_B], TELLS_NOTHING)


def _find_probes(counts: Counts, a: str, b: str) -> list[int]:
    x_a, x_b = counts.row(a), counts.row(b)
    seen = np.setdiff1d(np.flatnonzero(x_a + x_b), [counts.words.row(word) for word in (a, b)])
    x_a, x_b, total_a, total_b = x_a[seen], x_b[seen], _row_total(counts, a), _row_total(counts, b)
    table = x_a, x_b, total_a, total_b
    ratio, strength = _ratio(*table), contrast_score(*table)
    # A neutral probe is best shown by high counts and still no difference.
    # Words that go with both, as water does with ice and steam, come before words like "the".
    chance = counts.row_totals[seen] / counts.total
    both = np.minimum(
        association_score(x_a, total_a * chance), association_score(x_b, total_b * chance)
    )
    nearness = 1 - np.abs(np.log(ratio.clip(1 / TELLING_RATIO, TELLING_RATIO)))
    sameness = (0.1 + both) * np.log1p(np.minimum(x_a, x_b)) * nearness**2
    scores = {BELONGS_TO_A: strength, TELLS_NOTHING: sameness, BELONGS_TO_B: -strength}
    groups = _groups(ratio)
    best = [best_rows(score, groups == g, _PROBES_PER_GROUP) for g, score in scores.items()]
    return [int(seen[row]) for rows in best for row in rows]
