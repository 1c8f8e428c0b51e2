"""Keyness: the words, or the contexts of one word, that are more frequent in one of two parts.

G² takes every token as independent, and so finds hundreds of "significant" words between two random
halves of any text. Here each word's G² is scaled by its spread in a permutation test, and must
exceed the highest score in 95% of the permutations (Westfall and Young's max-T). This keeps the
family-wise error rate at about 5%. A false discovery rate is the less strict option.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from engine.analysis.compare.metadata_splits import by_column
from engine.analysis.compare.subcorpora import Parts
from engine.analysis.search.concordance import Concordance, cell_concordance, word_concordance
from engine.analysis.significance import RULES, describe_rule, is_significant, permutation_test
from engine.analysis_registry import analysis, quoted
from engine.counts.association_measures import g_squared
from engine.counts.count_matrix import Counting
from engine.counts.probability_ratios import contrast_score, evidence
from engine.errors import require_choice
from engine.progress import SILENT, Progress
from engine.text.corpus import Corpus
from engine.text.proper_names import NAMES_LEFT_OUT, name_mask
from engine.text.structure import Column

if TYPE_CHECKING:
    import pandas as pd
    from scipy.sparse import csr_array

SHUFFLES = 199
MAX_WORDS = 20_000
_MIN_COUNT, _SMALL_TEXT = 10, 20_000
_USUAL_SCORE = 2  # chance seldom gives a single word more
_TYPICAL_LIFT = 1.5


@dataclass(frozen=True, eq=False)
class Contrast:
    """`table` has one row per word, the strongest first, with these columns.

    count_a, count_b; rate_a, rate_b (per 10,000); units_a, units_b (documents or blocks that have
    it); side (0 or 1, the part with the higher rate); log_ratio (the effect size: log2 of
    rate_a / rate_b, with a zero count taken as a half); g2; score (the evidence, in spreads
    of the shuffles); p_value (the test for one word that was chosen beforehand); q_value (the
    false discovery rate); beats_control (whether the word is significant; under the strict rule,
    whether the score is over `bar`).
    """

    table: pd.DataFrame
    bar: float
    totals: tuple[int, int]  # what the rates are shares of

    @property
    def findings(self) -> int:
        return int(self.table["beats_control"].sum())

    def leading(self, side: int, count: int) -> pd.DataFrame:
        return self.table[self.table["side"] == side].head(count)


def comparison_counting(parts: Parts) -> Counting:
    """The counting settings of both parts. Weights are flat, so a count is a number of lines."""
    return Counting(window=5, min_count=1 if parts.corpus.n_tokens < _SMALL_TEXT else _MIN_COUNT)


def key_words_by(corpus: Corpus, by: str | Column) -> pd.DataFrame:
    """The table of the two parts that a column first suggests. `attrs["parts"]` names them."""
    parts = by_column(corpus, by)
    table = key_words_between(parts).table
    table.attrs["parts"] = parts.names
    return table.assign(more_in=[parts.names[side] for side in table["side"]])


@analysis(
    lambda call: (
        f"The rates of {len(call.result.table):,} words were compared between the parts by the "
        f"square root of G² [Dunning 1993], scaled by its spread in {SHUFFLES} shuffles of "
        f"{call.parts.shuffled}. The effect size is the log₂ ratio of the rates. "
        f"{describe_rule(call.rule)}" + (f" {NAMES_LEFT_OUT}" if call.hide_names else "")
    )
)
def key_words_between(
    parts: Parts, rule: str = "strict", hide_names: bool = False, *, progress: Progress = SILENT
) -> Contrast:
    """The words that one part uses more often than the other.

    >>> parts = measures.parts_by_values(engine.sample("bank").corpus(), "topic", ["river"], [])
    >>> table = measures.key_words_between(parts).table
    >>> table.loc["angler", ["count_a", "count_b"]].tolist()
    [15, 5]
    """
    from scipy.sparse import csr_array

    corpus = parts.corpus
    progress.step("Counting the words of each part", 0)
    ones = np.ones(corpus.n_tokens, np.float32)
    shape = len(parts.in_a), len(corpus.words)
    table = csr_array((ones, corpus.tokens.copy(), parts.unit_bounds.astype(np.int32)), shape)
    size = min(corpus.vocabulary_size(comparison_counting(parts).min_count), MAX_WORDS)
    return _contrast(parts, table, np.arange(size), rule, hide_names, progress)


@analysis(
    lambda call: (
        f"The words within {comparison_counting(call.parts).window} of “{call.word}” were counted "
        f"in each part, and compared by G² [Dunning 1993] against {SHUFFLES} shuffles of "
        f"{call.parts.shuffled}. A context is listed if it is over {_TYPICAL_LIFT} times as "
        f"frequent near the word as in its part. {describe_rule(call.rule)}"
        + (f" {NAMES_LEFT_OUT}" if call.hide_names else "")
    )
)
def key_contexts(
    parts: Parts,
    word: str,
    rule: str = "strict",
    hide_names: bool = False,
    *,
    progress: Progress = SILENT,
) -> Contrast:
    """The contexts that occur with the word more often in one part than in the other.

    A context is listed only if it is associated with the word in that part. Otherwise a word that
    became common everywhere, as "we" did, would be listed for every word.

    >>> parts = measures.parts_by_threshold(engine.sample("sotu").corpus(), "year", at=1945)
    >>> measures.key_contexts(parts, "weapons").leading(side=1, count=1).index.tolist()
    ['nuclear']
    """
    from scipy.sparse import csr_array

    corpus = parts.corpus
    progress.step("Counting the contexts in each part", 0)
    pairs = cell_concordance(corpus, comparison_counting(parts), word, None)
    cells = parts.unit_of(pairs.positions), corpus.tokens[pairs.partners]
    table = csr_array((np.ones(len(pairs)), cells), (len(parts.in_a), len(corpus.words)))
    met = np.flatnonzero(table.sum(axis=0) >= (1 if corpus.n_tokens < _SMALL_TEXT else 5))
    found = _contrast(parts, table, met[:MAX_WORDS], rule, hide_names, progress)
    rows = [corpus.words.rows[context] for context in found.table.index]
    in_a = np.bincount(corpus.tokens[np.repeat(parts.in_a, parts.unit_sizes)], None, table.shape[1])
    usual = np.array([in_a, corpus.frequencies - in_a])[:, rows] / np.c_[list(parts.tokens)]
    rates = found.table[["rate_a", "rate_b"]].to_numpy().T / 10_000
    associated = np.choose(found.table["side"], rates > _TYPICAL_LIFT * usual)
    return Contrast(found.table[associated], found.bar, found.totals)


@analysis(
    lambda call: f"The lines shown are those of {quoted(filter(None, [call.word, call.context]))}."
)
def part_lines(parts: Parts, word: str, context: str | None = None) -> list[Concordance]:
    """Each part's lines of a word, or of that word with a context.

    >>> parts = measures.parts_by_values(engine.sample("bank").corpus(), "topic", ["river"], [])
    >>> [len(lines) for lines in measures.part_lines(parts, "angler")]
    [15, 5]
    """
    if context is None:
        found = word_concordance(parts.corpus, word)
    else:
        found = cell_concordance(parts.corpus, comparison_counting(parts), word, context)
    return [found.take(parts.holds(side, found.positions)) for side in (0, 1)]


def _contrast(
    parts: Parts,
    table: csr_array,
    rows: np.ndarray,
    rule: str,
    hide_names: bool,
    progress: Progress,
) -> Contrast:
    """Compare some columns of a table of counts that has one row per unit."""
    import pandas as pd

    require_choice("rule", rule, tuple(RULES))
    if hide_names:
        rows = rows[~name_mask(parts.corpus, rows)]
    sizes = table.sum(axis=1, dtype=float)
    by_word = table.T.tocsr()[rows]
    by_word.sum_duplicates()
    by_word = by_word.astype(float)
    both = by_word.sum(axis=1)

    def tally(in_a: np.ndarray) -> tuple[np.ndarray, np.ndarray, float, float]:
        x_a = by_word @ in_a
        return x_a, both - x_a, max(sizes[in_a].sum(), 1e-9), max(sizes[~in_a].sum(), 1e-9)

    scores = np.empty((SHUFFLES + 1, len(rows)), np.float32)
    for number, in_a in enumerate(parts.splits(SHUFFLES)):
        progress.step("Running the permutation test", number / SHUFFLES)
        scores[number] = evidence(*tally(in_a))
    # The real split counts towards the spread, so that it is treated just as a shuffle is.
    scores = np.abs(scores) / np.maximum(np.sqrt(np.mean(scores**2, axis=0)), 1)
    bar, p, q = permutation_test(scores)
    significant = is_significant(scores[0] > bar, q, rule)
    x_a, x_b, total_a, total_b = real = tally(parts.in_a)
    shares = np.maximum(x_a, 0.5) / max(total_a, 1), np.maximum(x_b, 0.5) / max(total_b, 1)
    columns = {
        "count_a": x_a.astype(int),
        "count_b": x_b.astype(int),
        "rate_a": 10_000 * x_a / total_a,
        "rate_b": 10_000 * x_b / total_b,
        "units_a": by_word.sign() @ parts.in_a.astype(int),
        "units_b": by_word.sign() @ (~parts.in_a).astype(int),
        "side": (x_a / total_a < x_b / total_b).astype(int),
        "log_ratio": np.log2(shares[0] / shares[1]),
        "g2": g_squared(*real),
        "score": scores[0],
        "p_value": p,
        "q_value": q,
        "beats_control": significant,
    }
    words = pd.Index([parts.corpus.words[row] for row in rows.tolist()], name="word")
    strength = np.abs(contrast_score(*real))
    if parts.speakers:  # one speaker's own word differs greatly, but hardly more than in shuffles
        excess = np.where(significant, 1, scores[0] - _USUAL_SCORE)
        strength = np.where(excess > 0, strength * excess, excess)
    order = np.lexsort((-strength, ~significant))
    found = pd.DataFrame(columns, words).astype({"units_a": int, "units_b": int}).iloc[order]
    return Contrast(found[found["g2"] > 1e-9], bar, (round(total_a), round(total_b)))
