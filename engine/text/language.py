"""Which language a text is in, and what is usual in that language.

Frequencies come from wordfreq's tables. They are read as streams, because its own look-up keeps up
to 100 MB a language, and needs further packages for Chinese, Japanese and Korean.
"""

import gzip
import tomllib
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from importlib.util import find_spec
from itertools import islice
from pathlib import Path
from typing import Any

import msgpack
import numpy as np

from engine.vocabulary import Vocabulary

_COMMON_CENTIBELS = 400  # a language is known by its words of at least 1 in 10,000
RARE_CENTIBELS = 450  # what any other word is taken to have
_WORDS_JUDGED = 2000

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
    """The code of the language under which the words are likeliest; "" if none fits.

    `words` are tokens, or distinct words with their `counts`. A `Vocabulary` without counts is
    taken to follow Zipf's law.
    """
    if counts is None and isinstance(words, Vocabulary):
        counts = 1 / np.arange(3, _WORDS_JUDGED)
    pairs = Counter(words).most_common() if counts is None else zip(words, counts, strict=False)
    seen: dict[str, float] = {}
    for word, count in islice(pairs, _WORDS_JUDGED):
        if word[:1].isalpha():
            key = word.replace("İ", "i").casefold().rstrip("'")
            seen[key] = seen.get(key, 0) + float(count)
    fits = []
    for language in LANGUAGES:
        common = common_words(language)
        known = seen.keys() & common.keys()
        likelihood = sum(seen[word] * (RARE_CENTIBELS - common[word]) for word in known)
        telling = sum(len(word) > 1 or not word.isascii() for word in known)
        fits.append((likelihood, sum(seen[word] for word in known), telling, language))
    (_, covered, telling, best), (_, rival, _, _) = sorted(fits, reverse=True)[:2]
    # Common words cover less of Korean or Tamil, but there no other language comes near.
    enough = (0.05 if covered > 4 * rival else 0.27) * sum(seen.values())
    return best if telling >= 2 and covered >= enough else ""


@cache
def function_words(language: str) -> frozenset[str]:
    """Articles, pronouns, prepositions, conjunctions, auxiliaries and particles, in lower case.

    Most stop lists also hold words such as `fire`, `Zeit` and `état`. Empty for "".
    """
    return frozenset(word_lists("function_words").get(language, "").split())


def filler(words: Sequence[str], language: str | None = None) -> np.ndarray:
    """A mask of the words that carry no subject: function words, numbers and single letters.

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
    hashes, centibels = _table(language)
    wanted = np.array([hash(_as_listed(word, language)) for word in words], np.int64)
    places = np.minimum(np.searchsorted(hashes, wanted), len(hashes) - 1)
    return np.where(hashes[places] == wanted, 10 ** (centibels[places] / -100), 0)


@cache
def word_lists(name: str) -> dict[str, Any]:
    """A TOML file of the `words` folder, with an entry for each language."""
    return tomllib.loads((Path(__file__).with_name("words") / f"{name}.toml").read_text("utf-8"))


def _is_sign(word: str) -> bool:
    """A number, a mark or one letter. One Chinese or Korean character is a word."""
    return not any(map(str.isalpha, word)) or (len(word) == 1 and word < "\u3400")


def _as_listed(word: str, language: str) -> str:
    if word.isascii():
        return word.lower().rstrip("'")
    if language == "zh":
        return word.translate(_simplified_characters())
    from wordfreq.preprocess import preprocess_text

    return preprocess_text(word, language)  # type: ignore[arg-type]  # it takes a code too


@cache
def common_words(language: str) -> dict[str, int]:
    """The words that tell a language, case-folded, each with -100 log10 of its share."""
    bands = islice(_bands(_data() / f"small_{language}.msgpack.gz"), _COMMON_CENTIBELS)
    return {word: centibels for centibels, band in enumerate(bands) for word in band}


@lru_cache(maxsize=4)
def _table(language: str) -> tuple[np.ndarray, np.ndarray]:
    """The hashes of all listed words, rising, and their bands: 10 bytes a word."""
    large = _data() / f"large_{language}.msgpack.gz"
    path = large if large.exists() else _data() / f"small_{language}.msgpack.gz"
    bands = [np.fromiter(map(hash, band), np.int64) for band in _bands(path)]
    hashes = np.concatenate(bands)
    centibels = np.repeat(np.arange(len(bands), dtype=np.int16), [len(band) for band in bands])
    order = np.argsort(hashes)
    return hashes[order], centibels[order]


def _bands(path: Path) -> Iterator[list[str]]:
    """Band n of a table holds the words whose share is 10 ** (-n / 100)."""
    with gzip.open(path) as file:
        stream = msgpack.Unpacker(file, read_size=1 << 14)
        bands = stream.read_array_header() - 1
        stream.skip()  # the format's name and version
        for _ in range(bands):
            yield stream.unpack()


@cache
def _simplified_characters() -> dict[int, str]:
    packed = gzip.decompress((_data() / "_chinese_mapping.msgpack.gz").read_bytes())
    return msgpack.unpackb(packed, strict_map_key=False)


@cache
def _data() -> Path:
    spec = find_spec("wordfreq")  # importing it would take 0.2 s and 15 MB
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError("wordfreq is not installed.", name="wordfreq")
    return Path(spec.origin).with_name("data")
