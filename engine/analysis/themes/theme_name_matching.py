"""Matching of user-given theme names to new themes, by the similarity of their words."""

from collections.abc import Mapping, Sequence

_MIN_SIMILARITY = 0.4


def match_names(
    themes: Sequence[Sequence[str]], named: Mapping[str, Sequence[str]]
) -> dict[int, str]:
    """For each theme that has a name, its key in `named`, which holds the words that were named.

    The most similar pairs are matched first, and a name goes to one theme only.
    """
    pairs = [
        (_similarity(words, before), theme, key)
        for theme, words in enumerate(themes)
        for key, before in named.items()
    ]
    matches: dict[int, str] = {}
    for similarity, theme, key in sorted(pairs, key=lambda pair: -pair[0]):
        if similarity >= _MIN_SIMILARITY and theme not in matches and key not in matches.values():
            matches[theme] = key
    return matches


def _similarity(a: Sequence[str], b: Sequence[str]) -> float:
    """The cosine of two ranked lists, in which the word of rank r weighs 1 / √(r + 2)."""
    first, second = ({w: (rank + 3) ** -0.5 for rank, w in enumerate(words)} for words in (a, b))
    squares = sum(x * x for x in first.values()) * sum(x * x for x in second.values())
    return sum(x * second.get(word, 0) for word, x in first.items()) / max(squares**0.5, 1e-9)
