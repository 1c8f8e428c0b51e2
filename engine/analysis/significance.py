"""Which of many words differ by more than chance, from their scores in shuffled texts."""

import numpy as np

# The chance of even one false finding in a table, or the share of false ones among its findings.
RULES = {"strict": 0.05, "fdr5": 0.05, "fdr10": 0.10}


def p_values(real: np.ndarray, shuffled: np.ndarray) -> np.ndarray:
    """For each word, the share of the shuffles (rows) that score it as high as the real text does.

    A few hundred shuffles cannot tell 0.004 from 0.00004, and among thousands of words that is
    what matters. So a word that beats all of its own is held against the scores of all words.
    """
    as_high = (shuffled >= real).sum(axis=0)
    pool = np.sort(shuffled, axis=None)
    pooled = (1 + len(pool) - np.searchsorted(pool, real)) / (1 + len(pool))
    own = (1 + as_high) / (1 + len(shuffled))
    return np.where(as_high > 0, own, np.minimum(own, pooled))


def q_values(p: np.ndarray) -> np.ndarray:
    """The lowest false-discovery rate at which each is a finding (Benjamini and Hochberg)."""
    from scipy.stats import false_discovery_control

    return np.atleast_1d(false_discovery_control(p))


def max_t_threshold(shuffled: np.ndarray) -> float:
    """The score that the best word of 95% of the shuffles does not pass (max-T)."""
    return float(np.quantile(shuffled.max(axis=1, initial=0), 1 - RULES["strict"], method="higher"))


def describe_rule(rule: str) -> str:
    """For a methods paragraph."""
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
