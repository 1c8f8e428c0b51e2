import pytest

from engine import InputError, WordList
from engine.analysis.search.word_list import SenseLimit
from engine.storage.interchange.word_list_files import as_dic, as_table, read_word_lists
from ui.widgets.tables import csv_bytes

BOTH = {"sea": ("ocean*", "sea level"), "land": ("ocean*", "côte")}


def read(text, encoding="utf-8"):
    lists, skipped = read_word_lists("mine.csv", text.encode(encoding))
    return {each.name: each.entries for each in lists}, skipped


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        "%\t\r\n01\tsea\r\n\t2\tland\r\n%\t\r\n\r\nocean*\t1\t02\r\nsea level\t1\t\r\ncôte\t\t2",
        "%\r1 sea\r2 land\r%\rocean*  1 2\rsea level 1\rcôte 2\r",
        "Word;Category\nocean*;sea\nsea level;sea\nocean*;land\ncôte;land\n;\n",
        "DicTerm,sea,land\nocean*,X,X\nsea level,X,\ncôte,,X\n",
        "word,label,is\nocean*,sea,1\nsea level,sea,1\ncôte,sea,0\nocean*,land,1\ncôte,land,1",
    ],
)
def test_every_layout_gives_the_same_lists(text, encoding):
    assert read(text, encoding) == (BOTH, [])


@pytest.mark.parametrize(
    "text",
    ["sea\nsea level\n", "sea, sea level", "word\nsea\nsea level", "word,notes\nsea,\nsea level,"],
)
def test_bare_words_are_one_list_named_after_the_file(text):
    assert read(text) == ({"mine": ("sea", "sea level")}, [])


def test_what_a_search_cannot_express_is_reported():
    text = "%\n1\tjoy\n%\nglad\t1\n:p\t1\n(i) like*\t1\nkind\t<of>1/1\nlost\t9\n"
    assert read(text) == ({"joy": ("glad",)}, [":p", "(i) like*", "kind", "lost"])


def test_exports_are_read_back():
    limit = SenseLimit("bank", "river", "-abcdefg" * 1500, "12345678")
    lists = [
        WordList("=a, b", ["@home", "1,000", "bank"], ["bank on"], [limit]),
        WordList("0", ["d"]),
    ]
    data = csv_bytes(as_table(lists))
    assert read_word_lists("x.csv", data).lists == lists and b"'=a" in data
    dic = as_dic([WordList(name, entries) for name, entries in BOTH.items()]).decode()
    assert dic.split("\r\n") == [
        *("%", "1\tsea", "2\tland", "%"),
        *("côte\t2", "ocean*\t1\t2", "sea level\t1", ""),
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [("", "no entries"), ("%\n1\ta\nb\t1", "two lines"), ("a,b\nc,d", "name the columns")],
)
def test_a_bad_file_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        read(text)
