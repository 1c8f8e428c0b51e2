import pytest

from engine.analysis.search.query_suggestions import hints
from engine.text.corpus_loader import Reading, make_corpus
from engine.text.document import Document

TEXT = "The harbour master married late.\nA ship and a boat left the old harbour.\nHow are you"


def corpus_of(**reading):
    return make_corpus([Document("d", TEXT)], Reading(boundary="line", **reading))


@pytest.mark.parametrize(
    ("query", "offer", "hits"),
    [
        ("harbor", "harbour", 2),
        ("Harbor master", "harbour master", 1),
        ("ship|baot", "ship|boat", 2),
        ("mari*", "marr*", 1),
        ("marr.*", "marr*", 1),
        ("ship OR boat", "ship|boat", 2),
        ("ship,boat", "ship|boat", 2),
        ("how are you?", "how are you", 1),
        ("ship boat", "ship ... boat", 1),
        ("harbour old", "old harbour", 1),
        ("harbour master|old harbour", "harbour master | old harbour", 2),
    ],
)
def test_a_mistyped_query_is_offered_what_it_meant(query, offer, hits):
    assert (offer, hits) in hints(corpus_of(), query).offers[:2]


@pytest.mark.parametrize(("typed", "meant"), [("Madchen", "mädchen"), ("ete", "été")])
def test_a_word_without_its_accents_comes_before_other_near_spellings(typed, meant):
    corpus = make_corpus([Document("d", "machen machen manchen Mädchen été tete")], Reading())
    assert hints(corpus, typed).offers[0] == (meant, 1)


def test_a_good_query_has_no_hint_and_a_hopeless_one_no_offer():
    assert not any(hints(corpus_of(), "ship|boat", 2))
    assert hints(corpus_of(), "zzzzzz") == (("zzzzzz",), (), False, ())


def test_a_word_that_the_reading_left_out_is_not_called_absent():
    found = hints(corpus_of(drop_words=("and", "a")), "ship and a boat")
    assert (found.absent, found.left_out) == ((), ("and", "a"))
    assert found.offers[0] == ("ship boat", 1)
