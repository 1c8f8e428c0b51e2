"""How often a text's words would occur in general text, where wordfreq divides words otherwise.

Some of its entries are several of our words: `dell'anno`, `思っ`. Some of our words are several of
its entries: `권리를`, `他的`, and `well-known` in a text that was split at spaces.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from engine.text.corpus import Corpus
from engine.text.language import function_words, general_frequencies, listed_form, short_list
from engine.text.words.word_boundaries import pieces

SEGMENTED = ("ja", "ko", "zh")  # wordfreq's lists for these come from morphological analysers
_SPLIT_FURTHER = ("ca", "fr", "it", "ja", "zh")
_MOST_SEGMENTED = 100_000  # words
_UNLISTED_LETTER = 1e-8  # its probability in a segmentation
_ENDING = 5e-5  # a commoner morpheme is taken for an ending, unless it starts its word
_CJK_LETTER = re.compile("[\u3040-\ud7a3]")
_HIRAGANA = re.compile("[ぁ-ゟ]+")
_PUNCTUATED = re.compile(r"\w[-/–—]+\w|^[(\[\"“„«¿¡]|[)\]\"”»,.;:!?]$")


class Rates(NamedTuple):
    rates: np.ndarray  # shares of general text; 0 for an unknown word
    is_content: np.ndarray  # false for a function word with an ending or with punctuation


def general_rates(corpus: Corpus, rows: np.ndarray) -> Rates:
    """The rates of the words at these rows of the vocabulary."""
    words, counts, language = corpus.words, corpus.frequencies, corpus.language
    asked = [words[row] for row in rows.tolist()]
    rates, is_content = general_frequencies(asked, language), np.ones(len(asked), bool)
    if language in _SPLIT_FURTHER:
        inside = _inside_entries(language)
        rates += [inside.get(listed_form(word, language), 0) for word in asked]
    if corpus.join_forms:
        of_lemma = _of_all_forms(corpus)
        rates = np.maximum(rates, [of_lemma[word] for word in asked])
    for n in np.flatnonzero(rates == 0).tolist():
        if not asked[n].isalpha() and _PUNCTUATED.search(asked[n]):
            rates[n], is_content[n] = _of_parts(asked[n], language)
    if language in SEGMENTED:
        size = max(_MOST_SEGMENTED, int(rows.max(initial=0)) + 1)
        by_stem = _by_stem(words[:size], counts[:size], language)
        # A Korean noun on its own is only one of the forms that its entry counts.
        wanted = (rates == 0) | (language == "ko")
        wanted &= (by_stem.rates[rows] > 0) | ~by_stem.is_content[rows]
        rates[wanted] = by_stem.rates[rows[wanted]]
        is_content[wanted] &= by_stem.is_content[rows[wanted]]
        if language == "ja":
            in_hiragana = np.array([bool(_HIRAGANA.fullmatch(word)) for word in asked], bool)
            is_ending = ~by_stem.is_content[rows] | _mostly_after_kanji(corpus)[rows]
            is_content &= ~(in_hiragana & is_ending)
    return Rates(rates, is_content)


def morphemes(word: str, shares: Mapping[str, float]) -> list[str]:
    """The likeliest division into listed morphemes under a unigram model, by Viterbi's method."""
    best: list[tuple[float, list[str]]] = [(1.0, [])]
    for end in range(1, len(word) + 1):
        options = [(best[-1][0] * _UNLISTED_LETTER, end - 1)]
        options += [
            (best[start][0] * shares[word[start:end]], start)
            for start in range(end)
            if word[start:end] in shares
        ]
        probability, start = max(options)
        best.append((probability, [*best[start][1], word[start:end]]))
    return best[-1][1]


@lru_cache(maxsize=4)
def _inside_entries(language: str) -> dict[str, float]:
    """The share that each word has as a part of longer entries, which our tokeniser splits."""
    inside: dict[str, float] = defaultdict(float)
    for entry, share in short_list(language).items():
        if language in SEGMENTED or "'" in entry:
            parts = [part for _, part in pieces(entry, language)]
            for part in parts if len(parts) > 1 else ():
                inside[part.rstrip("'")] += share
    return dict(inside)


def _of_all_forms(corpus: Corpus) -> dict[str, float]:
    """wordfreq lists each inflected form apart, so a lemma's share is their sum."""
    shares: dict[str, float] = defaultdict(float)
    for entry, share in short_list(corpus.language).items():
        for lemma in corpus.split(entry):
            shares[lemma] += share
    return shares


def _of_parts(word: str, language: str) -> tuple[float, bool]:
    """wordfreq's rule for several words: the reciprocals of their frequencies add up."""
    parts = [part for _, part in pieces(word, language) if any(map(str.isalnum, part))]
    shares = general_frequencies(parts, language)
    rate = float(1 / (1 / shares).sum()) if parts and shares.all() else 0
    return rate, not function_words(language).issuperset(map(str.lower, parts))


def _by_stem(words: Sequence[str], counts: np.ndarray, language: str) -> Rates:
    """Divide each stem's rate among the words that hold it, in proportion to their counts.

    A word is then as much commoner than expected as its stem is, whatever its ending.
    """
    shares = short_list(language)
    divided = [
        morphemes(listed_form(word, language), shares) if _CJK_LETTER.match(word) else [word]
        for word in words
    ]
    in_text: Counter[str] = Counter()
    for parts, count in zip(divided, counts.tolist(), strict=True):
        for part in parts:
            in_text[part] += count
    stems = [_stem(parts, shares) for parts in divided]
    expected = np.array([shares.get(stem, 0) / in_text[stem] for stem in stems]) * in_text.total()
    grammatical = {_stem(morphemes(word, shares), shares) for word in function_words(language)}
    is_content = np.array([stem not in grammatical for stem in stems], bool)
    return Rates(expected * counts / counts.sum(), is_content)


def _stem(parts: Sequence[str], shares: Mapping[str, float]) -> str:
    """The rarest morpheme, apart from the endings."""
    candidates = [parts[0], *(part for part in parts[1:] if shares.get(part, 0) < _ENDING)]
    return min(candidates, key=lambda part: shares.get(part, 0))


def _mostly_after_kanji(corpus: Corpus) -> np.ndarray:
    """ICU cuts the okurigana off some inflected words: `食べた` becomes `食` and `べた`."""
    ends_in_kanji = np.array(["\u3400" <= word[-1] <= "\u9fff" for word in corpus.words])
    touches = np.diff(corpus.token_starts) == corpus.token_lengths[:-1]
    following = corpus.tokens[1:][touches & ends_in_kanji[corpus.tokens[:-1]]]
    return np.bincount(following, minlength=len(corpus.words)) > corpus.frequencies / 2
