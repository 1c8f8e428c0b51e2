import pytest

from engine.text.readers.file import File
from engine.text.readers.formats import read_content


@pytest.fixture(scope="session")
def read():
    def content(name, data, **options):
        return read_content(File(name, data.encode() if isinstance(data, str) else data, **options))

    return content


@pytest.fixture(scope="session")
def shown(read):
    """A file's text, with single spaces."""
    return lambda *file: " ".join(" ".join(d.text for d in read(*file).documents).split())


@pytest.fixture(scope="session")
def turns(read):
    """Each document's text, followed by its columns."""
    return lambda *file: [(d.text, *d.metadata.values()) for d in read(*file).documents]
