import errno
import os
from zipfile import ZipFile

import pytest

from engine import InputError
from engine.storage import notes
from engine.storage.item_store import digest
from engine.storage.library import Library
from engine.storage.workspace import import_workspace
from tests.workspace_files import export_workspace


def values(library, owner):
    return [(note.source, note.key, note.value) for note in library.notes.of(owner)]


def test_notes_survive_a_restart_in_order_and_stay_private(library, tmp_path):
    for key, value in (("b", 1), ("../a", {"é": (1, 2)}), ("b", "changed")):
        library.put_note("ann", "bank", "kind", key, value)
    library.notes.get("ann", "bank", "kind", "../a").value["é"].clear()  # a copy
    again = Library(tmp_path / "library", 10**7)
    assert values(again, "ann") == [("bank", "b", "changed"), ("bank", "../a", {"é": [1, 2]})]
    assert values(again, "ann") == values(library, "ann") and values(again, "bob") == []


def test_a_damaged_note_is_reported_to_its_owner_and_costs_no_other(library, tmp_path):
    for key in "ab":
        library.put_note("ann", None, "kind", key, key)
    next(tmp_path.glob("library/notes/*/*.json")).write_bytes(b"\0{")
    again = Library(tmp_path / "library", 10**7)
    assert len(values(again, "ann")) == 1
    assert (again.notes.unreadable("ann"), again.notes.unreadable("bob")) == ([digest("ann")], [])
    for key in "ab":
        again.put_note("ann", None, "kind", key, key)
    assert again.notes.unreadable() == []


def test_a_note_that_met_a_full_disk_is_listed_until_a_retry_saves_it(
    library, tmp_path, monkeypatch
):
    def full(_descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        library.put_note("ann", None, "kind", "first", 1)
        library.notes.retry()
    assert values(library, "ann") == [(None, "first", 1)]
    assert [unsaved.reason for unsaved in library.notes.unsaved()] == ["No space left on device"]
    assert library.notes.unsaved("bob") == []
    library.notes.retry()
    assert library.notes.unsaved() == []
    assert values(Library(tmp_path / "library", 10**7), "ann") == [(None, "first", 1)]


def test_a_full_library_takes_an_answer_but_not_a_large_note(tmp_path, monkeypatch):
    library = Library(tmp_path, 0)
    library.put_note("ann", None, "answers", "a", "13.75")
    with pytest.raises(InputError, match="allowed"):
        library.put_note("ann", None, "test", "b", "x" * 50_000)
    monkeypatch.setattr(notes, "OWNER_BYTES", 10)
    with pytest.raises(InputError, match="Remove a test"):
        library.put_note("ann", None, "answers", "c", "13.75")


def test_notes_travel_with_their_source_and_go_with_it(library, corpus, tmp_path):
    mine, theirs = (library.add(corpus, "text", owner).id for owner in ("ann", "bob"))
    library.put_note("ann", mine, "pin", f"on {mine}", {"corpus": mine, "beside": theirs})
    library.put_note("ann", None, "student", "name", "Ann")
    export_workspace(library, "ann", tmp_path / "file")
    with ZipFile(tmp_path / "file") as archive:
        assert not any(id.encode() in archive.read("workspace.json") for id in (mine, theirs))
    other = Library(tmp_path / "other", 10**7)
    other.put_note("eve", None, "student", "name", "Eve")
    assert [import_workspace(other, tmp_path / "file", "eve") for _ in range(2)] == [2, 0]
    here = other.sources("eve")[0].id
    pinned = here, f"on {here}", {"corpus": here, "beside": digest(theirs)}
    assert values(other, "eve") == [(None, "name", "Eve"), pinned]
    other.delete_source(here, "eve")
    assert values(Library(tmp_path / "other", 10**7), "eve") == [(None, "name", "Eve")]
