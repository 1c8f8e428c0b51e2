import pytest

from engine.analysis.search.query_matching import search
from engine.analysis.search.word_forms import ignored_signs, related_forms
from engine.text.corpus_loader import Reading, make_corpus
from engine.text.document import Document

TEXT = """Mr. Darcy took Mr. Darcy's hat, and Miss Darcy's.
@united is late, @united! #united reunited us for $100 with united."""
JAPANESE = "朝はパンを食べる。\n昼は魚を食べました。\n夜は何も食べなかった。\n食事の前に本を読む。"
CHINESE = "经济发展很快。\n大家都关心经济发展。\n发展中国家的经济学家来了。"


def corpus_of(text, **reading):
    return make_corpus([Document("d", text)], Reading(boundary="line", **reading))


@pytest.mark.parametrize(
    "query, expected",
    [
        ("Mr. Darcy", [("darcy's", 1)]),
        ("darcy", [("darcy's", 2)]),
        ("united", [("@united", 2), ("#united", 1)]),
        ("@united|united", [("#united", 1)]),
        ("hat", []),
    ],
)
def test_related_forms_and_the_hits_that_they_add(query, expected):
    corpus = corpus_of(TEXT)
    forms = related_forms(corpus, query)
    assert [(form.word, form.hits) for form in forms] == expected
    for form in forms:
        assert len(search(corpus, form.query)) == len(search(corpus, query)) + form.hits


@pytest.mark.parametrize(
    "query, signs",
    [("$100", ["$"]), ("100% c++", ["%", "+"]), ("Mr. Darcy", []), ("@united|#*", [])],
)
def test_ignored_signs(query, signs):
    assert ignored_signs(corpus_of(TEXT), query) == signs
    assert ignored_signs(corpus_of(TEXT, tokens="whitespace"), query) == []


@pytest.mark.parametrize("text", [JAPANESE, CHINESE])
def test_stars_find_what_a_search_of_the_letters_finds(text):
    corpus = corpus_of(text)
    stems = {text[start : start + size] for start in range(len(text)) for size in (2, 3, 4)}
    for stem in filter(str.isalpha, stems):
        assert len(search(corpus, f"*{stem}*")) == text.count(stem), stem


def test_a_star_after_a_stem_or_a_phrase():
    assert len(search(corpus_of(JAPANESE), "食べ*")) == 3
    assert search(corpus_of(CHINESE), "经济发展*").table()["match"].tolist() == ["经济发展"] * 2
