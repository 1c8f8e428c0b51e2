"""The `Corpus` class: a tokenised text, with each token's offset in the original."""

from __future__ import annotations

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from engine.errors import InputError, require_choice
from engine.html_display import summary_html
from engine.limits import MAX_TEXT_BYTES, require_memory
from engine.progress import SILENT, Progress
from engine.read_only_arrays import ReadOnlyArrays
from engine.text.chapters.headings import placed_headings
from engine.text.document import Document
from engine.text.language import LANGUAGES, language_of
from engine.text.segmentation import BOUNDARIES, one_segment_a_line
from engine.text.tokeniser import tokenise
from engine.text.words.lemmas import require_forms
from engine.text.words.token_rule import RULE_OF_OPTION, UNICODE_WORDS, Rule
from engine.vocabulary import Vocabulary

_BLOCK = 1 << 18  # NumPy widens indices to 64 bits, so long arrays are taken in blocks
_MOST_FOR_HEADINGS = 20_000_000  # characters; in more, chapters are sought only when asked for
_EXCERPTS, _EXCERPT_CHARACTERS = 100, 300  # sampled to detect the language


@dataclass(frozen=True, eq=False, repr=False)
class Corpus(ReadOnlyArrays):
    """A *position* is an index into `tokens`. A *segment* is a span that no window crosses."""

    words: Vocabulary
    frequencies: np.ndarray  # (words,) int64, falling
    tokens: np.ndarray  # (positions,) int32 rows of `words`
    segment_bounds: np.ndarray  # (segments + 1,) int64 positions
    document_bounds: np.ndarray  # (documents + 1,) int64 positions
    document_names: Sequence[str]
    metadata: Mapping[str, Sequence[str]]  # column -> a value for each document
    text: bytes  # UTF-8, as written, but with one segment a line
    token_starts: np.ndarray  # (positions,) uint32 bytes into `text`
    token_lengths: np.ndarray  # (positions,) uint16 bytes
    # Each chapter's first byte in `text`, and its title. None if they are yet to be sought.
    headings: tuple[tuple[int, str], ...] | None = None
    # The fields of `Rule`. The defaults are what a file or pickle that lacks them means.
    token_rule: str = UNICODE_WORDS
    lowercase: bool = True
    language: str = "?"  # a key of `LANGUAGES`, or "" for none of them; else it is found
    emoji: bool = False
    join_forms: bool = False
    label_columns: tuple[str, ...] | None = None  # shown in place of a name; None to propose them
    added_columns: tuple[tuple[str, str], ...] = ()  # by the reading options, each with its source

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.language and self.language not in LANGUAGES:
            object.__setattr__(self, "language", language_of(self.words, self.frequencies))

    def __repr__(self) -> str:
        return f"Corpus({self.n_tokens:,} tokens, {len(self.words):,} words)"

    def _repr_html_(self) -> str:
        documents = len(self.document_names)
        summary = f"Corpus: {self.n_tokens:,} tokens, {len(self.words):,} words"
        columns = {"document": self.document_names, "tokens": np.diff(self.document_bounds)}
        own = {f"document's {c}" if c in columns else c: v for c, v in self.metadata.items()}
        return summary_html(f"{summary}, {documents:,} documents", columns | own, documents)

    @property
    def n_tokens(self) -> int:
        return len(self.tokens)

    @property
    def rule(self) -> Rule:
        return Rule(self.token_rule, self.lowercase, self.language, self.emoji, self.join_forms)

    @cached_property
    def digest(self) -> str:
        """A hash that is equal for two corpora that give the same counts under every setting."""
        digest = hashlib.sha256("\n".join(self.words).encode())
        digest.update(self.tokens.data)
        digest.update(self.segment_bounds.data)
        return digest.hexdigest()

    def frequency(self, word: str) -> int:
        row = self.words.find(word)
        return 0 if row is None else int(self.frequencies[row])

    def vocabulary_size(self, min_count: int) -> int:
        """How many words reach the minimum count. They are the first rows of `words`."""
        size = int(np.count_nonzero(self.frequencies >= min_count))
        if size == 0:
            raise InputError(
                f"No word reaches the minimum count of {min_count:,}: the most frequent, "
                f"“{self.words[0]}”, has {self.frequencies[0]:,}. Lower the minimum count."
            )
        return size

    def positions(self, word: str) -> np.ndarray:
        """Where the word occurs, in corpus order."""
        # One scan takes a few milliseconds at 17M tokens, so no index is kept in memory.
        return np.flatnonzero(self.tokens == self.words.row(word))

    def segment_of(self, positions: np.ndarray) -> np.ndarray:
        return np.searchsorted(self.segment_bounds, positions, side="right") - 1

    def document_of(self, positions: np.ndarray) -> np.ndarray:
        return np.searchsorted(self.document_bounds, positions, side="right") - 1

    def span(self, position: int) -> tuple[int, int]:
        """The bytes of `text` that the token was made from."""
        start = int(self.token_starts[position])
        return start, start + int(self.token_lengths[position])

    def written(self, first: int, last: int) -> str:
        """The original spelling, from one position to another, both included."""
        return self.text[self.span(first)[0] : self.span(last)[1]].decode()

    def split(self, sentence: str) -> list[str]:
        """Tokenise typed text by this corpus's rule."""
        if not self.join_forms:
            return [word for word, _, _ in self.rule.split(sentence)]
        return [self._joined(w) for w, _, _ in replace(self.rule, join_forms=False).split(sentence)]

    def _joined(self, word: str) -> str:
        """Lemmatise a typed word, unless the corpus has it. German nouns may be in lower case."""
        forms = [self.rule.joined(word, written) for written in (word, word.capitalize())]
        return next((form for form in (word, *forms) if form in self.words.rows), forms[0])

    def where(self, conditions: Mapping[Any, Any] = {}, /, **named: Any) -> Corpus:
        """The part that meets every condition: a value, a list, or an inclusive `(low, high)`.

        `None` leaves one end of a range open, and on its own is a missing value. The keys of
        `conditions` are `Column`s or names, such as those with spaces.

        >>> import engine
        >>> part = engine.sample("sotu").corpus().where(party="Democratic", year=(1990, 1995))
        >>> list(part.metadata["year"])
        ['1994', '1995']
        """
        from engine.text.selection import select  # it is built on this class

        return select(self, {**conditions, **named})

    def where_not(self, conditions: Mapping[Any, Any] = {}, /, **named: Any) -> Corpus:
        """All that `where` leaves out."""
        from engine.text.selection import select

        return select(self, {**conditions, **named}, outside=True)

    def filtered(self, keep: np.ndarray) -> Corpus:
        """Keep only the positions where the mask is true. Documents remain even if emptied."""
        kept_before = np.concatenate([[0], np.cumsum(keep)])
        return replace(
            self,
            segment_bounds=np.unique(kept_before[self.segment_bounds]),
            document_bounds=kept_before[self.document_bounds],
            token_starts=self.token_starts[keep],
            token_lengths=self.token_lengths[keep],
        ).relabelled(self.words, self.tokens[keep])

    def relabelled(self, words: Sequence[str], tokens: np.ndarray) -> Corpus:
        """Replace the word at every position. `tokens` indexes the distinct `words`."""
        ranked, frequencies, tokens = _rank(words, tokens.astype(np.int32))
        return replace(self, words=ranked, frequencies=frequencies, tokens=tokens)


