"""Let a comparison that takes one word take a phrase, a wildcard or a word list."""

from dataclasses import replace

import numpy as np

from engine.analysis.compare.subcorpora import Parts
from engine.analysis.search.query_matching import search
from engine.analysis.search.word_list import Query, described
from engine.analysis_registry import analysis
from engine.errors import InputError


def word_for(query: Query) -> str:
    """The word that stands for the query's hits. The brackets keep it apart from real words."""
    return f"⟨{query}⟩"


@analysis(
    lambda call: (
        f"Each hit of {described(call.query)} was counted as the word “{word_for(call.query)}”"
        + (", in place of all its tokens." if call.shorten else ".")
    )
)
def parts_with_query(parts: Parts, query: Query, shorten: bool = False) -> Parts:
    """The same parts, in which each hit starts with a new word: the query in angle brackets.

    With `shorten`, a hit's other tokens are removed, so that they are not taken for its contexts.
    Without it, the parts keep their sizes, so that rates are those of a search.

    >>> parts = measures.parts_by_threshold(engine.sample("sotu").corpus(), "year", at=1900)
    >>> marked = measures.parts_with_query(parts, "iron curtain")
    >>> len(measures.part_lines(marked, "⟨iron curtain⟩")[0])
    0
    """
    corpus, hits = parts.corpus, search(parts.corpus, query)
    if len(hits) == 0:
        raise InputError(f"“{query}” has no hits in either part.")
    firsts, lasts = hits.positions, hits.lasts
    tokens, lengths = corpus.tokens.copy(), corpus.token_lengths.copy()
    tokens[firsts] = len(corpus.words)
    written = corpus.token_starts[lasts] + lengths[lasts] - corpus.token_starts[firsts]
    fits = written <= np.iinfo(lengths.dtype).max
    lengths[firsts[fits]] = written[fits]
    words = [*corpus.words, word_for(query)]
    marked = replace(corpus, token_lengths=lengths).relabelled(words, tokens)
    if not shorten:
        return replace(parts, corpus=marked)
    depth = np.zeros(corpus.n_tokens + 1, np.int8)  # how many hits reach over each token
    depth[firsts + 1] += 1
    depth[lasts + 1] -= 1
    keep = np.cumsum(depth[:-1], dtype=np.int8) == 0
    keep[firsts] = True
    bounds = np.r_[0, np.cumsum(keep)][parts.unit_bounds]
    return replace(parts, corpus=marked.filtered(keep), unit_bounds=bounds)
