"""Uploads and finished runs, kept on disk for their owners.

An owner is any secret string. Whoever knows a source's id can read it, which is how links work;
only its owner can list or delete it, or reach the original files that it was read from.
"""

import time
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from engine.errors import InputError
from engine.models.run import Run
from engine.models.vectors import Vectors
from engine.storage import serialisation
from engine.storage.item_store import Item, ItemStore, Quota, digest, folder_bytes
from engine.storage.library_entries import (
    SavedRun,
    Source,
    is_upload,
    new_id,
    run_key,
    run_of,
    source_of,
)
from engine.storage.notes import Notes, as_text
from engine.storage.zip_container import DamagedFile, reading
from engine.text.corpus import Corpus

RUN_TITLE = "run title"  # the kind of note that holds an owner's own name for a run
TITLE_CHARACTERS = 80

_SMALL_NOTE_BYTES = 20_000  # smaller notes, such as answers, are saved even when the disk is full


class Library:
    """Safe to share between threads. Lists are oldest first, and read no file."""

    def __init__(self, root: Path, limit_bytes: int, quota: Quota = lambda _owner: None) -> None:
        self.store = ItemStore(root, limit_bytes, quota)
        self.notes = Notes(root / "notes")
        # These are stored separately from the notes, so that workspace files cannot include them.
        self.class_results = Notes(root / "class-results")

    def used_bytes(self) -> int:
        return self.store.used_bytes()

    def add(
        self,
        value: Corpus | Vectors,
        title: str,
        owner: str,
        details: Mapping[str, Any] = {},
        files: Path | None = None,
        read_from: str | None = None,
    ) -> Source:
        """`details` is any JSON. The folder `files` is copied, to be read again another way.

        Its files must be named 0, 1, 2, ... A workspace accepts no other names.
        A text that was `read_from` someone else's upload is deleted with that upload.
        """
        with self.store.scratch() as scratch:
            parents = self._parent_ids(read_from, owner)
            self.draft_source(scratch / "item", value, title, owner, details, files, None, parents)
            with self.store.lock:
                for parent_id in parents:
                    self._existing(parent_id)
                return source_of(self.store.keep(new_id(), scratch / "item", owner))

    def replace_corpus(
        self, id: str, corpus: Corpus, details: Mapping[str, Any], owner: str
    ) -> None:
        """Store a text with the same tokens under the same id, so its runs, notes and links hold.

        It gets a new `origin`, so that a library with the earlier version imports this one too.
        """
        if not self.owns(id, owner):
            raise InputError("Only the person who uploaded this can change it.")
        record = self.store.items[id].record
        title, lenders = record["title"], record.get("lenders", ())
        with self.store.scratch() as scratch:
            self.draft_source(scratch / "item", corpus, title, owner, details, None, None, lenders)
            with self.store.lock:
                self._existing(id)
                self.store.keep(id, scratch / "item", owner)

    def owns(self, id: str, owner: str) -> bool:
        item = self.store.items.get(id) if is_upload(id) else None
        return bool(item and item.belongs_to(owner))

    def source(self, id: str) -> Source | None:
        item = self.store.items.get(id) if is_upload(id) else None
        return source_of(item) if item else None

    def sources(self, owner: str) -> list[Source]:
        return [source_of(item) for item in self.owned(owner) if is_upload(item.key)]

    def load(self, id: str) -> Corpus | Vectors:
        source = self._existing(id)
        with reading(self.store.folder(id) / "item.zip", f"“{source.title}”") as archive:
            get = serialisation.get_corpus if source.kind == "text" else serialisation.get_vectors
            return get(archive / "value")

    def is_uploader(self, id: str, owner: str) -> bool:
        """Whether the owner uploaded this source, rather than deriving it from someone else's."""
        return self.owns(id, owner) and not self.is_borrowed(id)

    def files(self, id: str, owner: str) -> Path | None:
        """The original files. They hold more than the corpus, so only the uploader gets them."""
        if not self.is_uploader(id, owner):
            return None
        folder = self.store.folder(id) / "files"
        return folder if folder.is_dir() else None

    def is_borrowed(self, id: str) -> bool:
        """Whether the source derives from someone else's upload, and is deleted with it."""
        item = self.store.items.get(id)
        return bool(item and item.record.get("lenders"))

    def rename_source(self, id: str, title: str, owner: str) -> None:
        with self.store.lock:
            self._existing(id)
            if not self.store.items[id].belongs_to(owner):
                raise InputError("Only the person who uploaded this can rename it.")
            if title := _clean_title(title):
                self.store.rename(self.store.items[id], title)

    def delete_source(self, id: str, owner: str) -> list[str]:
        """Delete an upload, intact or damaged, and the sources that others derived from it.

        This also deletes everyone's runs on them, and every note that belongs to them or mentions
        their ids, such as a pinned comparison. Returns the ids of the deleted sources.
        """
        with self.store.lock:
            upload = self.store.find(id) if is_upload(id) else None
            if upload is None:
                return []
            if not upload.belongs_to(owner):
                raise InputError("Only the person who uploaded this can delete it.")
            items = list((self.store.items | self.store.damaged).values())
            sources = [*(item for item in items if id in item.record.get("lenders", ())), upload]
            ids = [source.key for source in sources]
            for note in self.notes.all():
                if any(map(note.depends_on, ids)):
                    self.notes.remove(note)
            runs = [item for item in items if item.record.get("source_id") in ids]
            for item in [*runs, *sources]:  # in this order, a kill leaves no orphan
                self.store.remove(item)
            return ids

    def save_run(self, source_id: str, name: str, run: Run, owner: str) -> None:
        """Save a run. An existing one is replaced only if it was stopped and this got further."""
        with self.store.scratch() as scratch:
            if self.improves(source_id, name, run):
                self.store.require_room(run.vectors.nbytes, owner)
                self.draft_run(scratch / "item", source_id, name, run)
            with self.store.lock:
                if is_upload(source_id):
                    self._existing(source_id)
                if (scratch / "item").exists() and self.improves(source_id, name, run):
                    self.store.keep(run_key(source_id, name), scratch / "item", owner)
                self.claim_run(source_id, name, owner)

    def claim_run(self, source_id: str, name: str, owner: str) -> None:
        """Add an owner to a run. Do nothing if the run is not stored."""
        with self.store.lock:
            if item := self.store.items.get(run_key(source_id, name)):
                self.store.claim(item, owner)

    def has_run(self, source_id: str, name: str) -> bool:
        return run_key(source_id, name) in self.store.items

    def has_damaged_run(self, source_id: str, name: str) -> bool:
        return run_key(source_id, name) in self.store.damaged

    def load_run(self, source_id: str, name: str) -> Run | None:
        """A run that raises `DamagedFile` counts as missing from then on, so saving replaces it."""
        item = self.store.items.get(run_key(source_id, name))
        if item is None:
            return None
        try:
            with reading(self.store.folder(item.key) / "item.zip", "The saved run") as archive:
                return serialisation.get_run(archive / "value")
        except DamagedFile:
            self.store.set_aside(item)
            raise

    def runs(self, owner: str, source_id: str | None = None) -> list[SavedRun]:
        return [
            run_of(item, self.run_title(item.record["source_id"], item.record["name"], owner))
            for item in self.owned(owner)
            if not is_upload(item.key) and source_id in (None, item.record["source_id"])
        ]

    def run_title(self, source_id: str, name: str, owner: str) -> str:
        """The owner's own name for a run, or "". Others who share the run do not see it."""
        note = self.notes.get(owner, source_id, RUN_TITLE, name)
        return _clean_title(str(note.value)) if note else ""

    def rename_run(self, source_id: str, name: str, title: str, owner: str) -> None:
        """Set the owner's title for a run. An empty title removes it."""
        if title := _clean_title(title):
            self.put_note(owner, source_id, RUN_TITLE, name, title)
        elif note := self.notes.get(owner, source_id, RUN_TITLE, name):
            self.notes.remove(note)

    def delete_run(self, source_id: str, name: str, owner: str) -> None:
        with self.store.lock:
            if item := self.store.find(run_key(source_id, name)):
                self.store.release(item, owner)
        self.rename_run(source_id, name, "", owner)

    def put_note(self, owner: str, source: str | None, kind: str, key: str, value: object) -> None:
        if source and is_upload(source):
            self._existing(source)
        if (size := len(as_text(value))) > _SMALL_NOTE_BYTES:
            self.store.require_room(size, owner, besides=self.notes.used_bytes())
        self.notes.put(owner, source, kind, key, value)

    # What follows is shared with workspace.py.

    def owned(self, owner: str) -> list[Item]:
        with self.store.lock:
            owner_digest = digest(owner)
            items = [item for item in self.store.items.values() if owner_digest in item.owners]
        return sorted(items, key=lambda item: item.record["created"])

    def damaged(self, owner: str) -> list[Item]:
        """Return the owner's damaged items. Any key may be missing from their records."""
        with self.store.lock:
            return [item for item in self.store.damaged.values() if item.belongs_to(owner)]

    def check(self, item: Item) -> None:
        """Raise `DamagedFile` unless the item can be loaded."""
        if item.key in self.store.damaged:
            raise DamagedFile("A saved item", "its file cannot be read")
        state = self.store.state(item)
        if item.checked != state:
            if is_upload(item.key):
                self.load(item.key)
            else:
                self.load_run(item.record["source_id"], item.record["name"])
            item.checked = state

    def improves(self, source_id: str, name: str, run: Run) -> bool:
        kept = self.store.items.get(run_key(source_id, name))
        return kept is None or (
            kept.record["stopped"]
            and (not run.stopped or len(run.losses) > len(kept.record["losses"]))
        )

    def draft_source(
        self,
        folder: Path,
        value: Corpus | Vectors,
        title: str,
        owner: str,
        details: Mapping[str, Any],
        files: Path | None,
        origin: str | None = None,
        parent_ids: Sequence[str] = (),
    ) -> None:
        """Write a draft. `origin` identifies a source across machines, but grants no access."""
        record = {
            "title": title,
            "words": len(value.words),
            "details": dict(details),
            "created": time.time(),
            "origin": origin or new_id(),
            "lenders": parent_ids,  # the uploads of other owners that this one derives from
        }
        originals = folder_bytes(files) if files else 0
        if isinstance(value, Corpus):
            self.store.require_room(originals + len(value.text) + 10 * value.n_tokens, owner)
            record |= {"kind": "text", "tokens": value.n_tokens}
            put_value = partial(serialisation.put_corpus, corpus=value)
        else:
            self.store.require_room(originals + value.nbytes, owner)
            record |= {"kind": "vectors", "tokens": 0}
            put_value = partial(serialisation.put_vectors, vectors=value)
        self.store.draft(folder, record, put_value, files)

    def draft_run(self, folder: Path, source_id: str, name: str, run: Run) -> None:
        record = {
            "source_id": source_id,
            "name": name,
            "losses": run.losses,
            "seconds": run.seconds,
            "stopped": run.stopped,
            "created": time.time(),
        }
        self.store.draft(folder, record, partial(serialisation.put_run, run=run))

    def _parent_ids(self, read_from: str | None, owner: str) -> list[str]:
        """Return the ids of other owners' uploads that a text derives from, directly or not."""
        if read_from is None or not is_upload(read_from):
            return []
        with self.store.lock:
            self._existing(read_from)
            parent = self.store.items[read_from]
        earlier = list(parent.record.get("lenders", ()))
        return earlier if parent.belongs_to(owner) else [*earlier, read_from]

    def _existing(self, id: str) -> Source:
        source = self.source(id)
        if source is None:
            raise InputError(
                "This upload is gone: it was deleted, or the link is from another server. "
                "Upload it again, or choose a sample."
            )
        return source


def _clean_title(title: str) -> str:
    return " ".join(title.split())[:TITLE_CHARACTERS]
