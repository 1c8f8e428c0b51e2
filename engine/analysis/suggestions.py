"""Words worth looking at, so that every page opens on something."""

from dataclasses import dataclass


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
    curated: bool = True  # False if guessed from the text: "opposites" may then be merely close
