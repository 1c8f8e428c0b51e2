"""Findings that the visitor has pinned. Each is deleted with any upload that it shows."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass

from engine.storage.entries import is_upload
from engine.storage.notes import as_text
from ui.frame.report.finding import Finding, of_json
from ui.runtime import notes
from ui.runtime.server import library, visitor
from ui.runtime.subject import Subject
from ui.runtime.trace import Call

_KIND = "finding"


@dataclass(frozen=True)
class Pin:
    source: str | None
    key: str

    def finding(self) -> Finding | None:
        return of_json(notes.get(_KIND, self.key, source=self.source))

    def remove(self) -> None:
        notes.remove(_KIND, self.key, self.source)


def pin(finding: Finding, source: str, calls: Iterable[Call]) -> None:
    """The same finding is pinned once. The library deletes a note that names a deleted upload."""
    subjects = [given for call in calls for given in call.args if isinstance(given, Subject)]
    sources = {name for subject in subjects for name in (subject.source, subject.settings.lender)}
    key = hashlib.sha256(repr((finding.place, finding.python, finding.blocks)).encode()).hexdigest()
    notes.put(
        _KIND, key, finding.to_json() | {"sources": sorted(filter(is_upload, sources))}, source
    )


def migrate() -> None:
    """In format 2, a pin named a second upload only by its title and size, in its methods."""
    uploads = [library().source(key) for key in list(library().shelf.items)]
    phrases = {it.id: f"The text was “{it.title}”: {it.tokens:,} tokens" for it in uploads if it}
    for note in library().notes.all():
        finding = note.kind == _KIND and '"sources": [' not in note.text and of_json(note.value)
        if finding:
            own = phrases.get(note.source or "")
            named = [id for id, said in phrases.items() if said != own and said in finding.methods]
            library().notes.add(note._replace(text=as_text(note.value | {"sources": named})))


def pinned() -> list[Pin]:
    """Oldest first."""
    mine = library().notes.of(visitor())
    return [Pin(note.source, note.key) for note in mine if note.kind == _KIND]
