"""What runs in the child process: a loop that takes tasks, and the tasks themselves.

A task is a generator. Each message to the server is one pickled pair of a kind and a value.
This module imports only the file readers, so that a new child is ready quickly.
"""

import gc
import importlib
import os
import pickle
import sys
import time
import traceback
from collections.abc import Callable, Iterator, Sequence
from dataclasses import fields
from operator import attrgetter
from pathlib import Path
from typing import Any

from engine.errors import InputError
from engine.limits import require_memory
from engine.progress import Progress
from engine.text.archives import NamedFile
from engine.text.document import Document
from engine.text.file_parsing import Position, parse_files, read_columns
from engine.text.reading_options import Reading

_COMMON_LIBRARIES = ("chardet", "ftfy")  # readers import these on first use
_REPORT_SECONDS = 0.05
_BATCH = 2000  # documents in one message
_as_row = attrgetter(*(field.name for field in fields(Document)))


def serve() -> None:
    """Run the tasks that arrive on standard input, until the server closes it."""
    output = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # what a library prints must not mix with the messages
    reported = 0.0

    def send(kind: str, value: Any) -> None:
        pickle.dump((kind, value), output, protocol=5)
        output.flush()

    def report(stage: str, share: float) -> None:
        nonlocal reported
        if time.monotonic() - reported > _REPORT_SECONDS:
            send("progress", (stage, share))
            reported = time.monotonic()

    def run(task: Callable[..., Iterator[Any]], arguments: tuple[Any, ...]) -> None:
        try:
            for item in task(*arguments, progress=Progress(report)):
                send("item", item)
        except (InputError, MemoryError) as error:
            send("end", error)
        except Exception:
            send("end", RuntimeError(traceback.format_exc()))
        else:
            send("end", None)

    for library in _COMMON_LIBRARIES:
        importlib.import_module(library)
    gc.set_threshold(100_000)  # nearly all that a reader makes is still in use
    send("ready", os.getpid())
    while sys.stdin.buffer.peek():  # type: ignore[union-attr]
        run(*pickle.load(sys.stdin.buffer))


def parse_texts(
    found: Sequence[NamedFile], reading: Reading, start: Position, progress: Progress
) -> Iterator[Any]:
    """As `parse_files`, but documents come in batches of tuples, which are quick to unpickle."""
    for event in parse_files(found, reading, start, progress=progress):
        if isinstance(event, list):
            # Many documents may share one long string here, but each gets a copy in the corpus.
            size = sum(len(d.text) + sum(map(len, d.metadata.values())) for d in event)
            if size > 10**7:
                require_memory(2 * size, "Holding its text", "Use a smaller file.")
            for first in range(0, len(event), _BATCH):
                yield list(map(_as_row, event[first : first + _BATCH]))
        else:
            yield event


def parse_columns(*arguments: Any, progress: Progress) -> Iterator[Any]:
    yield read_columns(*arguments)


def parse_vectors(path: Path, name: str, limit: int | None, progress: Progress) -> Iterator[Any]:
    # Slow to import, and seldom needed.
    from engine.storage.interchange.vector_files import read_vectors

    yield read_vectors(path, limit=limit, progress=progress, name=name)


def parse_download(*arguments: Any, progress: Progress) -> Iterator[Any]:
    from engine.storage.published_vectors import download_vectors

    yield download_vectors(*arguments, progress=progress)
