"""The words whose rate changes most, and when.

Each word is tested for a step (the G² of before against after, at the best cut) and for a peak
(the G² of the best period against the rest). Significance comes from a permutation test, in which
the documents are shuffled between the periods.
"""

from __future__ import annotations

import math
from dataclasses import dataclass
from itertools import chain
from typing import TYPE_CHECKING

import numpy as np

from engine.analysis.significance import RULES, describe_rule, is_significant, permutation_test
from engine.analysis.speaker_shuffles import describe_shuffles, permutations, speakers_at
from engine.analysis.trends.timeline import shuffled_units, span_label
from engine.analysis_registry import analysis
from engine.counts.probability_ratios import contrast_score
from engine.errors import InputError, require_choice
from engine.progress import SILENT, Progress
from engine.text.corpus import Corpus
from engine.text.proper_names import NAMES_LEFT_OUT, name_mask
from engine.text.spelling_variants import JOINED, merge_spellings, prefixes, spelling_variants
from engine.text.structure import Column
from engine.text.token_filters import NUMBER, is_number

if TYPE_CHECKING:
    import pandas as pd

SHUFFLES = 199
MIN_COUNT = 5
_MOST_WORDS, _MOST_CELLS = 10_000, 400_000  # of the table of periods by words
_MOST_PERIODS = 130  # more are joined to their neighbours
_LEAST_SPREAD = 0.5  # of the root of G²; about what independent tokens give


@dataclass(frozen=True, eq=False)
class TrendingWords:
    """`table` has one row per word, the strongest first, with these columns.

    shape (rise, fall or peak); period (the first after the step, or that of the peak) and step
    (its place); count; rate_before and rate_after (per 10,000; for a peak, elsewhere and in it);
    score (in standard deviations of the shuffles); p_value; q_value; beats_control; hyphenated (the
    other spellings that were counted as this word, with spaces between them).
    """

    table: pd.DataFrame
    unit: str  # what was shuffled

    @property
    def findings(self) -> int:
        return int(self.table["beats_control"].sum())


@analysis(
    "Hyphenated words that the text also spells solid were counted under the solid spelling.",
    supporting=True,
)
def spellings_together(corpus: Corpus) -> Corpus:
    """The corpus with `co-operation` as `cooperation`, if it has both. Its columns still fit it.

    >>> from pathlib import Path
    >>> _ = Path("days.txt").write_text("to-day, to-day, today, today")
    >>> measures.spellings_together(engine.read_corpus("days.txt")).frequency("today")
    4
    """
    return merge_spellings(corpus, spelling_variants(corpus), close_gaps=False)


