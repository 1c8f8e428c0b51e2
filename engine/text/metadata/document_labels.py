"""What a document is called beside its concordance lines, and the file that it came from."""

import re
from collections.abc import Iterable

from engine.text.corpus import Corpus
from engine.text.readers.format_registry import FORMATS

_SUFFIXES = "|".join(re.escape(suffix) for kind in FORMATS for suffix in kind.suffixes)
_PART_OF_FILE = re.compile(rf"(.*?(?:{_SUFFIXES})), ", re.IGNORECASE)  # a.csv, row 12
_NUMBERED = re.compile(r", \w+ \d+$")
_WHO = re.compile(
    r"speaker|author|sender|president|country|title|headline|user|screen|name$", re.IGNORECASE
)
_WHEN = re.compile(r"year|date|time(?!.?zone)|created|published", re.IGNORECASE)
_SAMPLE = 200  # documents
_LONGEST = 60  # characters in a cell, on average


def file_names(corpus: Corpus) -> list[str]:
    """The file of each document. The rows of a table all have the table's name."""
    parts = ((name, _PART_OF_FILE.match(name)) for name in corpus.document_names)
    return [part[1] if part else name for name, part in parts]


def document_labels(corpus: Corpus, numbers: Iterable[int]) -> list[str]:
    """The cells of the label columns; or the document's name, if they are all empty."""
    chosen = propose_labels(corpus) if corpus.label_columns is None else corpus.label_columns
    columns = [corpus.metadata[name] for name in chosen if name in corpus.metadata]
    return [
        " · ".join(filter(None, (cells[n] for cells in columns))) or corpus.document_names[n]
        for n in numbers
    ]


def propose_labels(corpus: Corpus) -> tuple[str, ...]:
    """A column that says who and one that says when, for documents that only have a number."""
    if not _NUMBERED.search(corpus.document_names[0]):
        return ()
    step = len(corpus.document_names) // _SAMPLE + 1
    samples = {name: cells[::step] for name, cells in corpus.metadata.items()}
    usable = [
        name
        for name, cells in samples.items()
        if len(set(cells)) > 1
        and sum(map(bool, cells)) >= 0.8 * len(cells)
        and sum(map(len, cells)) <= _LONGEST * len(cells)
    ]
    when = [name for name in usable if _WHEN.search(name) and any(map(_has_digit, samples[name]))]
    worded = [
        name
        for name in usable
        if 2 * sum(map(_has_digit, samples[name])) < len(samples[name])
        and not {cell.lower() for cell in samples[name]} <= {"true", "false", "yes", "no", ""}
    ]
    who = [name for name in worded if _WHO.search(name)] or worded
    return tuple(dict.fromkeys(who[:1] + when[:1]))


def _has_digit(cell: str) -> bool:
    return any(map(str.isdigit, cell))
