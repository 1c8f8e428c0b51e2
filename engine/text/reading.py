"""From files to a corpus: `read_corpus` parses them, and `make_corpus` tokenises the documents."""

from __future__ import annotations

import warnings
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from engine.progress import SILENT, Progress
from engine.text.archives import list_files
from engine.text.cleaning import is_number, merge_numbers, stop_words, without_words
from engine.text.corpus import Corpus, build_corpus
from engine.text.document import Document
from engine.text.oddities.boilerplate import headers_and_footers
from engine.text.oddities.finding import CUTS, remedied
from engine.text.oddities.garbled import without_garbling
from engine.text.oddities.patterns import without_patterns
from engine.text.parsing import read_files
from engine.text.phrases import join_phrases
from engine.text.reading_options import Reading
from engine.text.spellings import merge_spellings
from engine.text.structure.stretches import with_chapters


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


def make_corpus(
    documents: Sequence[Document], reading: Reading, *, progress: Progress = SILENT
) -> Corpus:
    if reading.mend_garbled:
        documents = without_garbling(documents)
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
    return refined(corpus, replace(reading, drop_gutenberg=False), lines, progress)


def refined(
    corpus: Corpus, reading: Reading, lines: Sequence[str] = (), progress: Progress = SILENT
) -> Corpus:
    """Apply the options that need no files. `lines` are known headers and footers."""
    if reading.chapters is not None:
        corpus = with_chapters(corpus, reading.chapters)
    if reading.drop_patterns:
        corpus = without_patterns(corpus, reading.drop_patterns)
    if reading.merge_spellings:
        corpus = merge_spellings(corpus, dict(reading.merge_spellings))
    cuts = [option for option in CUTS if getattr(reading, option)]
    if reading.phrases or reading.drop_frequent:  # repeated text must not sway what these count
        corpus = remedied(corpus, {*cuts} & {"drop_copies", "drop_boilerplate"}, lines)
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
    # Last, so that a fix takes out what the overview showed of the corpus read without it.
    return remedied(corpus, cuts, lines, progress=progress.part(0.95, 1))
