"""A named list of words, phrases and wildcards, which is accepted wherever a query is."""

from __future__ import annotations

import hashlib
from base64 import urlsafe_b64encode
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeAlias

import numpy as np

from engine.analysis.search.concordance import Concordance, word_concordance
from engine.analysis_registry import quoted
from engine.errors import InputError
from engine.html_display import summary_html
from engine.text.corpus import Corpus

MAX_ENTRIES = 20_000
MAX_NAME_CHARACTERS = 80
MAX_ENTRY_CHARACTERS = 200

_HASHED_TOKENS = 12  # on each side of an occurrence
_HASH_CHARACTERS = 8


class SenseLimit(NamedTuple):
    """Which occurrences of a word have the wanted sense.

    An occurrence is known by a hash of the text around it, so it is recognised in any selection.
    One that is in neither set has never been labelled, and counts.
    """

    word: str
    sense: str
    inside: str  # the hashes, joined
    outside: str

    def judge(self, corpus: Corpus) -> tuple[np.ndarray, int]:
        """The positions in other senses, and how many occurrences have no label."""
        if self.word not in corpus.words:
            return np.empty(0, np.int64), 0
        lines = word_concordance(corpus, self.word)
        hashes, inside, outside = _line_hashes(lines), _split(self.inside), _split(self.outside)
        unlabelled = sum(each not in inside and each not in outside for each in hashes)
        return lines.positions[[each in outside for each in hashes]], unlabelled


@dataclass(frozen=True, repr=False)
class WordList:
    """Each entry is a query. A hit that lies within a match of an exclusion is left out.

    >>> import engine
    >>> curtain = engine.WordList("curtain", ["curtain*"], exclude=["iron curtain"])
    >>> hits = engine.search(engine.sample("sotu").corpus(), curtain)
    >>> any(line.left[0].lower().endswith("iron ") for line in hits.lines())
    False
    """

    name: str
    entries: Sequence[str]
    exclude: Sequence[str] = ()
    senses: Sequence[SenseLimit] = ()  # made by `limited_to`

    def __post_init__(self) -> None:
        name = " ".join(self.name.split()) if isinstance(self.name, str) else ""
        if not 0 < len(name) <= MAX_NAME_CHARACTERS:
            raise InputError(f"A word list needs a name of 1 to {MAX_NAME_CHARACTERS} characters.")
        object.__setattr__(self, "name", name)
        object.__setattr__(self, "entries", _checked(self.entries, "entries"))
        object.__setattr__(self, "exclude", _checked(self.exclude, "exclusions"))
        senses = tuple(SenseLimit(*map(str, limit)) for limit in self.senses)
        object.__setattr__(self, "senses", senses)

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return f"WordList({self.name!r}, {len(self.entries):,} entries)"

    def _repr_html_(self) -> str:
        entries = [*self.entries, *self.exclude]
        roles = ["counted"] * len(self.entries) + ["excluded"] * len(self.exclude)
        summary = f"Word list “{self.name}”: {len(self.entries):,} entries"
        limits = "".join(f"; “{limit.word}” only as “{limit.sense}”" for limit in self.senses)
        return summary_html(summary + limits, {"entry": entries, "role": roles}, len(entries))

    def to_python(self) -> str:
        arguments = [repr(self.name), repr(list(self.entries))]
        if self.exclude:
            arguments.append(f"exclude={list(self.exclude)!r}")
        if self.senses:
            arguments.append(f"senses={[tuple(limit) for limit in self.senses]!r}")
        return f"engine.WordList({', '.join(arguments)})"

    def limited_to(self, corpus: Corpus, word: str, wanted: np.ndarray, sense: str) -> WordList:
        """The list in which the word counts only where `wanted` is true.

        `wanted` has a value for each occurrence, as `find_senses(...).labels == 0` has. Labels that
        the same `sense` was given in other texts are kept.
        """
        word = corpus.words[corpus.words.row(word)]
        hashes = _line_hashes(word_concordance(corpus, word))
        if len(wanted) != len(hashes):
            raise InputError(
                f"“{word}” occurs {len(hashes):,} times, but {len(wanted):,} labels were given."
            )
        inside = {each for each, is_wanted in zip(hashes, wanted, strict=True) if is_wanted}
        outside = set(hashes) - inside
        for earlier in self.senses:
            if (earlier.word, earlier.sense) == (word, sense):
                inside |= _split(earlier.inside).difference(hashes)
                outside |= _split(earlier.outside).difference(hashes)
        limit = SenseLimit(word, sense, "".join(sorted(inside)), "".join(sorted(outside)))
        return replace(self, senses=sorted([*self.without_limit(word).senses, limit]))

    def without_limit(self, word: str) -> WordList:
        return replace(self, senses=[limit for limit in self.senses if limit.word != word])


Query: TypeAlias = str | WordList


def described(query: Query) -> str:
    """The query as a methods paragraph names it."""
    if isinstance(query, str):
        return quoted(query)
    parts = [quoted(query.entries) or "no entries"]
    if query.exclude:
        parts.append(f"except within {quoted(query.exclude)}")
    parts += [
        f"without the occurrences of “{limit.word}” labelled with a sense other than "
        f"“{limit.sense}”"
        for limit in query.senses
    ]
    return f"the word list “{query.name}” ({'; '.join(parts)})"


def _checked(entries: Iterable[str], kind: str) -> tuple[str, ...]:
    """The entries without blanks and repeats."""
    if isinstance(entries, str):
        raise InputError(f"Give the {kind} as a list, such as [{entries[:40]!r}].")
    found: dict[str, None] = {}
    for entry in entries:
        if not isinstance(entry, str):
            raise InputError(f"The {kind} of a word list are text, and {entry!r} is not.")
        if len(entry) > MAX_ENTRY_CHARACTERS:
            raise InputError(
                f"“{entry[:40]}…” has more than {MAX_ENTRY_CHARACTERS} characters. "
                "Give each word or phrase an entry of its own."
            )
        if entry.strip():
            found[" ".join(entry.split())] = None
        if len(found) > MAX_ENTRIES:
            raise InputError(f"A word list can have {MAX_ENTRIES:,} {kind}. Divide it in two.")
    return tuple(found)


def _line_hashes(lines: Concordance) -> list[str]:
    corpus, positions = lines.corpus, lines.positions
    opening, closing = lines.segment_edges()
    first = np.maximum(opening, positions - _HASHED_TOKENS)
    last = np.minimum(closing, positions + _HASHED_TOKENS)
    starts = corpus.token_starts
    cuts = np.column_stack([starts[first], starts[positions], starts[last]])
    cuts[:, 2] += corpus.token_lengths[last]
    marked = (corpus.text[a:b] + b"\n" + corpus.text[b:c] for a, b, c in cuts.tolist())
    digests = (hashlib.blake2b(line, digest_size=6).digest() for line in marked)
    return [urlsafe_b64encode(digest).decode() for digest in digests]


def _split(hashes: str) -> set[str]:
    return {hashes[n : n + _HASH_CHARACTERS] for n in range(0, len(hashes), _HASH_CHARACTERS)}
