"""Word frequencies, Zipf's law, and a preview of the tokenisation."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from engine.analysis_registry import analysis
from engine.counts.count_matrix import Counting
from engine.text.corpus import Corpus
from engine.vocabulary import normalise

if TYPE_CHECKING:
    import pandas as pd

_ZIPF_POINTS = 300
_PREVIEW_TOKENS = 30
_MARGIN_BYTES = 200  # of punctuation and dropped words, before and after a preview's tokens


@analysis("Words are listed by rank.")
def word_table(
    words: Sequence[str], frequencies: np.ndarray | None = None, tokens: int = 0
) -> pd.DataFrame:
    """A table of rank and word. With frequencies, it adds the count and the rate per 1,000.

    >>> corpus = engine.sample("four-sentences").corpus()
    >>> measures.word_table(corpus.words, corpus.frequencies, corpus.n_tokens).head(2)
       rank word  count  per 1,000
    0     1  the      4      200.0
    1     2   at      2      100.0
    """
    import pandas as pd

    table = pd.DataFrame({"rank": np.arange(1, len(words) + 1), "word": list(words)})
    if frequencies is None:
        return table
    return table.assign(**{"count": frequencies, "per 1,000": 1000 * frequencies / tokens})


def filter_words(table: pd.DataFrame, typed: str) -> pd.DataFrame:
    """The rows whose word contains the typed text. An exact match comes first."""
    typed = normalise(typed.strip(), lowercase=True)
    if not typed:
        return table
    found = table[table["word"].str.contains(typed, case=False, regex=False)]
    return found.iloc[np.argsort((found["word"].str.lower() != typed).to_numpy(), kind="stable")]


@dataclass(frozen=True)
class Zipf:
    ranks: np.ndarray  # from 1, evenly spread on a log scale
    counts: np.ndarray
    expected: np.ndarray  # under the law: in proportion to 1 / rank, with the same total
    half: int  # this many of the most frequent words make half of the text
    once: int  # words that occur once


@analysis("Frequency is plotted against rank, on logarithmic axes.")
def zipf(frequencies: np.ndarray, tokens: int) -> Zipf:
    """The curve of count against rank, beside Zipf's law. `frequencies` are in falling order.

    >>> corpus = engine.sample("sotu").corpus()
    >>> measures.zipf(corpus.frequencies, corpus.n_tokens).half  # words that make half the text
    74
    """
    size = len(frequencies)
    ranks = np.unique(np.geomspace(1, size, _ZIPF_POINTS).round().astype(np.int64))
    return Zipf(
        ranks=ranks,
        counts=frequencies[ranks - 1],
        expected=frequencies.sum() / (1 / np.arange(1, size + 1)).sum() / ranks,
        half=int(np.searchsorted(np.cumsum(frequencies), tokens / 2)) + 1,
        once=int(np.count_nonzero(frequencies == 1)),
    )


@analysis(lambda call: f"Coverage is that of the words with a count of {call.min_count:,} or more.")
def min_count_coverage(corpus: Corpus, min_count: int) -> tuple[int, float]:
    """How many words reach the minimum count, and their share of the tokens.

    >>> measures.min_count_coverage(engine.sample("four-sentences").corpus(), min_count=3)
    (1, 0.2)
    """
    size = corpus.vocabulary_size(min_count)
    return size, float(corpus.frequencies[:size].sum() / corpus.n_tokens)


@dataclass(frozen=True)
class Preview:
    """The start of one segment."""

    document: str
    written: str
    words: list[str]
    counted: list[bool]  # whether each word reaches the minimum count
    cut: bool  # the segment goes on

    def window(self, counting: Counting) -> tuple[int | None, list[float]]:
        """The middle one of the counted words, and what each word adds to its row."""
        places = np.flatnonzero(self.counted)
        weights = np.zeros(len(self.words))
        if len(places) == 0:
            return None, weights.tolist()
        middle = len(places) // 2
        distances = abs(np.arange(len(places)) - middle)
        near = (distances > 0) & (distances <= counting.window)
        weights[places[near]] = counting.weights()[distances[near] - 1]
        return int(places[middle]), weights.tolist()


@analysis()
def segment_tokens(corpus: Corpus, segment: int, min_count: int) -> Preview:
    """The start of a line or paragraph, counted from 0, as it was cut into words.

    >>> first = measures.segment_tokens(engine.sample("four-sentences").corpus(), 0, min_count=3)
    >>> first.words, first.counted
    (['the', 'fox', 'hunts', 'at', 'night'], [True, False, False, False, False])
    """
    first, end = corpus.segment_bounds[segment : segment + 2].tolist()
    last = min(end, first + _PREVIEW_TOKENS) - 1
    start, stop = corpus.span(first)[0], corpus.span(last)[1]
    cut = last < end - 1
    before = corpus.text[max(0, start - _MARGIN_BYTES) : start].rpartition(b"\n")[2]
    after = b"" if cut else corpus.text[stop : stop + _MARGIN_BYTES].partition(b"\n")[0]
    tokens = corpus.tokens[first : last + 1]
    return Preview(
        document=corpus.document_names[int(corpus.document_of(np.array(first)))],
        written=(before + corpus.text[start:stop] + after).decode(errors="ignore").strip(),
        words=[corpus.words[token] for token in tokens],
        counted=(corpus.frequencies[tokens] >= min_count).tolist(),
        cut=cut,
    )
