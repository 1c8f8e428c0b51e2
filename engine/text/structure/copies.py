"""Documents that repeat another word for word. A copy is no new evidence."""

import hashlib
from dataclasses import replace
from itertools import pairwise
from weakref import WeakKeyDictionary

import numpy as np

from engine.declaration import analysis
from engine.text.corpus import Corpus
from engine.text.structure.column import Column

_known: WeakKeyDictionary[Corpus, np.ndarray] = WeakKeyDictionary()


def first_alike(corpus: Corpus, bounds: np.ndarray, groups: np.ndarray) -> np.ndarray:
    """For each stretch, the first of its group that is the same whole document; or else itself."""
    edges, originals = np.isin(bounds, corpus.document_bounds), _originals(corpus)
    alone = len(originals) + np.arange(len(groups))
    texts = np.where(edges[:-1] & edges[1:], originals[corpus.document_of(bounds[:-1])], alone)
    keys = texts * (int(groups.max(initial=0)) + 2) + groups
    _, firsts, kinds = np.unique(keys, return_index=True, return_inverse=True)
    return firsts[kinds]


def copies_among(corpus: Corpus, bounds: np.ndarray, groups: np.ndarray) -> np.ndarray:
    """Which stretches repeat an earlier one of their group. Group -1 is left alone."""
    return (first_alike(corpus, bounds, groups) != np.arange(len(groups))) & (groups >= 0)


def count_copies(corpus: Corpus, column: Column) -> int:
    """How many documents repeat another that has the same label."""
    bounds = np.union1d(column.bounds, corpus.document_bounds)
    return int(copies_among(corpus, bounds, column.at(bounds[:-1])).sum())


@analysis("A document that repeats another of its period was left out.", supporting=True)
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
    copies = copies_among(corpus, bounds, codes)
    return replace(column, bounds=bounds, codes=np.where(copies, -1, codes))


def _originals(corpus: Corpus) -> np.ndarray:
    """For each document, the first with the same tokens."""
    if corpus not in _known:
        tokens, first = corpus.tokens.data, dict[bytes, int]()
        spans = pairwise(corpus.document_bounds.tolist())
        digests = (hashlib.sha256(tokens[start:end]).digest() for start, end in spans)
        _known[corpus] = np.array([first.setdefault(d, n) for n, d in enumerate(digests)])
    return _known[corpus]
