"""Words in a fixed order, and how a typed word finds its row."""

import difflib
import unicodedata
from functools import cached_property
from itertools import islice

from engine.errors import InputError

# Differences of typesetting only: curly apostrophes, ligatures, soft hyphens, invisible marks.
_TYPESETTING = str.maketrans(
    {"’": "'", "‘": "'"}
    | {chr(code): unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
    | dict.fromkeys("\u00ad\u200b\u200e\u200f\u2060\ufeff", "")
)
_SPELLING_CANDIDATES = 30_000


def normalise(word: str, lowercase: bool) -> str:
    """The one spelling under which a word is counted and looked up."""
    word = word.lower() if lowercase else word
    return word if word.isascii() else unicodedata.normalize("NFC", word.translate(_TYPESETTING))


class Vocabulary(tuple[str, ...]):
    """A tuple of distinct words, most frequent first, with look-up in constant time."""

    @cached_property
    def rows(self) -> dict[str, int]:
        return {word: row for row, word in enumerate(self)}

    def __contains__(self, word: object) -> bool:
        return isinstance(word, str) and self.find(word) is not None

    def find(self, word: str) -> int | None:
        """The row of the word as typed, else normalised, else in lower case."""
        if word in self.rows:
            return self.rows[word]
        cased, lower = (normalise(word.strip(), lowercase) for lowercase in (False, True))
        return self.rows.get(cased, self.rows.get(lower))

    def row(self, word: str) -> int:
        """As `find`, but an unknown word is an error that suggests near spellings."""
        row = self.find(word)
        if row is None:
            near = self.near_spellings(word)
            hint = f"Did you mean {', '.join(near)}?" if near else "Try another word."
            raise InputError(
                f"“{word}” is not in the vocabulary: it never occurs, or is under the minimum "
                f"count. {hint}"
            )
        return row

    def near_spellings(self, word: str, count: int = 3) -> list[str]:
        typed = normalise(word.strip(), lowercase=True)
        alike = [w for w in islice(self, _SPELLING_CANDIDATES) if abs(len(w) - len(typed)) <= 2]
        return difflib.get_close_matches(typed, alike, count, cutoff=0.7)
