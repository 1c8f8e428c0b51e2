import pytest

from engine.text.readers.format_registry import read_content
from engine.text.readers.reader_types import File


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
