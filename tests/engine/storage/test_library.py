import errno
import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from dataclasses import fields, is_dataclass, replace
from pathlib import Path

import numpy as np
import pytest

import engine
from engine import InputError
from engine.models.registry import METHODS
from engine.storage import serialisation
from engine.storage.library import Library
from engine.text.corpus import Corpus
from engine.text.corpus_loader import Reading, make_corpus
from engine.text.document import Document
from engine.text.import_report import Report
from tests.workspace_files import export_workspace


def assert_same(a, b):
    if is_dataclass(a):
        assert type(a) is type(b)
        for field in fields(a):
            assert_same(getattr(a, field.name), getattr(b, field.name))
    elif isinstance(a, np.ndarray):
        assert a.shape == b.shape and np.allclose(a, b) if a.dtype.kind == "f" else (a == b).all()
    else:
        assert a == b


def test_a_corpus_and_its_files_survive_a_restart(library, corpus, tmp_path):
    (tmp_path / "up").mkdir()
    (tmp_path / "up" / "0").write_text("original")
    source = library.add(corpus, "notes", "ann", {"a": [1]}, tmp_path / "up")
    again = Library(tmp_path / "library", 10**7)
    assert again.sources("ann") == [source] and again.sources("bob") == []
    assert (source.tokens, source.details) == (16, {"a": [1]})
    assert (again.files(source.id, "ann") / "0").read_text() == "original"
    assert_same(corpus, again.load(source.id))


def test_a_cleaned_corpus_loads(library):
    text = "".join(f"in New York, {n} cafés w{n} and x{n % 7}\n" for n in range(300))
    reading = Reading(phrases=True, numbers="merge", language="en", drop_stop_words=True)
    corpus = make_corpus([Document("a", text)], reading)
    assert_same(corpus, library.load(library.add(corpus, "a", "ann").id))


@pytest.mark.parametrize("method", METHODS.values())
def test_every_method_comes_back_whole(library, corpus, method):
    run = engine.train(corpus, method.for_size(corpus.n_tokens))
    library.save_run("bank", "any/name", run, "ann")
    assert_same(run, library.load_run("bank", "any/name"))


@pytest.mark.parametrize("id", ["", "..", "../items", "\0", "\ud800", "f" * 32, "x" * 9999])
def test_any_string_is_a_safe_id(library, id):
    assert library.source(id) is library.files(id, "ann") is library.load_run(id, id) is None


def test_a_shared_run_goes_with_its_last_owner(library, run):
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda n: library.save_run("bank", "r", run, f"student {n}"), range(30)))
    assert library.used_bytes() == library.runs("student 7")[0].bytes
    for n in range(30):
        assert library.load_run("bank", "r") is not None
        library.delete_run("bank", "r", f"student {n}")
    assert library.load_run("bank", "r") is None and library.used_bytes() == 0


def test_only_the_owner_deletes_and_nothing_is_left(library, corpus, run, tmp_path):
    id = library.add(corpus, "notes", "ann").id
    library.save_run(id, "r", run, "bob")
    with pytest.raises(InputError, match="Only the person"):
        library.delete_source(id, "bob")
    library.delete_source(id, "ann")
    with pytest.raises(InputError, match="gone"):
        library.save_run(id, "late", run, "bob")
    assert not [path for path in tmp_path.rglob("*") if path.is_file()]


def test_the_bound_refuses_and_drops_nothing(library, corpus, tmp_path):
    first = library.add(corpus, "first", "ann")
    tight = Library(tmp_path / "library", int(1.5 * first.bytes))
    with pytest.raises(InputError, match="Delete uploads or runs"):
        tight.add(corpus, "second", "ann")
    assert tight.sources("ann") == [first]


def test_one_owner_cannot_take_the_room_of_the_others(library, corpus, run, tmp_path):
    size = library.add(corpus, "first", "ann").bytes
    shared = Library(tmp_path / "library", 10**7, {"ann": int(1.5 * size)}.get)
    for save in (
        lambda: shared.add(corpus, "second", "ann"),
        lambda: shared.put_note("ann", None, "test", "large", "x" * 50_000),
        lambda: [shared.save_run("bank", f"run {n}", run, "ann") for n in range(5)],
    ):
        with pytest.raises(InputError, match="that each visitor may use"):
            save()
    shared.put_note("ann", None, "answers", "ratio 1", "13.75")
    assert shared.add(corpus, "hers", "bea").title == "hers"


