from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.analysis.scoring.question_sets import built_in_analogies, read_question_set
from engine.errors import InputError


def test_the_built_in_set_has_a_thousand_distinct_questions_of_two_kinds():
    relations = built_in_analogies().relations
    questions = [question for relation in relations for question in relation.questions]
    assert len(set(questions)) == len(questions) > 1000
    assert {len(set(question)) for question in questions} == {4}
    assert {relation.kind for relation in relations} == {"meaning", "word form"}


@pytest.mark.parametrize(
    "text",
    [
        "cup\tmug\t8.5\nnull\tnan\t1\n",
        "# ratings, by hand\n\ncup  mug 8.5\r\nnull nan 1",
        "\ufeffWord 1,Word 2,Human (mean)\ncup, mug, 8.5\nnull,nan,1\n,,\n",
        '"a";"b";"rating"\n"cup";"mug";8,5\n"null";"nan";1\n',
        "cup mug 8,5\nnull nan 1,0",
        "word1\tword2\tPOS\trating\tconc\ncup\tmug\tN\t8.5\t4\nnull\tnan\tA\t1\t2\n",
        ",word1,word2,sim\n0,cup,mug,8.5\n1,null,nan,1\n",
    ],
)
def test_rated_pairs_as_people_save_them(text):
    pairs = read_question_set("pairs", text.encode()).pairs
    assert pairs == [("cup", "mug", 8.5), ("null", "nan", 1)]


def test_a_spreadsheets_unicode_text():
    data = "café\tthé\t7\r\n".encode("utf-16")
    assert read_question_set("pairs", data).pairs == [("café", "thé", 7)]


def test_word2vec_questions_keep_their_sections():
    text = ": family\nboy girl son daughter\n# a note\n: gram8-plural\ncat cats dog dogs\n"
    assert read_question_set("q", text.encode()).relations == [
        ("family", "meaning", [("boy", "girl", "son", "daughter")]),
        ("gram8-plural", "word form", [("cat", "cats", "dog", "dogs")]),
    ]


@pytest.mark.parametrize("delimiter", " \t,")
def test_questions_need_no_heading(delimiter):
    relations = read_question_set("q", delimiter.join("abcd").encode()).relations
    assert relations == [("no heading", "", [tuple("abcd")])]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty|binary"),
        (b"# only a comment", "empty"),
        (b": family\n", "no questions"),
        (b": family\na b c d\n\na b c\n", "Line 4 needs four words"),
        (b"a b 1\nc d nan\ne f 2", "Line 2 needs two words and a rating"),
        (bytes(range(256)) * 4, "binary"),
        (b"a b 1\n" * 2_000_000, "over 10 MB"),
    ],
    ids=range(7),
)
def test_a_bad_file_is_refused_with_its_name_and_cause(data, cause):
    with pytest.raises(InputError, match=f"mine.txt.*({cause})"):
        read_question_set("mine.txt", data)


@given(st.text('ab1.,;:#" \t\n', max_size=30))
def test_any_text_is_read_or_refused(text):
    with suppress(InputError):
        assert read_question_set("any", text.encode()).name == "any"
