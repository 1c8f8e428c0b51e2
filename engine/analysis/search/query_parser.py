"""The query parser, which turns each slot of a query into the set of words that match it.

Wildcards are matched against the vocabulary, never against the text, and nothing that is typed
becomes a regular expression that could backtrack. docs/search.md gives the syntax.
"""

from __future__ import annotations

import math
import re
from collections.abc import Iterable
from functools import cached_property
from itertools import chain, islice, product
from typing import NamedTuple

from engine.analysis.search.search_indexes import PositionIndex, WildcardIndex
from engine.analysis.search.unspaced_scripts import can_be_cut, segmentations
from engine.analysis.search.word_list import Query
from engine.errors import InputError
from engine.text.corpus import Corpus
from engine.vocabulary import normalise

GAP_WORDS = 4  # the most words that `...` matches
MAX_CHARACTERS = 1000
MAX_PLACES = 30  # of one phrase
MAX_PHRASES = 20  # that the alternatives within one phrase may spell

_GAPS = ("...", "…", "**")
_OPERATORS = (*_GAPS, "*", "?", "|")
_CHUNK = re.compile(r"(?:\\.|\S)+")
_ALTERNATIVE = re.compile(r"(?:\\.|[^|])+")
_ESCAPED = re.compile(r"\\(.)")
_WILDCARD = re.compile(r"[*?]")
_STAR, _MARK = "qzxqa", "qzxqb"  # letters, so that the token rule leaves wildcards in their words
_REGEX = re.compile(r"\.[*+]|\\[wbds]|\[.+\]|\{\d*,?\d+\}|^\^|\w[$%+]$")


class QuerySlot(NamedTuple):
    """One word of a phrase."""

    typed: str
    rows: frozenset[int] | None  # of `corpus.words`; None for any word
    optional: bool = False


Phrase = tuple[QuerySlot, ...]
_ANY, _OPTIONAL = QuerySlot("*", None), QuerySlot("...", None, optional=True)


def as_query(word: str) -> str:
    """The query that matches exactly this token, with its special characters escaped."""
    return "\\" + word if word in _GAPS[:2] else re.sub(r"([*?|\\\s])", r"\\\1", word)


def expand_query(query: str, word: str) -> str:
    """The query that also finds the word."""
    return query + (" | " if len(_CHUNK.findall(query)) > 1 else "|") + as_query(word)


def looks_like_regex(query: str) -> bool:
    return any(_REGEX.search(chunk) for chunk in query.split())


def parse(corpus: Corpus, query: Query) -> list[Phrase]:
    """Parse a query into its alternative phrases. A word list's exclusions are not among them."""
    if isinstance(query, str):
        return _parse(_Parser(corpus), query)
    return _with_single_words_merged(list(chain(*parse_entries(corpus, query.entries))))


def parse_entries(corpus: Corpus, entries: Iterable[str]) -> list[list[Phrase]]:
    """The phrases of each entry. A list serves many corpora, so an entry may have no word here."""
    parser, parsed = _Parser(corpus), []
    for entry in entries:
        try:
            parsed.append([phrase for phrase in _phrases(parser, entry) if _has_word(phrase)])
        except InputError as error:
            raise InputError(f"The entry “{entry}” cannot be searched for. {error}") from error
    return parsed


def unmatched(corpus: Corpus, query: str) -> list[str]:
    """The words and wildcards of the query that fit no word of the corpus."""
    parser = _Parser(corpus)
    _parse(parser, query)
    return list(parser.unmatched)


def _parse(parser: _Parser, query: str) -> list[Phrase]:
    if len(query) > MAX_CHARACTERS:
        raise InputError(
            f"A query can have {MAX_CHARACTERS:,} characters. For more, make a word list."
        )
    phrases = _phrases(parser, query)
    if not phrases:
        raise InputError(
            "The query has no word in it, and punctuation cannot be searched for. Try a word, "
            "a phrase, or the start of a word with * after it."
        )
    if not all(map(_has_word, phrases)):
        raise InputError("A * alone stands for any word. Put a word beside it, as in “in * of”.")
    return _with_single_words_merged(phrases)


def _phrases(parser: _Parser, query: str) -> list[Phrase]:
    corpus = parser.corpus
    alternatives: list[list[str]] = [[]]
    for chunk in _CHUNK.findall(query):
        if chunk.startswith("|") and not _is_token(corpus, chunk):
            alternatives.append([])
        if chunk.strip("|") or _is_token(corpus, chunk):
            alternatives[-1].append(chunk)
        if re.search(r"[^\\]\|$", chunk) and not _is_token(corpus, chunk):
            alternatives.append([])
    return [phrase for chunks in alternatives for phrase in parser.phrases(chunks)]


def _has_word(phrase: Phrase) -> bool:
    return any(place.rows is not None for place in phrase)


def _is_token(corpus: Corpus, typed: str) -> bool:
    return typed not in _OPERATORS and normalise(typed, corpus.lowercase) in corpus.words.rows


def _require_few(phrases: int) -> None:
    if phrases > MAX_PHRASES:
        raise InputError(
            f"The alternatives in one phrase can make {MAX_PHRASES} combinations at most. Write "
            "whole phrases instead, with a space on each side of |."
        )


def _with_single_words_merged(phrases: list[Phrase]) -> list[Phrase]:
    """Merge the one-word alternatives into one slot, so that they take one pass over the text."""
    places = [phrase[0] for phrase in phrases if len(phrase) == 1]
    longer = list(dict.fromkeys(phrase for phrase in phrases if len(phrase) > 1))
    if not places:
        return longer
    rows = frozenset(chain.from_iterable(place.rows or () for place in places))
    return [(QuerySlot("|".join(place.typed for place in places), rows),), *longer]


