"""Rates per period, with confidence intervals that allow for clustering in documents.

Twenty hits in one document are less evidence than twenty in as many. So a period's counts are
divided by its *design effect*, the variance between its documents over what independent tokens
would give, and the interval is Clopper and Pearson's on what is left (Korn and Graubard 1998).
A period with few documents also takes that variance from the differences between successive
documents, in its own period and the neighbouring ones. The copies of a document all count as hits,
but together they are one document.
"""

from __future__ import annotations

import warnings
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from engine.analysis.search.query_matching import search
from engine.analysis.search.word_list import Query, described
from engine.analysis.trends.timeline import in_order, left_out, timeline
from engine.analysis_registry import analysis
from engine.errors import InputError
from engine.text.corpus import Corpus
from engine.text.structure import Column, column_named, in_periods, passages
from engine.text.structure.duplicates import first_duplicate

if TYPE_CHECKING:
    import pandas as pd

PER = 10_000
MAX_GROUPS = 300
_THIN_SHARE, _THIN_TOKENS = 0.2, 100  # a share of the mean period, and an absolute minimum
_OWN_EVIDENCE = 5  # units with hits at which a period's own and the pooled effect weigh equally
_NEIGHBOURS = 3  # periods on each side, over which a local rate is taken


@analysis(
    lambda call: (
        f"The rate of {described(call.query)} per {PER:,} tokens was computed {_over(call.result)}"
    )
)
def trend(
    corpus: Corpus,
    query: Query,
    by: str | Column | None = None,
    period: str | float | None = None,
    day_first: bool | None = None,
    groups: str | Column | None = None,
) -> pd.DataFrame:
    """The rate of a query, with a row for each period that has text, in order.

    `by` is a column, "chapter", "document" or "slice"; by default dates, else chapters, else
    slices. `period` is "hour", "day", "week", "month", "quarter", "year", "5 years", "decade" or
    "century" for dates, a width for numbers, and how many for slices. `day_first` says how to read
    03/04/2020 if no date of its file shows it. A warning tells of documents without a date.

    Columns: hits; tokens; rate, per 10,000 tokens; low and high, its 95% interval; documents, not
    counting copies; thin, true where a period has little text; step, its place among all periods.

    With `groups`, a column, each of its values gets rates of its own, and the index is
    (group, period).

    >>> import engine
    >>> table = engine.trend(engine.sample("sotu").corpus(), "war|wars", "year", "decade")
    >>> table["rate"].idxmax()
    '1940s'
    """
    periods, positions = timeline(corpus, by, period, day_first), search(corpus, query).positions
    if isinstance(groups, str):
        groups = column_named(corpus, groups)
        if missing := left_out(corpus, groups):
            warnings.warn(missing, stacklevel=2)
    return _table(corpus, periods, groups, lambda bounds: np.searchsorted(positions, bounds), PER)


@analysis(
    lambda call: f"The share of the tokens in “{call.label}” was computed {_over(call.result)}"
)
def share_trend(
    corpus: Corpus, column: Column, label: str, periods: Column, groups: Column | None = None
) -> pd.DataFrame:
    """As `trend`, where a hit is any token under one label, such as a theme. Rates are in %.

    >>> corpus = engine.sample("bank").corpus()
    >>> topics, thirds = measures.column_named(corpus, "topic"), measures.slices(corpus, 3)
    >>> measures.share_trend(corpus, topics, "river", thirds)["rate"].round().tolist()
    [0.0, 50.0, 100.0]
    """
    inside = np.diff(column.bounds) * (column.codes == list(column.labels).index(label))
    before = np.r_[0, np.cumsum(inside)]
    return _table(
        corpus, periods, groups, lambda bounds: np.interp(bounds, column.bounds, before), 100
    )


def _over(rates: pd.DataFrame) -> str:
    *groups, periods = rates.index.names
    each = f" for each value of “{groups[0]}”" if groups else ""
    count = rates["step"].nunique()
    return (
        f"over “{periods}” ({count:,} periods with text){each}. Its 95% intervals are "
        "exact binomial ones [Clopper and Pearson 1934], on counts divided by the design effect "
        "between documents or between passages, whichever is larger [Korn and Graubard 1998]. "
        "Over dates and numbers, a period with few documents also takes the variation between "
        "documents from its neighbouring periods."
    )


def _table(
    corpus: Corpus,
    periods: Column,
    groups: Column | None,
    hits_before: Callable[[np.ndarray], np.ndarray],
    per: int,
) -> pd.DataFrame:
    """The rates of the whole text, or those of each group, computed from its own text alone."""
    import pandas as pd

    short = passages(corpus)
    if groups is None:
        return _rates(corpus, periods, short, hits_before, per)
    groups = in_order(in_periods(groups))
    if groups.name == periods.name:
        raise InputError(f"“{groups.name}” is already on the axis. Choose another for the groups.")
    if (count := np.count_nonzero(groups.tokens)) > MAX_GROUPS:
        raise InputError(
            f"“{groups.name}” has {count:,} values, and the limit for groups is {MAX_GROUPS}. "
            "Choose another column, or select fewer documents."
        )
    bounds = np.union1d(periods.bounds, groups.bounds)
    codes, members = periods.at(bounds[:-1]), groups.at(bounds[:-1])
    tables = {}
    for group in np.unique(members[(members >= 0) & (codes >= 0)]).tolist():
        own = replace(periods, bounds=bounds, codes=np.where(members == group, codes, -1))
        tables[groups.labels[group]] = _rates(corpus, own, short, hits_before, per)
    if not tables:
        raise InputError(f"No text has a value in both “{groups.name}” and “{periods.name}”.")
    return pd.concat(tables, names=[groups.name])


