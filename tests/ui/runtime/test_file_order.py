"""`part2` comes before `part10`, however the files arrive."""

import io
import tarfile

import pytest

import engine
from engine.progress import SILENT
from engine.text.reading_options import Reading
from tests.file_builders import zipped
from ui.runtime import import_jobs
from ui.runtime.server_state import LOCAL_VISITOR, library

NAMES = ["book2/a.txt", "book10/a.txt", "part.txt", "part02.txt", "part2.txt", "part10.txt"]
FILES = {name: f"w{n}".encode() for n, name in reversed(list(enumerate(NAMES)))}
WORDS = [f"w{n}" for n in range(len(NAMES))]


def words(corpus):
    return [corpus.words[token] for token in corpus.tokens]


def tarred(files):
    out = io.BytesIO()
    with tarfile.open(fileobj=out, mode="w") as tape:
        for name, content in files.items():
            item = tarfile.TarInfo(name)
            item.size = len(content)
            tape.addfile(item, io.BytesIO(content))
    return out.getvalue()


@pytest.mark.parametrize("files", [FILES, {"a.zip": zipped(FILES)}, {"a.tar": tarred(FILES)}])
def test_in_folders_and_archives(tmp_path, files):
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(content)
    assert words(engine.read_corpus(tmp_path)) == WORDS


def test_a_cut_tar_gives_the_files_before_the_cut(tmp_path):
    (tmp_path / "a.tar").write_bytes(tarred(FILES)[: 2 * 1024 + 512])
    with pytest.warns(UserWarning, match="damaged"):
        assert words(engine.read_corpus(tmp_path)) == ["w4", "w5"]


@pytest.mark.parametrize("stored_by_letter", [False, True])
def test_uploads_keep_their_names_when_they_are_read_again(monkeypatch, stored_by_letter):
    uploads = [(name, io.BytesIO(content)) for name, content in FILES.items()]
    with monkeypatch.context() as patch:
        if stored_by_letter:  # as earlier versions did
            patch.setattr(
                import_jobs, "in_natural_order", lambda items, key: sorted(items, key=key)
            )
        first = import_jobs.import_uploads(uploads, "parts", None, LOCAL_VISITOR, SILENT)
    second = import_jobs.read_again(first, Reading(lowercase=False), LOCAL_VISITOR, SILENT)
    for corpus in map(library().load, (first, second)):
        assert corpus.document_names == (sorted(NAMES) if stored_by_letter else NAMES)
        assert words(corpus) == [FILES[name].decode() for name in corpus.document_names]
