import pytest

import engine
from engine.storage.library import Library
from engine.text.corpus import build_corpus
from engine.text.document import Document


@pytest.fixture(scope="session")
def corpus():
    texts = ["The café sat on the mat\nthe dog sat on the log", "", "किताब and the dog"]
    return build_corpus([Document(f"d{n}", text, {"year": str(n)}) for n, text in enumerate(texts)])


@pytest.fixture(scope="session")
def run(corpus):
    return engine.train(corpus, engine.GloVe(dim=3, epochs=4))


@pytest.fixture
def library(tmp_path):
    return Library(tmp_path / "library", 10**7)
