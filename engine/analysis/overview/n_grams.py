"""N-gram frequencies with their dispersion, and the detection of common phrases."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from engine.analysis_registry import Arguments, analysis
from engine.errors import require_range
from engine.limits import require_memory
from engine.progress import SILENT, Progress
from engine.text.corpus import Corpus
from engine.text.data_quality.spans import capitalised
from engine.text.language import non_content_mask
from engine.text.structure import Column, chapters, documents, slices

if TYPE_CHECKING:
    import pandas as pd

LONGEST = 5
MOST_ROWS = 100_000  # of a table of runs longer than one word
_SLICES = 20
_LONGEST_PHRASE, _CANDIDATES, _SEEN = 4, 150, 30
_LEAST_NPMI = 0.3
_INSIDE_LONGER = 0.7
_UNBROKEN = 0.7


class NGrams(NamedTuple):
    """The n-grams of one length that occur twice or more."""

    length: int
    starts: np.ndarray  # (occurrences,) positions, grouped by n-gram and ascending
    bounds: np.ndarray  # (runs + 1,) into `starts`

    @property
    def counts(self) -> np.ndarray:
        return np.diff(self.bounds)


def dispersion_parts(corpus: Corpus) -> Column:
    """The parts for dispersion: the documents, else the chapters, else equal slices."""
    if len(corpus.document_names) > 1:
        return documents(corpus)
    return chapters(corpus) or slices(corpus, _SLICES)


def _describe_table(call: Arguments) -> str:
    parts = dispersion_parts(call.corpus)
    items = "Words" if call.length == 1 else f"Recurring runs of {call.length} words"
    return (
        f"{items} were counted, and their dispersion over the text's {len(parts.bounds) - 1:,} "
        f"{parts.name}s was measured as DP [Gries 2008]."
    )


@analysis(_describe_table)
def frequency_table(
    corpus: Corpus, length: int = 1, *, progress: Progress = SILENT
) -> pd.DataFrame:
    """Every word, or the commonest runs of `length` words: rank, word, count, rate and DP.

    DP (Gries 2008) is 0 for an evenly spread word, and nears 1 for a word in a single part.

    >>> table = measures.frequency_table(engine.sample("bank").corpus(), length=2)
    >>> table["word"].iloc[0], int(table["count"].iloc[0])
    ('the bank', 80)
    """
    import pandas as pd

    require_range("The length of an n-gram", length, 1, LONGEST)
    require_memory(48 * corpus.n_tokens, "Counting n-grams", "Use less text.")
    progress.step("Counting", 0)
    parts = dispersion_parts(corpus).bounds
    if length == 1:
        counts, words = corpus.frequencies, list(corpus.words)
        spread = _dispersion(corpus.tokens, np.arange(corpus.n_tokens), parts, counts)
    else:
        *_, runs = _recurring(corpus, np.arange(corpus.n_tokens), length, progress)
        items = np.repeat(np.arange(len(runs.counts)), runs.counts)
        order = np.argsort(-runs.counts, kind="stable")[:MOST_ROWS]
        counts = runs.counts[order]
        spread = _dispersion(items, runs.starts, parts, runs.counts)[order]
        rows = corpus.tokens[runs.starts[runs.bounds[order], None] + np.arange(length)].tolist()
        words = [" ".join(corpus.words[row] for row in run) for run in rows]
    columns = {"rank": np.arange(1, len(words) + 1), "word": pd.array(words, str), "count": counts}
    return pd.DataFrame({**columns, "per 1,000": 1000 * counts / corpus.n_tokens, "DP": spread})


@analysis(
    lambda call: (
        f"Phrases are the commonest runs of 2 to {_LONGEST_PHRASE} words with no function word at "
        f"either end and a normalised PMI of at least {_LEAST_NPMI} between the ends. Runs that "
        "are often split by punctuation, or mostly inside a longer phrase, were left out."
    )
)
def common_phrases(corpus: Corpus, *, progress: Progress = SILENT) -> pd.DataFrame:
    """The commonest real phrases, as written: columns phrase, words (a tuple) and count.

    A phrase has a content word at each end and no punctuation inside, its words occur together
    far more often than by chance, and it is not just a piece of a longer phrase.

    >>> phrases = measures.common_phrases(engine.sample("royals").corpus())
    >>> "eats hay" in phrases["phrase"].tolist()
    True
    """
    import pandas as pd

    require_memory(24 * corpus.n_tokens, "Finding phrases", "Use less text.")
    size = np.count_nonzero(corpus.frequencies > 1)
    is_content = np.zeros(len(corpus.words), bool)
    is_content[:size] = ~non_content_mask(corpus.words[:size], corpus.language)
    titles, forenames = _titles(corpus), _forenames(corpus)
    starts = np.flatnonzero((is_content | titles)[corpus.tokens])
    found: dict[tuple[str, ...], tuple[str, int]] = {}
    for runs in _recurring(corpus, starts, _LONGEST_PHRASE, progress):
        rows = corpus.tokens[runs.starts[runs.bounds[:-1], None] + np.arange(runs.length)]
        first, last = rows[:, 0], rows[:, -1]
        good = is_content[last] & ~titles[last] & ~forenames[last] & (first != last)
        firsts, lasts = corpus.frequencies[first], corpus.frequencies[last]
        good &= _npmi(runs.counts, firsts, lasts, corpus.n_tokens) >= _LEAST_NPMI
        for run in np.argsort(-runs.counts * good, kind="stable")[: min(good.sum(), _CANDIDATES)]:
            places = runs.starts[runs.bounds[run] : runs.bounds[run + 1]]
            if written := _unbroken(corpus, places, runs.length, titles):
                found[tuple(corpus.words[row] for row in rows[run])] = written, len(places)
    pieces = {
        piece
        for words, (_, count) in found.items()
        for piece in _pieces(words)
        if piece in found and count >= _INSIDE_LONGER * found[piece][1]
    }
    kept = [(text, words, n) for words, (text, n) in found.items() if words not in pieces]
    kept.sort(key=lambda phrase: -phrase[2])
    return pd.DataFrame(kept[:_CANDIDATES], columns=["phrase", "words", "count"])


def _recurring(
    corpus: Corpus, starts: np.ndarray, longest: int, progress: Progress
) -> Iterator[NGrams]:
    """Yield the recurring n-grams of each length from 2, extending those of the length before."""
    opens = np.zeros(corpus.n_tokens + 1, bool)
    opens[corpus.segment_bounds] = True
    ids = corpus.tokens[starts].astype(np.int64)
    for length in range(2, longest + 1):
        progress.step("Counting runs of words", (length - 2) / (longest - 1))
        inside = ~opens[starts + length - 1]
        starts = starts[inside]
        keys = ids[inside] * len(corpus.words) + corpus.tokens[starts + length - 1]
        order = np.argsort(keys, kind="stable")
        counts = np.diff(np.flatnonzero(np.diff(keys[order], prepend=-1, append=-1)))
        starts, counts = starts[order][np.repeat(counts > 1, counts)], counts[counts > 1]
        ids = np.repeat(np.arange(len(counts)), counts)
        yield NGrams(length, starts, np.r_[0, np.cumsum(counts)])


def _dispersion(
    items: np.ndarray, positions: np.ndarray, parts: np.ndarray, counts: np.ndarray
) -> np.ndarray:
    """Gries's DP, as the sum of the positive differences, which only parts with a hit can have."""
    owners = np.searchsorted(parts, positions, side="right") - 1
    cells, hits = np.unique(items * np.int64(len(parts)) + owners, return_counts=True)
    item, part = np.divmod(cells, len(parts))
    excess = hits / counts[item] - np.diff(parts)[part] / parts[-1]
    return np.bincount(item, excess.clip(0), len(counts))


