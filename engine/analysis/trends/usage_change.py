"""A word's collocates in each period or category, and how much its use has changed.

Nothing is trained again. A period's vector is the mean vector of the word's contexts there, in the
one space of the whole text. Two such means differ by chance, the more so the fewer lines they have,
so each distance is compared with those from a permutation test of the documents.
"""

from __future__ import annotations

from dataclasses import dataclass
from itertools import chain
from typing import TYPE_CHECKING

import numpy as np

from engine.analysis.search.query_matching import Hits, search
from engine.analysis.search.word_list import Query, described
from engine.analysis.speaker_shuffles import describe_shuffles, permutations, speakers_at
from engine.analysis.trends.timeline import Units, shuffled_units, span_label
from engine.analysis_registry import analysis
from engine.counts.probability_ratios import association_score
from engine.errors import InputError
from engine.models.vectors import Vectors
from engine.progress import SILENT, Progress
from engine.text.corpus import Corpus
from engine.text.language import non_content_mask
from engine.text.proper_names import NAMES_LEFT_OUT, name_mask
from engine.text.structure import Column

if TYPE_CHECKING:
    import pandas as pd
    from scipy.sparse import csr_array

SHUFFLES = 399
WINDOW = 5
FEWEST_HITS, FEWEST_UNITS = 10, 2  # of a span; periods are joined until it has them
_MOST_PERIODS, _JOINED_SPANS = 25, 12  # more periods are joined into about so many spans
_MOST_HITS, _MOST_UNITS = 200_000, 4000  # beyond these, a sample is used
_FILLER_WEIGHT = 0.2
_LISTED = 6
_TYPICAL_LINES, _MOST_RANKED = 24, 2000  # of a span: the lines kept, and those they are chosen from


@dataclass(frozen=True, eq=False)
class Usage:
    """`table` has a row for each *span*: one period, or several that have few hits.

    Columns: first and last (steps of the periods); hits; distance (1 minus the cosine with the
    first span's vector); expected and high (the median and the 95th percentile of that in
    shuffles); company (the contexts most drawn to the word); nearest (to the span's vector).

    Two more columns are typical (the positions of the hits whose contexts lean most towards this
    span and away from the rest, best first) and, for categories, p_value. A category is a span of
    its own, and its distance is from all the others together. Its p-value allows for their number.
    """

    table: pd.DataFrame
    unit: str  # what was shuffled
    turn: int  # the row at which the use differs most
    lasting: bool  # whether all rows from there on differ from those before, or that one alone
    distance: float  # between those two sides
    expected: float  # the same in shuffles
    p_value: float  # the share of shuffles with as clear a turn anywhere


