"""The engine's ways to read files, each run in a child process."""

from collections.abc import Generator, Sequence
from contextlib import closing
from functools import partial
from itertools import starmap
from pathlib import Path
from typing import Any

from engine.limits import TooLarge
from engine.models.vectors import Vectors
from engine.progress import Progress
from engine.storage.published_vectors import Published
from engine.text.archives import NamedFile, size_of
from engine.text.document import Document
from engine.text.file_parsing import Event, Position, Step, collect
from engine.text.import_report import FileReport
from engine.text.metadata_options import Columns
from engine.text.reading_options import Reading
from ui.runtime.isolation import child_process
from ui.runtime.isolation.worker_handle import WorkerFailed, pooled_worker


def read_files(
    found: Sequence[NamedFile], reading: Reading, *, progress: Progress
) -> tuple[list[Document], list[FileReport]]:
    """As the engine's `read_files`, but a file that crashes or overruns is named and skipped."""
    found = [(name, path.absolute()) for name, path in found]
    with closing(_events(found, reading, progress)) as events:
        read_table = partial(read_columns, found, reading.encoding, progress=progress.part(1, 1))
        return collect(events, reading, read_table)


def read_columns(
    found: Sequence[NamedFile],
    encoding: str | None,
    name: str | None = None,
    header: bool = True,
    *,
    progress: Progress,
) -> Columns:
    found = [(outer, path.absolute()) for outer, path in found]
    task = child_process.parse_columns, found, encoding, name, header
    with pooled_worker() as worker:
        [columns] = worker.run(*task, size=sum(size_of(p) for _, p in found), progress=progress)
    return columns


def read_vectors(path: Path, name: str, *, limit: int | None = None, progress: Progress) -> Vectors:
    task = child_process.parse_vectors, path.absolute(), name, limit
    return _vectors(task, name, size_of(path), progress)


def download_vectors(published: Published, limit: int, *, progress: Progress) -> Vectors:
    """In a child process, Stop also ends a connection that hangs."""
    task = child_process.parse_download, published, limit
    return _vectors(task, published.title, published.download_bytes(limit), progress)


def _vectors(task: tuple[Any, ...], name: str, size: int, progress: Progress) -> Vectors:
    try:
        with pooled_worker() as worker:
            [vectors] = worker.run(*task, size=size, progress=progress)
    except WorkerFailed as error:
        raise WorkerFailed(f"{name}: {error}") from None
    return vectors


def _events(
    found: Sequence[NamedFile], reading: Reading, progress: Progress
) -> Generator[Event, None, None]:
    """After a failure, a new child goes on from the file that follows."""
    size, start = sum(size_of(path) for _, path in found), Position()
    while start.file < len(found):
        step = None
        try:
            with pooled_worker() as worker:
                task = child_process.parse_texts, found, reading, start
                for event in worker.run(*task, size=size, progress=progress):
                    if isinstance(event, Step):
                        step = event
                        worker.restart_clock(step.size)
                    yield list(starmap(Document, event)) if isinstance(event, list) else event
            return
        except (WorkerFailed, TooLarge) as error:
            # Unpacking meets the limits on all files together, which no skipping can satisfy.
            if step is None or (step.unpacks and isinstance(error, TooLarge)):
                raise
            yield FileReport(step.name, problem=str(error))
            start = step.resume