def build_corpus(
    documents: Sequence[Document],
    tokens: str = "words",
    lowercase: bool = True,
    boundary: str = "auto",
    progress: Progress = SILENT,
    *,
    language: str | None = None,
    emoji: bool = False,
    join_forms: bool = False,
) -> Corpus:
    """Tokenise documents into a corpus. Without a `language`, it is detected from the text."""
    require_choice("tokens", tokens, tuple(RULE_OF_OPTION))
    language = proposed_language(documents) if language is None else language
    if join_forms:
        require_forms(language)
    rule = Rule(RULE_OF_OPTION[tokens], lowercase, language, emoji, join_forms)
    return corpus_by_rule(documents, rule, boundary, progress)


def proposed_language(documents: Sequence[Document]) -> str:
    """Detect the language from excerpts across the text, since a preface may be in another one."""
    ends = np.cumsum([0, *(len(document.text) for document in documents)])
    if ends[-1] <= _EXCERPTS * _EXCERPT_CHARACTERS:
        excerpts = [document.text for document in documents]
    else:
        places = np.linspace(0, ends[-1], _EXCERPTS, endpoint=False).astype(np.int64)
        numbers = np.searchsorted(ends, places, side="right") - 1
        starts = np.maximum(places - ends[numbers] - _EXCERPT_CHARACTERS // 2, 0)
        excerpts = [
            documents[number].text[start : start + _EXCERPT_CHARACTERS]
            for number, start in zip(numbers, starts, strict=True)
        ]
    rule, chunks = Rule(), " ".join(excerpts).encode(errors="replace").decode().split()
    return language_of(word for chunk in chunks for word, _, _ in rule.split(chunk))


def corpus_by_rule(
    documents: Sequence[Document], rule: Rule, boundary: str, progress: Progress = SILENT
) -> Corpus:
    require_choice("boundary", boundary, BOUNDARIES)
    characters = sum(len(document.text) for document in documents)
    require_memory(7 * characters, "Reading this text", "Use fewer or smaller files.")
    text, document_starts = _join(documents, rule, boundary, progress.part(0, 0.1))
    found = tokenise(text, rule, progress.part(0.1, 0.95))
    words, frequencies, ids = _rank(found.words, found.ids)
    line_ends = np.flatnonzero(np.frombuffer(text, np.uint8) == ord("\n")).astype(np.uint32)
    bounds = np.r_[0, np.searchsorted(found.starts, line_ends), len(ids)]
    columns = dict.fromkeys(column for document in documents for column in document.metadata)
    is_too_long = characters > _MOST_FOR_HEADINGS and not any(d.headings for d in documents)
    return Corpus(
        words=words,
        frequencies=frequencies,
        tokens=ids,
        segment_bounds=bounds[np.diff(bounds, prepend=-1) > 0],
        document_bounds=np.searchsorted(found.starts, document_starts),
        document_names=[document.name for document in documents],
        metadata={c: [document.metadata.get(c, "") for document in documents] for c in columns},
        text=text,
        token_starts=found.starts,
        token_lengths=found.lengths,
        headings=None
        if is_too_long
        else placed_headings(documents, text, document_starts.tolist()),
        token_rule=rule.name,
        lowercase=rule.lowercase,
        language=rule.language,
        emoji=rule.emoji,
        join_forms=rule.join_forms,
    )


def _join(
    documents: Sequence[Document], rule: Rule, boundary: str, progress: Progress
) -> tuple[bytes, np.ndarray]:
    parts = []
    for number, document in enumerate(documents):
        progress.step("Finding where windows stop", number / len(documents))
        parts.append(one_segment_a_line(document.text, boundary, rule).encode(errors="replace"))
    starts = np.cumsum([0, *(len(part) + 1 for part in parts)])
    if starts[-1] > MAX_TEXT_BYTES:
        raise InputError(
            f"The text has {starts[-1] / 1e9:.1f} GB, and the limit is "
            f"{MAX_TEXT_BYTES / 1e9:.0f} GB. Use fewer or smaller files."
        )
    return b"\n".join(parts), starts.astype(np.uint32)


def _rank(words: Sequence[str], tokens: np.ndarray) -> tuple[Vocabulary, np.ndarray, np.ndarray]:
    """Renumber in place by descending frequency, ties alphabetically, and drop unused words."""
    if len(tokens) == 0:
        raise InputError("The text has no words: it is empty, or only spaces and punctuation.")
    blocks = [tokens[start : start + _BLOCK] for start in range(0, len(tokens), _BLOCK)]
    frequencies = np.zeros(len(words), np.int64)
    for block in blocks:
        frequencies += np.bincount(block, minlength=len(words))
    order = np.array(sorted(np.flatnonzero(frequencies).tolist(), key=words.__getitem__))
    order = order[np.argsort(-frequencies[order], kind="stable")]
    rank = np.zeros(len(words), np.int32)
    rank[order] = np.arange(len(order))
    ranked = Vocabulary(words[row] for row in order.tolist())
    for block in blocks:
        block[:] = rank[block]
    return ranked, frequencies[order], tokens
