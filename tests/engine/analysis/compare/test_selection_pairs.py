import pytest

import engine
from engine import measures
from engine.text.corpus import build_corpus
from engine.text.document import Document

# Document n has n tokens.
CORPUS = build_corpus([Document("", f"w{n} " * n, {"n": str(n)}) for n in range(1, 7)])


@pytest.mark.parametrize(
    ("a", "b", "tokens"),
    [((1, 2), (5, 6), (3, 11)), ((1, 4), (3, 6), (3, 11)), ((2, 3), (1, 5), (5, 10))],
)
def test_no_text_counts_for_both_parts(a, b, tokens):
    parts = CORPUS.where(n=(None, 6)).where(n=a), CORPUS.where(n=b)
    assert measures.parts_by_selections(CORPUS, *parts, ("a", "b")).tokens == tokens


def test_the_same_text_is_refused():
    with pytest.raises(engine.InputError, match="the same text"):
        measures.parts_by_selections(CORPUS, CORPUS.where(n=2), CORPUS.where(n=(2, 2)), ("a", "b"))
