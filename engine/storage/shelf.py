"""Folders that appear and disappear whole, each with its owners, within a bound on disk use.

    <key>/item.zip    a record and a value
    <key>/files/      the uploads that the value was read from, if any
    <key>/owners/     an empty file for each owner, named by a digest of the owner's id
    <key>/label.json  what the item is called, so that it can be renamed, and named if damaged

An item is written under `drafts/` and then renamed, so a kill leaves it whole or absent.
"""

import hashlib
import json
import secrets
import shutil
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from engine.errors import InputError
from engine.storage.archive import (
    Damaged,
    Folder,
    check_header,
    disk_errors,
    header,
    reading,
    replacing,
)
from engine.storage.moving import move

_LABELS = ("title", "origin", "source_id", "name")
_ABANDONED_SECONDS = 3600  # a younger draft may belong to a second copy of the app


@dataclass(eq=False)
class Item:
    key: str
    record: dict[str, Any]
    bytes: int
    owners: set[str]
    checked: object = None  # the state of its file when it was last read through

    def belongs_to(self, owner: str) -> bool:
        return digest(owner) in self.owners


def digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()[:32]


def folder_bytes(folder: Path) -> int:
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())


def size_in_words(size: float) -> str:
    for unit, scale in (("GB", 1e9), ("MB", 1e6)):
        if size >= scale:
            return f"{size / scale:,.1f} {unit}"
    return f"{size / 1e3:,.0f} kB"


class Shelf:
    """Records are held in memory, so listing reads no file. Hold `lock` to use `items`.

    An item that cannot be read is in `damaged` instead, until it is deleted or replaced.
    """

    def __init__(self, root: Path, limit_bytes: int) -> None:
        self.limit_bytes = limit_bytes
        self.lock = threading.RLock()
        self.items: dict[str, Item] = {}
        self.damaged: dict[str, Item] = {}
        self._kept, self._drafts = root / "items", root / "drafts"
        with suppress(OSError):
            for leftover in root.glob("deleted*"):
                shutil.rmtree(leftover, ignore_errors=True)
            for draft in self._drafts.glob("*"):
                if time.time() - draft.stat().st_mtime > _ABANDONED_SECONDS:
                    shutil.rmtree(draft)
        for folder in self._kept.glob("*"):
            with suppress(InputError, OSError):  # from a newer version: left as it is
                try:
                    self._index(folder.name)
                except Damaged:
                    self.damaged[folder.name] = self._item(folder.name, {})

    def used_bytes(self) -> int:
        with self.lock:
            return sum(item.bytes for item in (self.items | self.damaged).values())

    def folder(self, key: str) -> Path:
        return self._kept / key

    def find(self, key: str) -> Item | None:
        """Whole or damaged."""
        return self.items.get(key) or self.damaged.get(key)

    def state(self, item: Item) -> tuple[int, int]:
        """Changes when the item's file does."""
        with suppress(OSError):
            facts = (self.folder(item.key) / "item.zip").stat()
            return facts.st_mtime_ns, facts.st_size
        return 0, 0

    def require_room(self, needed: int) -> None:
        used = self.used_bytes()
        if used + needed > self.limit_bytes:
            raise InputError(
                f"Keeping this needs {size_in_words(needed)}, and saved work already takes "
                f"{size_in_words(used)} of the {size_in_words(self.limit_bytes)} allowed. Delete "
                "uploads or runs on the page “Save and export”, or ask whoever started GloVe Lab "
                "to raise the disk limit."
            )

    @contextmanager
    def scratch(self) -> Iterator[Path]:
        """A folder on the same disk as the items, gone after the block."""
        with disk_errors():
            self._drafts.parent.mkdir(0o700, parents=True, exist_ok=True)
            self._drafts.mkdir(exist_ok=True)
            with tempfile.TemporaryDirectory(
                dir=self._drafts, ignore_cleanup_errors=True
            ) as folder:
                yield Path(folder)

    def draft(
        self,
        folder: Path,
        record: dict[str, Any],
        put_value: Callable[[Folder], None],
        files: Path | None = None,
    ) -> None:
        """Write an item into a new folder inside `scratch()`. This is slow, and takes no lock."""
        (folder / "owners").mkdir(parents=True)
        if files is not None:
            self.require_room(folder_bytes(files))
            shutil.copytree(files, folder / "files")
        label = {name: record[name] for name in _LABELS if name in record}
        (folder / "label.json").write_text(json.dumps(label))
        with replacing(folder / "item.zip") as file, ZipFile(file, "w") as archive:
            Folder(archive).put_json("record", header("saved item") | record)
            put_value(Folder(archive) / "value")

    def keep(self, key: str, draft: Path, owner: str) -> Item:
        """Put a draft on the shelf. If the key is taken, its owners get the new value."""
        with self.lock:
            earlier = self.find(key)
            self.require_room(folder_bytes(draft) - (earlier.bytes if earlier else 0))
            if self.folder(key).exists():
                move(draft / "item.zip", self.folder(key) / "item.zip")
                (self.folder(key) / "owners" / digest(owner)).touch()
            else:
                (draft / "owners" / digest(owner)).touch()
                self._kept.mkdir(exist_ok=True)
                move(draft, self.folder(key))
            return self._index(key)

    def set_aside(self, item: Item) -> None:
        """Count an item as damaged, unless it has been replaced meanwhile."""
        with self.lock:
            if self.items.get(item.key) is item:
                self.damaged[item.key] = self.items.pop(item.key)

    def rename(self, item: Item, title: str) -> None:
        with self.lock:
            with replacing(self.folder(item.key) / "label.json") as file:
                file.write(json.dumps({"title": title}).encode())
            item.record["title"] = title

    def claim(self, item: Item, owner: str) -> None:
        with self.lock, disk_errors():
            if not item.belongs_to(owner):
                (self.folder(item.key) / "owners" / digest(owner)).touch()
                item.owners.add(digest(owner))

    def release(self, item: Item, owner: str) -> None:
        """The item goes when its last owner lets go."""
        with self.lock, disk_errors():
            if item.owners == {digest(owner)}:
                self.remove(item)
            elif item.belongs_to(owner):
                (self.folder(item.key) / "owners" / digest(owner)).unlink(missing_ok=True)
                item.owners.remove(digest(owner))

    def remove(self, item: Item) -> None:
        with self.lock, disk_errors():
            # A name of its own, since a scanner may still hold what was deleted before.
            deleted = self._kept.with_name(f"deleted-{secrets.token_hex(4)}")
            with suppress(FileNotFoundError):  # already removed by hand
                move(self.folder(item.key), deleted)  # needs no room, even on a full disk
            self.items.pop(item.key, None)
            self.damaged.pop(item.key, None)
            shutil.rmtree(deleted, ignore_errors=True)

    def _index(self, key: str) -> Item:
        folder = self.folder(key)
        with reading(folder / "item.zip", "A saved item") as archive:
            record = archive.json("record")
            check_header(record, "saved item")
        self.items[key] = self._item(key, record)
        self.damaged.pop(key, None)
        return self.items[key]

    def _item(self, key: str, record: dict[str, Any]) -> Item:
        owners = {path.name for path in (self.folder(key) / "owners").iterdir()}
        with suppress(OSError, ValueError, TypeError):  # version 1 has no labels
            label = json.loads((self.folder(key) / "label.json").read_bytes())
            names = ("title",) if record else _LABELS
            record = record | {name: str(label[name]) for name in names if name in label}
        return Item(key, record, folder_bytes(self.folder(key)), owners)
