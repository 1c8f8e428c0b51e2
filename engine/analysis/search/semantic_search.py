"""Semantic search: words related to a query, and passages on its subject that it misses.

A query's direction is the mean of its words' unit vectors. A word too rare for a vector is placed
by the words around its hits, as in Khodak et al. (2018), without their fitted transform.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from engine.analysis.search.collocates import collocates
from engine.analysis.search.excerpt import marked_text
from engine.analysis.search.hit_distribution import Scope, units_within
from engine.analysis.search.query_matching import Hits, search
from engine.analysis.search.query_parser import parse
from engine.analysis.search.word_list import Query
from engine.analysis_registry import Arguments, analysis
from engine.errors import InputError
from engine.models.vectors import Vectors, top_rows
from engine.progress import SILENT, Progress
from engine.text.corpus import Corpus
from engine.text.language import general_frequencies, non_content_mask
from engine.text.structure import passages

if TYPE_CHECKING:
    import pandas as pd

_NEAR_WORDS = 60  # related words that count towards a passage's score
_QUERY_WORDS = 200  # a wildcard contributes only its most frequent words
_CONTEXT_WORDS, _CONTEXT_SPAN = 30, 10
_SHORT_PASSAGE = 30  # tokens added to each length, so that three words do not make the best passage


class Related(NamedTuple):
    words: tuple[tuple[str, float], ...]  # nearest first, each with its cosine
    own: tuple[str, ...]  # the query's content words
    by_context: bool  # whether none of those has a vector


def opening_word(corpus: Corpus) -> str:
    """A word to search for before one is typed: frequent here, and much less so elsewhere."""
    words = _content(corpus, list(corpus.words[:300])) or [corpus.words[0]]
    shares = np.array([corpus.frequency(word) for word in words]) / corpus.n_tokens
    general = np.maximum(general_frequencies(words, corpus.language), 1e-6)
    return words[int(np.argmax(shares * np.log(shares / general) ** 2))]


def _describe_words(call: Arguments) -> str:
    mean = "the query's unit vectors, weighted by log frequency"
    if call.result.by_context:
        mean = (
            f"up to {_CONTEXT_WORDS} collocates' unit vectors (within {_CONTEXT_SPAN} words, "
            "weighted by the square root of G²), since no word of the query has a vector"
        )
    return f"Related words are the content words nearest by cosine to the mean of {mean}."


@analysis(_describe_words)
def related_words(corpus: Corpus, vectors: Vectors, query: Query) -> Related:
    """The content words nearest to the query, other than those that it names.

    >>> corpus = engine.sample("opposites").corpus()
    >>> measures.related_words(corpus, engine.train(corpus).vectors, "big").words[0][0]
    'large'
    """
    named = {row for phrase in parse(corpus, query) for place in phrase for row in place.rows or ()}
    own = _content(corpus, [corpus.words[row] for row in sorted(named)])
    own = own or [corpus.words[row] for row in sorted(named)]
    placed = [word for word in own[:_QUERY_WORDS] if word in vectors]
    if placed:
        words, weights = placed, np.log1p([corpus.frequency(word) for word in placed])
    else:
        words, weights = _context_words(corpus, vectors, search(corpus, query))
    cosines = vectors.cosines(weights @ vectors.unit([vectors.words.row(word) for word in words]))
    near = {vectors.words[row]: float(cosines[row]) for row in top_rows(cosines, 8 * _NEAR_WORDS)}
    others = [w for w in near if w in corpus.words and corpus.words.row(w) not in named]
    best = [word for word in _content(corpus, others)[:_NEAR_WORDS] if near[word] > 0]
    return Related(tuple((word, near[word]) for word in best), tuple(own), not placed)


@analysis(
    lambda call: (
        f"Passages without the query's own words{' and within the filter' if call.scope else ''} "
        f"were ranked by which of its {_NEAR_WORDS} related words they hold, weighted by cosine "
        f"and by rarity among passages, over the square root of their length plus {_SHORT_PASSAGE}."
    )
)
def passages_about(
    corpus: Corpus,
    vectors: Vectors,
    query: Query,
    count: int = 50,
    *,
    scope: Scope | None = None,
    progress: Progress = SILENT,
) -> pd.DataFrame:
    """The passages with the most related words, among those without the query's own words.

    A word's weight is its cosine above a baseline, times its rarity among passages. A passage's
    score is the sum over its distinct words, divided by the root of its length. A row has `score`,
    those `words`, the `text`, the `document`, and the `first` and `last` position.
    `scope` is a filter as `filter_hits` takes it, which a passage's middle must pass.

    >>> corpus, vectors = engine.sample("sotu").corpus(), engine.sample("wikipedia").vectors()
    >>> best = measures.passages_about(corpus, vectors, "ships").iloc[0]
    >>> "vessels" in best["words"], "ships" in best["text"]
    (True, True)
    """
    import pandas as pd

    related, bounds = related_words(corpus, vectors, query), passages(corpus)
    progress.step("Ranking the passages", 0.3)
    rows = np.array([corpus.words.row(word) for word, _ in related.words], np.int64)
    units, near = _occurrences(corpus, bounds, rows)
    cosines = np.array([cosine for _, cosine in related.words])
    rarity = np.log1p((len(bounds) - 1) / np.maximum(np.bincount(near, minlength=len(rows)), 1))
    weights = (cosines - 0.9 * cosines.min(initial=1)) * rarity
    scores = np.bincount(units, weights[near], len(bounds) - 1) / np.sqrt(
        np.diff(bounds) + _SHORT_PASSAGE
    )
    own = np.array([corpus.words.rows[word] for word in related.own], np.int64)
    scores[_occurrences(corpus, bounds, own)[0]] = 0
    if scope:
        middles = (bounds[:-1] + bounds[1:]) // 2
        scores *= units_within(*scope)[np.searchsorted(scope[0].bounds, middles, side="right") - 1]
    found: dict[bytes, tuple] = {}  # by tokens, so that a repeated passage is listed once
    for unit in top_rows(scores, 20 * count):
        if scores[unit] <= 0 or len(found) == count:
            break
        first, last = int(bounds[unit]), int(bounds[unit + 1]) - 1
        present = near[slice(*units.searchsorted([unit, unit + 1]))]
        words = tuple(corpus.words[row] for row in rows[present[np.argsort(-weights[present])]])
        document = corpus.document_names[int(corpus.document_of(bounds[unit]))]
        row = scores[unit], words, marked_text(corpus, first, last, [])[0], document, first, last
        found.setdefault(corpus.tokens[first : last + 1].tobytes(), row)
    names = ["score", "words", "text", "document", "first", "last"]
    return pd.DataFrame(list(found.values()), columns=names)


def _occurrences(
    corpus: Corpus, bounds: np.ndarray, rows: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The distinct (passage, index into `rows`) pairs of the words' occurrences."""
    numbers = np.full(len(corpus.words), -1, np.int32)
    numbers[rows] = np.arange(len(rows))
    places = np.flatnonzero((numbers >= 0)[corpus.tokens])
    units, size = np.searchsorted(bounds, places, side="right") - 1, max(len(rows), 1)
    return np.divmod(np.unique(units * size + numbers[corpus.tokens[places]]), size)


def _context_words(corpus: Corpus, vectors: Vectors, hits: Hits) -> tuple[list[str], np.ndarray]:
    table = collocates(corpus, hits, _CONTEXT_SPAN, _CONTEXT_SPAN, by="g2")
    table = table[table["together"] > table["expected"]].head(10 * _CONTEXT_WORDS)
    words = [word for word in _content(corpus, list(table.index)) if word in vectors]
    if not words:
        raise InputError(
            "Neither the search words nor the words around them have a vector. Try a commoner word."
        )
    return words[:_CONTEXT_WORDS], np.sqrt(table["g2"][words[:_CONTEXT_WORDS]].to_numpy())


def _content(corpus: Corpus, words: list[str]) -> list[str]:
    """Keep the content words. The commonest words go first, as an unknown language needs them."""
    leading = corpus.words[:600]
    judged = dict.fromkeys([*leading, *words])
    is_filler = dict(zip(judged, non_content_mask(list(judged), corpus.language), strict=True))
    return [word for word in words if not is_filler[word]]