def _npmi(together: np.ndarray, a: np.ndarray, b: np.ndarray, tokens: int) -> np.ndarray:
    """Normalised PMI: 0 for independent words, and 1 for words that only occur together."""
    return np.log(together * float(tokens) / a / b) / -np.log(together / tokens)


def _titles(corpus: Corpus) -> np.ndarray:
    """A mask of words such as Mr and St: short, with a capital, and often with a full stop."""
    short = np.array([len(word) <= 4 and word.isalpha() for word in corpus.words])
    places = np.flatnonzero(short[corpus.tokens[:-1]])
    text = np.frombuffer(corpus.text, np.uint8)
    places = places[text[corpus.token_starts[places] + corpus.token_lengths[places]] == ord(".")]
    stops = np.bincount(corpus.tokens[places], minlength=len(short))
    titles = np.zeros(len(short), bool)
    rows, firsts = np.unique(corpus.tokens[places], return_index=True)
    for row, place in zip(rows.tolist(), places[firsts].tolist(), strict=True):
        if stops[row] >= max(2, 0.5 * corpus.frequencies[row]):
            titles[row] = corpus.written(place, place).istitle()
    return titles


def _forenames(corpus: Corpus) -> np.ndarray:
    """A mask of the words that nearly always open a longer name, and so end no phrase."""
    capitals = capitalised(corpus)
    opening = corpus.tokens[:-1][capitals[:-1] & capitals[1:]]
    inside = corpus.tokens[1:-1][capitals[:-2] & capitals[1:-1]]
    opens, follows = (np.bincount(rows, minlength=len(corpus.words)) for rows in (opening, inside))
    return (opens > 0.9 * corpus.frequencies) & (follows < 0.5 * corpus.frequencies)


def _unbroken(corpus: Corpus, places: np.ndarray, length: int, titles: np.ndarray) -> str:
    """The n-gram's usual spelling, or "" if punctuation often separates its words."""
    seen = places[:: len(places) // _SEEN + 1].tolist()
    whole = Counter(
        " ".join(corpus.written(first, first + length - 1).split())
        for first in seen
        if all(_joins(corpus, place, titles) for place in range(first, first + length - 1))
    )
    return whole.most_common(1)[0][0] if whole.total() >= max(2, _UNBROKEN * len(seen)) else ""


def _joins(corpus: Corpus, place: int, titles: np.ndarray) -> bool:
    gap = corpus.text[corpus.span(place)[1] : corpus.span(place + 1)[0]].decode().strip()
    return gap in ("", "-", "&", "'", "’") or (gap == "." and bool(titles[corpus.tokens[place]]))


def _pieces(words: tuple[str, ...]) -> list[tuple[str, ...]]:
    sizes = range(2, len(words))
    return [words[start : start + n] for n in sizes for start in range(len(words) - n + 1)]
