"""Parsing files into documents, with a report on each file."""

from __future__ import annotations

import posixpath
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import NamedTuple

from engine.errors import InputError
from engine.limits import TooLarge
from engine.progress import SILENT, Progress
from engine.text.archives import NamedFile, Unpacker, size_of
from engine.text.document import Document
from engine.text.gutenberg import without_wrappers
from engine.text.import_report import FileReport
from engine.text.metadata.file_tables import TableReader, columns_of, join_file_tables
from engine.text.metadata_options import Columns
from engine.text.readers.format_registry import read_content
from engine.text.readers.reader_types import File
from engine.text.readers.tables.text_column import find_column
from engine.text.reading_options import Reading


class Position(NamedTuple):
    """A position in a list of files, from which parsing can resume."""

    file: int = 0
    entries: int = 0  # how many of the files inside that archive are done
    totals: tuple[int, int] = (0, 0)  # the files and bytes that were unpacked before it


class Step(NamedTuple):
    """Announces work on a file, so that another process knows which file a crash is due to."""

    name: str
    size: int
    unpacks: bool  # False if the step parses
    resume: Position  # where to resume if this step crashes or times out


Event = Step | list[Document] | FileReport


def read_files(
    found: Sequence[NamedFile], reading: Reading, *, progress: Progress = SILENT
) -> tuple[list[Document], list[FileReport]]:
    """The documents of all files that can be read, and a report on every file."""
    events = parse_files(found, reading, Position(), progress=progress)
    return collect(events, reading, partial(read_columns, found, reading.encoding))


def read_columns(
    found: Sequence[NamedFile], encoding: str | None, name: str | None = None, header: bool = True
) -> Columns:
    """Every cell of the table with that name, or of the first file. It may be in an archive."""
    for outer, path in found:
        if name is not None and not name.startswith(posixpath.splitext(outer)[0]):
            continue
        for inner, data in Unpacker().entries(outer, path, SILENT):
            if name in (None, inner):
                return _columns(inner, data, encoding, header)
    raise InputError(f"There is no table in {name or 'the files'}.")


def _columns(name: str, data: bytes | InputError, encoding: str | None, header: bool) -> Columns:
    if isinstance(data, InputError):
        raise InputError(f"{name}: {data}")
    content = read_content(File(name, data, None, encoding, header=header, every_row=True))
    if len(content.columns) < 2:
        raise InputError(f"{name} is not a table with two or more columns. Use CSV, Excel or JSON.")
    return columns_of(content.documents, content.columns, content.column)


def parse_files(
    found: Sequence[NamedFile], reading: Reading, start: Position, *, progress: Progress = SILENT
) -> Iterator[Event]:
    """For each file, the steps of reading it, then its documents, and then its report."""
    unpacker = Unpacker(*start.totals)
    for number in range(start.file, len(found)):
        (outer_name, path), totals = found[number], (unpacker.files, unpacker.bytes)
        part = progress.part(number / len(found), (number + 1) / len(found))
        unpacking = Step(outer_name, size_of(path), True, Position(number + 1, 0, totals))
        yield unpacking
        entries = enumerate(unpacker.entries(outer_name, path, part), 1)
        skipped = start.entries if number == start.file else 0
        for done, (name, data) in islice(entries, skipped, None):
            part.step("Reading files", 0)
            if isinstance(data, InputError):
                yield FileReport(name, problem=str(data))
                continue
            yield Step(name, len(data), False, Position(number, done, totals))
            yield from _read_file(name, data, reading, part)
            if name != outer_name:
                yield unpacking


def collect(
    events: Iterable[Event], reading: Reading, read_table: TableReader
) -> tuple[list[Document], list[FileReport]]:
    documents: list[Document] = []
    pending: list[Document] = []
    files = []
    for event in events:
        if isinstance(event, list):
            pending += event
        elif isinstance(event, FileReport):
            documents += pending[: event.documents]  # none, if the file failed halfway
            pending = []
            files.append(event)
    if reading.join_tables:
        documents, files = join_file_tables(documents, files, read_table)
    _require_text(files, reading.column)
    return _with_origins(documents, files), files


def _read_file(
    name: str, data: bytes, reading: Reading, progress: Progress
) -> tuple[list[Document], FileReport]:
    try:
        file = File(name, data, reading.column, reading.encoding, progress, reading.header)
        content = read_content(file)
    except TooLarge:
        raise
    except InputError as error:
        return [], FileReport(name, problem=str(error))
    except MemoryError as error:
        raise TooLarge(f"Memory ran out while reading {name}. Use a smaller file.") from error
    if reading.drop_gutenberg:
        documents, note = without_wrappers(content.documents)
        content = replace(content, documents=documents).noting(note)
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
    """Add the folder, and the file if it holds several documents, to each document's metadata."""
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
