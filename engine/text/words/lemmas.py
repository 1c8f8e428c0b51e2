"""Lemmatisation with simplemma's dictionaries: Häuser -> Haus, darcy's -> darcy.

Its rules for unlisted words are not used, because they distort names.
"""

from functools import cache
from typing import TYPE_CHECKING

from engine.errors import InputError
from engine.text.language import LANGUAGES, function_words, general_frequencies

if TYPE_CHECKING:
    from simplemma.strategies import DictionaryLookupStrategy

_NO_DICTIONARY = ("bn", "ja", "ko", "ta", "ur", "vi", "zh")
_SIMPLEMMA_CODES = {"fil": "tl", "sh": "hbs"}


def require_forms(language: str) -> None:
    if not language:
        raise InputError("Word forms can be joined only in a known language. Choose the language.")
    if language in _NO_DICTIONARY:
        raise InputError(
            f"There is no dictionary of word forms for {LANGUAGES[language]}. Leave them apart."
        )


def has_forms(language: str) -> bool:
    return language in LANGUAGES and language not in _NO_DICTIONARY


def base_form(word: str, language: str) -> str:
    """Return the lemma. `word` must keep its case, since capitals identify German nouns."""
    if language == "tr":
        word = word.partition("'")[0] or word  # İstanbul'da
    elif word[-2:] in ("'s", "'S"):
        word = word[:-2] or word
    if not word[0].isalpha() or "'" in word[:-1]:  # isn't is not a form of be alone
        return word
    lower = word.lower()
    if language != "de" or lower in function_words(language):
        base = _listed(lower, language)
    elif word.islower():
        base = _verb_or_noun(word)
    else:
        base = _listed(word.capitalize(), language)
    return word if not base or base.lower() == lower else base


def _verb_or_noun(word: str) -> str:
    """Lemmatise a lower-case German word. `haus` is the noun, not a form of the rare `hausen`."""
    verb, noun = _listed(word, "de"), _listed(word.capitalize(), "de")
    if verb and noun.istitle():
        of_word, of_verb = general_frequencies([word, verb], "de")
        return noun if of_verb < of_word / 20 else verb
    return verb


def _listed(word: str, language: str) -> str:
    base = _dictionaries().get_lemma(word, _SIMPLEMMA_CODES.get(language, language)) or ""
    return "" if " " in base or "-" in base else base


@cache
def _dictionaries() -> "DictionaryLookupStrategy":
    from simplemma.strategies import DictionaryLookupStrategy
    from simplemma.strategies.dictionaries import LOW_MEMORY_DICTIONARY_FACTORY

    return DictionaryLookupStrategy(LOW_MEMORY_DICTIONARY_FACTORY)
