import numpy as np
import pytest

import engine
from engine import WordList, measures
from engine.models.vectors import Vectors
from engine.text.corpus import build_corpus
from engine.text.document import Document
from engine.vocabulary import Vocabulary

TEXT = "The sea and the ocean. Ocean liner, deep ocean, an ocean of tears. Ship, boat, lake, seas."
CORPUS = build_corpus([Document("a", TEXT)], language="en")
PLACES = {
    "sea": (1, 0),
    "the": (1, 0.01),
    "ship": (1, 0.3),
    "boat": (1, 0.4),
    "ocean": (1, -0.5),
    "lake": (1, -0.6),
    "harbour": (1, 0),
    "tears": (-1, 0),
}
VECTORS = Vectors(Vocabulary(PLACES), np.array(list(PLACES.values()), np.float32))


def suggested(entries, rejected=()):
    found = measures.suggest_entries(CORPUS, VECTORS, WordList("water", entries), rejected)
    return [each.word for each in found]


def test_feedback_changes_the_order_of_the_suggestions():
    assert suggested(["sea"]) == suggested(["harbour"])[1:] == ["ship", "boat", "ocean", "lake"]
    assert suggested(["sea"], rejected=["ship"]) == ["ocean", "lake", "boat"]
    assert suggested(["sea", "ocean"]) == ["lake", "ship", "boat"]


def test_new_hits_leave_out_what_is_excluded():
    water = WordList("water", ["sea"], exclude=["ocean of", "deep ocean"])
    [ocean] = [s for s in measures.suggest_entries(CORPUS, VECTORS, water) if s.word == "ocean"]
    assert (ocean[:3], ocean.lines.positions.tolist()) == (("ocean", 4, 2), [4, 5])
    wider = WordList("water", [*water.entries, "ocean"], water.exclude)
    assert len(engine.search(CORPUS, wider)) - len(engine.search(CORPUS, water)) == 2


def test_a_word_of_a_phrase_is_not_suggested():
    assert suggested(["deep ocean"])[0] == "lake"


def test_seeds_without_a_vector_are_refused():
    with pytest.raises(engine.InputError, match="has a vector"):
        suggested(["liner"])


def test_each_entry_has_the_hits_of_its_own_search():
    entries = ["sea*", "ocean", "the ... ocean", "* ocean | ocean", "the ... liner", "whale", ":-)"]
    table = measures.hits_by_entry(CORPUS, WordList("water", entries, ["ocean of"]))
    alone = {e: len(engine.search(CORPUS, WordList("one", [e], ["ocean of"]))) for e in entries}
    assert table["hits"].to_dict() == alone
    assert table.loc["ocean"].tolist() == [3, 1, "ocean"]


def test_a_phrase_is_compared_as_one_word():
    documents = [
        Document(str(n), "sea level rises" if n < 3 else "sea fog lifts") for n in range(4)
    ]
    parts = measures.parts_by_halves(build_corpus(documents), once=False)
    marked = measures.parts_with_query(parts, "sea level")
    lines = measures.part_lines(marked, "⟨sea level⟩")
    assert (marked.tokens, [len(each) for each in lines]) == ((6, 6), [2, 1])
    assert lines[0].lines()[0].word == "sea level"
    short = measures.parts_with_query(parts, "sea level", shorten=True)
    assert short.tokens == (4, 5) and "level" not in short.corpus.words
