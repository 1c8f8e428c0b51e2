"""Matching of parsed queries against the tokens, in time linear in the length of the text."""

from collections.abc import Sequence

import numpy as np

from engine.analysis.search.concordance import Concordance
from engine.analysis.search.query_parser import Phrase, parse
from engine.analysis_registry import analysis
from engine.compute.kernels import bare_kernel
from engine.errors import InputError
from engine.limits import require_memory
from engine.text.corpus import Corpus

Hits = Concordance

_BYTES_A_HIT = 48  # including the memory to sort them
_MOST_STEPS = 500_000_000  # a second or two


@analysis(
    lambda call: f"The query “{call.query}” was matched in the tokens (hits: {len(call.result):,})."
)
def search(corpus: Corpus, query: str) -> Hits:
    """Find words, phrases, `marri*`, `wom?n`, `ship|boat`, `in * of` and `not ... but`.

    Any token can be found, however rare. A hit never leaves its segment. `hits.positions` holds
    the first token of each, in corpus order, and `hits.table()` the text around it as written.

    >>> import engine
    >>> hits = engine.search(engine.sample("sotu").corpus(), "iron curt*")
    >>> sorted(set(hits.table()["match"].str.lower()))
    ['iron curtain']
    """
    return find_phrases(corpus, parse(corpus, query))


def find_phrases(corpus: Corpus, phrases: Sequence[Phrase]) -> Hits:
    if sum(_steps(corpus, phrase) for phrase in phrases) > _MOST_STEPS:
        raise InputError("The query is too loose for so long a text. Use fewer gaps or phrases.")
    lengths = np.zeros(corpus.n_tokens, np.uint8)
    for phrase in phrases:
        if all(place.rows is None or place.rows for place in phrase):
            optional = sum(1 << n for n, place in enumerate(phrase) if place.optional)
            pattern = _slot_masks(corpus, phrase), optional, 1 << len(phrase)
            _match(corpus.tokens, corpus.segment_bounds, *pattern, lengths)
    count = _drop_enclosed(lengths)
    require_memory(_BYTES_A_HIT * count, f"Listing {count:,} hits", "Narrow the query.")
    positions = np.flatnonzero(lengths > 0)
    return Hits(corpus, positions, lengths=lengths[positions])


def _steps(corpus: Corpus, phrase: Phrase) -> float:
    """About how many tokens the match will look at, beyond the first at each position."""
    shares = [
        1 if place.rows is None else corpus.frequencies[list(place.rows)].sum() / corpus.n_tokens
        for place in phrase[:-1]
    ]
    return corpus.n_tokens * float(np.cumprod(shares).sum())


def _slot_masks(corpus: Corpus, phrase: Phrase) -> np.ndarray:
    """For each word, a bit mask of the slots of the phrase that it can fill."""
    fits = np.zeros(len(corpus.words), np.int32)
    for number, place in enumerate(phrase):
        rows = slice(None) if place.rows is None else np.fromiter(place.rows, np.int64)
        fits[rows] |= 1 << number
    return fits


@bare_kernel
def _match(
    tokens: np.ndarray,
    bounds: np.ndarray,
    fits: np.ndarray,
    optional: int,
    done: int,
    lengths: np.ndarray,
) -> None:
    """Write the length of the shortest match at each position, unless a longer one is there.

    `state` has a bit for each slot that the next word could fill, so gaps need no backtracking.
    """
    for segment in range(len(bounds) - 1):
        end = bounds[segment + 1]
        for start in range(bounds[segment], end):
            state, position = fits[np.uint64(tokens[np.uint64(start)])] & 1, start + 1
            while state:
                state <<= 1
                state |= (optional + (state & optional)) ^ optional  # the carry skips a gap
                if state & done:
                    lengths[start] = max(lengths[start], position - start)
                    break
                if position == end:
                    break
                state &= fits[np.uint64(tokens[np.uint64(position)])]
                position += 1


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
