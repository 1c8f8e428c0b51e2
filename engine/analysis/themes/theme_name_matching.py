"""Matching of user-given theme names to new themes, by the similarity of their words."""

from collections.abc import Mapping, Sequence

import numpy as np

from engine.analysis.themes.topic_model import Themes
from engine.text.corpus import Corpus

_MIN_SIMILARITY, _MIN_RATE = 0.4, 1.5


def match_names(
    themes: Sequence[Sequence[str]],
    named: Mapping[str, Sequence[str]],
    rates: Mapping[str, np.ndarray],
) -> dict[int, str]:
    """For each theme that has a name, its key in `named`, which holds the words that were named.

    The most similar pairs are matched first, and a name goes to one theme only. A name whose
    words head no theme goes to the theme in whose text they gather, by its `word_rates`.
    """
    similar = [
        (_similarity(words, before), theme, key)
        for theme, words in enumerate(themes)
        for key, before in named.items()
    ]
    gathered = [(float(own.max()), int(own.argmax()), key) for key, own in rates.items()]
    matches: dict[int, str] = {}
    for pairs, least in ((similar, _MIN_SIMILARITY), (gathered, _MIN_RATE)):
        for score, theme, key in sorted(pairs, key=lambda pair: -pair[0]):
            if score >= least and theme not in matches and key not in matches.values():
                matches[theme] = key
    return matches


def word_rates(corpus: Corpus, themes: Themes, words: Sequence[str]) -> np.ndarray:
    """The words' rate in each theme's text, as a multiple of their rate in the whole text."""
    rows = [row for word in words if (row := corpus.words.find(word)) is not None]
    labels = themes.column().at(np.flatnonzero(np.isin(corpus.tokens, rows)))
    hits = np.bincount(labels + 1, minlength=len(themes) + 1)[1:]
    return hits / max(len(labels), 1) / themes.shares


def _similarity(a: Sequence[str], b: Sequence[str]) -> float:
    """The cosine of two ranked lists, in which the word of rank r weighs 1 / √(r + 2)."""
    first, second = ({w: (rank + 3) ** -0.5 for rank, w in enumerate(words)} for words in (a, b))
    squares = sum(x * x for x in first.values()) * sum(x * x for x in second.values())
    return sum(x * second.get(word, 0) for word, x in first.items()) / max(squares**0.5, 1e-9)
