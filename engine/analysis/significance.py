"""Permutation p-values, and corrections for testing many words at once."""

import numpy as np

# The family-wise error rate of the strict rule, and the false discovery rate of the others.
RULES = {"strict": 0.05, "fdr5": 0.05, "fdr10": 0.10}


def p_values(real: np.ndarray, shuffled: np.ndarray) -> np.ndarray:
    """For each word, the share of the shuffles (rows) that score it as high as the real text does.

    A few hundred shuffles cannot tell 0.004 from 0.00004, which matters among thousands of words.
    So a word that exceeds all its own shuffled scores is compared with those of all words.
    """
    as_high = (shuffled >= real).sum(axis=0)
    pool = np.sort(shuffled, axis=None)
    pooled = (1 + len(pool) - np.searchsorted(pool, real)) / (1 + len(pool))
    own = (1 + as_high) / (1 + len(shuffled))
    return np.where(as_high > 0, own, np.minimum(own, pooled))


def q_values(p: np.ndarray) -> np.ndarray:
    """The Benjamini-Hochberg adjusted p-values."""
    from scipy.stats import false_discovery_control

    return np.atleast_1d(false_discovery_control(p))


def max_t_threshold(shuffled: np.ndarray) -> float:
    """The score that the best word of 95% of the shuffles does not pass (max-T)."""
    return float(np.quantile(shuffled.max(axis=1, initial=0), 1 - RULES["strict"], method="higher"))


def permutation_test(scores: np.ndarray) -> tuple[float, np.ndarray, np.ndarray]:
    """The max-T threshold, p-values and q-values. Row 0 is the real text, the rest are shuffles."""
    p = p_values(scores[0], scores[1:])
    return max_t_threshold(scores[1:]), p, q_values(p)


def describe_rule(rule: str) -> str:
    """Describe a significance rule for a methods paragraph."""
    strict = (
        "A word is significant if it passes a max-T test at a family-wise error rate of "
        f"{RULES['strict']:.0%} [Westfall and Young 1993]"
    )
    if rule == "strict":
        return f"{strict}."
    return (
        f"{strict}, or a false-discovery rate of {RULES[rule]:.0%} [Benjamini and Hochberg 1995]. "
        "The p-value of a word that scores above all its own shuffles is taken from the pooled "
        "shuffled scores of all words, if that is lower."
    )


def is_significant(over_bar: np.ndarray, q: np.ndarray, rule: str) -> np.ndarray:
    """The findings under one of `RULES`. What the strict rule accepts, the others do too."""
    return over_bar if rule == "strict" else over_bar | (q <= RULES[rule])
