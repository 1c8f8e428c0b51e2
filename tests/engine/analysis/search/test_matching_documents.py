import pytest

import engine
from engine import measures
from engine.text.corpus import build_corpus
from engine.text.document import Document


def test_documents_are_selected_by_a_query_or_a_word_list():
    texts = ["Trade helps peace.", "Trade grows.", "The sea rises.", "Peace at sea."]
    corpus = build_corpus([Document(str(n), text) for n, text in enumerate(texts)])
    assert measures.documents_containing(corpus, "peace").document_names == ["0", "3"]
    assert measures.documents_containing(corpus, "peace|sea", outside=True).n_tokens == 2
    water = engine.WordList("water", ["sea", "river*"], exclude=["at sea"])
    assert measures.documents_containing(corpus, water).document_names == ["2"]
    with pytest.raises(engine.InputError, match="No document contains “war”"):
        measures.documents_containing(corpus, "war")
