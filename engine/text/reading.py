"""From files on disk to a corpus: `read_files` gives documents, and `make_corpus` the corpus."""

from __future__ import annotations

import posixpath
import warnings
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from engine.errors import InputError, require_choice, require_range
from engine.limits import TooLarge
from engine.progress import SILENT, Progress
from engine.text.archives import NamedFile, Unpacker, list_files
from engine.text.cleaning import is_number, merge_numbers, stop_words, without_words
from engine.text.corpus import Corpus, build_corpus
from engine.text.document import Document
from engine.text.language import LANGUAGES, function_words
from engine.text.oddities.finding import CUTS, remedied
from engine.text.oddities.garbled import without_garbling
from engine.text.phrases import join_phrases
from engine.text.readers.file import File
from engine.text.readers.formats import read_content
from engine.text.readers.tables.columns import find_column
from engine.text.repeats import without_boilerplate, without_copies
from engine.text.report import FileReport
from engine.text.segments import BOUNDARIES
from engine.text.words.rule import RULE_OF_OPTION

NUMBER_RULES = ("keep", "merge", "drop")
MAX_DROP_FREQUENT = 10_000


@dataclass(frozen=True)
class Reading:
    """Every choice on the way from files to tokens. docs/files.md explains each.

    `Reading(**saved)` undoes `dataclasses.asdict`, also after a trip through JSON.
    """

    column: str | None = None  # of tables; None to have it proposed
    tokens: str = "words"
    lowercase: bool = True
    boundary: str = "auto"
    encoding: str | None = None  # None to detect it, file by file
    numbers: str = "keep"
    drop_english_stop_words: bool = False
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

    def __post_init__(self) -> None:
        require_choice("tokens", self.tokens, tuple(RULE_OF_OPTION))
        if self.language:
            require_choice("language", self.language, tuple(sorted(LANGUAGES)))
        if self.header not in (None, True, False):
            raise InputError(f"header must be True, False or None, not {self.header!r}.")
        require_choice("boundary", self.boundary, BOUNDARIES)
        require_choice("numbers", self.numbers, NUMBER_RULES)
        require_range("drop_frequent", self.drop_frequent, 0, MAX_DROP_FREQUENT)
        words = self.drop_words
        object.__setattr__(self, "drop_words", (words,) if isinstance(words, str) else tuple(words))
        try:
            "a".encode(self.encoding or "utf-8")
        except LookupError as error:
            raise InputError(f"“{self.encoding}” is no encoding. Try utf-8 or cp1252.") from error

    def differences(self, usual: Reading) -> list[str]:
        """A few words on each option that differs, to tell two readings of one text apart."""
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
            "drop_english_stop_words": "no English stop words",
            "drop_frequent": f"without the top {self.drop_frequent}",
            "drop_words": "own stop words",
            "phrases": "phrases",
            "drop_copies": "no repeats",
            "drop_boilerplate": "no boilerplate",
            "drop_near_copies": "no near repeats",
            "drop_repeated_lines": "no repeated lines",
            "drop_other_languages": "one language",
            "drop_giants": "no giants",
            "drop_empty": "no empty documents",
            "mend_garbled": "mended",
        }
        return [
            text for name, text in labels.items() if getattr(self, name) != getattr(usual, name)
        ]


def read_corpus(
    paths: str | Path | Iterable[str | Path],
    column: str | None = None,
    tokens: str = "words",
    lowercase: bool = True,
    boundary: str = "auto",
    *,
    progress: Progress = SILENT,
    **options: Any,
) -> Corpus:
    """Read files, folders and archives. `options` are the other fields of `Reading`.

    Whatever had to be skipped is named in a warning. If nothing can be read, that is an error.

    >>> from pathlib import Path
    >>> _ = Path("cat.txt").write_text("The cat sat on the mat.")
    >>> corpus = engine.read_corpus("cat.txt")
    >>> corpus.n_tokens, corpus.frequency("the")
    (6, 2)
    """
    reading = Reading(column, tokens, lowercase, boundary, **options)
    paths = [paths] if isinstance(paths, str | Path) else paths
    documents, files = read_files(list_files(paths), reading, progress=progress.part(0, 0.3))
    for file in files:
        if file.problem:
            warnings.warn(f"{file.name}: {file.problem}", stacklevel=2)
    return make_corpus(documents, reading, progress=progress.part(0.3, 1))


