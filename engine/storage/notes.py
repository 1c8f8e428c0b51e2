"""Small JSON values that belong to one owner: names, pinned findings, tests and answers.

Each is a file of its own, `<owner's digest>/<digest of its address>.json`, replaced whole.
"""

import json
import re
import threading
import time
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from engine.errors import InputError
from engine.storage.item_store import digest, size_in_words
from engine.storage.serialisation import number, string
from engine.storage.zip_container import check_header, disk_errors, header, replacing

OWNER_BYTES = 20_000_000
LESSON = "own lesson"  # the kind of note that holds a lesson

_NOTE_PATH = re.compile(r"[0-9a-f]{32}/[0-9a-f]{32}\.json")  # any other file is not the app's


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

    def depends_on(self, upload_id: str) -> bool:
        """A lesson is its author's writing, so it outlives the uploads that it links to."""
        return self.source == upload_id or (upload_id in self.text and self.kind != LESSON)


class Unsaved(NamedTuple):
    note: Note
    reason: str | None  # as the operating system gives it


def as_text(value: object) -> str:
    return json.dumps(value, default=np.generic.item)


class Notes:
    """Safe to share between threads. Reading opens no file, and never waits for the disk.

    A note that cannot be written stays in memory and in `unsaved`, until `retry` writes it.
    """

    def __init__(self, root: Path) -> None:
        self._root = root
        self._lock, self._disk = threading.Lock(), threading.Lock()
        self._by_owner: dict[str, dict[tuple[str | None, str, str], Note]] = defaultdict(dict)
        self._unsaved: dict[Path, Unsaved] = {}
        self._unreadable: set[Path] = set()
        found = []
        for path in root.glob("*/*.json"):
            if _NOTE_PATH.fullmatch(path.relative_to(root).as_posix()):
                try:
                    found.append(_read(path))
                except (OSError, ValueError, TypeError, KeyError):  # damaged, or a newer format
                    self._unreadable.add(path)
        for note in sorted(found, key=lambda note: note.created):
            self._by_owner[note.owner][note.source, note.kind, note.key] = note

    def get(self, owner: str, source: str | None, kind: str, key: str) -> Note | None:
        with self._lock:
            return self._by_owner.get(digest(owner), {}).get((source, kind, key))

    def of(self, owner: str) -> list[Note]:
        """Return the owner's notes, oldest first. Changing a note does not change the order."""
        with self._lock:
            return list(self._by_owner.get(digest(owner), {}).values())

    def all(self) -> list[Note]:
        with self._lock:
            return [note for held in self._by_owner.values() for note in held.values()]

    def used_bytes(self) -> int:
        return sum(len(note.text) for note in self.all())

    def unsaved(self, owner: str | None = None) -> list[Unsaved]:
        """Return the notes that could not be written, for one owner or for everyone."""
        with self._lock:
            return [self._unsaved[path] for path in _of_owner(self._unsaved, owner)]

    def unreadable(self, owner: str | None = None) -> list[str]:
        """Return the owner's digest for each unreadable file, for one owner or for everyone."""
        with self._lock:
            return sorted(path.parent.name for path in _of_owner(self._unreadable, owner))

    def put(self, owner: str, source: str | None, kind: str, key: str, value: object) -> None:
        text, earlier = as_text(value), self.get(owner, source, kind, key)
        self.require_room(owner, len(text) - len(earlier.text if earlier else ""))
        created = earlier.created if earlier else time.time()
        if (note := Note(digest(owner), source, kind, key, text, created)) != earlier:
            self.add(note)

    def add(self, note: Note) -> None:
        with self._disk:
            with self._lock:
                self._by_owner[note.owner][note.source, note.kind, note.key] = note
            self._save(note)

    def retry(self) -> None:
        with self._disk:
            for unsaved in self.unsaved():
                self._save(unsaved.note)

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
            with self._lock:
                self._unsaved.pop(self._path(note), None)
                self._by_owner[note.owner].pop((note.source, note.kind, note.key), None)

    def remove_unreadable(self, owner: str | None = None) -> None:
        with self._disk, self._lock, disk_errors():
            for path in _of_owner(self._unreadable, owner):
                path.unlink(missing_ok=True)
                self._unreadable.remove(path)

    def _save(self, note: Note) -> None:
        path = self._path(note)
        try:
            self._write(path, note)
        except InputError as error:
            with self._lock:
                self._unsaved[path] = Unsaved(note, getattr(error.__cause__, "strerror", None))
        else:
            with self._lock:
                self._unsaved.pop(path, None)
                self._unreadable.discard(path)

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


def _of_owner(paths: Iterable[Path], owner: str | None) -> list[Path]:
    return [path for path in paths if owner is None or path.parent.name == digest(owner)]


def _read(path: Path) -> Note:
    saved = json.loads(path.read_bytes())
    check_header(saved, "note")
    source = saved["source"] and string(saved["source"])
    address = source, string(saved["kind"]), string(saved["key"])
    return Note(path.parent.name, *address, as_text(saved["value"]), number(saved["created"]))
