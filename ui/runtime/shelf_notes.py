"""What the host has put on the course shelf. It is stored as notes that no visitor owns."""

from typing import Any

from engine.storage.library_entries import Source
from ui.runtime import server_state
from ui.runtime.server_state import library

OWNER = "course shelf"  # a visitor's id is hexadecimal, so it is never this
CORPUS = "corpus"


def may_change() -> bool:
    """Whether this is the host, or the only user of an app that serves no class."""
    return server_state.is_host() or not server_state.serves_class()


def every(kind: str) -> dict[str, Any]:
    return {note.key: note.value for note in library().notes.of(OWNER) if note.kind == kind}


def put(kind: str, key: str, value: object) -> None:
    library().put_note(OWNER, None, kind, key, value)


def remove(kind: str, key: str) -> None:
    if note := library().notes.get(OWNER, None, kind, key):
        library().notes.remove(note)


def corpora() -> list[Source]:
    return list(filter(None, map(library().source, every(CORPUS))))
