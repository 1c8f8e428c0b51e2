"""An ablation of fastText's n-grams, which compares it with an otherwise equal skip-gram."""

from collections.abc import Iterator
from dataclasses import fields
from typing import NamedTuple

import numpy as np

from engine.analysis.geometry.nearest_neighbours import nearest_to_vector
from engine.analysis.geometry.similarity import closeness
from engine.analysis.subwords.ngram_decomposition import subwords_of
from engine.analysis_registry import analysis
from engine.models.skipgram.method import FastText, SkipGram
from engine.models.subwords import ngrams
from engine.models.training import train
from engine.models.vectors import Vectors
from engine.progress import SILENT, Progress
from engine.text.corpus import Corpus

_SHORTEST_STEM = 4
_LONGEST_AFFIX = 4
_TIMES_COMMONER = 5
_MOST_RARE_WORDS = 300
_TIMES_THINNED = 20
_MOST_THINNED = 200
_COMMON_WORDS = 2000
_LEAST_COUNT = 5  # under this, contexts say too little to call two words unrelated
_LEAST_OVERLAP = 0.3  # of the n-grams of the word that has fewer
_SHORTLIST = 200


class Move(NamedTuple):
    """The rank of `other` among the neighbours of `word`, without n-grams and with them."""

    word: str
    other: str
    rank_without: int
    rank_with: int
    cosine_without: float
    cosine_with: float


class Gain(NamedTuple):
    moves: list[Move]
    median_without: float
    median_with: float
    closer: int  # how many pairs n-grams brought closer
    further: int


_NO_PAIRS = Gain([], 0, 0, 0, 0)


def without_ngrams(settings: FastText) -> SkipGram:
    return SkipGram(**{field.name: getattr(settings, field.name) for field in fields(SkipGram)})


@analysis(
    lambda call: (
        f"Each rare word was paired with a word inside it that is at least {_TIMES_COMMONER} times "
        "as frequent, whose rank was compared with and without n-grams."
    )
)
def rare_word_gain(fasttext: Vectors, plain: Vectors, *, progress: Progress = SILENT) -> Gain:
    """The rank of each rare word's frequent stem among its neighbours, with and without n-grams.

    >>> corpus, same = engine.sample("word-forms").corpus(), dict(dim=16, epochs=20, min_count=1)
    >>> fasttext = engine.train(corpus, engine.FastText(**same), threads=1).vectors
    >>> plain = engine.train(corpus, engine.SkipGram(**same), threads=1).vectors
    >>> gain = measures.rare_word_gain(fasttext, plain)
    >>> gain.closer, gain.further
    (5, 0)
    """
    pairs = list(_rare_relatives(plain))[:_MOST_RARE_WORDS]
    return _gain(_moves(fasttext, plain, pairs, progress))