@analysis(
    lambda call: (
        f"The use of {described(call.query)} was compared between "
        f"{len(call.result.table):,} spans of "
        f"“{call.periods.name}”. The unit vectors of the words within {WINDOW} of its hits were "
        f"centred on the text's weighted mean and summed, with a weight of {_FILLER_WEIGHT} for "
        f"function words. A span's vector adds the sums of its {call.result.unit}, each divided by "
        "the square root of its hits. A distance is 1 minus the cosine. The p-value is that of "
        f"the clearest difference, against {SHUFFLES} shuffles of "
        f"{describe_shuffles(call.result.unit, call.speakers and call.speakers.name)} among the "
        "spans." + (f" {NAMES_LEFT_OUT}" if call.hide_names else "")
    )
)
def use_by_period(
    corpus: Corpus,
    vectors: Vectors,
    query: Query,
    periods: Column,
    speakers: Column | None = None,
    hide_names: bool = False,
    *,
    progress: Progress = SILENT,
) -> Usage:
    """A query's collocates in each period, and the distance between the periods' contexts.

    `periods` may hold categories, such as regions. Those with too few hits are left out.
    `speakers` is the column that names each document's speaker or author, to shuffle by.

    >>> corpus, vectors = engine.sample("sotu").corpus(), engine.sample("wikipedia").vectors()
    >>> centuries = measures.in_periods(measures.column_named(corpus, "year"), "century")
    >>> use = measures.use_by_period(corpus, vectors, "energy", centuries)
    >>> "clean" in use.table["company"].iloc[-1], use.p_value < 0.05
    (True, True)
    """
    import pandas as pd

    progress.step("Gathering the contexts", 0)
    units, hits = shuffled_units(corpus, periods), search(corpus, query)
    hits = hits.take(periods.at(hits.positions) >= 0)
    if not periods.ordered:
        hits = _of_testable_groups(hits, periods, units)
    per_period = np.bincount(periods.at(hits.positions), minlength=len(periods.labels))
    unit_of = np.searchsorted(units.bounds, hits.positions, side="right") - 1
    chosen = np.zeros(len(hits), bool)
    chosen[:: len(hits) // _MOST_HITS + 1] = True
    units_with_hits = np.unique(unit_of)
    chosen &= np.isin(unit_of, units_with_hits[:: len(units_with_hits) // _MOST_UNITS + 1])
    units_with_hits, rows = np.unique(unit_of[chosen], return_inverse=True)
    codes = units.codes[units_with_hits]
    lasts = np.unique(codes)
    if periods.ordered:
        lasts = _span_ends(per_period, np.bincount(codes, minlength=len(per_period)))
    if len(lasts) < 2:
        raise InputError(
            f"“{query}” has too few hits to compare periods ({len(hits):,}). It needs two "
            f"periods with {FEWEST_HITS} hits each, in {FEWEST_UNITS} {units.name} or more. "
            "Try a more frequent word."
        )
    spans = np.searchsorted(lasts, codes)
    contexts = _contexts(hits.take(chosen), rows)
    filler = non_content_mask(corpus.words, corpus.language)
    hidden = name_mask(corpus, np.arange(len(filler))) if hide_names else np.zeros_like(filler)
    space = _CentredVectors(corpus, vectors, filler, hidden)
    # Each unit is weighted by the root of its hits, so that one long document cannot dominate.
    points = space.sums(contexts) / np.sqrt(np.bincount(rows))[:, None]
    if not points.any():
        raise InputError(f"No word that occurs near “{query}” has a vector.")

    who, measured = speakers_at(speakers, units.bounds[units_with_hits]), []
    measure = _distances if periods.ordered else _distances_from_the_rest
    shuffles = permutations(spans, who, SHUFFLES, periods.ordered)
    for number, shuffled in enumerate(chain([spans], shuffles)):
        progress.step("Shuffling the documents", number / SHUFFLES)
        measured.append(measure(_grouped(shuffled) @ points))
    from_first, turns = (np.array(part) for part in zip(*measured, strict=True))
    scores = (turns - turns.mean(axis=0)) / np.maximum(turns.std(axis=0), 1e-9)
    best, cuts = int(scores[0].argmax()), len(lasts) - 1
    p_values = (scores.max(axis=1)[:, None] >= scores[0] - 1e-9).mean(axis=0)
    turn = best + 1 if best < cuts else best - cuts + 1

    steps = np.flatnonzero(per_period)
    firsts = steps[np.searchsorted(steps, np.r_[-1, lasts[:-1]], side="right")]
    if not periods.ordered:
        firsts, turn = lasts, best
    nearby, sums, sampled = _grouped(spans) @ contexts, _grouped(spans) @ points, hits.take(chosen)
    own = {corpus.words[row] for row in np.unique(corpus.tokens[hits.positions]).tolist()}
    columns = {
        "first": firsts,
        "last": lasts,
        "hits": [per_period[a : b + 1].sum() for a, b in zip(firsts, lasts, strict=True)],
        "distance": from_first[0],
        "expected": np.median(from_first[1:], axis=0),
        "high": np.quantile(from_first[1:], 0.95, axis=0),
        "company": [
            _collocates(corpus, nearby[[n]], filler | hidden, own) for n in range(len(lasts))
        ],
        "nearest": [space.nearest(vector, own) for vector in sums],
        "typical": [
            _typical(sampled.take(spans[rows] == n), space, vector, sums.sum(axis=0) - vector)
            for n, vector in enumerate(sums)
        ],
    }
    if not periods.ordered:
        columns["p_value"] = p_values
    labels = [span_label(periods, *ends) for ends in zip(firsts, lasts, strict=True)]
    return Usage(
        table=pd.DataFrame(columns, pd.Index(labels, name=periods.name)),
        unit=units.name,
        turn=turn,
        lasting=periods.ordered and best < cuts,
        distance=float(turns[0, best]),
        expected=float(np.median(turns[1:, best])),
        p_value=float(p_values[best]),
    )


class _CentredVectors:
    """The words' unit vectors, centred on the weighted mean of the text."""

    def __init__(
        self, corpus: Corpus, vectors: Vectors, filler: np.ndarray, hidden: np.ndarray
    ) -> None:
        rows = np.array([vectors.words.rows.get(word, -1) for word in corpus.words])
        self.corpus, self.known = corpus, np.flatnonzero((rows >= 0) & ~hidden)
        self.filler, frequencies = filler[self.known], corpus.frequencies[self.known]
        self.weights = np.where(self.filler, _FILLER_WEIGHT, 1)
        matrix, mass = vectors.unit(rows[self.known]), self.weights * frequencies
        self.matrix = matrix - (mass / max(mass.sum(), 1)).astype(np.float32) @ matrix
        self.norms = np.maximum(np.linalg.norm(self.matrix, axis=1), 1e-9)

    def sums(self, contexts: csr_array) -> np.ndarray:
        return (contexts[:, self.known] * self.weights).astype(np.float32) @ self.matrix

    def nearest(self, vector: np.ndarray, own: set[str]) -> list[str]:
        cosines = np.vecdot(self.matrix, vector.astype(np.float32)) / self.norms
        order = np.flatnonzero(~self.filler)[np.argsort(-cosines[~self.filler])]
        words = (self.corpus.words[row] for row in self.known[order[: _LISTED + len(own)]])
        return [word for word in words if word not in own][:_LISTED]


def _of_testable_groups(hits: Hits, groups: Column, units: Units) -> Hits:
    """The hits of the categories that have enough of them. Categories cannot be joined."""
    codes, size = groups.at(hits.positions), len(groups.labels)
    having = np.unique(np.searchsorted(units.bounds, hits.positions, side="right") - 1)
    enough = np.bincount(codes, minlength=size) >= FEWEST_HITS
    enough &= np.bincount(units.codes[having], minlength=size) >= FEWEST_UNITS
    if enough.sum() < 2:
        raise InputError(
            f"There are too few hits to compare the values of “{groups.name}” ({len(hits):,}). "
            f"It needs two with {FEWEST_HITS} hits each, in {FEWEST_UNITS} {units.name} or more."
        )
    return hits.take(enough[codes])


def _typical(hits: Hits, space: _CentredVectors, own: np.ndarray, rest: np.ndarray) -> list[int]:
    """The positions of the hits whose contexts are most like `own` and least like `rest`."""
    hits = hits.take(slice(None, None, len(hits) // _MOST_RANKED + 1))
    lines = space.sums(_contexts(hits, np.arange(len(hits))))
    leaning = _distance(lines, rest) - _distance(lines, own)
    return hits.positions[np.argsort(-leaning, kind="stable")[:_TYPICAL_LINES]].tolist()


def _span_ends(hits: np.ndarray, units: np.ndarray) -> np.ndarray:
    """The last period of each span. What is left over at the end joins the last."""
    ends, needed = [], FEWEST_HITS
    if np.count_nonzero(hits) > _MOST_PERIODS:
        needed = max(needed, hits.sum() // (_JOINED_SPANS + 1))
    hits_so_far = units_so_far = 0
    for step in np.flatnonzero(hits).tolist():
        hits_so_far, units_so_far = hits_so_far + hits[step], units_so_far + units[step]
        if hits_so_far >= needed and units_so_far >= FEWEST_UNITS:
            ends.append(step)
            hits_so_far = units_so_far = 0
    return np.array([*ends[:-1], *np.flatnonzero(hits)[-1:]])


def _contexts(hits: Hits, rows: np.ndarray) -> csr_array:
    """How often each word occurs near the hits of each row."""
    from scipy.sparse import csr_array

    corpus, reach = hits.corpus, np.arange(1, WINDOW + 1)
    opening, closing = hits.segment_edges()
    places = np.c_[hits.positions[:, None] - reach, hits.lasts[:, None] + reach]
    inside = (places >= opening[:, None]) & (places <= closing[:, None])
    inside &= ~np.isin(places, hits.positions)
    cells = np.repeat(rows, inside.sum(axis=1)), corpus.tokens[places[inside]]
    return csr_array((np.ones(inside.sum()), cells), (rows.max() + 1, len(corpus.words)))


def _grouped(spans: np.ndarray) -> csr_array:
    """The matrix that sums the units of each span."""
    from scipy.sparse import csr_array

    starts = np.r_[0, np.cumsum(np.bincount(spans))]
    return csr_array((np.ones(len(spans)), np.argsort(spans, kind="stable"), starts))


def _distances(sums: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Distances of the spans from the first, then across each cut and around each inner span."""
    sides = np.r_[np.cumsum(sums[:-1], axis=0), sums[1:-1]]
    return np.r_[0, _distance(sums[1:], sums[0])], _distance(sides, sums.sum(axis=0) - sides)


def _distances_from_the_rest(sums: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For categories, the distances that are shown are also those that are tested."""
    distances = _distance(sums, sums.sum(axis=0) - sums)
    return distances, distances


def _distance(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    lengths = np.linalg.norm(a, axis=-1) * np.linalg.norm(b, axis=-1)
    return (1 - np.vecdot(a, b) / np.maximum(lengths, 1e-12)).clip(0)


def _collocates(corpus: Corpus, nearby: csr_array, filler: np.ndarray, own: set[str]) -> list[str]:
    rows, counts = nearby.indices, nearby.data
    scores = association_score(counts, counts.sum() * corpus.frequencies[rows] / corpus.n_tokens)
    scores[filler[rows]] = 0
    order = np.lexsort((-scores, counts < 2))  # a single co-occurrence is weak evidence
    words = (corpus.words[row] for row in rows[order][scores[order] > 0][: _LISTED + len(own)])
    return [word for word in words if word not in own][:_LISTED]
