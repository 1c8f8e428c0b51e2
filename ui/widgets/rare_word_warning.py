"""The warning that goes with any result about a word seen only a few times, or never."""

from engine.models.vectors import Vectors
from ui.frame import escaping, findings

FEW_OCCURRENCES = 20
_NO_LENGTH = 1e-3  # the ridge penalty shrinks vectors with no data to below this norm


def warn_if_rare(vectors: Vectors, *words: str) -> None:
    """Warn of rare words, and of words whose vector fastText built from n-grams alone."""
    if vectors.subwords and (unseen := [w for w in dict.fromkeys(words) if w not in vectors]):
        findings.note(
            f":orange[:material/warning:] The model never learnt {escaping.words(unseen)}. "
            "fastText builds a vector for such a word from pieces of its spelling, so the vector "
            "says nothing about how the word is used."
        )
    if vectors.frequencies is None:
        return
    if vectors.norms.max() < _NO_LENGTH:
        findings.note(
            ":orange[:material/warning:] Every vector is almost zero, so these cosines mean "
            "nothing. No word has typical context words in this text. Add more varied text."
        )
    rows = dict.fromkeys(row for word in words if (row := vectors.words.find(word)) is not None)
    rare = [
        f"{escaping.word(vectors.words[row])} occurs only "
        + ("once" if count == 1 else f"{count} times")
        for row in rows
        if (count := int(vectors.frequencies[row])) < FEW_OCCURRENCES
    ]
    if rare:
        more = f", and {len(rare) - 3} more words are rare" if len(rare) > 3 else ""
        findings.note(
            f":orange[:material/warning:] {', '.join(rare[:3])}{more}. "
            "With so few examples, a word's vector may be largely chance."
        )
