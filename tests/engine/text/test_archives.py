import bz2
import gzip
import io
import lzma
import tarfile

import pytest

from engine import limits
from engine.errors import InputError, Stopped
from engine.progress import Progress
from engine.text.corpus_loader import read_corpus
from tests.file_builders import every_format, zipped

TABLE = b"id,text\n1,river bank\n"


def tarred(name, content):
    out, item = io.BytesIO(), tarfile.TarInfo(name)
    item.size = len(content)
    with tarfile.open(fileobj=out, mode="w:gz") as tape:
        tape.addfile(item, io.BytesIO(content))
    return out.getvalue()


PACKED = {
    "a.csv.gz": gzip.compress(TABLE),
    "a.csv.bz2": bz2.compress(TABLE),
    "a.CSV.XZ": lzma.compress(TABLE),
    "a.tar.gz": tarred("./a.csv", TABLE),
    "a.tgz": tarred("a.csv", TABLE),
    "a.zip": zipped({"in.zip": zipped({"a.csv.gz": gzip.compress(TABLE)}), "__MACOSX/a": "no"}),
}


@pytest.mark.parametrize("name", PACKED)
def test_the_name_inside_gives_the_format(file, lines, name):
    assert lines(read_corpus(file(name, PACKED[name]))) == ["river bank"]


@pytest.mark.parametrize("name", PACKED)
def test_a_cut_archive_is_named(file, name):
    with pytest.raises(InputError, match=r"a\..*damaged"):
        read_corpus(file(name, PACKED[name][:30]))


def test_a_folder_is_read_in_order_without_system_files(file, tmp_path):
    for name in ("b/2.txt", "a/1.txt", "b/.DS_Store", ".git/config", "a/~$1.docx", "Thumbs.db"):
        file(name, "word")
    corpus = read_corpus([tmp_path])
    assert corpus.document_names == ["a/1.txt", "b/2.txt"]
    assert corpus.metadata == {"folder": ["a", "b"]}


def test_unreadable_files_are_named_and_the_rest_are_read(file, lines, tmp_path):
    paths = [file("a.zip", zipped({"bad.pdf": "x", "good.txt": "ice"})), tmp_path / "gone.txt"]
    with pytest.warns(UserWarning) as caught:
        assert lines(read_corpus(paths)) == ["ice"]
    assert [str(w.message).split(":")[0] for w in caught] == ["a.zip/bad.pdf", "gone.txt"]


def test_an_empty_folder_is_refused(tmp_path):
    with pytest.raises(InputError, match="no files"):
        read_corpus(tmp_path)


def test_nesting_is_limited(file):
    with pytest.raises(InputError, match="over 3 levels deep"):
        read_corpus(file("a.zip", zipped({"b.zip": PACKED["a.zip"]})))


@pytest.mark.parametrize(
    "name, content",
    [
        ("a.txt", b"a " * 6000),
        ("a.gz", gzip.compress(b"a " * 6000)),
        ("a.zip", zipped({"a.txt": b"a " * 6000})),
        ("b.zip", zipped({f"{n}.gz": gzip.compress(b"a " * 2000) for n in range(3)})),
        ("a.xlsx", every_format()["book.xlsx"]),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_unpacked_size_is_limited(file, monkeypatch, name, content):
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", 10_000)
    with pytest.raises(limits.TooLarge, match="fewer or smaller files"):
        read_corpus([file("fine.txt", "ice"), file(name, content)])


def test_the_number_of_files_is_limited_over_all_archives(file, monkeypatch):
    monkeypatch.setattr(limits, "MAX_FILES", 3)
    paths = [file(name, zipped({"1.txt": "a", "2.txt": "b"})) for name in ("a.zip", "b.zip")]
    assert read_corpus(paths[0]).n_tokens == 2
    with pytest.raises(limits.TooLarge, match="over 3 files"):
        read_corpus(paths)


def test_stopping_is_not_taken_for_damage(file):
    progress = Progress(lambda stage, share: progress.stop.set())
    with pytest.raises(Stopped):
        read_corpus(file("a.pdf", every_format()["paper.pdf"]), progress=progress)