@analysis(
    lambda call: (
        f"For the {len(call.result.table):,} commonest words seen {MIN_COUNT} times or more, the "
        f"clearest step and peak over “{call.periods.name}” (joined into at most {_MOST_PERIODS} "
        f"periods) were scored by G² [Dunning 1993] over the word's own two cells, against "
        f"{SHUFFLES} shuffles of "
        f"{describe_shuffles(call.result.unit, call.speakers and call.speakers.name)} "
        f"among the periods. {describe_rule(call.rule)} "
        "A word's hyphenated and solid spellings were counted together; numbers and prefixes "
        "such as “co-” were not tested." + (f" {NAMES_LEFT_OUT}" if call.hide_names else "")
    )
)
def rising_and_falling(
    corpus: Corpus,
    periods: Column,
    rule: str = "strict",
    speakers: Column | None = None,
    hide_names: bool = False,
    *,
    progress: Progress = SILENT,
) -> TrendingWords:
    """The words that rise, fall or peak most. `rule` is "strict", "fdr5" or "fdr10".

    `speakers` is the column that names each document's speaker or author, to shuffle by.

    >>> corpus = engine.sample("sotu").corpus()
    >>> centuries = measures.in_periods(measures.column_named(corpus, "year"), "century")
    >>> table = measures.rising_and_falling(corpus, centuries).table
    >>> table.loc[["we", "which"], "shape"].tolist()
    ['rise', 'fall']
    """
    import pandas as pd
    from scipy.sparse import csr_array

    require_choice("rule", rule, tuple(RULES))
    progress.step("Counting the words of each period", 0)
    units, steps = shuffled_units(corpus, periods), np.flatnonzero(periods.tokens)
    variants = spelling_variants(corpus)
    corpus = merge_spellings(corpus, variants, close_gaps=False)
    width = math.ceil(len(steps) / _MOST_PERIODS)
    dated = np.flatnonzero(units.codes >= 0)
    groups = np.searchsorted(steps, units.codes[dated]) // width
    sizes = np.diff(units.bounds)[dated]
    count = int(groups.max()) + 1
    cells = np.ones(corpus.n_tokens, np.float32), corpus.tokens, units.bounds.astype(np.int32)
    most = min(_MOST_WORDS, _MOST_CELLS // count, len(corpus.words))
    table = csr_array(cells, (len(units.codes), len(corpus.words)))[:, :most][dated]
    table.sum_duplicates()
    is_word = [not is_number(word) and word not in (NUMBER, JOINED) for word in corpus.words[:most]]
    rows = np.flatnonzero((table.sum(axis=0) >= MIN_COUNT) & is_word & ~prefixes(corpus)[:most])
    if hide_names:
        rows = rows[~name_mask(corpus, rows)]
    if len(rows) == 0:
        raise InputError(f"No word occurs {MIN_COUNT} times, so none can be said to rise or fall.")
    table = table[:, rows]
    per_unit = np.diff(table.indptr)

    def tally(groups: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        places = np.repeat(groups * len(rows), per_unit) + table.indices
        counts = np.bincount(places, table.data, count * len(rows)).reshape(count, -1)
        return counts.astype(np.float32), np.bincount(groups, sizes)

    best = np.empty((SHUFFLES + 1, 2, len(rows)), np.float32)
    who = speakers_at(speakers, units.bounds[dated])
    for number, codes in enumerate(chain([groups], permutations(groups, who, SHUFFLES, True))):
        progress.step("Running the permutation test", number / SHUFFLES)
        shapes = _shapes(*tally(codes))
        best[number] = [np.sqrt(shape.max(axis=0).clip(0)) for shape in shapes]
    scores = ((best - best.mean(axis=0)) / np.maximum(best.std(axis=0), _LEAST_SPREAD)).max(axis=1)
    bar, p, q = permutation_test(scores)
    significant = is_significant(scores[0] > bar, q, rule)
    found, strength = _best_fit(*tally(groups))
    firsts = steps[found["step"] * width]
    lasts = steps[np.minimum(found["step"] * width + width, len(steps)) - 1]
    labels = [span_label(periods, *ends) for ends in zip(firsts, lasts, strict=True)]
    found |= {"step": firsts, "period": np.array(labels), "score": scores[0]}
    found |= {"p_value": p, "q_value": q, "beats_control": significant}
    words = pd.Index([corpus.words[row] for row in rows.tolist()], name="word")
    hyphenated = pd.Series(list(variants), list(variants.values()), dtype=str)
    found["hyphenated"] = hyphenated.groupby(level=0).agg(" ".join).reindex(words).fillna("").values
    # A burst in one document is strong, but its shuffles are as strong.
    priority = strength * np.where(significant, 1, scores[0].clip(0))
    order = np.lexsort((-priority, ~significant))
    return TrendingWords(pd.DataFrame(found, words).iloc[order], units.name)


def _shapes(counts: np.ndarray, tokens: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Scores of a step after each period but the last, and of a peak in each, by word."""
    total, shares = counts.sum(axis=0), (tokens / tokens.sum())[:, None]
    step = _poisson_deviance(np.cumsum(counts[:-1], axis=0), total, np.cumsum(shares[:-1], axis=0))
    is_above = counts > total * shares.astype(np.float32)
    return step, _poisson_deviance(counts, total, shares) * is_above


def _poisson_deviance(inside: np.ndarray, total: np.ndarray, share: np.ndarray) -> np.ndarray:
    """G² without the two cells that count all other words, which add little for a rare word.

    In single precision it takes a tenth of the CPU time of `g_squared`, and runs for every shuffle.
    """
    cells = (inside, share.astype(np.float32)), (total - inside, (1 - share).astype(np.float32))
    first, second = (x * np.log(np.maximum(x, 0.5) / (total * part)) for x, part in cells)
    return 2 * (first + second)


def _best_fit(counts: np.ndarray, tokens: np.ndarray) -> tuple[dict[str, np.ndarray], np.ndarray]:
    """Each word's better-fitting shape with its period and rates, and the size of its effect."""
    step, peak = _shapes(counts, tokens)
    cut, top, words = step.argmax(axis=0), peak.argmax(axis=0), np.arange(counts.shape[1])
    # A peak in the first or last period is a step.
    peaks = (peak.max(axis=0) > step.max(axis=0)) & (top > 0) & (top < len(counts) - 1)
    total = counts.sum(axis=0, dtype=float)
    after = np.where(peaks, counts[top, words], total - np.cumsum(counts, axis=0)[cut, words])
    size = np.where(peaks, tokens[top], tokens.sum() - np.cumsum(tokens)[cut])
    before, rest = total - after, tokens.sum() - size
    columns = {
        "shape": np.where(peaks, "peak", np.where(after / size > before / rest, "rise", "fall")),
        "step": np.where(peaks, top, cut + 1),
        "count": total.astype(np.int64),
        "rate_before": 10_000 * before / rest,
        "rate_after": 10_000 * after / size,
    }
    return columns, np.abs(contrast_score(after, before, size, rest))
