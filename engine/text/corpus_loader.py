"""Loading a corpus: `read_corpus` parses files, and `make_corpus` tokenises the documents."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeGuard

from engine.errors import InputError
from engine.progress import SILENT, Progress
from engine.text.archives import list_files
from engine.text.corpus import Corpus, build_corpus
from engine.text.data_quality.boilerplate import headers_and_footers
from engine.text.data_quality.checks import CUTS, apply_fix
from engine.text.data_quality.mojibake import fix_mojibake
from engine.text.data_quality.regex_matches import without_patterns
from engine.text.document import Document
from engine.text.file_parsing import read_columns, read_files
from engine.text.metadata.added_columns import require_column, with_metadata
from engine.text.metadata_options import MetadataTable
from engine.text.phrase_detection import join_phrases
from engine.text.readers.tables.data_frames import frame_columns, read_frame
from engine.text.reading_options import Reading
from engine.text.spelling_variants import merge_spellings
from engine.text.structure.text_divisions import with_chapters
from engine.text.token_filters import is_number, merge_numbers, stop_words, without_words

if TYPE_CHECKING:
    import pandas as pd


def read_corpus(
    paths: str | Path | Iterable[str | Path] | pd.DataFrame | pd.Series,
    column: str | None = None,
    tokens: str = "words",
    lowercase: bool = True,
    boundary: str = "auto",
    *,
    progress: Progress = SILENT,
    **options: Any,
) -> Corpus:
    """Read files, folders and archives, or a DataFrame or a Series of texts.

    `options` are the other fields of `Reading`.
    Whatever had to be skipped is named in a warning. If nothing can be read, that is an error.

    >>> from pathlib import Path
    >>> _ = Path("cat.txt").write_text("The cat sat on the mat.")
    >>> corpus = engine.read_corpus("cat.txt")
    >>> corpus.n_tokens, corpus.frequency("the")
    (6, 2)
    """
    reading = with_options(Reading(column, tokens, lowercase, boundary), **options)
    problems: list[str] = []
    if _is_frame(paths):
        documents = read_frame(paths, column)
    else:
        found = list_files([paths] if isinstance(paths, str | Path) else paths)
        documents, files = read_files(found, reading, progress=progress.part(0, 0.3))
        problems += [f"{file.name}: {file.problem}" for file in files if file.problem]
    for problem in problems:
        warnings.warn(problem, stacklevel=2)
    warn = partial(warnings.warn, stacklevel=3)
    return make_corpus(documents, reading, progress=progress.part(0.3, 1), warn=warn)


def _is_frame(value: object) -> TypeGuard[pd.DataFrame | pd.Series]:
    return hasattr(value, "iloc")  # importing pandas for `isinstance` takes a third of a second


def with_options(
    reading: Reading, metadata: Any = None, metadata_key: Any = None, **options: Any
) -> Reading:
    """Apply the options of `read_corpus`. `metadata` is a path, a DataFrame, or a list of them."""
    tables, keys = ([] if metadata is None else [metadata]), [metadata_key]
    if isinstance(metadata, list | tuple):
        tables, keys = list(metadata), metadata_key or [None] * len(metadata)
        if not isinstance(keys, list | tuple) or len(keys) != len(tables):
            raise InputError("With a list of tables, metadata_key must be a list of as many keys.")
    return replace(reading, metadata=tuple(map(_metadata_table, tables, keys)), **options)


def _metadata_table(table: Any, key: Any) -> MetadataTable:
    if _is_frame(table):
        return MetadataTable.of("metadata", frame_columns(table), key)
    if isinstance(table, str | Path):
        return MetadataTable.of(Path(table).name, read_columns(list_files([table]), None), key)
    raise InputError(f"metadata must be a path or a DataFrame, not a {type(table).__name__}.")


def make_corpus(
    documents: Sequence[Document],
    reading: Reading,
    *,
    progress: Progress = SILENT,
    warn: Callable[[str], None] = lambda _problem: None,
) -> Corpus:
    """Tokenise the documents. `warn` hears of metadata that found no partner."""
    if reading.mend_garbled:
        documents = fix_mojibake(documents)
    lines = headers_and_footers(documents) if reading.drop_boilerplate else ()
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
    # Parsing has left out Gutenberg's wrapper already, and has reported that.
    corpus = refined(corpus, replace(reading, drop_gutenberg=False), lines, progress)
    corpus, problems = with_metadata(corpus, reading)
    for name in reading.label_columns or ():
        require_column(corpus.metadata, name, "to label documents with")
    for problem in problems:
        warn(problem)
    return corpus


def refined(
    corpus: Corpus, reading: Reading, lines: Sequence[str] = (), progress: Progress = SILENT
) -> Corpus:
    """Apply the options that need no files. `lines` are known headers and footers."""
    if corpus.added_columns:  # the options that made them are not stored with the result
        corpus = replace(corpus, added_columns=())
    if reading.chapters is not None:
        corpus = with_chapters(corpus, reading.chapters)
    if reading.drop_patterns:
        corpus = without_patterns(corpus, reading.drop_patterns)
    if reading.merge_spellings:
        corpus = merge_spellings(corpus, dict(reading.merge_spellings))
    cuts = [option for option in CUTS if getattr(reading, option)]
    if reading.phrases or reading.drop_frequent:  # duplicates must not affect these counts
        corpus = apply_fix(corpus, {*cuts} & {"drop_copies", "drop_boilerplate"}, lines)
    if reading.phrases:  # first, so that only words that were written side by side are joined
        corpus = join_phrases(corpus, progress=progress.part(0.6, 0.95))
    unwanted = [*corpus.words[: reading.drop_frequent], *corpus.split(" ".join(reading.drop_words))]
    if reading.drop_stop_words:
        unwanted += stop_words(corpus)
    if reading.numbers == "drop":
        unwanted += filter(is_number, corpus.words)
    if unwanted:
        progress.step("Leaving words out", 0.95)
        corpus = without_words(corpus, unwanted)
    if reading.numbers == "merge":
        corpus = merge_numbers(corpus)
    # This comes last, so that a fix removes exactly what the data-quality check showed.
    return apply_fix(corpus, cuts, lines, progress=progress.part(0.95, 1))
