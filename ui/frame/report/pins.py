"""Findings that the visitor has pinned. Each is saved work, and is deleted with its corpus."""

import hashlib
from dataclasses import dataclass

from ui.frame.report.finding import Finding, of_json
from ui.runtime import notes
from ui.runtime.server import library, visitor

_KIND = "finding"


@dataclass(frozen=True)
class Pin:
    source: str | None
    key: str

    def finding(self) -> Finding | None:
        return of_json(notes.get(_KIND, self.key, source=self.source))

    def remove(self) -> None:
        notes.remove(_KIND, self.key, self.source)


def pin(finding: Finding, source: str) -> None:
    """The same finding is pinned once, however often it is asked for."""
    key = hashlib.sha256(repr((finding.place, finding.python, finding.blocks)).encode()).hexdigest()
    notes.put(_KIND, key, finding.to_json(), source)


def pinned() -> list[Pin]:
    """Oldest first."""
    mine = library().notes.of(visitor())
    return [Pin(note.source, note.key) for note in mine if note.kind == _KIND]
