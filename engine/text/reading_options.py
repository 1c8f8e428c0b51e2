"""The options that decide how files become tokens."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, fields, replace
from typing import Any

from engine.errors import InputError, require_choice, require_range
from engine.text.language import LANGUAGES, function_words
from engine.text.metadata_options import Grouping, MetadataTable, as_groupings
from engine.text.segmentation import BOUNDARIES
from engine.text.words.token_rule import RULE_OF_OPTION

NUMBER_RULES = ("keep", "merge", "drop")
MAX_DROP_FREQUENT = 10_000


@dataclass(frozen=True)
class Reading:
    """The options for parsing, tokenising and filtering. docs/files.md explains each."""

    column: str | None = None  # of tables; None to have it proposed
    tokens: str = "words"
    lowercase: bool = True
    boundary: str = "auto"
    encoding: str | None = None  # None to detect it, file by file
    numbers: str = "keep"
    drop_frequent: int = 0  # this many of the most frequent words
    drop_words: tuple[str, ...] = ()
    phrases: bool = False
    drop_copies: bool = False
    drop_boilerplate: bool = False
    language: str | None = None  # None to have it proposed; "" for none of `LANGUAGES`
    drop_stop_words: bool = False  # the function words of that language
    join_forms: bool = False
    emoji: bool = False
    header: bool | None = None  # whether tables start with names; None to tell from their rows
    drop_near_copies: bool = False
    drop_repeated_lines: bool = False
    drop_other_languages: bool = False
    drop_giants: bool = False
    drop_empty: bool = False
    mend_garbled: bool = False
    chapters: str | None = None  # the pattern of their headings; None to propose one, "" for none
    drop_gutenberg: bool = True  # Project Gutenberg's header, credit and licence
    merge_spellings: tuple[tuple[str, str], ...] = ()  # each variant and its word; or a dict
    drop_patterns: tuple[str, ...] = ()  # regular expressions
    join_tables: bool = True  # whether a table that names the other files is their metadata
    name_pattern: str | None = None  # such as "{country}_{year}"
    metadata: tuple[MetadataTable, ...] = ()
    value_groups: tuple[Grouping, ...] = ()  # or a dict
    label_columns: tuple[str, ...] | None = None  # None to have them proposed

    def __post_init__(self) -> None:
        require_choice("tokens", self.tokens, tuple(RULE_OF_OPTION))
        if self.language:
            require_choice("language", self.language, tuple(sorted(LANGUAGES)))
        if self.header not in (None, True, False):
            raise InputError(f"header must be True, False or None, not {self.header!r}.")
        require_choice("boundary", self.boundary, BOUNDARIES)
        require_choice("numbers", self.numbers, NUMBER_RULES)
        require_range("drop_frequent", self.drop_frequent, 0, MAX_DROP_FREQUENT)
        for name in ("drop_words", "drop_patterns", "label_columns"):
            if (given := getattr(self, name)) is not None:
                object.__setattr__(self, name, (given,) if isinstance(given, str) else tuple(given))
        object.__setattr__(self, "value_groups", as_groupings(self.value_groups))
        object.__setattr__(self, "merge_spellings", _pairs(self.merge_spellings))
        try:
            "a".encode(self.encoding or "utf-8")
        except LookupError as error:
            raise InputError(f"“{self.encoding}” is no encoding. Try utf-8 or cp1252.") from error

    @classmethod
    def from_json(cls, saved: Mapping[str, Any]) -> Reading:
        """The inverse of `dataclasses.asdict`, also for what earlier versions stored."""
        options = {**saved}
        # This option ignored the text's language, so `drop_stop_words` could drop other words.
        if options.pop("drop_english_stop_words", False):
            options["drop_words"] = (*options.get("drop_words", ()), *sorted(function_words("en")))
        # Before this option existed, the licence stayed in unless boilerplate was dropped.
        options.setdefault("drop_gutenberg", options.get("drop_boilerplate", False))
        options["metadata"] = tuple(MetadataTable(**t) for t in options.get("metadata", ()))
        return cls(**options)

    def without_cells(self) -> Reading:
        """For anyone but the uploader, since a table may have rows that no document shows."""
        return replace(self, metadata=tuple(replace(t, cells="") for t in self.metadata))

    def arguments(self, usual: Reading) -> dict[str, Any]:
        """The options that differ, as `read_corpus` takes them."""
        names = (field.name for field in fields(self))
        found = {n: getattr(self, n) for n in names if getattr(self, n) != getattr(usual, n)}
        if tables := found.pop("metadata", ()):
            files, keys = [table.name for table in tables], [dict(table.key) for table in tables]
            found["metadata"] = files if len(tables) > 1 else files[0]
            found["metadata_key"] = keys if len(tables) > 1 else keys[0]
        if groupings := found.pop("value_groups", ()):
            found["value_groups"] = {
                name: (column, {group: list(values) for group, values in groups})
                for name, column, groups in groupings
            }
        return found

    def differences(self, usual: Reading) -> list[str]:
        """Return a short label for each option that differs from `usual`."""
        labels = {
            "column": f"column {self.column}",
            "header": {True: "with a header", False: "no header", None: "header detected"}[
                self.header
            ],
            "tokens": f"split by {self.tokens}",
            "lowercase": "lower case" if self.lowercase else "case kept",
            "boundary": f"by {self.boundary}",
            "encoding": self.encoding or "encoding detected",
            "numbers": f"{self.numbers} numbers",
            "language": LANGUAGES.get(self.language or "", "another language"),
            "join_forms": "forms joined",
            "emoji": "with emoji",
            "drop_stop_words": "no stop words",
            "drop_frequent": f"without the top {self.drop_frequent}",
            "drop_words": "own stop words",
            "phrases": "phrases",
            "drop_copies": "no duplicates",
            "drop_boilerplate": "no boilerplate",
            "drop_near_copies": "no near duplicates",
            "drop_repeated_lines": "no repeated lines",
            "drop_other_languages": "one language",
            "drop_giants": "no very long documents",
            "drop_empty": "no empty documents",
            "mend_garbled": "characters fixed",
            "chapters": f"chapters at “{self.chapters}”" if self.chapters else "no chapters",
            "drop_gutenberg": "no licence" if self.drop_gutenberg else "with licence",
            "merge_spellings": "spellings merged",
            "drop_patterns": "patterns removed",
            "join_tables": "tables joined" if self.join_tables else "tables as text",
            "name_pattern": "file names split",
            "metadata": "tables attached",
            "value_groups": "values grouped",
            "label_columns": "own labels",
        }
        return [
            text for name, text in labels.items() if getattr(self, name) != getattr(usual, name)
        ]


def _pairs(spellings: Any) -> tuple[tuple[str, str], ...]:
    with suppress(TypeError, ValueError):
        pairs = tuple(dict(spellings).items())
        if all(isinstance(word, str) for pair in pairs for word in pair):
            return pairs
    raise InputError(f"merge_spellings must be like {{'colour': 'color'}}, not {spellings!r}.")