@analysis(
    lambda call: (
        f"Common words ({len(call.result.moves):,}) were thinned to a count of "
        f"{call.settings.min_count}. Both models were trained again, and compared by the rank of "
        "each word's former nearest neighbour."
    )
)
def made_rare_gain(
    corpus: Corpus, settings: FastText, plain: Vectors, *, progress: Progress = SILENT
) -> Gain:
    """Measure the gain for rare words with answers that do not depend on spelling.

    Some common words lose all but `min_count` of their occurrences, and both models are trained
    again. Does each word still find the nearest neighbour that it has in `plain`, the model without
    n-grams on the whole text?

    >>> corpus, same = engine.sample("word-forms").corpus(), dict(dim=16, epochs=20, min_count=1)
    >>> plain = engine.train(corpus, engine.SkipGram(**same), threads=1).vectors
    >>> gain = measures.made_rare_gain(corpus, engine.FastText(**same), plain)
    >>> gain.median_with < gain.median_without  # ranks, so lower is better
    True
    """
    rng = np.random.default_rng(settings.seed)
    common = np.flatnonzero(corpus.frequencies >= _TIMES_THINNED * settings.min_count)
    common = common[len(common) // 10 :]  # the neighbours of function words are uninformative
    chosen = rng.permutation(common)[: min(_MOST_THINNED, len(common) // 5)]
    if len(chosen) == 0:
        return _NO_PAIRS
    words = [corpus.words[row] for row in sorted(chosen)]
    pairs = [
        (word, nearest_to_vector(plain, plain[word], 1, without=words)[0][0]) for word in words
    ]
    keep = ~np.isin(corpus.tokens, chosen)
    for number, word in enumerate(words):
        progress.step("Making words rare", 0.05 * number / len(words))
        keep[rng.choice(corpus.positions(word), settings.min_count, replace=False)] = True
    thinned = corpus.filtered(keep)
    without = train(thinned, without_ngrams(settings), progress=progress.part(0.05, 0.4))
    with_them = train(thinned, settings, progress=progress.part(0.4, 0.95))
    return _gain(_moves(with_them.vectors, without.vectors, pairs, progress.part(0.95, 1)))


@analysis("Look-alikes are common words that share n-grams and rank far apart without them.")
def look_alikes(
    fasttext: Vectors, plain: Vectors, count: int = 8, *, progress: Progress = SILENT
) -> list[Move]:
    """Common words with unrelated contexts that n-grams bring close together, the worst first.

    >>> corpus, same = engine.sample("word-forms").corpus(), dict(dim=16, epochs=20, min_count=1)
    >>> fasttext = engine.train(corpus, engine.FastText(**same), threads=1).vectors
    >>> plain = engine.train(corpus, engine.SkipGram(**same), threads=1).vectors
    >>> found = measures.look_alikes(fasttext, plain)
    >>> {"parrot", "carrot"} in [{move.word, move.other} for move in found]
    True
    """
    pairs = list(_spelt_alike(fasttext, progress.part(0, 0.7)))
    pairs.sort(key=lambda pair: plain.similarity(*pair) - fasttext.similarity(*pair))
    moves = _moves(fasttext, plain, pairs[:_SHORTLIST], progress.part(0.7, 1))
    near = len(plain.words) / 5
    drawn = [move for move in moves if move.rank_with <= near < move.rank_without]
    found: list[Move] = []
    for move in sorted(drawn, key=lambda move: move.rank_with / move.rank_without):
        if not any({move.word, move.other} & {kept.word, kept.other} for kept in found):
            found.append(move)
    return found[:count]


def _gain(moves: list[Move]) -> Gain:
    if not moves:
        return _NO_PAIRS
    before, after = np.array([(move.rank_without, move.rank_with) for move in moves]).T
    medians = float(np.median(before)), float(np.median(after))
    return Gain(moves, *medians, int(sum(after < before)), int(sum(after > before)))


def _moves(
    fasttext: Vectors, plain: Vectors, pairs: list[tuple[str, str]], progress: Progress
) -> list[Move]:
    moves = []
    for number, pair in enumerate(pairs):
        progress.step("Ranking neighbours", number / len(pairs))
        before, after = closeness(plain, *pair), closeness(fasttext, *pair)
        moves.append(Move(*pair, before.rank, after.rank, before.cosine, after.cosine))
    return moves


def _rare_relatives(vectors: Vectors) -> Iterator[tuple[str, str]]:
    """Words of the rarer half, each with the longest common word that it starts or ends with."""
    words, counts = vectors.words, _frequencies(vectors)
    for row in reversed(range(len(words) // 2, len(words))):
        word = words[row]
        cuts = range(1, min(_LONGEST_AFFIX, len(word) - _SHORTEST_STEM) + 1)
        stems = [word[:-cut] for cut in cuts] + [word[cut:] for cut in cuts if cut > 1]
        for stem in stems if word.isalpha() else []:
            if stem in words.rows and counts[words.rows[stem]] >= _TIMES_COMMONER * counts[row]:
                yield word, stem
                break


def _spelt_alike(fasttext: Vectors, progress: Progress) -> Iterator[tuple[str, str]]:
    subwords = subwords_of(fasttext)
    size = min(_COMMON_WORDS, int(np.count_nonzero(_frequencies(fasttext) >= _LEAST_COUNT)))
    words = [word for word in fasttext.words[:size] if not any(map(str.isdigit, word))]
    grams = [set(ngrams(word, subwords.shortest, subwords.longest)) for word in words]
    for i, word in enumerate(words):
        progress.step("Comparing spellings", i / len(words))
        for j in range(i):
            shared = len(grams[i] & grams[j])
            alike = shared > 1 and shared >= _LEAST_OVERLAP * min(len(grams[i]), len(grams[j]))
            if alike and not _seem_forms_of_one_word(word, words[j]):
                yield word, words[j]


def _seem_forms_of_one_word(a: str, b: str) -> bool:
    """Only their endings differ, and the shorter word keeps all but its last letter."""
    stem = max(_SHORTEST_STEM, min(len(a), len(b)) - 1)
    return a[:stem] == b[:stem]


def _frequencies(vectors: Vectors) -> np.ndarray:
    assert vectors.frequencies is not None, "trained vectors know their counts"
    return vectors.frequencies
