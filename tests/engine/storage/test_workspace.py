import io
import json
import tempfile
from pathlib import Path
from zipfile import ZipFile

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import engine
from engine import InputError
from engine.models.borrowed.background import Background
from engine.models.recipe import Recipe
from engine.storage.library import Library
from engine.storage.workspace import import_workspace
from engine.storage.zip_container import FORMAT_VERSION
from tests.workspace_files import export_workspace

FIXTURE = Path(__file__).parents[2] / "fixtures" / "workspace-v1.glovelab"
LATEST = FIXTURE.with_name(f"workspace-v{FORMAT_VERSION}.glovelab")


def members():
    with ZipFile(LATEST) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(content):
    file = io.BytesIO()
    with ZipFile(file, "w") as archive:
        for name, data in content.items():
            archive.writestr(name, data)
    return file.getvalue()


def opened(data):
    """The refusal, if there is one. What is accepted must be usable."""
    with tempfile.TemporaryDirectory() as folder:
        library, path = Library(Path(folder) / "library", 10**7), Path(folder) / "file"
        path.write_bytes(data)
        try:
            import_workspace(library, path, "ann", samples=["four-sentences"])
        except InputError as error:
            assert library.used_bytes() == 0
            return str(error)
        for source in library.sources("ann"):
            assert len(library.load(source.id).words) == source.words
        for saved in library.runs("ann"):
            assert np.isfinite(library.load_run(saved.source_id, saved.name).vectors.norms).all()
    return None


@pytest.mark.parametrize(("version", "items", "notes"), [(1, 8, 0), (2, 9, 3), (3, 9, 3)])
def test_every_format_opens_whole(library, version, items, notes):
    path = FIXTURE.with_name(f"workspace-v{version}.glovelab")
    assert import_workspace(library, path, "ann", samples=["four-sentences"]) == items + notes
    assert len(library.notes.of("ann")) == notes
    text, vectors = sorted(library.sources("ann"), key=lambda source: source.kind)
    corpus = library.load(text.id)
    assert corpus.written(0, 2) == "The café opens" and corpus.frequency("the") == 3
    assert engine.count(corpus, window=1).cell("the", "café") == 2
    assert (library.files(text.id, "ann") / "0").read_bytes().startswith(b"The caf")
    assert library.load(vectors.id)["tea"].tolist() == [0.5, -1]
    runs = [library.load_run(text.id, saved.name) for saved in library.runs("ann", text.id)]
    by_method = {type(run.settings).__name__: run for run in runs}
    if version > 1:
        assert by_method.pop("BorrowedGloVe").settings.background == vectors.id
    assert set(by_method) == {"GloVe", "SmallTextGloVe", "SkipGram", "FastText", "PpmiSvd"}
    assert by_method["FastText"].vectors["cafés"].shape == (2,)
    assert len(by_method["GloVe"].losses) == 2 and by_method["GloVe"].factors is not None
    assert len(library.runs("ann", "four-sentences")) == 1


def test_there_and_back_doubles_nothing_and_tells_no_secret(library, corpus, run, tmp_path):
    source = library.add(corpus, "notes", "ann-secret")
    library.save_run(source.id, "r", run, "ann-secret")
    library.add(corpus, "private", "bob")
    path, other = tmp_path / "file", Library(tmp_path / "other", 10**7)
    export_workspace(library, "ann-secret", path)
    with ZipFile(path) as archive:
        content = b"".join(map(archive.read, archive.namelist()))
    assert not any(secret in content for secret in (b"ann-secret", b"private", source.id.encode()))
    assert [import_workspace(other, path, "local") for _ in range(2)] == [2, 0]
    assert other.load(other.sources("local")[0].id).digest == corpus.digest
    export_workspace(other, "local", path)
    assert import_workspace(library, path, "ann-secret") == 0
    assert import_workspace(library, path, "eve") == 2
    assert library.sources("eve")[0].id != source.id


def saved_bytes(library, owner, path, **options):
    export_workspace(library, owner, path, **options)
    with ZipFile(path) as archive:
        return b"".join(map(archive.read, archive.namelist()))


def test_original_files_leave_only_in_the_uploaders_own_workspace(library, corpus, run, tmp_path):
    (tmp_path / "up").mkdir()
    (tmp_path / "up" / "0").write_text("Bcc: SECRET")
    details = {"names": ["SECRET.docx"], "report": {"files": [{"how": "sheet SECRET"}]}}
    source = library.add(corpus, "mail", "ann", details, tmp_path / "up").id
    library.save_run(source, "r", run, "bob")
    # Released versions copied the originals into a reading that was made through the link.
    copy = library.add(corpus, "again", "eve", details, tmp_path / "up", read_from=source).id
    path = tmp_path / "file"
    assert saved_bytes(library, "ann", path).count(b"SECRET") == 3
    for owner, hand_out in (("bob", False), ("eve", False), ("ann", True)):
        assert b"SECRET" not in saved_bytes(library, owner, path, hand_out=hand_out)
        other = Library(tmp_path / owner, 10**7)
        import_workspace(other, path, owner)
        assert other.load(other.sources(owner)[0].id).digest == corpus.digest
    assert library.files(source, "bob") is library.files(copy, "eve") is None


