import pytest

from engine.storage.library import Library
from engine.storage.library_entries import run_key
from engine.storage.workspace import import_workspace
from engine.storage.zip_container import DamagedFile
from tests.workspace_files import export_workspace

HARMS = {
    "cut": lambda path: path.write_bytes(path.read_bytes()[:300]),
    "changed": lambda path: path.write_bytes(path.read_bytes().replace(b"NUMPY", b"LUMPY")),
    "removed": lambda path: path.unlink(),
}


@pytest.fixture(params=[(harm, restart) for harm in HARMS for restart in (False, True)], ids=str)
def damage(request, library, tmp_path):
    """Harm an item, and give the library that then finds it."""
    harm, restart = request.param

    def apply(key):
        HARMS[harm](library.store.folder(key) / "item.zip")
        return Library(tmp_path / "library", 10**7) if restart else library

    return apply


def test_a_damaged_upload_is_left_out_named_and_deleted(library, damage, corpus, run, tmp_path):
    good, bad = (library.add(corpus, title, "ann").id for title in ("good", "bad"))
    for source in (good, bad):
        library.save_run(source, "r", run, "ann")
        library.rename_run(source, "r", "mine", "ann")
    library = damage(bad)
    upload, its_run = export_workspace(library, "ann", tmp_path / "file")
    assert upload.item.record["title"] == "bad" and "damaged" in upload.reason
    assert its_run.item.key == run_key(bad, "r")
    other = Library(tmp_path / "other", 10**7)
    import_workspace(other, tmp_path / "file", "bob")
    assert [item.title for item in other.sources("bob") + other.runs("bob")] == ["good", "mine"]
    assert library.delete_source(bad, "ann") == [bad]
    left = {path.name for path in (tmp_path / "library/items").iterdir()}
    assert left == {good, run_key(good, "r")}


def test_a_workspace_brings_back_what_was_damaged(library, damage, corpus, run, tmp_path):
    source = library.add(corpus, "text", "ann").id
    library.save_run("bank", "r", run, "ann")
    export_workspace(library, "ann", tmp_path / "file")
    damage(source)
    library = damage(run_key("bank", "r"))
    import_workspace(library, tmp_path / "file", "ann", samples=["bank"])
    assert library.load(source).digest == corpus.digest
    assert library.load_run("bank", "r").losses == run.losses
    assert library.damaged("ann") == []


def test_a_damaged_run_is_replaced_for_all_its_owners(library, damage, run):
    for owner in ("ann", "bob"):
        library.save_run("bank", "r", run, owner)
    library = damage(run_key("bank", "r"))
    if library.has_run("bank", "r"):
        with pytest.raises(DamagedFile):
            library.load_run("bank", "r")
    assert not library.has_run("bank", "r")
    assert [item.record["name"] for item in library.damaged("bob")] == ["r"]
    library.save_run("bank", "r", run, "ann")
    assert library.load_run("bank", "r").losses == run.losses
    assert len(library.runs("bob")) == 1 and library.damaged("bob") == []
