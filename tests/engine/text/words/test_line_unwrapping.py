import pytest

from engine.text.corpus import build_corpus
from engine.text.document import Document
from engine.text.segmentation import is_hard_wrapped, one_segment_a_line
from engine.text.words.line_unwrapping import dehyphenate, unwrap
from engine.text.words.token_rule import WHITESPACE, Rule


@pytest.mark.parametrize(
    "language, printed, mended",
    [
        ("en", "the govern-\nment, and", "the government, and"),
        ("en", "a well-\nknown cook", "a well-known cook"),
        ("en", "a well\ufffeknown docu\ufffement", "a well-known document"),
        ("en", "with-\nout harbour-\nside", "without harbourside"),
        ("en", "long-\nterm some-\nthing", "long-term something"),
        ("en", "Anglo-\nSaxon INFOR-\nMATION", "Anglo-Saxon INFORMATION"),
        ("en", "pre-\nand post-war", "pre- and post-war"),
        ("en", "mother-\nin-law", "mother-in-law"),
        ("en", "Nether-\nfield is Netherfield", "Netherfield is Netherfield"),
        ("en", "to-\nday as to-day", "to-day as to-day"),
        ("en", "a dash--\nthen 1990-\n1995", "a dash-- then 1990- 1995"),
        ("de", "die Hafen-\nkatze", "die Hafenkatze"),
        ("fr", "peut-\nêtre la mai-\nson", "peut-être la maison"),
        ("ja", "について研\n究する\n\n図書", "について研究する\n\n図書"),
        ("ko", "한국어\n문장", "한국어 문장"),
    ],
)
def test_unwrapping(language, printed, mended):
    assert unwrap(printed, language).strip(" ") == mended


def test_separate_lines_are_joined_only_in_a_known_word():
    assert dehyphenate("the govern-\nment fell", "en") == "the government\nfell"
    assert dehyphenate("zorp-\nblick", "en") == "zorp-\nblick"


def test_japanese_prose_is_told_from_verse():
    assert is_hard_wrapped("私は毎朝早く起きて図書\n館へ行きます。そこで新\n聞を読みます。")
    assert not is_hard_wrapped(
        "朝辞白帝彩云间，\n千里江陵一日还。\n两岸猿声啼不住，\n轻舟已过万重山。"
    )


def test_whitespace_tokens_are_not_mended():
    assert one_segment_a_line("govern-\nment", "paragraph", Rule(WHITESPACE)) == "govern- ment"


def test_titles_and_initials_end_no_sentence():
    text = "Dr. Stone met Mrs. J. R. Reed and Mme. Roux. So did I. Prof. Li saw the U.S. We go."
    corpus = build_corpus([Document("", text)], boundary="sentence")
    last_words = [corpus.words[corpus.tokens[end - 1]] for end in corpus.segment_bounds[1:]]
    assert last_words == ["roux", "i", "u.s", "go"]


@pytest.mark.parametrize(
    "language, sentences",
    [
        ("en", ["We left on Jan. 5. ", "So did Jan. ", "See p. 12."]),
        ("de", ["Am 3. Oktober kam z. B. Effi. ", "Es war 1895. ", "Sie blieb."]),
    ],
)
def test_dates_and_ordinals_end_no_sentence(language, sentences):
    cut = one_segment_a_line("".join(sentences), "sentence", Rule(language=language))
    assert cut.split("\n") == sentences
