import pytest

from engine.errors import InputError
from engine.vocabulary import Vocabulary

WORDS = Vocabulary(["bank", "Bank", "café", "don't", "river"])


@pytest.mark.parametrize(
    "typed, row", [("Bank", 1), ("BANK", 0), (" cafe\u0301 ", 2), ("Don’t", 3), ("", None)]
)
def test_a_typed_word_finds_its_row(typed, row):
    assert WORDS.find(typed) == row
    assert (typed in WORDS) == (row is not None)


def test_an_unknown_word_gets_near_spellings():
    with pytest.raises(InputError, match=r"“rivre” .* Did you mean river\?"):
        WORDS.row("rivre")
    with pytest.raises(InputError, match="Try another word"):
        WORDS.row("zzzz")
