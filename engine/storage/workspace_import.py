"""Validating the content of a workspace file and adding it to a library."""

import json
import re
import shutil
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from typing import Any

from engine.models.run import Run
from engine.storage import serialisation
from engine.storage.item_store import digest, folder_bytes
from engine.storage.library import RUN_TITLE, TITLE_CHARACTERS, Library
from engine.storage.library_entries import is_upload, new_id, run_key, split_run_name
from engine.storage.notes import as_text
from engine.storage.serialisation import string
from engine.storage.zip_container import DamagedFile, Folder, disk_errors, expect

_PLAIN_NAME = re.compile(r"[0-9]{1,9}")  # kept files are numbered; their names are only data
_PLACEHOLDER = re.compile(r"glovelab-source-([0-9]{9})")


def placeholder_id(number: int) -> str:
    """Return the text that replaces an upload's id in a workspace's notes and runs."""
    return f"glovelab-source-{number:09}"


@dataclass
class WorkspaceImport:
    """Collects drafts of a workspace's items, and stores them only after all have been read."""

    library: Library
    owner: str
    samples: Collection[str]
    scratch: Path
    ids: list[str] = field(default_factory=list)  # the local id of each source in the file
    words: list[tuple[str, ...]] = field(default_factory=list)  # each source's vocabulary
    drafts: list[str] = field(default_factory=list)  # keys, sources before their runs
    claims: list[tuple[str, str]] = field(default_factory=list)
    notes: dict[tuple[str | None, str, str], Any] = field(default_factory=dict)
    bytes: int = 0

    def __post_init__(self) -> None:
        owned = self.library.owned(self.owner) + self.library.damaged(self.owner)
        self.by_origin = {item.record.get("origin"): item.key for item in owned}
        self.titles = {source.title for source in self.library.sources(self.owner)}

    def source(self, entry: dict[str, Any], folder: Folder) -> None:
        is_text = entry["kind"] == "text"
        value = serialisation.get_corpus(folder) if is_text else serialisation.get_vectors(folder)
        self.words.append(value.words if is_text else ())
        origin = string(entry["origin"])
        if self._lacks(origin):
            files = self._unpack(folder / "files")
            self._draft_source(value, string(entry["title"]), entry["details"], files, origin)
            shutil.rmtree(self.scratch / "files", ignore_errors=True)
        self.ids.append(self.by_origin[origin])

    def note(self, entry: dict[str, Any]) -> None:
        """Call it after all the sources, and before the runs."""
        entry = self._with_ids(entry)
        source = None if entry["source"] is None else self._local_id(entry["source"])
        self.notes[source, string(entry["kind"]), string(entry["key"])] = entry["value"]

    def run(
        self, entry: dict[str, Any], folder: Folder, all_runs: Sequence[dict[str, Any]]
    ) -> None:
        source, name = entry["source"], string(self._with_ids(entry["name"]))
        run = serialisation.get_run(folder, self._with_ids(folder.json("run")))
        if isinstance(source, str) and source not in self.samples:
            origin = digest(f"{source}/{name}")
            if self._lacks(origin):
                others = [other["name"] for other in all_runs if other["source"] == source]
                usual = f"{_differences(entry['name'], run, others)}{run.settings.name} on {source}"
                title = self._title(string(source), name, usual)
                self._draft_source(run.vectors, title, {}, None, origin)
            return
        if not isinstance(source, str):
            words, own = self.words[serialisation.whole(source)], run.vectors.words
            # A selection has some of the text's words, in an order of its own.
            fits = set(own) <= set(words) if split_run_name(name)[0] else words[: len(own)] == own
            expect(fits, "a run does not have the words of its text")
            source = self.ids[source]
        key = run_key(source, name)
        self.claims.append((source, name))
        if key not in self.drafts and not self._is_intact(key):
            with disk_errors():
                self.library.draft_run(self.scratch / key, source, name, run)
            self._count(key)

    def keep(self) -> int:
        store, notes = self.library.store, self.library.notes
        lacking = {at: value for at, value in self.notes.items() if not notes.get(self.owner, *at)}
        notes.require_room(self.owner, sum(len(as_text(value)) for value in lacking.values()))
        with store.lock:
            if self.drafts:
                store.require_room(self.bytes, self.owner)
            before = self.library.owned(self.owner)
            for key in self.drafts:
                if is_upload(key) or key not in store.items:
                    store.keep(key, self.scratch / key, self.owner)
            for source, name in self.claims:
                self.library.claim_run(source, name, self.owner)
            added = sum(item not in before for item in self.library.owned(self.owner))
        for address, value in lacking.items():
            self.library.put_note(self.owner, *address, value)
        return added + len(lacking)

    def _with_ids(self, value: Any) -> Any:
        return json.loads(_PLACEHOLDER.sub(lambda found: self.ids[int(found[1])], as_text(value)))

    def _lacks(self, origin: str) -> bool:
        """A damaged upload is replaced under its own id, so that its runs and links work again."""
        key = self.by_origin.get(origin)
        return key is None or not (key in self.drafts or self._is_intact(key))

    def _is_intact(self, key: str) -> bool:
        if item := self.library.store.find(key):
            with suppress(DamagedFile):
                self.library.check(item)
                return True
        return False

    def _draft_source(
        self, value: Any, title: str, details: Any, files: Path | None, origin: str
    ) -> None:
        key = self.by_origin.setdefault(origin, new_id())
        earlier = self.library.store.find(key)
        parent_ids = earlier.record.get("lenders", ()) if earlier else ()
        with disk_errors():
            self.library.draft_source(
                self.scratch / key, value, title, self.owner, details, files, origin, parent_ids
            )
        self._count(key)

    def _count(self, key: str) -> None:
        self.drafts.append(key)
        self.bytes += folder_bytes(self.scratch / key)
        self.library.store.require_room(self.bytes, self.owner)

    def _unpack(self, files: Folder) -> Path | None:
        names = files.names()
        if not names:
            return None
        expect(all(map(_PLAIN_NAME.fullmatch, names)), "a kept file has a bad name")
        self.library.store.require_room(self.bytes + sum(map(files.size, names)), self.owner)
        with disk_errors():
            (self.scratch / "files").mkdir()
            for name in names:
                with files.open(name) as member, (self.scratch / "files" / name).open("wb") as copy:
                    shutil.copyfileobj(member, copy)
        return self.scratch / "files"

    def _local_id(self, source: Any) -> str:
        """Convert the file's reference to a source (a number or a sample's name) to a local id."""
        if isinstance(source, str):
            expect(not is_upload(source), "it names an upload that it does not hold")
            return string(source)
        return self.ids[serialisation.whole(source)]

    def _title(self, source: str, name: str, usual: str) -> str:
        """Choose a unique title for a run imported as vectors: the user's own, or else `usual`."""
        given = str(self.notes.get((source, RUN_TITLE, name), ""))[:TITLE_CHARACTERS]
        title = given or usual
        numbered = (f"{title} ({n})" if n > 1 else title for n in count(1))
        title = next(candidate for candidate in numbered if candidate not in self.titles)
        self.titles.add(title)
        return title


def _differences(name: str, run: Run, others: Sequence[str]) -> str:
    """Describe the settings in the run's name that differ from other runs of its method."""
    method, *settings = _parts(name)
    same_method = [parts for parts in map(_parts, others) if parts[0] == method]
    own = [part for part in settings if not all(part in other for other in same_method)]
    labels = [part.replace("-", " ", 1) for part in own if not part.startswith("stopped-")]
    if run.stopped:
        labels.append(f"stopped after {len(run.losses):,} epochs")
    return f"{', '.join(labels)}: " if labels else ""


def _parts(name: str) -> list[str]:
    tag, recipe_name = split_run_name(name)
    counting, _, model = recipe_name.partition("/")
    return [*model.split("~"), f"counts-{counting}", *([f"selection-{tag}"] if tag else [])]
