"""All of one owner's uploads and runs in one file. docs/storage.md describes the format."""

import re
import shutil
from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from engine.models.run import Run
from engine.progress import SILENT, Progress
from engine.storage import values
from engine.storage.archive import (
    Folder,
    check_header,
    disk_errors,
    expect,
    header,
    reading,
    replacing,
)
from engine.storage.library import Library, is_upload, new_id, run_key
from engine.storage.shelf import digest, folder_bytes
from engine.storage.values import string

_PLAIN_NAME = re.compile(r"[0-9]{1,9}")  # kept files are numbered; their names are only data


def export_workspace(library: Library, owner: str, path: Path) -> None:
    """The file holds no owner and no source id, so passing it on opens nothing on the server."""
    items = library.owned(owner)
    runs = [item for item in items if not is_upload(item.key)]
    # A run on an upload that came by a link is of no use without that upload.
    wanted = dict.fromkeys(item.record.get("source_id", item.key) for item in items)
    sources = [item for id in wanted if (item := library.shelf.items.get(id))]
    numbers = {item.key: number for number, item in enumerate(sources)}
    manifest = header("workspace") | {
        "sources": [
            {fact: item.record[fact] for fact in ("title", "kind", "details", "origin")}
            for item in sources
        ],
        "runs": [
            {
                "source": numbers.get(run.record["source_id"], run.record["source_id"]),
                "name": run.record["name"],
            }
            for run in runs
        ],
    }
    with replacing(path) as file, ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        root = Folder(archive)
        root.put_json("workspace", manifest)
        for group, members in (("sources", sources), ("runs", runs)):
            for number, item in enumerate(members):
                _copy(library.shelf.folder(item.key), root / group / str(number))


def _copy(item: Path, target: Folder) -> None:
    with ZipFile(item / "item.zip") as archive:
        value = Folder(archive) / "value"
        for name in value.names():
            with value.open(name) as member, target.create(name) as copy:
                shutil.copyfileobj(member, copy)
    for path in sorted(item.glob("files/*")):
        with path.open("rb") as file, (target / "files").create(path.name) as copy:
            shutil.copyfileobj(file, copy)


def import_workspace(
    library: Library,
    path: Path,
    owner: str,
    *,
    samples: Collection[str] = (),
    progress: Progress = SILENT,
) -> int:
    """Add what the owner lacks, and return how many items that was. A bad file adds nothing.

    Everyone on a server sees a sample's runs, and a file can claim anything. So only runs on the
    named `samples` arrive as runs; those on any other arrive as the owner's private vectors.
    """
    with library.shelf.scratch() as scratch:
        arrival = _Arrival(library, owner, samples, scratch)
        with reading(path, "This workspace") as root:
            manifest = root.json("workspace")
            check_header(manifest, "workspace")
            total = len(manifest["sources"]) + len(manifest["runs"])
            for number, entry in enumerate(manifest["sources"]):
                progress.step("Checking uploads", number / total)
                arrival.source(entry, root / "sources" / str(number))
            for number, entry in enumerate(manifest["runs"]):
                progress.step("Checking runs", (len(arrival.ids) + number) / total)
                arrival.run(entry, values.get_run(root / "runs" / str(number)))
        return arrival.keep()


@dataclass
class _Arrival:
    """Drafts of a workspace's items. None is kept until all have been read."""

    library: Library
    owner: str
    samples: Collection[str]
    scratch: Path
    ids: list[str] = field(default_factory=list)  # here, of the file's sources
    words: list[tuple[str, ...]] = field(default_factory=list)  # of each source that is a text
    drafts: list[str] = field(default_factory=list)  # keys, sources before their runs
    claims: list[tuple[str, str]] = field(default_factory=list)
    bytes: int = 0

    def __post_init__(self) -> None:
        owned = self.library.owned(self.owner)
        self.by_origin = {item.record["origin"]: item.key for item in owned if is_upload(item.key)}

    def source(self, entry: dict[str, Any], folder: Folder) -> None:
        is_text = entry["kind"] == "text"
        value = values.get_corpus(folder) if is_text else values.get_vectors(folder)
        self.words.append(value.words if is_text else ())
        origin = string(entry["origin"])
        if origin not in self.by_origin:
            files = self._unpack(folder / "files")
            self._draft_source(value, string(entry["title"]), entry["details"], files, origin)
            shutil.rmtree(self.scratch / "files", ignore_errors=True)
        self.ids.append(self.by_origin[origin])

    def run(self, entry: dict[str, Any], run: Run) -> None:
        source, name = entry["source"], string(entry["name"])
        if isinstance(source, str) and source not in self.samples:
            origin = digest(f"{source}/{name}")
            if origin not in self.by_origin:
                title = f"{run.settings.name} on {string(source)}"
                self._draft_source(run.vectors, title, {}, None, origin)
            return
        if not isinstance(source, str):
            words = self.words[values.whole(source)][: len(run.vectors.words)]
            expect(words == run.vectors.words, "a run does not have the words of its text")
            source = self.ids[source]
        key = run_key(source, name)
        self.claims.append((source, name))
        if key not in self.library.shelf.items and key not in self.drafts:
            with disk_errors():
                self.library.draft_run(self.scratch / key, source, name, run)
            self._count(key)

    def keep(self) -> int:
        shelf = self.library.shelf
        with shelf.lock:
            if self.drafts:
                shelf.require_room(self.bytes)
            before = len(self.library.owned(self.owner))
            for key in self.drafts:
                if key not in shelf.items:
                    shelf.keep(key, self.scratch / key, self.owner)
            for source, name in self.claims:
                self.library.claim_run(source, name, self.owner)
            return len(self.library.owned(self.owner)) - before

    def _draft_source(
        self, value: Any, title: str, details: Any, files: Path | None, origin: str
    ) -> None:
        key = self.by_origin[origin] = new_id()
        with disk_errors():
            self.library.draft_source(self.scratch / key, value, title, details, files, origin)
        self._count(key)

    def _count(self, key: str) -> None:
        self.drafts.append(key)
        self.bytes += folder_bytes(self.scratch / key)
        self.library.shelf.require_room(self.bytes)

    def _unpack(self, files: Folder) -> Path | None:
        names = files.names()
        if not names:
            return None
        expect(all(map(_PLAIN_NAME.fullmatch, names)), "a kept file has a bad name")
        self.library.shelf.require_room(self.bytes + sum(map(files.size, names)))
        with disk_errors():
            (self.scratch / "files").mkdir()
            for name in names:
                with files.open(name) as member, (self.scratch / "files" / name).open("wb") as copy:
                    shutil.copyfileobj(member, copy)
        return self.scratch / "files"
