"""Small JSON values that belong to one owner: names, pinned findings, tests and answers.

Each is a file of its own, `<owner's digest>/<digest of its address>.json`, replaced whole.
"""

import json
import threading
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from engine.errors import InputError
from engine.storage.archive import check_header, disk_errors, header, replacing
from engine.storage.shelf import digest, size_in_words
from engine.storage.values import number, string

OWNER_BYTES = 20_000_000


class Note(NamedTuple):
    owner: str  # a digest
    source: str | None  # an upload's id or a sample's name
    kind: str
    key: str
    text: str  # the value as JSON, so that every reader gets a copy
    created: float

    @property
    def value(self) -> Any:
        return json.loads(self.text)


def as_text(value: object) -> str:
    return json.dumps(value, default=np.generic.item)


class Notes:
    """Safe to share between threads. Reading opens no file, and never waits for the disk."""

    def __init__(self, root: Path) -> None:
        self._root = root
        self._lock, self._disk = threading.Lock(), threading.Lock()
        self._held: dict[str, dict[tuple[str | None, str, str], Note]] = defaultdict(dict)
        self._unwritten: dict[Path, Note] = {}
        found = []
        for path in root.glob("*/*.json"):
            with suppress(OSError, ValueError, TypeError, KeyError):  # damaged or newer: left
                found.append(_read(path))
        for note in sorted(found, key=lambda note: note.created):
            self._held[note.owner][note.source, note.kind, note.key] = note

    def get(self, owner: str, source: str | None, kind: str, key: str) -> Note | None:
        with self._lock:
            return self._held.get(digest(owner), {}).get((source, kind, key))

    def of(self, owner: str) -> list[Note]:
        """Oldest first. Changing a note does not move it."""
        with self._lock:
            return list(self._held.get(digest(owner), {}).values())

    def where(self, matches: Callable[[Note], bool]) -> list[Note]:
        """Among the notes of all owners."""
        with self._lock:
            return [note for held in self._held.values() for note in held.values() if matches(note)]

    def used_bytes(self) -> int:
        return sum(len(note.text) for note in self.where(lambda _: True))

    def put(self, owner: str, source: str | None, kind: str, key: str, value: object) -> None:
        """If the disk fails, the note stays in memory, and is written with the next one."""
        text, earlier = as_text(value), self.get(owner, source, kind, key)
        self.require_room(owner, len(text) - len(earlier.text if earlier else ""))
        note = Note(
            digest(owner), source, kind, key, text, earlier.created if earlier else time.time()
        )
        with self._disk:
            if note != earlier:
                with self._lock:
                    self._held[note.owner][source, kind, key] = note
                self._unwritten[self._path(note)] = note
            for path, waiting in list(self._unwritten.items()):
                self._write(path, waiting)
                del self._unwritten[path]

    def require_room(self, owner: str, more: int) -> None:
        needed = more + sum(len(note.text) for note in self.of(owner))
        if more > 0 and needed > OWNER_BYTES:
            raise InputError(
                f"Your names, findings, tests and answers would take {size_in_words(needed)} of "
                f"the {size_in_words(OWNER_BYTES)} allowed. Remove a test or a finding first."
            )

    def remove(self, note: Note) -> None:
        with self._disk, disk_errors():
            self._path(note).unlink(missing_ok=True)
            self._unwritten.pop(self._path(note), None)
            with self._lock:
                self._held[note.owner].pop((note.source, note.kind, note.key), None)

    def _path(self, note: Note) -> Path:
        address = as_text([note.source, note.kind, note.key])
        return self._root / note.owner / f"{digest(address)}.json"

    def _write(self, path: Path, note: Note) -> None:
        with disk_errors():
            self._root.parent.mkdir(0o700, parents=True, exist_ok=True)
            path.parent.mkdir(parents=True, exist_ok=True)
        facts = {
            name: getattr(note, name) for name in ("source", "kind", "key", "created", "value")
        }
        with replacing(path) as file:
            file.write(as_text(header("note") | facts).encode())


def _read(path: Path) -> Note:
    saved = json.loads(path.read_bytes())
    check_header(saved, "note")
    source = saved["source"] and string(saved["source"])
    address = source, string(saved["kind"]), string(saved["key"])
    return Note(path.parent.name, *address, as_text(saved["value"]), number(saved["created"]))
