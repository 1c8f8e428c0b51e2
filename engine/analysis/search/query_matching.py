"""Matching of parsed queries against the tokens, in time linear in the length of the text."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from engine.analysis.search.concordance import Concordance
from engine.analysis.search.query_parser import Phrase, parse
from engine.analysis.search.search_indexes import PositionIndex
from engine.analysis.search.word_list import Query, WordList, described
from engine.analysis_registry import analysis
from engine.compute.kernels import bare_kernel
from engine.errors import InputError
from engine.limits import require_memory
from engine.text.corpus import Corpus

Hits = Concordance

_BYTES_A_HIT = 48  # including the memory to sort them
_MOST_STEPS = 500_000_000  # a second or two


class _Anchor(NamedTuple):
    """A phrase's rarest slot. The phrase is only tried where one of that slot's words stands."""

    rows: frozenset[int]
    nearest: int  # tokens from the start of the phrase, if its gaps are empty
    farthest: int  # and if they are full
    starts: int  # how many positions are tried


@analysis(
    lambda call: (
        f"The tokens were searched for {described(call.query)} (hits: {len(call.result):,})."
    )
)
def search(corpus: Corpus, query: Query) -> Hits:
    """Find words, phrases, `marri*`, `wom?n`, `ship|boat`, `in * of`, `not ... but` or a list.

    Any token can be found, however rare. A hit never leaves its segment. `hits.positions` holds
    the first token of each, in corpus order, and `hits.table()` the text around it as written.

    >>> import engine
    >>> hits = engine.search(engine.sample("sotu").corpus(), "iron curt*")
    >>> sorted(set(hits.table()["match"].str.lower()))
    ['iron curtain']
    """
    lengths = match_lengths(corpus, parse(corpus, query))
    if isinstance(query, WordList) and (query.exclude or query.senses):
        lengths[lengths <= excluded_lengths(corpus, query)] = 0
    count = _drop_enclosed(lengths)
    require_memory(_BYTES_A_HIT * count, f"Listing {count:,} hits", "Narrow the query.")
    positions = np.flatnonzero(lengths > 0)
    return Hits(corpus, positions, lengths=lengths[positions])


def excluded_lengths(corpus: Corpus, word_list: WordList) -> np.ndarray:
    """For each position, the length of the longest hit there that the list would leave out."""
    lengths = match_lengths(corpus, parse(corpus, WordList(word_list.name, word_list.exclude)))
    for limit in word_list.senses:
        other_senses = limit.judge(corpus)[0]
        lengths[other_senses] = np.maximum(lengths[other_senses], 1)
    _extend_inwards(lengths)
    return lengths


def match_lengths(corpus: Corpus, phrases: Sequence[Phrase]) -> np.ndarray:
    """For each position, the length of the longest of the phrases that starts there, or 0."""
    is_word = np.zeros(len(corpus.words), np.uint8)
    is_word[[row for p in phrases if len(p) == 1 for row in p[0].rows or ()]] = 1
    lengths = is_word[corpus.tokens]
    if longer := [phrase for phrase in phrases if len(phrase) > 1]:
        matcher = _PhraseMatcher(corpus, longer)
        for phrase in matcher.anchors:
            matcher.write(phrase, lengths)
    return lengths


def entry_matches(corpus: Corpus, entries: Sequence[Sequence[Phrase]]) -> Iterator[Hits]:
    """The hits of each of many queries, without a pass over the text for each."""
    matcher = _PhraseMatcher(corpus, [phrase for phrases in entries for phrase in phrases])
    lengths = np.zeros(corpus.n_tokens, np.uint8)
    for phrases in entries:
        starts = [np.empty(0, np.int64)]
        for phrase in filter(matcher.anchors.__contains__, phrases):
            anchor, places = matcher.anchors[phrase], matcher.write(phrase, lengths)
            starts += [places - back for back in range(anchor.nearest, anchor.farthest + 1)]
        positions = np.unique(np.concatenate(starts).clip(min=0))
        positions = positions[lengths[positions] > 0]
        found = Hits(corpus, positions, lengths=lengths[positions])
        lengths[positions] = 0
        reached = np.maximum.accumulate(np.r_[-1, found.lasts])[:-1]
        yield found.take(found.lasts > reached)


class _PhraseMatcher:
    def __init__(self, corpus: Corpus, phrases: Sequence[Phrase]) -> None:
        possible = [phrase for phrase in phrases if all(p.rows is None or p.rows for p in phrase)]
        self.anchors = {phrase: _anchor(corpus, phrase) for phrase in possible}
        if sum(each.starts * _steps(corpus, p) for p, each in self.anchors.items()) > _MOST_STEPS:
            raise InputError(
                "The query is too broad for such a long text. Use fewer gaps or phrases."
            )
        self._text = corpus.tokens, corpus.segment_bounds
        self._index = PositionIndex(corpus, {r for a in self.anchors.values() for r in a.rows})
        self._fits = np.zeros(len(corpus.words), np.int32)  # a bit for each slot that a word fills

    def write(self, phrase: Phrase, lengths: np.ndarray) -> np.ndarray:
        """Write the phrase's matches into `lengths`, and return the positions of its anchor."""
        anchor, rows = self.anchors[phrase], [list(place.rows or ()) for place in phrase]
        for number, each in enumerate(rows):
            self._fits[each] |= 1 << number
        free = sum(1 << n for n, place in enumerate(phrase) if place.rows is None)
        optional = sum(1 << n for n, place in enumerate(phrase) if place.optional)
        places = self._index.of(anchor.rows)
        pattern = self._fits, free, optional, 1 << len(phrase)
        _match(*self._text, places, anchor.nearest, anchor.farthest, *pattern, lengths)
        for each in rows:
            self._fits[each] = 0
        return places


