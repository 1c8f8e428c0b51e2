import pytest

from ui.features.analogies.typed_analogy import as_sum, parse

KNOWN = {"king", "man", "woman", "vice-king", "ex-wife", "wife", "c++", "c", "10:30", "король"}


@pytest.mark.parametrize(
    "typed",
    [
        "king - man + woman",
        "king-man+woman",
        " king −man+ woman = ? ",
        "king – man + woman = queen",
        "king + woman - man?",
        "man : king :: woman",
        "man:king::woman:?",
        "man : king = woman : ?",
        "man is to king as woman is to what?",
    ],
)
def test_the_usual_ways_to_write_it(typed):
    assert parse(typed, KNOWN.__contains__) == ("man", "king", "woman")


@pytest.mark.parametrize(
    "words",
    [
        ("man", "vice-king", "ex-wife"),
        ("ex-wife", "king", "wife"),
        ("c", "c++", "10:30"),
        ("man", "король", "unheard-of"),
    ],
)
def test_signs_inside_words_stay_there(words):
    a, b, c = words
    for typed in (as_sum(*words), f"{b} - {a} + {c}", f"{b}-{a}+{c}"):
        assert parse(typed, KNOWN.__contains__) == words


@pytest.mark.parametrize(
    "typed",
    ["", "king", "ex-wife", "king - man", "king - man + ", "a - b + c - d", "- + -", "+-" * 101],
)
def test_what_is_no_analogy(typed):
    assert parse(typed, KNOWN.__contains__) is None
