"""A store of items on disk, with atomic writes, owners and a limit on disk use.

    <key>/item.zip    a record and a value
    <key>/files/      the uploads that the value was read from, if any
    <key>/owners/     an empty file for each owner, named by a digest of the owner's id
    <key>/label.json  what the item is called, so that it can be renamed, and named if damaged

An item is written in a scratch folder and then renamed, so a kill leaves it whole or absent.
"""

import hashlib
import json
import re
import secrets
import shutil
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from engine.errors import InputError
from engine.storage.file_moves import move
from engine.storage.zip_container import (
    DamagedFile,
    Folder,
    check_header,
    disk_errors,
    header,
    reading,
    replacing,
)

_LABELS = ("title", "origin", "source_id", "name")
# The root may hold the user's own files. Only a name like this shows that the app made a folder.
_SCRATCH = re.compile("glovelab-scratch-[0-9a-f]{32}")

Quota = Callable[[str], int | None]  # the bytes that an owner may use, or None for no limit


@dataclass(eq=False)
class Item:
    key: str
    record: dict[str, Any]
    bytes: int
    owners: set[str]
    checked: object = None  # the file's modification time and size when it was last verified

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


class ItemStore:
    """Records are held in memory, so listing reads no file. Hold `lock` to use `items`.

    An item that cannot be read is in `damaged` instead, until it is deleted or replaced.
    """

    def __init__(self, root: Path, limit_bytes: int, quota: Quota) -> None:
        self.limit_bytes, self.quota = limit_bytes, quota
        self.lock = threading.RLock()
        self.items: dict[str, Item] = {}
        self.damaged: dict[str, Item] = {}
        self._root, self._items_folder = root, root / "items"
        for leftover in root.glob("glovelab-scratch-*"):  # from a process that was killed
            if _SCRATCH.fullmatch(leftover.name):
                shutil.rmtree(leftover, ignore_errors=True)
        for folder in self._items_folder.glob("*"):
            with suppress(InputError, OSError):  # from a newer version: left as it is
                try:
                    self._index(folder.name)
                except DamagedFile:
                    self.damaged[folder.name] = self._item(folder.name, {})

    def used_bytes(self) -> int:
        with self.lock:
            return sum(item.bytes for item in (self.items | self.damaged).values())

    def bytes_of(self, owner: str) -> int:
        """An item with several owners is divided between them."""
        hashed = digest(owner)
        with self.lock:
            items = (self.items | self.damaged).values()
            return sum(item.bytes // len(item.owners) for item in items if hashed in item.owners)

    def folder(self, key: str) -> Path:
        return self._items_folder / key

    def find(self, key: str) -> Item | None:
        """Return the item with this key, even if it is damaged."""
        return self.items.get(key) or self.damaged.get(key)

    def state(self, item: Item) -> tuple[int, int]:
        """Return the modification time and size of the item's file, to detect changes."""
        with suppress(OSError):
            stat = (self.folder(item.key) / "item.zip").stat()
            return stat.st_mtime_ns, stat.st_size
        return 0, 0

    def require_room(self, needed: int, owner: str, besides: int = 0) -> None:
        """Check the owner's quota, then the limit for everyone, which `besides` counts towards."""
        quota = self.quota(owner)
        if quota is not None and (own := self.bytes_of(owner)) + needed > quota:
            raise InputError(
                f"Saving this needs {size_in_words(needed)}, and your work already takes "
                f"{size_in_words(own)} of the {size_in_words(quota)} that each visitor may use. "
                "Delete uploads or runs on the page “Save and export”."
            )
        used = self.used_bytes() + besides
        if used + needed > self.limit_bytes:
            raise InputError(
                f"Saving this needs {size_in_words(needed)}, and saved work already takes "
                f"{size_in_words(used)} of the {size_in_words(self.limit_bytes)} allowed. Delete "
                "uploads or runs on the page “Save and export”, or ask whoever started GloVe Lab "
                "to raise the disk limit."
            )

    @contextmanager
    def scratch(self) -> Iterator[Path]:
        """Yield a temporary folder on the same disk as the items."""
        folder = self._new_scratch_path()
        with disk_errors():
            self._root.mkdir(0o700, parents=True, exist_ok=True)
            folder.mkdir(0o700)
            try:
                yield folder
            finally:
                shutil.rmtree(folder, ignore_errors=True)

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
            shutil.copytree(files, folder / "files")
        label = {name: record[name] for name in _LABELS if name in record}
        (folder / "label.json").write_text(json.dumps(label))
        with replacing(folder / "item.zip") as file, ZipFile(file, "w") as archive:
            Folder(archive).put_json("record", header("saved item") | record)
            put_value(Folder(archive) / "value")

    def keep(self, key: str, draft: Path, owner: str) -> Item:
        """Move a draft into the store. If the key exists, its value is replaced for all owners."""
        with self.lock:
            earlier = self.find(key)
            self.require_room(folder_bytes(draft) - (earlier.bytes if earlier else 0), owner)
            if self.folder(key).exists():
                move(draft / "item.zip", self.folder(key) / "item.zip")
                (self.folder(key) / "owners" / digest(owner)).touch()
            else:
                (draft / "owners" / digest(owner)).touch()
                self._items_folder.mkdir(exist_ok=True)
                move(draft, self.folder(key))
            return self._index(key)

    def set_aside(self, item: Item) -> None:
        """Mark an item as damaged, unless it has been replaced meanwhile."""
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
        """Remove one owner. The item is deleted when its last owner is removed."""
        with self.lock, disk_errors():
            if item.owners == {digest(owner)}:
                self.remove(item)
            elif item.belongs_to(owner):
                (self.folder(item.key) / "owners" / digest(owner)).unlink(missing_ok=True)
                item.owners.remove(digest(owner))

    def remove(self, item: Item) -> None:
        with self.lock, disk_errors():
            deleted = self._new_scratch_path()
            with suppress(FileNotFoundError):  # already removed by hand
                move(self.folder(item.key), deleted)  # needs no room, even on a full disk
            self.items.pop(item.key, None)
            self.damaged.pop(item.key, None)
            shutil.rmtree(deleted, ignore_errors=True)

    def _new_scratch_path(self) -> Path:
        return self._root / f"glovelab-scratch-{secrets.token_hex(16)}"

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
