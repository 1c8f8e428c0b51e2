"""A lesson in one file with the corpora and word lists that it needs. It is a workspace file."""

import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import IO, Any, TypeVar

from engine.errors import InputError
from engine.storage.library import Library
from engine.storage.notes import LESSON, Note, as_text
from engine.storage.workspace import Contents, write_contents
from engine.storage.workspace_import import WorkspaceImport
from engine.storage.zip_container import check_header, reading
from ui.frame import saved_word_lists

Parsed = TypeVar("Parsed")

_UPLOAD_ID = re.compile(r"(?<![0-9a-f])[0-9a-f]{32}(?![0-9a-f])")


def upload_ids(text: str) -> list[str]:
    return list(dict.fromkeys(_UPLOAD_ID.findall(text)))


def write(
    library: Library,
    data: Mapping[str, Any],
    settings: str,
    lists: Mapping[str, Any],
    file: IO[bytes],
) -> None:
    """Write a lesson's `data`, the word `lists`, and the uploads that its `settings` name."""
    sources = list(filter(None, map(library.store.find, upload_ids(settings))))
    for item in sources:
        library.check(item)
    with library.store.lock:
        items = list(library.store.items.values())
    runs = [  # any other run can be trained again from its settings
        item
        for item in items
        if item.record.get("stopped")
        and item.record["source_id"] in upload_ids(settings)
        and item.record["name"].rpartition("/")[2] in settings
    ]
    entries = [(LESSON, data["id"], data), *((saved_word_lists.KIND, *it) for it in lists.items())]
    notes = [Note("", None, kind, key, as_text(value), 0) for kind, key, value in entries]
    write_contents(library, Contents(sources, runs, notes, []), file)


def read(
    library: Library, path: Path, owner: str, parse: Callable[[Any], Parsed]
) -> tuple[Parsed, dict[str, Any]]:
    """Store the corpora for the owner, and return the lesson and the notes of its word lists.

    If `parse` refuses the lesson, nothing is stored.
    """
    with library.store.scratch() as scratch:
        importer = WorkspaceImport(library, owner, (), scratch)
        with reading(path, "This lesson file") as root:
            manifest = root.json("workspace")
            check_header(manifest, "workspace")
            if sum(entry["kind"] == LESSON for entry in manifest.get("notes", ())) != 1:
                raise InputError(
                    "This is a workspace, and not one lesson. Open it under “Save and export”."
                )
            for number, entry in enumerate(manifest["sources"]):
                importer.source(entry, root / "sources" / str(number))
            for entry in manifest["notes"]:
                importer.note(entry)
            for number, entry in enumerate(manifest["runs"]):
                importer.run(entry, root / "runs" / str(number), manifest["runs"])
        notes = [(kind, key, value) for (_, kind, key), value in importer.notes.items()]
        lesson = parse(next(value for kind, _, value in notes if kind == LESSON))
        importer.notes.clear()
        importer.keep()
    return lesson, {key: value for kind, key, value in notes if kind == saved_word_lists.KIND}