def _rates(
    corpus: Corpus,
    periods: Column,
    passage_bounds: np.ndarray,
    hits_before: Callable[[np.ndarray], np.ndarray],
    per: int,
) -> pd.DataFrame:
    import pandas as pd
    from scipy.special import betaincinv

    steps = np.flatnonzero(periods.tokens)
    tokens, row_of = periods.tokens[steps], np.full(len(periods.labels) + 1, -1)
    row_of[steps] = np.arange(len(steps))

    def tally(bounds: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The row, hits and tokens of each unit that is in a period, with those of its copies."""
        bounds = np.union1d(bounds, periods.bounds)
        rows = row_of[periods.at(bounds[:-1])]
        firsts = first_duplicate(corpus, bounds, rows)
        hits, sizes = (
            np.bincount(firsts, np.diff(edges), len(rows))
            for edges in (hits_before(bounds), bounds)
        )
        kept = (rows >= 0) & (sizes > 0)
        return rows[kept], hits[kept], sizes[kept]

    # In a period of one chapter or speech, only its passages give a variance.
    documents, short = tally(corpus.document_bounds), tally(passage_bounds)
    nearby = _effect_from_neighbours(*documents) if periods.values is not None else 1.0
    effect = np.maximum(_design_effect(*documents, nearby), _design_effect(*short))
    hits = np.bincount(documents[0], documents[1], len(steps))
    some, rest = hits / effect, (tokens - hits) / effect
    columns = {
        "hits": hits.round().astype(np.int64),
        "tokens": tokens,
        "rate": per * hits / tokens,
        "low": per * np.where(some > 0, betaincinv(some, rest + 1, 0.025), 0),
        "high": per * np.where(rest > 0, betaincinv(some + 1, rest, 0.975), 1),
        "documents": np.bincount(documents[0], minlength=len(steps)),
        "thin": tokens < max(_THIN_SHARE * tokens.mean(), _THIN_TOKENS),
        "step": steps,
    }
    return pd.DataFrame(
        columns, pd.Index([periods.labels[n] for n in steps.tolist()], name=periods.name)
    )


def _design_effect(
    rows: np.ndarray, hits: np.ndarray, sizes: np.ndarray, nearby: np.ndarray | float = 1.0
) -> np.ndarray:
    """Each period's design effect, which is at least 1.

    It is shrunk towards the pooled effect if hits are few, and towards `nearby` if units are few.
    """
    units, total, tokens = (np.bincount(rows, weights) for weights in (None, hits, sizes))
    rate = total / tokens
    squares = np.bincount(rows, (hits - rate[rows] * sizes) ** 2)
    seen = squares * units / np.maximum(units - 1, 1)
    independent = total * (1 - rate) * (units > 1)
    own = seen / np.maximum(independent, 1e-9)
    pooled = seen.sum() / max(independent.sum(), 1e-9)
    evidence = np.minimum(np.bincount(rows, hits > 0), np.bincount(rows, hits < sizes)).clip(
        max=units - 1
    )
    weight = evidence / (evidence + _OWN_EVIDENCE)
    borrowed = np.maximum(pooled, nearby * np.minimum(_OWN_EVIDENCE / units, 1))
    return np.maximum(np.maximum(own, weight * own + (1 - weight) * borrowed), 1)


def _effect_from_neighbours(rows: np.ndarray, hits: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """Each period's design effect, if documents' own rates vary by a fixed share of the local rate.

    That share is estimated from the differences between successive documents,
    which a gradual trend hardly changes.
    """
    from scipy.ndimage import convolve1d

    total, tokens, squares = (np.bincount(rows, weights) for weights in (hits, sizes, sizes**2))
    window = np.ones(2 * _NEIGHBOURS + 1)
    local = convolve1d(total, window, mode="constant") / convolve1d(tokens, window, mode="constant")
    order = np.argsort(rows, kind="stable")
    rates, sizes, expected = (hits / sizes)[order], sizes[order], local[rows[order]]
    weights = 1 / (1 / sizes[1:] + 1 / sizes[:-1])
    expected = (expected[1:] + expected[:-1]) / 2
    excess = (weights * np.diff(rates) ** 2 - expected * (1 - expected)).sum()
    relative_variance = max(excess, 0) / max((2 * weights * expected**2).sum(), 1e-12)
    length = squares / tokens  # at most, each document is a single observation
    return np.minimum(1 + relative_variance * length * local / np.maximum(1 - local, 1e-9), length)
