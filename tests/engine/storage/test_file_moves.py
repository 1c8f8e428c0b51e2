from collections import Counter
from pathlib import Path

import pytest

from engine.errors import InputError
from engine.storage import file_moves
from engine.storage.item_store import ItemStore


@pytest.fixture
def scanner(monkeypatch):
    """As on Windows while a virus scanner reads: each rename fails the first few times."""
    refusals, replace = Counter(), Path.replace

    def hold(times):
        def held(source, target):
            refusals[source] += 1
            if refusals[source] <= times:
                raise PermissionError(13, "Access is denied")
            return replace(source, target)

        monkeypatch.setattr(Path, "replace", held)
        monkeypatch.setattr(Path, "rename", held)

    monkeypatch.setattr(file_moves, "_PAUSES", [0] * len(file_moves._PAUSES))
    return hold


def keep(shelf, title):
    with shelf.scratch() as folder:
        shelf.draft(folder / "item", {"title": title}, lambda value: value.put_json("a", 1))
        return shelf.keep("key", folder / "item", "ada")


def test_saving_replacing_and_deleting_outlast_a_scanner(tmp_path, scanner):
    scanner(3)
    shelf = ItemStore(tmp_path, 10**6, {}.get)
    keep(shelf, "first")
    item = keep(shelf, "second")
    shelf.rename(item, "third")
    assert ItemStore(tmp_path, 10**6, {}.get).items["key"].record["title"] == "third"
    shelf.remove(item)
    assert [path for path in tmp_path.rglob("*") if path.is_file()] == []


def test_a_refusal_that_lasts_is_reported_and_loses_nothing(tmp_path, scanner):
    shelf = ItemStore(tmp_path, 10**6, {}.get)
    keep(shelf, "first")
    scanner(100)
    with pytest.raises(InputError, match="Access is denied"):
        keep(shelf, "second")
    assert ItemStore(tmp_path, 10**6, {}.get).items["key"].record["title"] == "first"