class _Parser:
    def __init__(self, corpus: Corpus) -> None:
        self.corpus = corpus
        self.patterns: dict[str, frozenset[int]] = {}
        self.caseless: dict[str, list[int]] = {}
        self.unmatched: dict[str, None] = {}
        self.wildcards = WildcardIndex(corpus.words)

    @cached_property
    def caseless_wildcards(self) -> WildcardIndex:
        return WildcardIndex([word.lower() for word in self.corpus.words])

    @cached_property
    def positions(self) -> PositionIndex:
        return PositionIndex(self.corpus)

    def phrases(self, chunks: list[str]) -> list[Phrase]:
        choices = [found for chunk in chunks if (found := self._chunk_alternatives(chunk))]
        _require_few(math.prod(map(len, choices)))
        phrases = [_trimmed(tuple(chain.from_iterable(parts))) for parts in product(*choices)]
        if any(len(phrase) > MAX_PLACES for phrase in phrases):
            raise InputError(
                f"A phrase can have {MAX_PLACES} words, and “...” counts as {GAP_WORDS}. "
                "Search for a part of it."
            )
        return [joined for phrase in phrases if phrase for joined in self._joined_forms(phrase)]

    def _chunk_alternatives(self, chunk: str) -> list[Phrase]:
        """Parse the text between two spaces. `well-known|famous` is two words or one."""
        if chunk in _GAPS:
            return [(_OPTIONAL,) * GAP_WORDS]
        if _is_token(self.corpus, chunk):
            return [(self._word(chunk),)]
        readings = [
            reading
            for typed in _ALTERNATIVE.findall(chunk)
            for reading in self._segmentations(typed) or [self._places(typed)]
        ]
        self.unmatched |= {p.typed: None for p in chain(*readings) if p.rows == frozenset()}
        if (_ANY,) in readings:
            return [(_ANY,)]
        return _with_single_words_merged([reading for reading in readings if reading])

    def _segmentations(self, typed: str) -> list[Phrase]:
        """The runs of tokens that spell a wildcard in a script without spaces."""
        if not _WILDCARD.search(_ESCAPED.sub("", typed)) or not can_be_cut(typed):
            return []
        pattern = self._wildcard(typed).typed
        if len(pattern) > MAX_PLACES:
            return []
        every = segmentations(self.corpus, pattern, self.wildcards, self.positions)
        ways = islice(every, MAX_PHRASES + 1)
        return [tuple(QuerySlot(*piece) for piece in way) for way in ways]

    def _places(self, typed: str) -> Phrase:
        plain = _ESCAPED.sub(r"\1", typed)
        if _is_token(self.corpus, typed) or (plain != typed and plain in self.corpus.words):
            return (self._word(plain if plain in self.corpus.words else typed),)
        if not _WILDCARD.search(_ESCAPED.sub("", typed)):
            return tuple(map(self._word, self.corpus.split(plain)))
        whole = self._wildcard(typed)
        if whole.rows != frozenset() or self.corpus.token_rule == "whitespace":
            return (whole,)
        if looks_like_regex(typed):  # `marr.*` must not be read as `marr *`
            return (whole,)
        pieces = self.corpus.split(plain.replace("*", _STAR).replace("?", _MARK))
        pieces = [piece.replace(_STAR, "*").replace(_MARK, "?") for piece in pieces]
        places = [self._wildcard(p) if _WILDCARD.search(p) else self._word(p) for p in pieces]
        return tuple(places or [whole])

    def _word(self, typed: str) -> QuerySlot:
        """Match a word as typed, or in any case if a cased corpus lacks that spelling."""
        word, rows = normalise(typed, self.corpus.lowercase), self.corpus.words.rows
        if word in rows:
            return QuerySlot(word, frozenset([rows[word]]))
        if not self.corpus.lowercase and not self.caseless:
            for known, row in rows.items():
                self.caseless.setdefault(known.lower(), []).append(row)
        return QuerySlot(word, frozenset(self.caseless.get(word.lower(), ())))

    def _wildcard(self, typed: str) -> QuerySlot:
        if not typed.strip("*"):
            return _ANY
        pattern = normalise(typed, self.corpus.lowercase)
        if pattern not in self.patterns:
            rows = self.wildcards.matching(pattern)
            if not rows and not self.corpus.lowercase:
                rows = self.caseless_wildcards.matching(pattern.lower())
            self.patterns[pattern] = rows
        return QuerySlot(pattern, self.patterns[pattern])

    def _joined_forms(self, phrase: Phrase) -> list[Phrase]:
        """The phrase, and its forms in a corpus that joined `new york` into `new_york`."""
        forms = [phrase]
        for start in reversed(range(len(phrase))):
            for stop in range(start + 2, min(start + 4, len(phrase)) + 1):
                names = [place.typed for place in phrase[start:stop]]
                if "_".join(names) in self.corpus.words:
                    joined = self._word("_".join(names))
                    for name in names:
                        self.unmatched.pop(name, None)
                    apart = [form for form in forms if form[start:stop] == phrase[start:stop]]
                    forms += [(*form[:start], joined, *form[stop:]) for form in apart]
                    _require_few(len(forms))
        return forms


def _trimmed(phrase: Phrase) -> Phrase:
    """Remove optional gaps from both ends, where they have no effect."""
    needed = [number for number, place in enumerate(phrase) if not place.optional]
    return phrase[needed[0] : needed[-1] + 1] if needed else ()
