"""Which words of a text are nouns, judged without a tagger from the words around them."""

from functools import cache

import numpy as np

from engine.text.corpus import Corpus
from engine.text.language import function_words, word_lists
from engine.text.token_context import follows_punctuation, is_one_of, sample_occurrences

# Most nouns stand beside a marker in at least this share of their occurrences.
_WITH_ARTICLES, _WITHOUT_ARTICLES = 0.2, 0.08


@cache
def noun_markers(language: str, kind: str) -> frozenset[str]:
    """The "determiners", "prepositions" or "postpositions" that mark a noun in the language."""
    return frozenset(word_lists("noun_markers")[kind].get(language, "").split())


def noun_scores(corpus: Corpus, rows: np.ndarray) -> np.ndarray:
    """How much each word behaves like a noun: 1 or more for most nouns, and without markers.

    A noun follows a determiner or a preposition and ends its phrase, as in “the house of”.
    An adjective does only the first, and a verb only the second.
    """
    determiners, prepositions, postpositions = (
        noun_markers(corpus.language, kind)
        for kind in ("determiners", "prepositions", "postpositions")
    )
    if not (determiners or prepositions or postpositions):
        return np.ones(len(rows))
    places, owners = sample_occurrences(corpus, rows)
    before, after = (places - 1).clip(0), (places + 1).clip(max=corpus.n_tokens - 1)
    opened = is_one_of(corpus, before, determiners | prepositions)
    opened &= ~follows_punctuation(corpus, places)
    closed = follows_punctuation(corpus, after) | (after == places)
    closed |= is_one_of(corpus, after, function_words(corpus.language))
    marked = (opened & closed) | is_one_of(corpus, after, postpositions)
    shares = np.bincount(owners, marked, len(rows)) / np.bincount(owners, minlength=len(rows))
    return shares / (_WITH_ARTICLES if determiners else _WITHOUT_ARTICLES)
