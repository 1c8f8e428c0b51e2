"""Detection of lines and paragraphs that are not in the corpus's language.

They are scored all at once by their common words. That takes 0.2 s of CPU time for 2M tokens,
where py3langid takes about 9 s line by line.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from engine.text.corpus import Corpus
from engine.text.data_quality.spans import capitalised, span_positions
from engine.text.language import LANGUAGES, RARE_CENTIBELS, common_words
from engine.text.structure import passages

if TYPE_CHECKING:
    from scipy.sparse import csr_array

_FEWEST_TOKENS = 4
_LEAD = 450  # centibels: the other language makes the words 30,000 times as likely
_FACTOR = 1.8  # and has this many times the evidence, which a sister language seldom has
_USUAL = 0.7  # a line with this share of the corpus's mean evidence is not looked at further
_LIST_OF_NAMES = 0.6  # a line with this share of capitalised words is taken for a list of names
_BLOCK = 50_000


def foreign_passages(corpus: Corpus) -> tuple[np.ndarray, np.ndarray, list[str]]:
    """Return their starts, ends and language codes, or nothing if the corpus's own is unknown."""
    from scipy.sparse import csr_array

    if corpus.language not in LANGUAGES:
        return np.zeros(0, int), np.zeros(0, int), []
    codes = list(LANGUAGES)
    own, evidence = codes.index(corpus.language), _evidence(corpus)
    bounds = _lines(corpus)
    lengths = np.diff(bounds)
    fits = np.add.reduceat(evidence[:, [own]].toarray()[corpus.tokens, 0], bounds[:-1])
    candidates = (fits < _USUAL * fits.sum() / corpus.n_tokens * lengths) & (
        lengths >= _FEWEST_TOKENS
    )
    capitals = np.add.reduceat(capitalised(corpus), bounds[:-1], dtype=np.int32)
    lines = np.flatnonzero(candidates & (capitals < _LIST_OF_NAMES * lengths))
    best = np.full(len(lengths), own)
    for block in np.array_split(lines, len(lines) // _BLOCK + 1):
        tokens = corpus.tokens[span_positions(bounds[block], lengths[block])]
        cells = np.ones(len(tokens), np.float32), tokens, np.r_[0, np.cumsum(lengths[block])]
        table = csr_array(cells, (len(block), len(corpus.words)))
        table.sum_duplicates()
        scores = (table.sign() @ evidence).toarray()  # “la la la” is one piece of evidence
        clear = scores.max(axis=1) >= np.maximum(scores[:, own] + _LEAD, scores[:, own] * _FACTOR)
        best[block[clear]] = scores[clear].argmax(axis=1)
    found = np.flatnonzero(best != own)
    return bounds[found], bounds[found + 1], [codes[number] for number in best[found]]


def _lines(corpus: Corpus) -> np.ndarray:
    """Return the segment bounds, with very long segments split into passages."""
    bounds, cuts = corpus.segment_bounds, passages(corpus)[:-1]
    return np.union1d(bounds, cuts[np.diff(bounds)[corpus.segment_of(cuts)] > 500])


def _evidence(corpus: Corpus) -> csr_array:
    """Return (words, languages): each word's log-likelihood ratio to a rare word, in centibels."""
    from scipy.sparse import csr_array

    rows: dict[str, list[int]] = {}
    for row, word in enumerate(corpus.words):
        if word[0].isalpha() and (len(word) > 1 or not word.isascii()):
            rows.setdefault(word.casefold().rstrip("'"), []).append(row)
    cells = [
        (row, number, RARE_CENTIBELS - centibels)
        for number, language in enumerate(LANGUAGES)
        for word, centibels in common_words(language).items()
        for row in rows.get(word, ())
    ]
    words, languages, values = np.array(cells, int).reshape(-1, 3).T
    shape = len(corpus.words), len(LANGUAGES)
    return csr_array((values.astype(np.float32), (words, languages)), shape)