def test_the_users_own_files_in_the_home_folder_are_left_alone(corpus, run, tmp_path):
    folders = ["drafts/chapter1", "drafts/tmpab12cd34", "deleted", "deleted scenes", "items/old"]
    folders += ["deleted-0123abcd", "notes/2020", "class-results/2020", "glovelab-scratch-mine"]
    own = [tmp_path / folder / "mine.json" for folder in folders]
    for path in own:
        path.parent.mkdir(parents=True)
        path.write_text("mine")
        os.utime(path.parent, (0, 0))
    left_by_a_kill = tmp_path / f"glovelab-scratch-{'0' * 32}"
    (left_by_a_kill / "item").mkdir(parents=True)
    library = Library(tmp_path, 10**7)
    source = library.add(corpus, "notes", "ann").id
    library.save_run(source, "r", run, "ann")
    library.delete_source(source, "ann")
    for notes in (library.notes, library.class_results):
        assert notes.unreadable() == []
        notes.remove_unreadable()
    assert [path.read_text() for path in own] == ["mine"] * len(own)
    assert not left_by_a_kill.exists()


def test_a_full_disk_or_a_kill_leaves_the_earlier_state(library, run, tmp_path, monkeypatch):
    library.save_run("bank", "r", replace(run, stopped=True, losses=[9.0]), "ann")

    def full(_descriptor):
        shutil.copytree(tmp_path / "library", tmp_path / "killed")  # what a kill now would leave
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch, pytest.raises(InputError, match="No space left"):
        patch.setattr(os, "fsync", full)
        library.save_run("bank", "r", run, "ann")
    for folder in ("library", "killed"):
        assert Library(tmp_path / folder, 10**7).load_run("bank", "r").losses == [9.0]
    library.save_run("bank", "r", run, "bob")
    assert library.runs("ann")[0].losses == tuple(run.losses)


@pytest.mark.parametrize(
    ("field", "place", "value"),
    [
        ("tokens", 0, -1),
        ("tokens", 0, 10**6),
        ("segment_bounds", 1, 10**6),
        ("segment_bounds", -1, 15),
        ("document_bounds", 0, 1),
        ("token_starts", -1, 10**6),
        ("token_lengths", 1, 4),  # half of the é
    ],
)
def test_a_bad_index_never_reaches_a_kernel(library, corpus, field, place, value):
    array = getattr(corpus, field).copy()
    array[place] = value
    id = library.add(replace(corpus, **{field: array}), "bad", "ann").id
    with pytest.raises(InputError, match="damaged"):
        library.load(id)


def test_a_library_of_the_first_format_opens_whole(tmp_path):
    shutil.unpack_archive(Path(__file__).parents[2] / "fixtures/library-v1.zip", tmp_path)
    library = Library(tmp_path, 10**7)
    text, cased, vectors = library.sources("local")
    assert [text.title, cased.title] == ["cafe.csv (utf-8)", "cafe.csv (case kept, utf-8)"]
    assert list(library.load(text.id).metadata["year"]) == ["1999", "2001"]
    assert library.load(cased.id).frequency("The") == 2
    assert not Reading.from_json(cased.details["reading"]).lowercase
    assert Report.from_json(text.details["report"]).columns == ["text", "year"]
    assert (library.files(text.id, "local") / "0").read_bytes().startswith(b"text,year")
    assert library.load(vectors.id)["tea"].tolist() == [0.5, -1]
    runs = [library.load_run(saved.source_id, saved.name) for saved in library.runs("local")]
    assert len({type(run.settings) for run in runs}) == 5 and len(runs) == 6
    assert [saved.stopped for saved in library.runs("student")] == [True]
    library.rename_source(text.id, "Cafés", "local")
    assert export_workspace(library, "local", tmp_path / "file") == []
    assert Library(tmp_path, 10**7).source(text.id).title == "Cafés"


def test_a_plain_field_is_stored_and_may_be_missing(library, corpus):
    whole = replace(corpus, language="de", headings=((0, "One"), (9, "Two")))
    assert_same(whole, library.load(library.add(whole, "text", "ann").id))
    assert serialisation._saved_plain_values(Corpus, {"lowercase": False}) == {"lowercase": False}


def test_names_are_the_owners_own(library, corpus, run, tmp_path):
    id = library.add(corpus, "notes", "ann").id
    for owner in ("ann", "bob"):
        library.save_run(id, "r", run, owner)
    library.rename_run(id, "r", "  wide \n window ", "bob")
    with pytest.raises(InputError, match="Only the person"):
        library.rename_source(id, "mine", "bob")
    for title in ("Letters", " "):
        library.rename_source(id, title, "ann")
    again = Library(tmp_path / "library", 10**7)
    assert [again.runs(owner)[0].title for owner in ("ann", "bob")] == ["", "wide window"]
    assert again.source(id).title == "Letters"


def test_a_reading_by_a_link_does_not_outlive_the_upload(library, corpus, run):
    original = library.add(corpus, "original", "ann").id
    own = library.add(corpus, "her own reading", "ann", read_from=original).id
    copy = library.add(corpus, "by the link", "bob", read_from=original).id
    second = library.add(corpus, "of the copy", "bob", read_from=copy).id
    library.save_run(second, "r", run, "bob")
    library.delete_source(copy, "bob")
    assert library.delete_source(original, "ann") == [second, original]
    assert library.owned("bob") == [] and [source.id for source in library.sources("ann")] == [own]
