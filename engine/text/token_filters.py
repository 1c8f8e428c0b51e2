"""Filters that remove or merge tokens, such as stop words and numbers."""

from collections.abc import Callable, Iterable

import numpy as np

from engine.errors import InputError
from engine.limits import require_memory
from engine.text.corpus import Corpus
from engine.text.language import function_words
from engine.vocabulary import lower_case

NUMBER = "<number>"


def stop_words(corpus: Corpus) -> list[str]:
    """The function words that the corpus has, by its language."""
    if not corpus.language:
        raise InputError("Stop words depend on the language, which is not known. Choose it.")
    listed = function_words(corpus.language)
    return [word for word in corpus.words if lower_case(word, corpus.language) in listed]


def is_number(word: str) -> bool:
    """1990, 3.5 and 1,000 are numbers; 1990s and mp3 are not."""
    return not any(map(str.isalpha, word)) and any(map(str.isdigit, word))


def merged_by(corpus: Corpus, spelling: Callable[[str], str]) -> Corpus:
    """Apply `spelling` to every word, and merge the words that become equal."""
    words: dict[str, int] = {}
    rows = [words.setdefault(spelling(word), len(words)) for word in corpus.words]
    return corpus.relabelled(list(words), np.array(rows, np.int32)[corpus.tokens])


def merge_numbers(corpus: Corpus) -> Corpus:
    return merged_by(corpus, lambda word: NUMBER if is_number(word) else word)


def without_words(corpus: Corpus, words: Iterable[str]) -> Corpus:
    """Remove the words, ignoring case. Their neighbours become adjacent."""
    unwanted = {word.lower() for word in words}
    kept = np.array([word.lower() not in unwanted for word in corpus.words])
    if not kept.any():
        raise InputError("No word is left without the stop words and numbers. Leave fewer out.")
    if kept.all():
        return corpus
    require_memory(24 * corpus.n_tokens, "Leaving words out", "Keep them, or use less text.")
    return corpus.filtered(kept[corpus.tokens])
