"""Out-of-vocabulary words: finding them in a sentence, and an <UNK> vector to replace them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from engine.analysis.geometry.nearest_neighbours import nearest_to_vector
from engine.analysis_registry import analysis
from engine.errors import InputError
from engine.models.vectors import Vectors
from engine.text.corpus import Corpus
from engine.text.words.token_rule import Rule

UNK = "<UNK>"
HAS_ROW = "has a row"
NEVER_SEEN = "never seen"
TOO_RARE = "under the minimum count"
NOT_LISTED = "not among these vectors"  # without the text, the reason cannot be known
MAX_WORDS = 60
_RARE_SHARE = 0.1


class LookUp(NamedTuple):
    word: str
    row: int | None
    occurrences: int | None  # None if unknown
    status: str


class Dropped(NamedTuple):
    """The words of the corpus that have no row."""

    words: int
    share_of_words: float
    share_of_tokens: float
    examples: tuple[str, ...]


@analysis(lambda call: f"Each word of “{call.sentence}” was looked up in the vocabulary.")
def look_up_words(sentence: str, vectors: Vectors, corpus: Corpus | None = None) -> list[LookUp]:
    """Every word in order, cut by the corpus's rules if there is one.

    >>> vectors = engine.train(engine.sample("four-sentences").corpus()).vectors
    >>> [(found.word, found.row) for found in measures.look_up_words("The badger hunts", vectors)]
    [('The', 0), ('badger', None), ('hunts', 3)]
    """
    found = []
    for word in sentence_words(sentence, corpus):
        row = vectors.words.find(word)
        occurrences = corpus.frequency(word) if corpus else None
        missing = NOT_LISTED if corpus is None else TOO_RARE if occurrences else NEVER_SEEN
        found.append(LookUp(word, row, occurrences, missing if row is None else HAS_ROW))
    return found


def sentence_words(sentence: str, corpus: Corpus | None) -> list[str]:
    # Vectors from elsewhere may keep capitals, and a look-up falls back on lower case.
    cased = (word for word, _, _ in Rule(lowercase=False).split(sentence))
    words = corpus.split(sentence) if corpus else list(cased)
    if not 0 < len(words) <= MAX_WORDS:
        raise InputError(f"Type a sentence of 1 to {MAX_WORDS} words. This has {len(words):,}.")
    return words


@analysis()
def dropped_words(corpus: Corpus, vectors: Vectors) -> Dropped:
    """The corpus's words that have no vector, and their share of its words and tokens.

    Both list their words by falling frequency, so the dropped ones are the corpus's last.

    >>> corpus = engine.sample("four-sentences").corpus()
    >>> vectors = engine.train(engine.count(corpus, min_count=2)).vectors
    >>> dropped = measures.dropped_words(corpus, vectors)
    >>> dropped.examples, dropped.share_of_tokens
    (('flies', 'runs'), 0.1)
    """
    kept = len(vectors.words)
    counts = corpus.frequencies[kept:]
    spread = corpus.words[kept :: max(1, len(counts) // 20)]
    examples = tuple(word for word in spread if word.isalpha())[:3]
    share_of_tokens = float(counts.sum() / corpus.n_tokens)
    return Dropped(len(counts), len(counts) / len(corpus.words), share_of_tokens, examples)


@analysis(lambda call: f"The vector for unknown words is the mean of the rarest {_RARE_SHARE:.0%}.")
def nearest_to_unknown(vectors: Vectors, count: int = 5) -> list[tuple[str, float]]:
    """The neighbours of an <UNK> made in a usual way: the mean of the rarest tenth of the rows.

    >>> nearest = measures.nearest_to_unknown(engine.sample("wikipedia").vectors())
    >>> "although" in dict(nearest)  # a word of no subject
    True
    """
    rarest = vectors.matrix[-max(1, round(_RARE_SHARE * len(vectors.words))) :]
    return nearest_to_vector(vectors, np.mean(rarest, axis=0), count)


def without_a_row(found: Sequence[LookUp]) -> list[str]:
    return list(dict.fromkeys(entry.word for entry in found if entry.row is None))