def read_files(
    found: Sequence[NamedFile], reading: Reading, *, progress: Progress = SILENT
) -> tuple[list[Document], list[FileReport]]:
    """The documents of all files that can be read, and a report on every file."""
    unpacker = Unpacker()
    documents: list[Document] = []
    files = []
    for number, (outer_name, path) in enumerate(found):
        part = progress.part(number / len(found), (number + 1) / len(found))
        for name, data in unpacker.entries(outer_name, path, part):
            part.step("Reading files", 0)
            read, report = _read_file(name, data, reading, part)
            documents += read
            files.append(report)
    _require_text(files, reading.column)
    return _with_origins(documents, files), files


def make_corpus(
    documents: Sequence[Document], reading: Reading, *, progress: Progress = SILENT
) -> Corpus:
    if reading.mend_garbled:
        documents = without_garbling(documents)
    if reading.drop_boilerplate:
        documents = without_boilerplate(documents, progress=progress.part(0, 0.05))
    if reading.drop_copies:
        documents = without_copies(documents, progress=progress.part(0.05, 0.1))
    splitting = progress.part(0.1, 0.6 if reading.phrases else 0.95)
    corpus = build_corpus(
        documents,
        reading.tokens,
        reading.lowercase,
        reading.boundary,
        splitting,
        language=reading.language,
        emoji=reading.emoji,
        join_forms=reading.join_forms,
    )
    if reading.phrases:  # first, so that only words that were written side by side are joined
        corpus = join_phrases(corpus, progress=progress.part(0.6, 0.95))
    unwanted = [*corpus.words[: reading.drop_frequent], *corpus.split(" ".join(reading.drop_words))]
    if reading.drop_english_stop_words:
        unwanted += function_words("en")
    if reading.drop_stop_words:
        unwanted += stop_words(corpus)
    if reading.numbers == "drop":
        unwanted += filter(is_number, corpus.words)
    if unwanted:
        progress.step("Leaving words out", 0.95)
        corpus = without_words(corpus, unwanted)
    if reading.numbers == "merge":
        corpus = merge_numbers(corpus)
    # Last, so that a remedy takes out what the overview showed of the corpus read without it.
    cuts = [option for option in CUTS if getattr(reading, option)]
    return remedied(corpus, cuts, progress=progress.part(0.95, 1))


def _read_file(
    name: str, data: bytes | InputError, reading: Reading, progress: Progress
) -> tuple[list[Document], FileReport]:
    if isinstance(data, InputError):
        return [], FileReport(name, problem=str(data))
    try:
        file = File(name, data, reading.column, reading.encoding, progress, reading.header)
        content = read_content(file)
    except TooLarge:
        raise
    except InputError as error:
        return [], FileReport(name, problem=str(error))
    except MemoryError as error:
        raise TooLarge(f"Memory ran out while reading {name}. Use a smaller file.") from error
    problem, count = content.problem, len(content.documents)
    if reading.column and content.columns and not find_column(content.columns, reading.column):
        problem += f" It has no column “{reading.column}”, so “{content.column}” was read."
    report = FileReport(name, content.how, problem.strip(), count, content.columns, content.column)
    return content.documents, report


def _require_text(files: list[FileReport], column: str | None) -> None:
    if not files:
        raise InputError("There are no files to read: the folder or archive is empty.")
    if not any(file.documents for file in files):
        causes = " ".join(f"{file.name}: {file.problem}" for file in files[:3])
        raise InputError(causes if len(files) == 1 else f"No file could be read. {causes}")
    tables = [file for file in files if file.columns]
    if column and tables and not any(find_column(table.columns, column) for table in tables):
        names = ", ".join(tables[0].columns[:20])
        raise InputError(f"{tables[0].name} has no column “{column}”. Choose from: {names}.")


def _with_origins(documents: list[Document], files: list[FileReport]) -> list[Document]:
    """Folders, and the files of several tables, become metadata by which to compare texts."""
    names = [file.name for file in files for _ in range(file.documents)]
    origins = {"folder": {name: posixpath.dirname(name) or "." for name in set(names)}}
    if len(set(names)) < len(names):
        origins["file"] = {name: name for name in set(names)}
    origins = {key: values for key, values in origins.items() if len(set(values.values())) > 1}
    if not origins:
        return documents
    return [
        replace(
            document, metadata={key: origins[key][name] for key in origins} | {**document.metadata}
        )
        for name, document in zip(names, documents, strict=True)
    ]
