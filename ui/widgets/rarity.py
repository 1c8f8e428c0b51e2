"""The warning that goes with any result about a word seen only a few times."""

from engine.models.vectors import Vectors
from ui.frame import findings, literal

FEW_OCCURRENCES = 20


def warn_if_rare(vectors: Vectors, *words: str) -> None:
    """Says nothing of words that have no row, or of vectors that came without counts."""
    if vectors.frequencies is None:
        return
    rows = dict.fromkeys(row for word in words if (row := vectors.words.find(word)) is not None)
    rare = [
        f"{literal.word(vectors.words[row])} occurs only "
        + ("once" if count == 1 else f"{count} times")
        for row in rows
        if (count := int(vectors.frequencies[row])) < FEW_OCCURRENCES
    ]
    if rare:
        more = f", and {len(rare) - 3} more words are rare" if len(rare) > 3 else ""
        findings.note(
            f":orange[:material/warning:] {', '.join(rare[:3])}{more}. "
            "A vector learnt from so little may owe much to chance."
        )
