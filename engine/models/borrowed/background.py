"""Background vectors: loading them, and measuring how much of a text they cover."""

import hashlib
import re
from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple, Self

import numpy as np

from engine.errors import InputError
from engine.models import bundled_vectors
from engine.models.borrowed import multilingual, multilingual_download
from engine.models.vectors import Vectors
from engine.text.corpus import Corpus
from engine.vocabulary import Vocabulary

SHIPPED, MULTILINGUAL, EXTENDED = "wikipedia", "multilingual", "wikipedia-extended"
BUILT_IN = SHIPPED, MULTILINGUAL, EXTENDED
# A share of the tokens. English vectors cover about 40% of a French or German novel by accident.
LEAST_COVERAGE = 0.7
# A smaller text is an example to count by hand, and a larger one needs no background.
_HELPED_TOKENS = range(1_000, 700_000)
_NAME = re.compile("|".join([*BUILT_IN, "[0-9a-f]{32}"]))


class Background(str):
    """The name of some background vectors, as in links and stored runs, with a way to load them.

    `load` takes a text's words, since the multilingual background is computed for each word.
    """

    load: Callable[[Vocabulary], Vectors]

    def __new__(cls, name: str, load: Callable[[Vocabulary], Vectors] | None = None) -> Self:
        named = super().__new__(cls, name)
        named.load = load or named._by_name
        return named

    def __reduce__(self) -> tuple[Any, ...]:
        return str, (str(self),)  # a copy, such as `asdict` makes, is the bare name

    def _by_name(self, words: Vocabulary) -> Vectors:
        if self in FROM_MULTILINGUAL:
            multilingual_download.download()
            return FROM_MULTILINGUAL[self](words)
        if self != SHIPPED:
            raise InputError("These settings only name their background. Give its vectors too.")
        return _shipped()


def as_background(given: object) -> Background:
    if isinstance(given, Background):
        return given
    if isinstance(given, Vectors):
        some_rows = given.matrix[:: 1 + len(given.matrix) // 100]
        name = hashlib.blake2b(some_rows.tobytes(), digest_size=16).hexdigest()
        return Background(name, lambda _words: given)
    if isinstance(given, str) and _NAME.fullmatch(given):
        return Background(given)
    names = ", ".join(f"“{name}”" for name in BUILT_IN)
    raise InputError(f"background must be vectors or one of {names}, but is {given!r}.")


@cache
def _shipped() -> Vectors:
    vectors = bundled_vectors.read_vectors(bundled_vectors.FOLDER / SHIPPED)
    for shared in (vectors.matrix, np.asarray(vectors.frequencies)):
        shared.flags.writeable = False
    return vectors


def _extended(words: Vocabulary) -> Vectors:
    shipped = _shipped()
    rows = np.array([row_in(shipped.words, word) for word in words])
    return multilingual.filled_in(words, shipped, rows)


# The backgrounds that are computed for a text's words from the downloaded model.
FROM_MULTILINGUAL = {MULTILINGUAL: multilingual.word_vectors, EXTENDED: _extended}


class Coverage(NamedTuple):
    rows: np.ndarray  # each word's row in the background, or -1
    tokens: float  # the share of the text's tokens that the background knows
    words: float  # and of its distinct words

    @property
    def is_enough(self) -> bool:
        return self.tokens >= LEAST_COVERAGE


def row_in(known: Vocabulary, word: str) -> int:
    """The word's row, or -1. "haus" also finds "Haus", in vectors that kept their case."""
    row = known.find(word)
    return known.rows.get(word.capitalize(), -1) if row is None else row


def coverage(words: Vocabulary, frequencies: np.ndarray, background: Vectors) -> Coverage:
    rows = np.array([row_in(background.words, word) for word in words])
    found = rows >= 0
    found[found] = background.matrix[rows[found]].any(axis=1)
    rows[~found] = -1
    return Coverage(rows, float(frequencies[found].sum() / frequencies.sum()), float(found.mean()))


def bundled_background_helps(corpus: Corpus) -> bool:
    """Whether a text is better opened on the shipped background than alone."""
    if corpus.n_tokens not in _HELPED_TOKENS:
        return False
    return coverage(corpus.words, corpus.frequencies, _shipped()).is_enough


def background_for(language: str) -> str:
    """The built-in background for a text in the language, which is "" if it is not known."""
    return SHIPPED if language in ("en", "") else MULTILINGUAL


def multilingual_background_helps(language: str, tokens: int) -> bool:
    return background_for(language) == MULTILINGUAL and tokens in _HELPED_TOKENS


def require_coverage(words: Vocabulary, frequencies: np.ndarray, background: Vectors) -> Coverage:
    found = coverage(words, frequencies, background)
    if not found.is_enough:
        lacking = ", ".join(f"“{words[row][:30]}”" for row in np.flatnonzero(found.rows < 0)[:4])
        raise InputError(
            f"The background knows only {int(100 * found.tokens)}% of this text's tokens, and "
            f"borrowing needs {LEAST_COVERAGE:.0%}. It lacks {lacking}. Choose vectors of the "
            "text's language, or train on the text alone."
        )
    return found
