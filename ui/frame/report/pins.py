"""Findings that the visitor has pinned. Each is deleted with any upload that it shows."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass

from engine.storage.library_entries import is_upload
from engine.storage.notes import as_text
from ui.frame.report.section_snapshot import Finding, from_json
from ui.runtime import visitor_notes
from ui.runtime.call_trace import Call
from ui.runtime.data_source import DataSource
from ui.runtime.server_state import library, visitor

_KIND = "finding"


@dataclass(frozen=True)
class Pin:
    source: str | None
    key: str

    def finding(self) -> Finding | None:
        return from_json(visitor_notes.get(_KIND, self.key, source=self.source))

    def remove(self) -> None:
        visitor_notes.remove(_KIND, self.key, self.source)


def pin(finding: Finding, source: str, calls: Iterable[Call]) -> None:
    """Pin a finding, once. It lists its uploads, so that deleting one also deletes the pin."""
    inputs = [given for call in calls for given in call.args if isinstance(given, DataSource)]
    sources = {name for data in inputs for name in (data.source, data.settings.background_source)}
    key = hashlib.sha256(repr((finding.place, finding.python, finding.blocks)).encode()).hexdigest()
    visitor_notes.put(
        _KIND, key, finding.to_json() | {"sources": sorted(filter(is_upload, sources))}, source
    )


def migrate() -> None:
    """In format 2, a pin named a second upload only by its title and size, in its methods."""
    uploads = [library().source(key) for key in list(library().store.items)]
    phrases = {it.id: f"The text was “{it.title}”: {it.tokens:,} tokens" for it in uploads if it}
    for note in library().notes.all():
        finding = note.kind == _KIND and '"sources": [' not in note.text and from_json(note.value)
        if finding:
            own = phrases.get(note.source or "")
            named = [id for id, said in phrases.items() if said != own and said in finding.methods]
            library().notes.add(note._replace(text=as_text(note.value | {"sources": named})))


def pinned() -> list[Pin]:
    """Return the visitor's pins, oldest first."""
    mine = library().notes.of(visitor())
    return [Pin(note.source, note.key) for note in mine if note.kind == _KIND]
