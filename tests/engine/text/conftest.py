from itertools import pairwise

import pytest


@pytest.fixture
def file(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture(scope="session")
def lines():
    """A corpus as strings, one a segment."""

    def spell(corpus):
        words = [corpus.words[token] for token in corpus.tokens]
        return [" ".join(words[start:end]) for start, end in pairwise(corpus.segment_bounds)]

    return spell
