import pytest
from hypothesis import given
from hypothesis import strategies as st

import engine
from engine.storage.library import Library
from engine.text.corpus import build_corpus
from engine.text.document import Document
from engine.text.words.token_rule import UNICODE_WORDS, WHITESPACE, Rule


def read(text, **options):
    corpus = build_corpus([Document("", text)], **options)
    return " ".join(corpus.words[token] for token in corpus.tokens)


@pytest.mark.parametrize(
    "language, text, words",
    [
        (
            "fr",
            "L’union qu'aujourd'hui jusqu'à d'Yvetot",
            "l' union qu' aujourd'hui jusqu' à d' yvetot",
        ),
        ("fr", "l'«eau» l'_eau_ quelqu'un oui\u202f!", "l' eau l' eau quelqu'un oui"),
        ("fr", "a-t-il Va-t-on va-t'en T-shirt", "a il va on va t' en t shirt"),
        ("it", "dell'acqua un'ora c'è", "dell' acqua un' ora c' è"),
        ("it", "vent'anni nient'altro dev'essere", "vent' anni nient' altro dev' essere"),
        ("ca", "l'home d'11 col·lecció", "l' home d' 11 col·lecció"),
        ("en", "isn't o'clock D'Arcy d'you don´t ma'am", "isn't o'clock d'arcy d'you don't ma'am"),
        ("en", "_very_ __so__ _The Road_ **it** new_york", "very so the road it new_york"),
        ("en", "_her_self _Darcy_'s **Jane**'s ____", "herself darcy's jane's"),
        ("en", "\u2068Robin\u2069 \u202bRobin\u202c Robin\u200d", "robin robin robin"),
        ("ar", "كتـــاب ﻛﺘﺎﺏ ـــ", "كتاب كتاب"),
        ("ja", "ＡＩ ２０２４ ｶﾞｽ 𝐛𝐨𝐥𝐝", "ai 2024 ガス bold"),
        ("en", "\x1b[1;32mhar\x1b[0mbour\x1b(B\x1b[m froze²", "harbour froze"),
        ("en", "\x9b1ma ^[[31mb \\033[0mc \x0304,12d e\be_\bf", "a b c d ef"),
        ("tr", "IŞIK Irmak İstanbul I\u0307zmir", "ışık ırmak istanbul izmir"),
        ("en", "It İstanbul", "it istanbul"),
        (
            "en",
            "ended.Then ended.then so.I go.it Note:the",
            "ended then ended then so i go it note the",
        ),
        ("en", "U.S.A. e.g. Ph.D 3.5 J.K.Rowling", "u.s.a e.g ph.d 3.5 j.k rowling"),
        ("en", "example.org Node.js notes.txt", "example.org node.js notes.txt"),
        ("en", "hours.im late.go bbc.co.uk", "hours im late go bbc.co.uk"),
        ("en", "my-site.org a.b-c.de well-known.it was", "my-site.org a.b-c.de well known it was"),
        ("de", "an müller@straße.de o'neil@x.ie @bo@social.example doi:10.1000/a.b", "an"),
        ("ja", "ｈｔｔｐｓ：／／ａ．ｊｐ／ｂ 銀行", "銀行"),
        ("sv", "EU:s svar:nej", "eu:s svar nej"),
        ("en", "a (https://t.co/A_b?c=1#d) www.a-b.it b bit.ly/x HTTP://A.B http:/…", "a b"),
        ("en", "to first.last+tag@mail.example.co.uk, and/or", "to and or"),
        ("zh", "看https://a.cn/b，银行", "看 银行"),
        (
            "en",
            "#River .@river_1: river #a#b #1 C# hi@river",
            "#river @river_1 river #a #b 1 c hi @river",
        ),
        ("hi", "#किताब", "#किताब"),
    ],
)
def test_what_is_a_word(language, text, words):
    assert read(text, language=language) == words


def test_emoji_are_words_when_asked_for():
    text = "good👍🏽👍🏽 ❤️ ❤ 🇩🇪 👩‍👧 1️⃣ ▶️ ™ →"
    assert read(text) == "good"
    assert read(text, emoji=True) == "good 👍🏽 👍🏽 ❤ ❤ 🇩🇪 👩‍👧 1\u20e3 ▶"


@pytest.mark.parametrize(
    "language, text, words",
    [
        ("en", "Darcy's Darcy houses was isn't Collins", "darcy darcy house be isn't collins"),
        ("de", "Häuser Haus haus Tage macht Macht Waren", "haus haus haus tag machen macht sein"),
        ("fr", "les maisons étaient", "le maison être"),
        ("tr", "İstanbul'da kitaplar", "istanbul kitap"),
    ],
)
def test_forms_are_joined_when_asked_for(language, text, words):
    assert read(text, language=language, join_forms=True) == words


def test_a_typed_form_finds_its_word():
    corpus = build_corpus([Document("", "Häuser und Tage")], language="de", join_forms=True)
    assert corpus.split("häuser Haus tage") == ["haus", "haus", "tag"]


@pytest.mark.parametrize("language, cause", [("ja", "Japanese"), ("", "Choose the language")])
def test_forms_need_a_dictionary(language, cause):
    with pytest.raises(engine.InputError, match=cause):
        read("a b", language=language, join_forms=True)


def test_the_other_rules_correct_nothing():
    text = "L'eau _very_ ended.Then #tag ＡＩ"
    assert [w for w, _, _ in Rule(UNICODE_WORDS).split(text)] == [
        "l'eau", "_very_", "ended.then", "tag", "ａｉ",
    ]  # fmt: skip
    assert [w for w, _, _ in Rule(WHITESPACE, lowercase=False).split(text)] == text.split()


MARKS = st.lists(
    st.sampled_from([*"al'_.:#@*/- Ａ\ufe0fIé漢👍\u00ad\u2069\u200d\u0301", "http:", "qu'"])
)


@given(st.text() | MARKS.map("".join), st.sampled_from(["", "en", "fr", "tr"]))
def test_words_lie_in_order_and_whole_in_the_text(text, language):
    data, end = text.encode(), 0
    for word, start, length in Rule(language=language, emoji=True).split(text):
        assert start >= end and word.split() == [word]
        end = start + length
        assert data[start:end].decode()


def test_a_token_leads_back_to_its_letters():
    corpus = build_corpus([Document("", "«L’_été_» ＡＩ.Then #ça")], language="fr")
    assert [corpus.written(n, n) for n in range(5)] == ["L’", "été", "ＡＩ", "Then", "#ça"]


def test_a_typed_word_is_found_in_any_shape():
    words = build_corpus([Document("", "Işık İzmir ai")], language="tr").words
    assert all(typed in words for typed in ("IŞIK", "İzmir", "ａｉ"))


def test_a_stored_corpus_keeps_its_rule_and_stays_read_only(tmp_path):
    library = Library(tmp_path, 10**7)
    made = build_corpus([Document("", "Häuser 👍")], language="de", emoji=True, join_forms=True)
    opened = library.load(library.add(made, "notes", "ann").id)
    assert opened.rule == made.rule
    assert opened.split("👍 Häuser") == ["👍", "haus"]
    with pytest.raises(ValueError, match="read-only"):
        opened.tokens[0] = 1