def _anchor(corpus: Corpus, phrase: Phrase) -> _Anchor:
    anchors, gaps = [], 0
    for number, place in enumerate(phrase):
        gaps += place.optional
        if place.rows:
            starts = _frequency(corpus, place.rows) * (gaps + 1)
            anchors.append(_Anchor(place.rows, number - gaps, number, starts))
    return min(anchors, key=lambda anchor: anchor.starts)


def _steps(corpus: Corpus, phrase: Phrase) -> float:
    """About how many tokens the match will look at from one start."""
    steps = going = 1.0
    for place in phrase[1:-1]:
        going *= 1 if place.rows is None else _frequency(corpus, place.rows) / corpus.n_tokens
        steps += going
    return steps


def _frequency(corpus: Corpus, rows: frozenset[int]) -> int:
    return int(corpus.frequencies[list(rows)].sum())


@bare_kernel
def _match(
    tokens: np.ndarray,
    bounds: np.ndarray,
    anchors: np.ndarray,
    nearest: int,
    farthest: int,
    fits: np.ndarray,
    free: int,
    optional: int,
    done: int,
    lengths: np.ndarray,
) -> None:
    """Write the length of the shortest match at each start, unless a longer one is there.

    `state` has a bit for each slot that the next word could fill, so gaps need no backtracking.
    """
    for anchor in anchors:
        low, high = 0, len(bounds) - 1
        while high - low > 1:
            middle = (low + high) // 2
            low, high = (middle, high) if bounds[middle] <= anchor else (low, middle)
        for start in range(max(bounds[low], anchor - farthest), anchor - nearest + 1):
            state, position = (fits[np.uint64(tokens[np.uint64(start)])] | free) & 1, start + 1
            while state:
                state <<= 1
                state |= (optional + (state & optional)) ^ optional  # the carry skips a gap
                if state & done:
                    lengths[start] = max(lengths[start], position - start)
                    break
                if position == bounds[high]:
                    break
                state &= fits[np.uint64(tokens[np.uint64(position)])] | free
                position += 1


@bare_kernel
def _extend_inwards(lengths: np.ndarray) -> None:
    """Give each token within a match the length of what is left of that match."""
    for position in range(1, len(lengths)):
        if lengths[position - 1] > lengths[position]:
            lengths[position] = lengths[position - 1] - 1


@bare_kernel
def _drop_enclosed(lengths: np.ndarray) -> int:
    """Drop hits inside longer ones, as in `mr darcy | darcy`. Return how many are left."""
    reached = count = 0
    for start in range(len(lengths)):
        if lengths[start]:
            if start + lengths[start] <= reached:
                lengths[start] = 0
            else:
                reached, count = start + lengths[start], count + 1
    return count
