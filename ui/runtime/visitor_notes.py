"""The visitor's small values. They survive a restart and travel in a workspace.

A note with a `source` (an upload's id or a sample's name) is deleted with that source. A value
comes back as JSON gives it: lists for tuples, and strings for the keys of a dict. It may have come
from someone's workspace file, so check its shape before trusting it.
"""

from typing import Any

import streamlit as st

from engine.errors import InputError
from ui.runtime.server_state import library, visitor


def get(kind: str, key: str, default: Any = None, source: str | None = None) -> Any:
    note = library().notes.get(visitor(), source, kind, key)
    return note.value if note else default


def every(kind: str, source: str | None = None) -> dict[str, Any]:
    """Return all values of one kind by key, oldest first."""
    mine = library().notes.of(visitor())
    return {note.key: note.value for note in mine if (note.source, note.kind) == (source, kind)}


def put(kind: str, key: str, value: object, source: str | None = None) -> None:
    """Store a value. A failure is shown as a toast and not raised, so callbacks can use this."""
    try:
        library().put_note(visitor(), source, kind, key, value)
    except InputError as error:
        st.toast(str(error), icon=":material/warning:", duration="long")


def remove(kind: str, key: str, source: str | None = None) -> None:
    try:
        if note := library().notes.get(visitor(), source, kind, key):
            library().notes.remove(note)
    except InputError as error:
        st.toast(str(error), icon=":material/warning:", duration="long")
