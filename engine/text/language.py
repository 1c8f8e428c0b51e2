"""Language detection, lists of function words, and word frequencies in general text."""

import re
import tomllib
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np

from engine.vocabulary import Vocabulary

_COMMON_CENTIBELS = 400  # a common word has a share of at least 1 in 10,000
RARE_CENTIBELS = 450  # the value assumed for all other words
_WORDS_JUDGED = 2000
_TOKENS_A_WORD = 3  # at most, on average: the detector grows less sure of a repetitive text
_LEAST_PROBABILITY = 0.5
# py3langid's codes for languages and varieties that wordfreq lists under another code.
_CODES = {
    "ary": "ar", "arz": "ar", "bs": "sh", "hr": "sh", "sr": "sh", "nn": "nb", "no": "nb",
    "tl": "fil", "wuu": "zh", "yue": "zh",
}  # fmt: skip
_DIGIT = re.compile(r"\d")
# Persian and Urdu are often typed with the Arabic forms of two letters.
_PERSIAN_LETTERS = str.maketrans("يىك", "ییک")
_NO_JOINERS = str.maketrans("", "", "\u200c\u200d")

LANGUAGES = {
    "ar": "Arabic", "bn": "Bengali", "bg": "Bulgarian", "ca": "Catalan", "zh": "Chinese",
    "cs": "Czech", "da": "Danish", "nl": "Dutch", "en": "English", "fil": "Filipino",
    "fi": "Finnish", "fr": "French", "de": "German", "el": "Greek", "he": "Hebrew", "hi": "Hindi",
    "hu": "Hungarian", "is": "Icelandic", "id": "Indonesian", "it": "Italian", "ja": "Japanese",
    "ko": "Korean", "lv": "Latvian", "lt": "Lithuanian", "mk": "Macedonian", "ms": "Malay",
    "nb": "Norwegian", "fa": "Persian", "pl": "Polish", "pt": "Portuguese", "ro": "Romanian",
    "ru": "Russian", "sh": "Serbo-Croatian", "sk": "Slovak", "sl": "Slovenian", "es": "Spanish",
    "sv": "Swedish", "ta": "Tamil", "tr": "Turkish", "uk": "Ukrainian", "ur": "Urdu",
    "vi": "Vietnamese",
}  # fmt: skip


def language_of(words: Iterable[str], counts: Iterable[float] | None = None) -> str:
    """The code that py3langid gives the words; "" if it is unsure, or not one of `LANGUAGES`.

    `words` are tokens, or distinct words with their `counts`. A `Vocabulary` without counts is
    taken to follow Zipf's law.
    """
    if counts is None and isinstance(words, Vocabulary):
        counts = 1 / np.arange(3, _WORDS_JUDGED)
    pairs = Counter(words).most_common() if counts is None else zip(words, counts, strict=False)
    judged = {word: float(n) for word, n in islice(pairs, _WORDS_JUDGED) if word[:1].isalpha()}
    scale = _TOKENS_A_WORD * len(judged) / max(sum(judged.values()), 1e-9)
    text = "".join(f" {word}" * round(n * scale) for word, n in judged.items())
    probabilities: dict[str, float] = defaultdict(float)
    for code, probability in _identifier().rank(text):
        probabilities[_CODES.get(code, code)] += probability
    return next((code for code in LANGUAGES if probabilities[code] > _LEAST_PROBABILITY), "")


@cache
def function_words(language: str) -> frozenset[str]:
    """Articles, pronouns, prepositions, conjunctions, auxiliaries and particles, in lower case.

    Most stop lists also hold words such as `fire`, `Zeit` and `état`. Empty for "".
    """
    return frozenset(word_lists("function_words").get(language, "").split())


