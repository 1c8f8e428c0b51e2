"""From files on disk to documents, with a report on each file."""

from __future__ import annotations

import posixpath
from collections.abc import Sequence
from dataclasses import replace

from engine.errors import InputError
from engine.limits import TooLarge
from engine.progress import SILENT, Progress
from engine.text.archives import NamedFile, Unpacker
from engine.text.document import Document
from engine.text.readers.file import File
from engine.text.readers.formats import read_content
from engine.text.readers.tables.columns import find_column
from engine.text.reading_options import Reading
from engine.text.report import FileReport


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
