"""Suggested corrections of a query. Each suggestion has been run and has hits."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from engine.analysis.search.concordance_sort import sort_form
from engine.analysis.search.query_matching import search
from engine.analysis.search.query_parser import as_query, looks_like_regex, unmatched
from engine.errors import InputError
from engine.text.corpus import Corpus
from engine.vocabulary import Vocabulary

_TRIED, _OFFERED = 12, 4
_CORRECTED_WORDS = 3
_REGEX_SIGNS = {r"(\.|\\w)[*+]|%": "*", r"\[.+?\]|\.(?=\w)|\\w": "?", r"\\b|[\^$+]": ""}
_OTHER_OR = re.compile(r"\s+(?:OR|or|\|\|)\s+|\s*[,;/]\s*")


class Hints(NamedTuple):
    absent: tuple[str, ...]  # words and wildcards that fit nothing in the text
    left_out: tuple[str, ...]  # words that occur in the text but were dropped in tokenisation
    regex: bool  # whether the query seems to be a regular expression
    offers: tuple[tuple[str, int], ...]  # other queries, each with its number of hits


def hints(corpus: Corpus, query: str, found: int = 0) -> Hints:
    """Suggest other queries. If `found` hits exist, only the alternatives are checked."""
    missing = unmatched(corpus, query) if "|" in query or not found else []
    if found and not missing:
        return Hints((), (), False, ())
    regex = looks_like_regex(query)
    left_out = [word for word in missing[:_CORRECTED_WORDS] if _is_written(corpus, word)]
    guesses = dict.fromkeys(_guesses(corpus, query, missing, left_out, found))
    counted = ((guess, _hit_count(corpus, guess)) for guess in islice(guesses, _TRIED))
    offers = (offer for offer in counted if offer[1] > found)
    absent = tuple(word for word in missing if word not in left_out)
    return Hints(absent, tuple(left_out), regex, tuple(islice(offers, _OFFERED)))


def _hit_count(corpus: Corpus, guess: str) -> int:
    with suppress(InputError):
        return len(search(corpus, guess))
    return 0


def _guesses(
    corpus: Corpus, query: str, missing: list[str], left_out: list[str], found: int
) -> Iterator[str]:
    """Yield candidate queries, the most likely first."""
    if looks_like_regex(query):
        plain = query
        for signs, wildcard in _REGEX_SIGNS.items():
            plain = re.sub(signs, wildcard, plain)
        yield plain
    if _OTHER_OR.search(query):
        parts = [part for part in _OTHER_OR.split(query) if part]
        yield (" | " if any(" " in part for part in parts) else "|").join(parts)
    if left_out:
        yield " ".join(_replaced(query, dict.fromkeys(left_out, "")).split())
    if "?" in query:
        yield query.replace("?", "")
    absent = [word for word in missing[:_CORRECTED_WORDS] if word not in left_out]
    near = {word: _similar_spellings(corpus, word) for word in absent}
    for choice in range(max(map(len, near.values()), default=0)):
        yield _replaced(query, {w: a[min(choice, len(a) - 1)] for w, a in near.items() if a})
    for form in ("{}*", "*{}*"):
        yield _replaced(query, {word: form.format(word.strip("*")) for word in near})
    chunks = query.split()
    if len(chunks) > 1 and not found:
        yield re.sub(r"\s*\|\s*", " | ", query)
        words = [chunk for chunk in chunks if chunk.strip("*.…|") and chunk != "AND"]
        yield " ... ".join(words)
        yield " ".join(reversed(words))
        yield "|".join(words)


def _similar_spellings(corpus: Corpus, word: str) -> list[str]:
    """Near spellings, accent variants first. A wildcard is compared with the starts of words."""
    stem = word.rstrip("*")
    if re.search(r"[*?]", stem):
        return []
    if stem == word:
        letters = sort_form(word)
        same = [w for w in corpus.words if (w if w.isascii() else sort_form(w)) == letters]
        return [as_query(w) for w in dict.fromkeys([*same, *corpus.words.near_spellings(word)])]
    starts = Vocabulary(dict.fromkeys(known[: len(stem)] for known in corpus.words[:30_000]))
    return [as_query(near) + "*" for near in starts.near_spellings(stem)]


def _replaced(query: str, words: dict[str, str]) -> str:
    for old, new in words.items():
        pieces = re.split(rf"(?<![\w*?]){re.escape(old)}(?![\w*?])", query, flags=re.IGNORECASE)
        query = new.join(pieces)
    return query


def _is_written(corpus: Corpus, word: str) -> bool:
    """Whether the raw text has the word between spaces, as it has a dropped stop word."""
    return word.isalnum() and f" {word} ".encode() in corpus.text
