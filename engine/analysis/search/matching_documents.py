"""The documents in which a query has a hit, as a corpus."""

import numpy as np

from engine.analysis.search.query_matching import search
from engine.analysis.search.word_list import Query
from engine.analysis_registry import analysis
from engine.errors import InputError
from engine.text.corpus import Corpus
from engine.text.selection import subcorpus


@analysis(supporting=True)
def documents_containing(corpus: Corpus, query: Query, outside: bool = False) -> Corpus:
    """The documents that contain a query or a word list. With `outside`, those that do not.

    >>> corpus = engine.sample("bank").corpus()
    >>> part = measures.documents_containing(corpus, "mortgage")
    >>> len(corpus.document_names), len(part.document_names), part.frequency("heron")
    (2, 1, 0)
    """
    hits = np.diff(np.searchsorted(search(corpus, query).positions, corpus.document_bounds))
    documents = (hits > 0) != outside
    keep = np.repeat(documents, np.diff(corpus.document_bounds))
    if not keep.any():
        name = getattr(query, "name", query)
        raise InputError(f"{'Every' if outside else 'No'} document contains “{name}”.")
    return subcorpus(corpus, keep, documents)
