import numpy as np
import pytest
import wordfreq

import engine
from engine.analysis.geometry.suggested_words import suggest
from engine.text.corpus import build_corpus
from engine.text.document import Document
from engine.text.general_rates import general_rates, morphemes
from engine.text.language import LANGUAGES, general_frequencies, short_list


def read(text, language, **options):
    return build_corpus([Document("", text)], language=language, **options)


def rates(corpus):
    found = general_rates(corpus, np.arange(len(corpus.words)))
    return dict(zip(corpus.words, found.rates, strict=True))


@pytest.mark.parametrize("language", LANGUAGES)
def test_text_drawn_from_wordfreqs_list_is_expected_as_often_as_it_occurs(language):
    """A word that the tokeniser or the look-up treats otherwise than wordfreq would stand out."""
    listed = short_list(language)
    entries = [word for word in list(listed)[:1500] if word.replace("'", "")[:1].isalpha()]
    tokens = 2 / listed[entries[-1]]
    text = " ".join(word for word in entries for _ in range(round(tokens * listed[word])))
    corpus = read(text, language)
    ratios = tokens * np.array(list(rates(corpus).values())) / corpus.frequencies
    assert np.average((ratios > 0.5) & (ratios < 2), weights=corpus.frequencies) > 0.9
    table = engine.key_words(corpus)
    assert table[table["log_ratio"] > 2.5]["count"].sum() < 0.004 * tokens


@pytest.mark.parametrize(
    ("language", "written", "listed"),
    [
        ("ar", "كِتَابٌ", "كتاب"),
        ("bn", "আ\u200cইন", "আইন"),
        ("de", "Straße", "strasse"),
        ("el", "Λόγος", "λόγοσ"),
        ("fa", "زندگي", "زندگی"),
        ("he", "שָׁלוֹם", "שלום"),
        ("hi", "\u095bमीन", "\u091c\u093cमीन"),
        ("ro", "ţară", "țară"),
        ("sh", "Љубав", "ljubav"),
        ("tr", "Irmak", "ırmak"),
        ("tr", "İstanbul", "istanbul"),
        ("ur", "كتاب", "کتاب"),
        ("zh", "學校", "学校"),
    ],
)
@pytest.mark.parametrize("lowercase", [True, False])
def test_a_word_is_found_however_it_is_written(language, written, listed, lowercase):
    words = read(written, language, lowercase=lowercase).words
    assert general_frequencies(words, language) == pytest.approx([short_list(language)[listed]])


@pytest.mark.parametrize("language", ["en", "hu", "tr"])
def test_words_with_digits_have_wordfreqs_frequency(language):
    words = ["19th", "1990s", "2nd", "mp3", "18e", "1984", "3.14"]
    expected = [wordfreq.word_frequency(word, language) for word in words]
    assert general_frequencies(words, language) == pytest.approx(expected, rel=0.01, abs=0)


def test_an_elided_article_does_not_hide_its_noun():
    listed = short_list("it")
    together = sum(share for word, share in listed.items() if word.split("'")[-1] == "interno")
    assert together > 2 * listed["interno"]
    assert rates(read("all'interno", "it"))["interno"] == pytest.approx(together, rel=0.01)


def test_words_split_at_spaces_have_the_frequency_of_their_parts():
    corpus = read("well-known garden, the, " * 3, "en", tokens="whitespace")
    for word in ("well-known", "garden,"):
        assert rates(corpus)[word] == pytest.approx(wordfreq.word_frequency(word, "en"), rel=0.01)
    assert "the," not in engine.key_words(corpus).index


def test_a_lemma_has_the_frequency_of_all_its_forms():
    forms = sum(wordfreq.word_frequency(word, "en") for word in ("tooth", "teeth"))
    assert rates(read("teeth", "en", join_forms=True))["tooth"] == pytest.approx(forms, rel=0.05)


def test_the_likeliest_morphemes():
    shares = {"a": 0.1, "b": 0.1, "ab": 0.02, "c": 0.1, "bc": 0.001}
    assert morphemes("abcx", shares) == ["ab", "c", "x"]


def test_korean_forms_share_their_stems_frequency():
    found = rates(read("학교에 학교에 학교에 학교를", "ko"))
    school = 2 * short_list("ko")["학교"]  # each word has two morphemes
    assert found == pytest.approx({"학교에": 0.75 * school, "학교를": 0.25 * school})


def test_korean_key_words_are_the_subject_and_not_the_grammar():
    text = "사람들이 등대를 보았다. 그것이 있었고 등대가 되었다. 이러한 것으로 등대를 알았다.\n"
    corpus = read(text * 5, "ko")
    table = engine.key_words(corpus)
    assert suggest(corpus.words, counts=engine.count(corpus), corpus=corpus).word == "등대를"
    assert list(table.index[:2]) == ["등대를", "등대가"]
    assert not {"있었고", "되었다", "것으로", "이러한"} & set(table.index)
    assert "unknown" not in set(table["kind"])


def test_japanese_endings_are_no_key_words():
    table = engine.key_words(read("ねこが魚を食べた。港では魚を食べたのですが。\n" * 5, "ja"))
    assert {"ねこ", "魚", "港"} <= set(table.index)
    assert not {"べた", "では", "ですが"} & set(table.index)


def test_an_unlisted_word_is_taken_to_be_as_rare_as_the_end_of_its_list():
    table = engine.key_words(read("zorbleflax " * 100, "hu"))
    assert table.loc["zorbleflax", "expected"] == pytest.approx(100 * 1e-6, rel=0.05)
