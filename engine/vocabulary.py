"""The `Vocabulary` class, and the normalisation of words for counting and lookup."""

import difflib
import re
import unicodedata
from functools import cached_property
from itertools import islice

from engine.errors import UnknownWord

# Differences of typesetting only: curly apostrophes, ligatures, soft hyphens, invisible marks.
_TYPESETTING = str.maketrans(
    {"’": "'", "‘": "'"}
    | {chr(code): unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
    | dict.fromkeys("\u00ad\u200b\u200e\u200f\u2060\ufeff", "")
)
# Soft hyphen, tatweel, direction marks, zero-width spaces and variation selectors.
INVISIBLE = "".join(
    map(chr, [0xAD, 0x34F, 0x61C, 0x640, 0x200B, 0x200E, 0x200F, 0xFE0E, 0xFE0F, 0xFEFF])
) + "".join(map(chr, [*range(0x202A, 0x202F), *range(0x2060, 0x2070)]))
_PLAIN = str.maketrans(dict.fromkeys("’‘ʼ", "'") | dict.fromkeys(INVISIBLE, ""))
# Ligatures, Arabic letters by position, widths, and mathematical alphabets. NFKC on all else would
# also respell Thai, and turn ™ into letters.
_OTHER_SHAPES = re.compile("[ĲĳĿŀ\ufb00-\ufdef\ufe70-\ufefc\uff00-\uffef\U0001d400-\U0001d7ff]+")
_SPELLING_CANDIDATES = 30_000


def normalise(word: str, lowercase: bool) -> str:
    """Return the normalised spelling under which a word is counted and looked up."""
    word = word.lower() if lowercase else word
    return word if word.isascii() else unicodedata.normalize("NFC", word.translate(_TYPESETTING))


def plain_spelling(word: str) -> str:
    """The word without invisible marks, and with every letter in its usual shape and width."""
    if word.isascii():
        return word
    word = _OTHER_SHAPES.sub(lambda run: unicodedata.normalize("NFKC", run[0]), word)
    return unicodedata.normalize("NFC", word.translate(_PLAIN).replace(" ", ""))


def lower_case(word: str, language: str = "") -> str:
    """Lower-case a word. İ becomes i (Python would add a combining dot); in Turkish I becomes ı."""
    word = word.replace("İ", "i")
    return (word.replace("I", "ı") if language == "tr" else word).lower()


class Vocabulary(tuple[str, ...]):
    """A tuple of distinct words, most frequent first, with look-up in constant time."""

    @cached_property
    def rows(self) -> dict[str, int]:
        return {word: row for row, word in enumerate(self)}

    def __contains__(self, word: object) -> bool:
        return isinstance(word, str) and self.find(word) is not None

    def find(self, word: str) -> int | None:
        """Return the word's row, trying it as typed, then normalised, then in lower case."""
        if word in self.rows:
            return self.rows[word]
        word = word.strip()
        plain = plain_spelling(word)
        spellings = normalise(word, False), plain, normalise(word, True)
        for spelling in (*spellings, lower_case(plain), lower_case(plain, "tr")):
            if spelling in self.rows:
                return self.rows[spelling]
        return None

    def row(self, word: str) -> int:
        """As `find`, but an unknown word is an error that suggests near spellings."""
        row = self.find(word)
        if row is None:
            raise UnknownWord(word, len(self), self.near_spellings(word))
        return row

    def near_spellings(self, word: str, count: int = 3) -> list[str]:
        typed = normalise(word.strip(), lowercase=True)
        alike = [w for w in islice(self, _SPELLING_CANDIDATES) if abs(len(w) - len(typed)) <= 2]
        return difflib.get_close_matches(typed, alike, count, cutoff=0.7)
