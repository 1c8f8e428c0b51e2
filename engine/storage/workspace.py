"""Export and import of a workspace: one owner's uploads, runs and notes. See docs/storage.md."""

import json
import shutil
from collections.abc import Callable, Collection
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import IO, Any, NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

from engine.errors import InputError
from engine.progress import SILENT, Progress
from engine.storage.item_store import Item, digest
from engine.storage.library import Library
from engine.storage.library_entries import is_upload
from engine.storage.notes import Note, as_text
from engine.storage.workspace_import import WorkspaceImport, placeholder_id
from engine.storage.zip_container import DamagedFile, Folder, check_header, header, reading

PERSONAL_NOTES = ("student", "answers", "lesson")  # kinds of note that describe one student


class LeftOut(NamedTuple):
    item: Item
    reason: str


class Contents(NamedTuple):
    sources: list[Item]
    runs: list[Item]
    notes: list[Note]
    left_out: list[LeftOut]


def contents(library: Library, owner: str, progress: Progress = SILENT) -> Contents:
    """List what a workspace would hold. An item is verified only if its file has changed."""
    owned, notes = library.owned(owner) + library.damaged(owner), library.notes.of(owner)
    # A run on someone else's upload is useless without that upload, so it is included too.
    linked = [library.store.find(item.record.get("source_id", "")) for item in owned]
    items = list({item.key: item for item in (*owned, *linked) if item}.values())
    found = Contents([], [], [], [])
    intact: set[str] = set()

    def is_available(source: str | None) -> bool:
        return source is None or not is_upload(source) or source in intact

    for number, item in enumerate(sorted(items, key=lambda item: not is_upload(item.key))):
        progress.step("Checking saved work", number / len(items))
        if reason := _error_of(library, item):
            found.left_out.append(LeftOut(item, reason))
        elif is_upload(item.key):
            found.sources.append(item)
            intact.add(item.key)
        elif is_available(item.record["source_id"]):
            found.runs.append(item)
        else:
            found.left_out.append(LeftOut(item, "its upload is damaged or gone"))
    found.notes.extend(note for note in notes if is_available(note.source))
    return found


def _error_of(library: Library, item: Item) -> str:
    try:
        library.check(item)
    except DamagedFile as error:
        return f"it is damaged ({error.reason})"
    except InputError as error:
        return str(error).rstrip(".")
    return ""


def write_workspace(
    library: Library, owner: str, file: IO[bytes], *, hand_out: bool = False
) -> list[LeftOut]:
    """Write every readable item to a workspace file, and return the items that were left out.

    The file holds no owner and no source id, so passing it on opens nothing on the server.
    It holds original files only of the owner's own uploads. A copy to `hand_out` holds none, and
    no personal notes.
    """
    sources, runs, notes, left_out = contents(library, owner)
    notes = [note for note in notes if not (hand_out and note.kind in PERSONAL_NOTES)]
    uploaded = {item.key for item in sources if library.is_uploader(item.key, owner)}
    found = Contents(sources, runs, notes, left_out)
    write_contents(library, found, file, () if hand_out else uploaded)
    return left_out


def write_contents(
    library: Library, found: Contents, file: IO[bytes], with_originals: Collection[str] = ()
) -> None:
    """Write the items and notes, with original files only for the uploads `with_originals`."""
    sources, runs, notes, _ = found
    numbers: dict[str | None, int] = {item.key: number for number, item in enumerate(sources)}
    hide = partial(_without_ids, _placeholders(library, numbers))
    manifest = header("workspace") | {
        "sources": [_source_entry(item, item.key in with_originals) for item in sources],
        "runs": [
            {
                "source": numbers.get(run.record["source_id"], run.record["source_id"]),
                "name": hide(run.record["name"]),
            }
            for run in runs
        ],
        "notes": hide([_note_entry(note, numbers) for note in notes]),
    }
    with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        root = Folder(archive)
        root.put_json("workspace", manifest)
        for group, members in (("sources", sources), ("runs", runs)):
            for number, item in enumerate(members):
                target = root / group / str(number)
                _copy_value(library.store.folder(item.key), target, hide)
                if item.key in with_originals:
                    _copy_originals(library.store.folder(item.key), target)


def _source_entry(item: Item, with_originals: bool) -> dict[str, Any]:
    entry = {fact: item.record[fact] for fact in ("title", "kind", "details", "origin")}
    if not with_originals and isinstance(entry["details"], dict):
        # These two name files, sheets and attachments that were never read.
        entry["details"] = entry["details"] | {"names": [], "report": {}}
        with suppress(KeyError, TypeError):  # an attached table is an original file too
            reading = entry["details"]["reading"]
            tables = [table | {"cells": ""} for table in reading["metadata"]]
            entry["details"]["reading"] = reading | {"metadata": tables}
    return entry


def _note_entry(note: Note, numbers: dict[str | None, int]) -> dict[str, Any]:
    source = numbers.get(note.source, note.source)
    return {"source": source, "kind": note.kind, "key": note.key, "value": note.value}


def _placeholders(library: Library, numbers: dict[str | None, int]) -> dict[str, str]:
    """Map each upload's id to its placeholder, or to an unusable id if it is not exported."""
    with library.store.lock:
        ids = list(filter(is_upload, library.store.items | library.store.damaged))
    return {id: placeholder_id(numbers[id]) if id in numbers else digest(id) for id in ids}


def _without_ids(placeholders: dict[str, str], value: Any) -> Any:
    """Replace upload ids, which occur in the links of notes and in a run's background text."""
    text = as_text(value)
    for id, other in placeholders.items():
        text = text.replace(id, other)
    return json.loads(text)


def _copy_value(item: Path, target: Folder, hide: Callable[[Any], Any]) -> None:
    with ZipFile(item / "item.zip") as archive:
        value = Folder(archive) / "value"
        for name in value.names():
            if name == "run.json":
                target.put_json("run", hide(value.json("run")))
                continue
            with value.open(name) as member, target.create(name) as copy:
                shutil.copyfileobj(member, copy)


def _copy_originals(item: Path, target: Folder) -> None:
    for path in sorted(item.glob("files/*")):
        with path.open("rb") as file, (target / "files").create(path.name) as copy:
            shutil.copyfileobj(file, copy)


def import_workspace(
    library: Library,
    path: Path,
    owner: str,
    *,
    samples: Collection[str] = (),
    personal: bool = True,
    progress: Progress = SILENT,
) -> int:
    """Import the items and notes that the owner lacks, and count them. A bad file adds nothing.

    Everyone on a server sees a sample's runs, and a file cannot be trusted. So only runs on the
    named `samples` are imported as runs. Runs on other samples become the owner's private vectors.
    Without `personal`, the student's name, answers and place in the lesson are not imported.
    """
    with library.store.scratch() as scratch:
        importer = WorkspaceImport(library, owner, samples, scratch)
        with reading(path, "This workspace") as root:
            manifest = root.json("workspace")
            check_header(manifest, "workspace")
            total = len(manifest["sources"]) + len(manifest["runs"])
            for number, entry in enumerate(manifest["sources"]):
                progress.step("Checking uploads", number / total)
                importer.source(entry, root / "sources" / str(number))
            for entry in manifest.get("notes", ()):  # version 1 has none
                if personal or entry["kind"] not in PERSONAL_NOTES:
                    importer.note(entry)
            for number, entry in enumerate(manifest["runs"]):
                progress.step("Checking runs", (len(importer.ids) + number) / total)
                importer.run(entry, root / "runs" / str(number), manifest["runs"])
        return importer.keep()
