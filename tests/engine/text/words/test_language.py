import pickle

import pytest
import wordfreq

import engine
from engine.text.corpus import build_corpus, corpus_by_rule
from engine.text.corpus_loader import Reading, make_corpus
from engine.text.document import Document
from engine.text.language import (
    LANGUAGES,
    function_words,
    general_frequencies,
    non_content_mask,
    word_lists,
)
from engine.text.words.token_rule import UNICODE_WORDS, Rule

SENTENCES = {
    "en": "The boats go out before the light, and they come home late in the day.",
    "de": "Die Boote fahren vor dem Morgen hinaus, und sie kommen erst spät nach Hause.",
    "fr": "Les bateaux partent avant l'aube, et ils ne rentrent qu'à la nuit.",
    "es": "Los barcos salen antes del amanecer y no vuelven hasta que es de noche.",
    "pt": "Os barcos saem antes do amanhecer e não voltam até que seja noite.",
    "nl": "De boten varen voor het licht uit en ze komen pas laat naar huis.",
    "sv": "Båtarna går ut innan det är ljust och de kommer inte hem förrän på kvällen.",
    "fi": "Veneet lähtevät ennen aamua, ja ne tulevat kotiin vasta kun on jo pimeää.",
    "pl": "Łodzie wypływają przed świtem i nie wracają do domu, aż będzie ciemno.",
    "tr": "Tekneler sabah çok erken çıkar ve akşam olmadan önce eve geri dönmez.",
    "ru": "Лодки уходят до рассвета, и они не вернутся домой, пока не стемнеет.",
    "uk": "Човни виходять до світанку, і вони не повернуться, поки ще є світло.",
    "sh": "Чамци испловљавају пре зоре и не враћају се кући све док не падне мрак.",
    "mk": "Чамците испловуваат пред зори и не се враќаат дома сè додека не се стемни.",
    "ar": "تخرج القوارب قبل الفجر ولا تعود إلى البيت إلا في آخر النهار.",
    "hi": "नावें सुबह से पहले निकलती हैं और शाम को घर आती हैं।",
    "ja": "船は夜明けの前に出て、夕方になってから港に帰ります。",
    "zh": "我们的船在天亮以前出发，到了晚上才回家。",
    "ko": "배는 해가 뜨기 전에 나가고 그리고 밤이 되면 다시 우리 집으로 돌아온다.",
    "": "Mashua huondoka kabla ya mapambazuko na hurudi nyumbani jioni wakati giza limeingia.",
}


def read(text, **options):
    return make_corpus([Document("", text)], Reading(**options))


@pytest.mark.parametrize("language", SENTENCES)
def test_the_language_is_proposed(language):
    assert read(SENTENCES[language]).language == language


@pytest.mark.parametrize(
    "text", ["a b c d e f", "w0 w1 w2 " * 50, "ice steam", "lorem ipsum dolor"]
)
def test_letters_codes_and_a_few_words_have_no_language(text):
    assert read(text).language == ""


def test_serbian_in_cyrillic_loses_its_stop_words():
    words = set(read(SENTENCES["sh"], drop_stop_words=True).words)
    assert words == {"чамци", "испловљавају", "зоре", "враћају", "кући", "падне", "мрак"}


def test_a_preface_does_not_decide_the_language():
    assert read(f"{SENTENCES['en']}\n" * 100 + f"{SENTENCES['de']}\n" * 900).language == "de"


def test_stop_words_follow_the_language_which_can_be_chosen():
    german = read(SENTENCES["de"], drop_stop_words=True)
    assert set(german.words) == {
        "boote",
        "fahren",
        "morgen",
        "hinaus",
        "kommen",
        "erst",
        "spät",
        "hause",
    }
    assert engine.count(german).language == "de"
    assert "die" in read(SENTENCES["de"], drop_stop_words=True, language="en").words
    with pytest.raises(engine.InputError, match="language must be one of"):
        Reading(language="Klingon")
    with pytest.raises(engine.InputError, match="not known"):
        read(SENTENCES[""], drop_stop_words=True)


def test_every_language_has_function_words_and_examples():
    assert set(word_lists("examples")) == set(LANGUAGES)
    for language in LANGUAGES:
        assert len(function_words(language)) > 80


def test_filler():
    words = ["und", "der", "Die", "haus", "1895", "x", "zeit"]
    assert non_content_mask(words).tolist() == [True, True, True, False, True, True, False]


def test_general_frequencies_are_wordfreqs():
    words = ["Straße", "haus", "qqqzzz"]
    expected = [wordfreq.word_frequency(word, "de", "small") for word in words]
    assert general_frequencies(words, "de") == pytest.approx(expected, rel=0.01)
    assert general_frequencies(["學校"], "zh") == general_frequencies(["学校"], "zh") > 0
    assert general_frequencies(words, "").tolist() == [0, 0, 0]


def test_a_corpus_from_before_languages_gets_one_and_keeps_its_rule():
    old = corpus_by_rule([Document("", SENTENCES["fr"])], Rule(UNICODE_WORDS), "auto")
    del vars(old)["language"]
    opened = pickle.loads(pickle.dumps(old))
    assert opened.language == "fr"
    assert opened.split("L'aube") == ["l'aube"]
    assert build_corpus([Document("", SENTENCES["fr"])]).split("L'aube") == ["l'", "aube"]
