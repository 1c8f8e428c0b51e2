"""Duplicates: documents with the same tokens in the same order, whatever their case."""

import hashlib
from dataclasses import replace
from itertools import pairwise
from weakref import WeakKeyDictionary

import numpy as np

from engine.analysis_registry import analysis
from engine.text.corpus import Corpus
from engine.text.structure.column import Column
from engine.text.token_filters import merged_by

_known: WeakKeyDictionary[Corpus, np.ndarray] = WeakKeyDictionary()


def originals(corpus: Corpus) -> np.ndarray:
    """Return each document's first duplicate. A unique or empty document maps to itself."""
    if corpus not in _known:
        tokens, first = corpus.tokens, dict[bytes | int, int]()
        if not corpus.lowercase:
            tokens = merged_by(corpus, str.lower).tokens
        spans = enumerate(pairwise(corpus.document_bounds.tolist()))
        keys = (hashlib.sha256(tokens.data[a:b]).digest() if a < b else n for n, (a, b) in spans)
        _known[corpus] = np.array([first.setdefault(key, n) for n, key in enumerate(keys)])
    return _known[corpus]


def first_duplicate(corpus: Corpus, bounds: np.ndarray, groups: np.ndarray) -> np.ndarray:
    """Map each span to the first in its group that is the same whole document, or to itself."""
    edges, sources = np.isin(bounds, corpus.document_bounds), originals(corpus)
    alone = len(sources) + np.arange(len(groups))
    texts = np.where(edges[:-1] & edges[1:], sources[corpus.document_of(bounds[:-1])], alone)
    keys = texts * (int(groups.max(initial=0)) + 2) + groups
    _, firsts, kinds = np.unique(keys, return_index=True, return_inverse=True)
    return firsts[kinds]


def copies_among(corpus: Corpus, bounds: np.ndarray, groups: np.ndarray) -> np.ndarray:
    """Mark the spans that duplicate an earlier one in their group, except in group -1."""
    return (first_duplicate(corpus, bounds, groups) != np.arange(len(groups))) & (groups >= 0)


def count_copies(corpus: Corpus, column: Column) -> int:
    """How many documents repeat another that has the same label."""
    bounds = np.union1d(column.bounds, corpus.document_bounds)
    return int(copies_among(corpus, bounds, column.at(bounds[:-1])).sum())


@analysis(
    "Duplicate documents (the same tokens in the same order) were counted once in a period.",
    supporting=True,
)
def without_repeats(corpus: Corpus, column: Column) -> Column:
    r"""The column, with no label on a document that repeats an earlier one of the same label.

    >>> from pathlib import Path
    >>> _ = Path("posts.csv").write_text("text,shop\ngood hot soup,a\ngood hot soup,a\nno soup,b")
    >>> corpus = engine.read_corpus("posts.csv")
    >>> shops = measures.column_named(corpus, "shop")
    >>> shops.tokens.tolist(), measures.without_repeats(corpus, shops).tokens.tolist()
    ([6, 2], [3, 2])
    """
    bounds = np.union1d(column.bounds, corpus.document_bounds)
    codes = column.at(bounds[:-1])
    duplicates = copies_among(corpus, bounds, codes)
    return replace(column, bounds=bounds, codes=np.where(duplicates, -1, codes))
