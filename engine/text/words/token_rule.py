"""The tokenisation rule of a corpus. Queries are tokenised by the same rule."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from icu4py.breakers import WordBreaker

from engine.limits import MAX_TOKEN_CHARACTERS
from engine.text.words.lemmas import base_form
from engine.text.words.word_boundaries import is_emoji, pieces
from engine.vocabulary import lower_case, normalise, plain_spelling

# A stored corpus names its rule, so the rule behind a name must never change.
WORDS, UNICODE_WORDS, WHITESPACE = "words-2", "words", "whitespace"
RULE_NAMES = (WORDS, UNICODE_WORDS, WHITESPACE)
RULE_OF_OPTION = {"words": WORDS, "whitespace": WHITESPACE}

Word = tuple[str, int, int]  # normalised, and the offset and length of its bytes as written

_PUNCTUATED = re.compile(r"""(["(\[]*)([A-Za-z]{1,40})[")\],.;:!?]*""")
_SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹"


@dataclass(frozen=True)
class Rule:
    name: str = WORDS
    lowercase: bool = True
    language: str = ""
    emoji: bool = False
    join_forms: bool = False

    def is_like(self, other: "Rule") -> bool:
        """Whether the two spell nearly all words alike, so that their counts can be compared."""
        mine, theirs = ((r.name == WHITESPACE, r.lowercase, r.join_forms) for r in (self, other))
        return mine == theirs

    def describe(self) -> str:
        """Describe the rule for a methods paragraph."""
        place = "white space" if self.name == WHITESPACE else "Unicode word breaks"
        case = "lower-cased" if self.lowercase else "kept in their case"
        language = f" (language: {self.language})" if self.language else ""
        dropped = [] if self.name == WHITESPACE else ["punctuation"]
        if self.name == WORDS:
            dropped += ["links", "email addresses"]
        if self.name == UNICODE_WORDS or (self.name == WORDS and not self.emoji):
            dropped.append("emoji")
        dropped.append(f"words of over {MAX_TOKEN_CHARACTERS} characters")
        return f"Words were split at {place} and {case}{language}. Left out: {', '.join(dropped)}."

    def split(self, text: str) -> list[Word]:
        """Return each word of the text, with its byte offset and length."""
        # Most chunks of most texts are one plain word, with at most some punctuation around it.
        if text.isascii() and not self.join_forms and self.language != "tr":
            if text.isalpha() and len(text) <= MAX_TOKEN_CHARACTERS:
                return [(text.lower() if self.lowercase else text, 0, len(text))]
            if self.name == WORDS and (found := _PUNCTUATED.fullmatch(text)):
                word = found[2].lower() if self.lowercase else found[2]
                return [(word, found.end(1), len(word))]
        words = []
        characters = offset = 0
        for start, piece in self._pieces(text):
            if len(piece) <= MAX_TOKEN_CHARACTERS and (word := self._word(piece)):
                offset += len(text[characters:start].encode())
                characters = start
                words.append((word, offset, len(text[start : start + len(piece)].encode())))
        return words

    def _pieces(self, text: str) -> Iterator[tuple[int, str]]:
        if self.name == WORDS:
            yield from pieces(text, self.language)
            return
        start = 0
        for piece in (
            re.split(r"(\s+)", text) if self.name == WHITESPACE else WordBreaker(text, "en")
        ):
            yield start, piece
            start += len(piece)

    def _word(self, piece: str) -> str:
        """The spelling under which the piece is counted; "" if it is no word."""
        if self.name != WORDS:
            word = normalise(piece, self.lowercase)
            is_word = word.strip() if self.name == WHITESPACE else any(map(str.isalnum, word))
            return self.joined(word, word) if is_word else ""
        if not piece.isascii() and is_emoji(piece):
            return plain_spelling(piece) if self.emoji else ""
        word = plain_spelling(piece)
        if not any(map(str.isalnum, word.strip(_SUPERSCRIPTS))):  # a footnote's mark is no word
            return ""
        return self.joined(lower_case(word, self.language) if self.lowercase else word, word)

    def joined(self, word: str, written: str) -> str:
        """Return the word's lemma if `join_forms` is set, and otherwise the word itself."""
        if not self.join_forms:
            return word
        base = base_form(written if self.language == "de" else word, self.language)
        return lower_case(base, self.language) if self.lowercase else base
