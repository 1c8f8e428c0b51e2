import io
from contextlib import suppress

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.analysis.evaluation.evaluation_sets import built_in_analogies, read_question_set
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


ROYALS = [("man", "king", "woman", "queen"), ("boy", "prince", "girl", "princess")]


@pytest.mark.parametrize("delimiter", ",;\t ")
@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("a,b,c,d", "{words}"),
        ("word1,word2,word3,expected", "{words}"),
        ("Wort_A,Wort_B,Wort_C,Lösung", "{words}"),
        ("person,title,person,title", "{words}"),
        ("person1,title1,person2,title2", "{words}"),
        ("", "{n},{words}"),
        ("", "q{n},{words}"),
        ("id,a,a*,b,b*", "{n},{words}"),
        ("#,uno,dos,tres,cuatro", "{n},{words}"),
        ('"a","b","c","d"', '"{n}",{words}'),  # R
        (",a,b,c,d", "{n},{words}"),  # pandas
        ("a,b,c,d,difficulty", "{words},{n}"),
    ],
)
def test_a_header_and_ids_are_no_part_of_the_questions(header, row, delimiter):
    rows = [row.format(n=n, words=",".join(words)) for n, words in enumerate(ROYALS)]
    text = "\r\n".join([header, *rows]).replace(",", delimiter).replace("# ", "no ")
    assert read_question_set("q.csv", text.encode()).relations == [("no heading", "", ROYALS)]


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("row_id,category,word_one,word_two,word_three,word_four", "{n},royal,{words}"),
        ("a,b,c,d,relation,note", "{words},royal,easy one"),
        ("", "royal,{words}"),
        ("", "{n},{words},royal"),
    ],
)
def test_a_column_of_categories_names_the_relations(header, row):
    rows = [row.format(n=n, words=",".join(words)) for n, words in enumerate(ROYALS)]
    data = "\n".join([header, *rows]).encode()
    assert read_question_set("q.csv", data).relations == [("royal", "", ROYALS)]


@pytest.mark.parametrize(
    "first", ["Paris France Rome Italy", "one first two second", "I me he him"]
)
def test_a_first_question_is_not_taken_for_a_header(first):
    (relation,) = read_question_set("q", f"{first}\nman king woman queen".encode()).relations
    assert len(relation.questions) == 2


def workbook(**sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def test_a_workbook_is_read_as_its_table():
    rows = [["Our test of royal words"], [], ["No.", "A", "B", "C", "Answer"]]
    rows += [[n, *words] for n, words in enumerate(ROYALS, 1)]
    assert read_question_set("q.xlsx", workbook(one=rows)).relations == [("no heading", "", ROYALS)]
    two = read_question_set("q.xlsx", workbook(old=ROYALS[:1], young=ROYALS[1:]))
    assert [relation.name for relation in two.relations] == ["old", "young"]
    pairs = workbook(one=[["id", "w1", "w2", "score"], [1, "cup", "mug", 8.5], [2, "a", "b", 1]])
    assert read_question_set("p.xlsx", pairs).pairs == [("cup", "mug", 8.5), ("a", "b", 1)]
    with pytest.raises(InputError, match="cannot be opened as a workbook"):
        read_question_set("p.xlsx", pairs[:-50])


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
