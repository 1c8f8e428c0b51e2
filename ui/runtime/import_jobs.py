"""Importing files into the library. Nothing here calls Streamlit, so it can run as a job.

A text's original files are kept under the names 0, 1, 2, ... Their real names are only data.
"""

import os
import shutil
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import BinaryIO

from engine.errors import InputError
from engine.models.borrowed.background import bundled_background_helps
from engine.progress import SILENT, Progress
from engine.samples import samples
from engine.storage.dataset_downloads import DOWNLOADS, fetch
from engine.text.archives import NamedFile, in_natural_order, is_media, is_system_file, list_files
from engine.text.corpus_loader import make_corpus
from engine.text.data_quality.boilerplate import headers_and_footers
from engine.text.document import Document
from engine.text.gutenberg import wrapper_spans
from engine.text.import_report import Report
from engine.text.reading_options import Reading
from ui.runtime.isolation.parsers import read_files, read_vectors
from ui.runtime.server_state import library

Upload = tuple[str, BinaryIO]  # the name that the browser sent, and the content

_TITLE_CHARACTERS = 80


@dataclass(frozen=True)
class Origin:
    """Where a text came from and how it was read. It is kept as its source's details."""

    title: str
    reading: Reading = field(default_factory=Reading)
    report: Report = field(default_factory=Report)
    names: tuple[str, ...] = ()  # of the kept files
    sample: str = ""  # or the sample that it was read from


def origin_of(source_id: str) -> Origin | None:
    """Return the public part of the origin: the options, and the files that were read."""
    origin = _stored_origin(source_id)
    if origin is None:
        return None
    unread = {file.name for file in origin.report.files if not file.is_used}
    names = tuple(name for name in origin.names if name not in unread)
    return replace(origin, reading=origin.reading.without_cells(), report=Report(), names=names)


def own_origin(source_id: str, owner: str) -> Origin | None:
    """The origin with its import report, if this owner may read the source again."""
    origin = _stored_origin(source_id)
    if origin is None or not all(table.cells for table in origin.reading.metadata):
        return None
    if origin.sample and (not origin.reading.metadata or library().owns(source_id, owner)):
        return origin
    return origin if library().files(source_id, owner) else None


def _stored_origin(source_id: str) -> Origin | None:
    """Return the stored origin, or None if the source has no text or no original files."""
    if sample := samples().get(source_id):
        origin = Origin(sample.title, Reading(boundary="line"), sample=source_id)
        return origin if sample.has_text else None
    if source := library().source(source_id):
        with suppress(KeyError, TypeError, AttributeError, InputError):  # details are any JSON
            saved = source.details
            reading, report = Reading.from_json(saved["reading"]), Report.from_json(saved["report"])
            if saved["sample"] in samples() or (saved["names"] and not saved["sample"]):
                return Origin(saved["title"], reading, report, (*saved["names"],), saved["sample"])
    return None


def import_files(
    paths: Iterable[str | Path], title: str, owner: str, progress: Progress = SILENT
) -> str:
    """Read files and folders of this machine, and return the new source's id."""
    return _add_files(list_files(paths), Origin(title), owner, progress)


def import_paths(paths: Sequence[Path], owner: str) -> str:
    """Import the files and folders that were named on the command line."""
    more = f" and {len(paths) - 1} more" if len(paths) > 1 else ""
    return import_files(paths, paths[0].resolve().name + more, owner)


def import_uploads(
    uploads: Sequence[Upload],
    title: str,
    encoding: str | None,
    owner: str,
    progress: Progress,
    header: bool | None = None,
) -> str:
    library().store.require_room(sum(content.seek(0, os.SEEK_END) for _, content in uploads), owner)
    with library().store.scratch() as folder:
        files = [
            (name, write_to(content, folder / str(number)))
            for number, (name, content) in enumerate(in_natural_order(uploads, lambda u: u[0]))
            if not is_system_file(name)
        ]
        reading = Reading(encoding=encoding, header=header)
        return _add_files(files, Origin(title, reading), owner, progress)


def import_download(name: str, owner: str, progress: Progress) -> str:
    download, path = DOWNLOADS[name], fetch(name, progress=progress.part(0, 0.6))
    if download.kind == "text":
        return import_files([path], download.title, owner, progress.part(0.6, 1))
    vectors = read_vectors(path, path.name, progress=progress.part(0.6, 1))
    return library().add(vectors, download.title, owner).id


def read_again(source_id: str, reading: Reading, owner: str, progress: Progress) -> str:
    """Create a new source from the same files or sample. The old one and its runs remain."""
    origin, folder = own_origin(source_id, owner), library().files(source_id, owner)
    if origin and folder:
        files = [(name, folder / str(number)) for number, name in enumerate(origin.names)]
        return _add_files(files, replace(origin, reading=reading), owner, progress, source_id)
    if origin and origin.sample in samples():
        documents = samples()[origin.sample].documents()
        return _add_text(documents, replace(origin, reading=reading), None, owner, progress)
    raise InputError("Only the person who uploaded the original files can read them again.")


def title_for(names: Sequence[str]) -> str:
    """Name an upload after the folder that holds all its files, or else after its first file."""
    names = in_natural_order((name for name in names if not is_system_file(name)), str) or names
    folders = {name.split("/")[0] for name in names}
    more = f" and {len(names) - 1:,} more" if len(folders) > 1 else ""
    return names[0].split("/")[0][:_TITLE_CHARACTERS] + more


def _add_files(
    files: Sequence[NamedFile],
    origin: Origin,
    owner: str,
    progress: Progress,
    read_from: str | None = None,
) -> str:
    documents, reports = read_files(files, origin.reading, progress=progress.part(0, 0.3))
    origin = replace(origin, report=Report(tuple(reports)), names=tuple(n for n, _ in files))
    with library().store.scratch() as folder:
        for number, (name, path) in enumerate(files):
            progress.step("Keeping the files", 0.3)
            if path.is_file() and os.access(path, os.R_OK) and not is_media(name):
                shutil.copyfile(path, folder / str(number))
        return _add_text(documents, origin, folder, owner, progress.part(0.3, 1), read_from)


def _add_text(
    documents: list[Document],
    origin: Origin,
    files: Path | None,
    owner: str,
    progress: Progress,
    read_from: str | None = None,
) -> str:
    report = replace(origin.report, headers_and_footers=headers_and_footers(documents))
    corpus = make_corpus(documents, origin.reading, progress=progress.part(0.05, 0.9))
    progress.step("Saving", 0.9)
    details = asdict(replace(origin, report=report))
    # These decide which model the source opens with.
    details["borrows"] = not origin.sample and bundled_background_helps(corpus)
    details["language"] = "" if origin.sample else corpus.language
    first = Reading(boundary="line") if origin.sample else Reading()
    if not any(wrapper_spans(document.text) for document in documents):  # no Gutenberg licence
        first = replace(first, drop_gutenberg=origin.reading.drop_gutenberg)
    # Columns can be changed later without a new title, so the title does not name them.
    plain = replace(
        origin.reading, name_pattern=None, metadata=(), value_groups=(), label_columns=None
    )
    changes = ", ".join(plain.differences(first))
    title = f"{origin.title} ({changes})" if changes else origin.title
    return library().add(corpus, title, owner, details, files, read_from).id


def write_to(content: BinaryIO, path: Path) -> Path:
    content.seek(0)
    with path.open("wb") as file:
        shutil.copyfileobj(content, file)
    return path
