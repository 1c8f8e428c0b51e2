"""The TF-IDF weights of the units that are grouped into themes."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from engine.analysis.geometry.k_means import unit_rows
from engine.models.vectors import Vectors
from engine.text.corpus import Corpus
from engine.text.language import function_words, non_content_mask
from engine.text.nouns import noun_scores
from engine.text.proper_names import capitals_and_names
from engine.text.words.lemmas import base_form, has_forms

if TYPE_CHECKING:
    from scipy.sparse import csr_array

_MOST_WORDS = 30_000
OTHER_WORDS = 0.1  # the weight of a verb or an adjective, against 1 for a noun
_MOST_NAMES = 0.7
_PRIOR_COUNT = 5
_NEIGHBOUR = 0.15
_RECURRING = 8  # a word in this many passages has half its weight


@dataclass(frozen=True, eq=False)
class TfIdf:
    words: list[str]  # those that occur in two units or more
    weights: csr_array  # (units, words), rows of length 1, or 0 without any such word
    factors: np.ndarray  # (words,) how much each counts; they are part of `weights`


@dataclass(frozen=True, eq=False)
class WordCounts:
    """How often each unit has each content word."""

    rows: np.ndarray  # (words,) of the corpus's vocabulary
    table: csr_array  # (units, words)


def count_words(corpus: Corpus, bounds: np.ndarray) -> WordCounts:
    from scipy.sparse import csr_array

    size = min(int((corpus.frequencies > 1).sum()), _MOST_WORDS)
    is_content = np.zeros(len(corpus.words), bool)
    is_content[:size] = ~non_content_mask(corpus.words[:size], corpus.language)
    places = np.flatnonzero(is_content[corpus.tokens])
    cells = np.ones(len(places), np.float32), corpus.tokens[places], places.searchsorted(bounds)
    table = csr_array(cells, (len(bounds) - 1, max(size, 1)))
    table.sum_duplicates()
    rows = np.flatnonzero(is_content)
    return WordCounts(rows, table[:, rows])


def word_weights(corpus: Corpus, counts: WordCounts, columns: np.ndarray | None = None) -> TfIdf:
    """The weights of all content words, or of those that the mask `columns` picks."""
    picked = np.arange(len(counts.rows)) if columns is None else np.flatnonzero(columns)
    words = [corpus.words[row] for row in counts.rows[picked].tolist()]
    return _tf_idf(words, counts.table[:, picked], np.ones(len(words)))


def noun_weights(corpus: Corpus, counts: WordCounts) -> tuple[TfIdf, TfIdf]:
    """The weights of the lemmas, which favour nouns, and apart from them those of the names.

    In a long text, verbs and adverbs tell talk from narration, and names tell who is present.
    It is the nouns that tell what a passage is about.
    """
    from scipy.sparse import csr_array

    capital, is_name = capitals_and_names(corpus, counts.rows)
    if is_name.sum() > _MOST_NAMES * len(is_name):  # a text in capitals
        capital = is_name = np.zeros_like(is_name)
    forms = bases = [corpus.words[row] for row in counts.rows.tolist()]
    if has_forms(corpus.language) and not corpus.join_forms:
        written = (f.capitalize() if c else f for f, c in zip(forms, capital, strict=True))
        bases = [base_form(form, corpus.language).lower() for form in written]
    listed = function_words(corpus.language)
    picked = np.flatnonzero(~is_name & np.array([base not in listed for base in bases], bool))
    numbers: dict[str, int] = {}
    lemmas = np.array([numbers.setdefault(bases[n], len(numbers)) for n in picked.tolist()], int)

    rows, capital = counts.rows[picked], capital[picked]
    frequencies = corpus.frequencies[rows]
    scores = capital if capital.any() else noun_scores(corpus, rows)  # German marks its nouns
    totals = np.bincount(lemmas, frequencies)
    pooled = np.bincount(lemmas, scores * frequencies) / totals
    if not capital.any():
        pooled = _towards_endings(list(numbers), pooled, totals)
    # A lemma is shown as one of its forms in the text: the base form, unless that is rare.
    is_base = np.array([forms[n] == bases[n] for n in picked.tolist()], bool)
    fitness = frequencies * (np.minimum(scores, 1) + 0.5) * np.where(is_base, 8, 1)
    order = np.lexsort((-fitness, lemmas))
    shown = picked[order[np.unique(lemmas[order], return_index=True)[1]]].tolist()
    cells = np.ones(len(picked), np.float32), (picked, lemmas)
    table = counts.table @ csr_array(cells, (len(counts.rows), len(numbers)))
    nouns = _tf_idf([forms[n] for n in shown], table, np.clip(pooled, OTHER_WORDS, 1))
    return nouns, word_weights(corpus, counts, is_name)


def _towards_endings(lemmas: list[str], scores: np.ndarray, counts: np.ndarray) -> np.ndarray:
    """Shrink a rare lemma's score towards the mean of all that end in the same two letters."""
    endings = np.unique([lemma[-2:] for lemma in lemmas], return_inverse=True)[1]
    priors = (np.bincount(endings, np.minimum(scores, 2)) / np.bincount(endings))[endings]
    return (counts * scores + _PRIOR_COUNT * priors) / (counts + _PRIOR_COUNT)


def smoothed(weights: csr_array, documents: np.ndarray) -> csr_array:
    """Favour the words that recur, and add a little of the adjacent passages of a document.

    Otherwise a few rare words would tie unrelated scenes together.
    """
    from scipy.sparse import csr_array, diags_array

    spread = np.bincount(weights.indices, minlength=weights.shape[1]).astype(np.float32)
    weights = _unit_length(csr_array(weights * (spread / (spread + _RECURRING))))
    links = np.float32(_NEIGHBOUR) * (np.diff(documents) == 0)
    mixing = diags_array([links, np.ones(len(documents), np.float32), links], offsets=[-1, 0, 1])
    return _unit_length(csr_array(mixing @ weights))


def word_directions(words: list[str], vectors: Vectors | None) -> np.ndarray:
    """(words, dim) unit vectors; 0 for a word without one."""
    if vectors is None:
        return np.zeros((len(words), 0), np.float32)
    rows = np.array([-1 if (row := vectors.words.find(w)) is None else row for w in words], int)
    return np.where(rows[:, None] >= 0, unit_rows(vectors.matrix[rows]), np.float32(0))


def _tf_idf(words: list[str], table: csr_array, factors: np.ndarray) -> TfIdf:
    """A word that a unit has n times weighs factor · (1 + log n) · log(units / units with it)."""
    spread = np.bincount(table.indices, minlength=len(words))
    kept = np.flatnonzero(spread > 1)
    table = table[:, kept]
    rarity = (factors[kept] * np.log((1 + table.shape[0]) / spread[kept])).astype(np.float32)
    table.data = (1 + np.log(table.data)) * rarity[table.indices]
    return TfIdf([words[column] for column in kept.tolist()], _unit_length(table), factors[kept])


def _unit_length(table: csr_array) -> csr_array:
    table.data /= np.repeat(np.sqrt(table.power(2).sum(axis=1)), np.diff(table.indptr))
    return table
