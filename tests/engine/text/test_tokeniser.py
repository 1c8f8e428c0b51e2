import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.progress import SILENT
from engine.text import tokeniser
from engine.text.segmentation import is_hard_wrapped, one_segment_a_line
from engine.text.words.token_rule import UNICODE_WORDS, WHITESPACE, WORDS, Rule
from engine.vocabulary import normalise
from tests.file_builders import PARAGRAPHS


def split(text, rule=WORDS):
    found = tokeniser.tokenise(text.encode(), Rule(rule), SILENT)
    return [found.words[number] for number in found.ids]


@pytest.mark.parametrize(
    "text, words",
    [
        ("“Don’t,” she said—twice.", "don't she said twice"),
        ("cafe\u0301 CAFÉ ﬁne her\u00adons", "café café fine herons"),
        ("well-known 3.14 new_york", "well known 3.14 new_york"),
        ("मैं किताब पढ़ता", "मैं किताब पढ़ता"),
        ("我们在银行", "我们 在 银行"),
        ("ฉันไปธนาคาร", "ฉัน ไป ธนาคาร"),
        ("🙂 ice🙂steam a\u00a0b", "ice steam a b"),
        (f"a {'x' * 100} {'y' * 101} b", f"a {'x' * 100} b"),
    ],
)
def test_word_rules(text, words):
    assert split(text) == words.split()


@given(st.text("abAB.<>/é漢 \n\t\u00a0", max_size=90))
def test_whitespace_tokens_are_pythons_whatever_the_block_size(text):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(tokeniser, "_BLOCK_BYTES", 5)
        assert split(text, "whitespace") == text.lower().split()


@given(st.text(), st.sampled_from([UNICODE_WORDS, WHITESPACE]))
def test_every_token_knows_its_bytes(text, rule):
    data = text.encode()
    found = tokeniser.tokenise(data, Rule(rule), SILENT)
    for number, start, length in zip(found.ids, found.starts, found.lengths, strict=True):
        assert normalise(data[start : start + length].decode(), True) == found.words[number]


def test_the_chunk_table_grows_without_losing_a_word(monkeypatch):
    monkeypatch.setattr(tokeniser, "_BLOCK_BYTES", 100)
    words = [f"w{n}" for n in range(3000)] * 2
    assert split(" ".join(words)) == words


@pytest.mark.parametrize(
    "boundary, expected",
    [
        ("line", ["It rose. It", "fell.", "The end."]),
        ("auto", ["It rose. It", "fell.", "The end."]),
        ("paragraph", ["It rose. It fell.", "The end."]),
        ("sentence", ["It rose.", "It", "fell.", "The end."]),
    ],
)
def test_boundaries(boundary, expected):
    text = one_segment_a_line("It rose. It\r\nfell.\r\rThe end.", boundary, Rule())
    assert [line.strip() for line in text.split("\n") if line] == expected


def test_wrapped_prose_is_told_from_a_sentence_a_line():
    wrapped = "\n\n".join(textwrap.fill(text, 50) for text in PARAGRAPHS)
    assert one_segment_a_line(wrapped, "auto", Rule()).split("\n") == PARAGRAPHS
    assert not is_hard_wrapped("\n".join(PARAGRAPHS))
    assert not is_hard_wrapped("the king sat on the old throne in the great hall\n" * 20)