@pytest.mark.parametrize(("hand_out", "personal"), [(True, True), (False, False)])
def test_a_name_and_answers_can_be_left_out_on_either_side(library, tmp_path, hand_out, personal):
    for kind in ("student", "answers", "lesson", "finding"):
        library.put_note("teacher", None, kind, "key", "value")
    export_workspace(library, "teacher", tmp_path / "file", hand_out=hand_out)
    import_workspace(library, tmp_path / "file", "ann", personal=personal)
    assert [note.kind for note in library.notes.of("ann")] == ["finding"]


@pytest.mark.parametrize("lender", ["ann", "bob"])
def test_a_run_keeps_its_background_and_tells_no_link(library, corpus, run, tmp_path, lender):
    source, vectors = library.add(corpus, "notes", "ann"), library.add(run.vectors, "mine", lender)
    settings = engine.BorrowedGloVe(8, 1, Background(vectors.id, lambda _: run.vectors))
    name = Recipe(run.counting, settings).name
    library.save_run(source.id, name, engine.train(corpus, settings), "ann")
    library.rename_run(source.id, name, "Borrowed", "ann")
    path, other = tmp_path / "file", Library(tmp_path / "other", 10**7)
    export_workspace(library, "ann", path)
    with ZipFile(path) as archive:
        assert not any(vectors.id.encode() in archive.read(name) for name in archive.namelist())
    import_workspace(other, path, "ann")
    (saved,) = other.runs("ann")
    background = other.load_run(saved.source_id, saved.name).settings.background
    assert saved.title == "Borrowed" and saved.name == name.replace(vectors.id, background)
    if lender == "ann":
        assert other.source(background).title == "mine"
        assert import_workspace(library, path, "ann") == 0


def test_a_file_cannot_plant_or_replace_a_run_on_a_shared_sample(library, run):
    with ZipFile(FIXTURE) as archive:
        name = json.loads(archive.read("workspace.json"))["runs"][-1]["name"]
    assert [import_workspace(library, FIXTURE, "eve") for _ in range(2)] == [8, 0]
    assert library.load_run("four-sentences", name) is None
    library.save_run("four-sentences", name, run, "ann")
    import_workspace(library, FIXTURE, "eve", samples=["four-sentences"])
    assert library.load_run("four-sentences", name).vectors.words == run.vectors.words


def test_runs_that_arrive_as_vectors_are_told_apart(library, run, tmp_path):
    names = [
        "4-flat-1/glove~dim-3~seed-0",
        "4-flat-1/glove~dim-3~seed-1",
        "2-flat-1/glove~dim-3~seed-1",
    ]
    for name in names:
        library.save_run("bank", name, run, "ann")
    library.rename_run("bank", names[2], "Narrow", "ann")
    export_workspace(library, "ann", tmp_path / "file")
    import_workspace(library, tmp_path / "file", "bob")
    titles = [source.title.split(":")[0] for source in library.sources("bob")]
    assert titles == ["seed 0, counts 4-flat-1", "seed 1, counts 4-flat-1", "Narrow"]


def test_refusals_give_the_reason():
    content = members()
    newer = content["workspace.json"].replace(b'"version": ', b'"version": 9')
    assert "newer GloVe Lab" in opened(zipped(content | {"workspace.json": newer}))
    assert "bad name" in opened(zipped(content | {"sources/0/files/../../x": b""}))
    assert "damaged" in opened(FIXTURE.read_bytes()[:-200])
    pickled = io.BytesIO()
    np.save(pickled, np.array([{}], object))
    assert "type" in opened(zipped(content | {"sources/0/tokens.npy": pickled.getvalue()}))


@given(st.binary())
def test_any_bytes_are_refused(data):
    assert opened(data)


@settings(max_examples=120)
@given(st.data())
def test_a_changed_member_gives_a_result_or_a_refusal(data):
    content = members()
    name = data.draw(st.sampled_from(sorted(content)))
    changed = bytearray(content[name])
    changed[-data.draw(st.integers(1, len(changed)))] = data.draw(st.integers(0, 255))
    opened(zipped(content | {name: bytes(changed)}))