def non_content_mask(words: Sequence[str], language: str | None = None) -> np.ndarray:
    """Return a mask of the non-content words: function words, numbers and single letters.

    `words` are most frequent first. Without `language`, it is found from them. In an unknown
    language, function words are known by being frequent and short.
    """
    if language is None:
        language = language_of(Vocabulary(words[:_WORDS_JUDGED]))
    listed = function_words(language or "en")
    mask = np.array([word.lower() in listed or _is_sign(word) for word in words], bool)
    if not language:
        leading = words[: min(len(words) // 10, 60)]
        mask[: len(leading)] |= np.array([len(word) <= 4 for word in leading], bool)
    return mask


def general_frequencies(words: Iterable[str], language: str) -> np.ndarray:
    """Each word's share of general text in the language; 0 if it is not listed."""
    words = list(words)
    if language not in LANGUAGES:
        return np.zeros(len(words))
    from wordfreq.numbers import digit_freq, smash_numbers

    forms = [listed_form(word, language) for word in words]
    shares = _look_up(forms, language)
    # wordfreq lists `19th` and `20th` together as `00th`, and has a model of how they divide.
    rows = [n for n, form in enumerate(forms) if not form.isalpha() and _DIGIT.search(form)]
    patterns = _look_up([smash_numbers(forms[n]) for n in rows], language)
    for row, share in zip(rows, patterns.tolist(), strict=True):
        shares[row] = share and share * digit_freq(forms[row])
    return shares


def listed_form(word: str, language: str) -> str:
    """The word as wordfreq spells it: case-folded, and in the script and letters of its list."""
    if word.isascii() and language != "tr":
        return word.lower().rstrip("'")
    from wordfreq.preprocess import preprocess_text

    if language == "zh":
        word = _to_simplified_chinese().convert(word)
    if language in ("fa", "ur"):
        word = word.translate(_PERSIAN_LETTERS)
    if language in ("bn", "hi", "ta"):  # there, a joiner only changes the shape of letters
        word = word.translate(_NO_JOINERS)
    return preprocess_text(word, language).rstrip("'")  # type: ignore[arg-type]  # takes a code too


def short_list(language: str) -> dict[str, float]:
    """The words with a share of at least one in a million, in their listed form, with shares."""
    bands = enumerate(_bands(language, "small"))
    return {word: 10 ** (centibels / -100) for centibels, band in bands for word in band}


def lowest_listed_share(language: str) -> float:
    """Where the list ends: at one in 100 million words, or for half the languages in a million."""
    return float(10 ** (_table(language)[1].max() / -100))


@cache
def word_lists(name: str) -> dict[str, Any]:
    """A TOML file of the `words` folder, with an entry for each language."""
    return tomllib.loads((Path(__file__).with_name("words") / f"{name}.toml").read_text("utf-8"))


def _is_sign(word: str) -> bool:
    """Whether it is a number, a symbol or one letter. A Chinese or Korean character is a word."""
    return not any(map(str.isalpha, word)) or (len(word) == 1 and word < "\u3400")


def _look_up(forms: Sequence[str], language: str) -> np.ndarray:
    hashes, centibels = _table(language)
    wanted = np.fromiter(map(hash, forms), np.int64, len(forms))
    places = np.minimum(np.searchsorted(hashes, wanted), len(hashes) - 1)
    return np.where(hashes[places] == wanted, 10 ** (centibels[places] / -100), 0)


@cache
def common_words(language: str) -> dict[str, int]:
    """A language's common words, case-folded, each with -100 log10 of its share."""
    bands = _bands(language, "small")[:_COMMON_CENTIBELS]
    return {word: centibels for centibels, band in enumerate(bands) for word in band}


@lru_cache(maxsize=4)
def _table(language: str) -> tuple[np.ndarray, np.ndarray]:
    """The sorted hashes of all listed words, and their bands.

    This takes 10 bytes a word. wordfreq's own look-up keeps 92 MB for Finnish, and needs further
    packages for Chinese, Japanese and Korean.
    """
    bands = [np.fromiter(map(hash, band), np.int64) for band in _bands(language, "best")]
    hashes = np.concatenate(bands)
    centibels = np.repeat(np.arange(len(bands), dtype=np.int16), [len(band) for band in bands])
    order = np.argsort(hashes)
    return hashes[order], centibels[order]


def _bands(language: str, wordlist: str) -> list[list[str]]:
    """Band n holds the words whose share is 10 ** (-n / 100)."""
    import wordfreq

    return wordfreq.read_cBpack(wordfreq.available_languages(wordlist)[language])


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)


@cache
def _to_simplified_chinese() -> Any:
    from opencc import OpenCC

    return OpenCC("t2s")
