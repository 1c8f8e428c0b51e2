"""Words worth looking at, so that every page opens on something."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import count
from statistics import median_high

import numpy as np

from engine.counts.table import Counts
from engine.models.vectors import Vectors
from engine.text.cleaning import english_stop_words
from engine.vocabulary import Vocabulary

_CANDIDATES = 1000
_PAIRS = ("ice steam", "war peace", "cat dog", "king queen", "man woman")
_OPPOSITES = ("hot cold", "good bad", "high low", "large small", "old new")
_SYNONYMS = ("big large", "begin start", "buy purchase", "quick fast", "almost nearly")
_FORMS = ("play playing", "work working", "walk walking")
_AMBIGUOUS = ("bank", "bat", "spring", "right", "light", "state")
_AXIS = ("he she", "man woman", "his her", "father mother")
_RELATIONS = (
    ("man woman", "king queen", "he she", "father mother", "boy girl"),
    ("france paris", "italy rome", "england london", "germany berlin", "spain madrid"),
    ("year years", "day days", "word words", "thing things", "state states"),
)
_FUNCTION_WORDS = english_stop_words()


@dataclass(frozen=True)
class Suggestions:
    """Every word is in the vocabulary, but for `unseen`."""

    word: str  # one with good neighbours
    pair: tuple[str, str]  # two whose ratios are telling
    probes: tuple[str, ...]  # for that pair; empty to find them automatically
    analogy: tuple[str, str, str]  # a is to b as c is to ?
    analogy_pairs: tuple[tuple[str, str], ...]  # more pairs with the relation of a to b
    ambiguous: str  # one with several senses
    opposites: tuple[str, str]
    synonyms: tuple[str, str]
    forms: tuple[str, str]  # two forms of one word
    unseen: str  # not in the vocabulary, but spelt like a word that is
    axis: tuple[tuple[str, str], ...]  # pairs that make a direction, such as (he, she)
    axis_words: tuple[str, ...]  # words to lay along it
    highlights: tuple[str, ...]  # 8 to 25 words for a heat map and for labels on a map
    sentence: str  # a short one with a word that has no row
    curated: bool = True  # False if guessed from the text
    true_pairs: bool = True  # False if `opposites` and `synonyms` are merely close


def suggest(
    words: Vocabulary, vectors: Vectors | None = None, counts: Counts | None = None
) -> Suggestions:
    """Well-known English examples where the vocabulary has them, else the text's own words.

    `vectors` and `counts` must have all the words. A vocabulary too small
    to fill a field repeats its words.
    """
    content = content_words(words)
    a, b = content[0], content[1 % len(content)]
    common = len(words) // 4 + _CANDIDATES  # a famous example is no good if it hardly occurs

    def known(examples: Iterable[str]) -> list[tuple[str, ...]]:
        groups = (tuple(example.split()) for example in examples)
        return [group for group in groups if all(words.rows.get(w, common) < common for w in group)]

    def pair(examples: Iterable[str], fallback: tuple[str, str]) -> tuple[str, str]:
        return next(((x, y) for x, y in known(examples)), fallback)

    close = _with_neighbour(content, vectors)
    also_close = _with_neighbour([w for w in content if w not in close] or content, vectors)
    related = max(([(x, y) for x, y in known(pairs)] for pairs in _RELATIONS), key=len)
    if len(related) < 2:
        related = [close, also_close]
    forms = pair(_FORMS, _two_forms(content, words) or (a, b))
    typos = (forms[0] + forms[0][-1] * n for n in count(1))  # a held key works in any script
    unseen = next(typo for typo in typos if typo not in words)
    return Suggestions(
        word=a,
        pair=pair(_PAIRS, _two_with_contexts(content, counts)),
        probes=(),
        analogy=(*related[0], related[1][0]),
        analogy_pairs=tuple(related[1:]),
        ambiguous=next((word for (word,) in known(_AMBIGUOUS)), a),
        opposites=pair(_OPPOSITES, close),
        synonyms=pair(_SYNONYMS, also_close),
        forms=forms,
        unseen=unseen,
        axis=tuple((x, y) for x, y in known(_AXIS)) or ((a, b),),
        axis_words=tuple(content[2:14] or content),
        highlights=tuple(content[:16]),
        sentence=" ".join(dict.fromkeys([words[0], a, unseen, b])),
        curated=False,
        true_pairs=False,
    )


def content_words(words: Vocabulary) -> list[str]:
    """Frequent words first, and the likely function words of any language last."""
    leading = words[:_CANDIDATES]
    english = len(_FUNCTION_WORDS.intersection(leading[:20])) >= min(len(leading), 20) / 4
    # Without a list for the language, function words are known by being frequent or short.
    skipped = 0 if english else min(len(words) // 10, 60)
    shortest = min(4, median_high(map(len, leading)))

    def unlikely(row: int) -> tuple[bool, bool]:
        word = leading[row]
        empty = word.lower() in _FUNCTION_WORDS or not word[:1].isalpha() or "'" in word
        return empty, row < skipped or len(word) < shortest

    return [leading[row] for row in sorted(range(len(leading)), key=unlikely)]


def _with_neighbour(content: list[str], vectors: Vectors | None) -> tuple[str, str]:
    """The first word, and the nearest of the others; without vectors, the next."""
    word, others = content[0], content[1:] or content
    if vectors is None:
        return word, others[0]
    rows = [vectors.words.row(other) for other in others]
    return word, others[int(np.argmax(vectors.unit(rows) @ vectors[word]))]


def _two_with_contexts(content: list[str], counts: Counts | None) -> tuple[str, str]:
    if counts is not None:
        content = [w for w in content if counts.row_totals[counts.words.row(w)]] or content
    return content[0], content[1 % len(content)]


def _two_forms(content: list[str], words: Vocabulary) -> tuple[str, str] | None:
    """A word that is another word with a short ending."""
    splits = ((word[:-cut], word) for word in content for cut in (1, 2, 3) if len(word) > cut + 3)
    return next((split for split in splits if split[0] in words.rows), None)
