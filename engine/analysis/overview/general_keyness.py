"""Key words: those that are much more frequent in a text than in its language in general."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from engine.analysis.compare.keyness import key_words_by
from engine.analysis_registry import Arguments, analysis
from engine.counts.association_measures import g_squared
from engine.text.corpus import Corpus
from engine.text.general_rates import SEGMENTED, general_rates
from engine.text.language import LANGUAGES, lowest_listed_share, non_content_mask
from engine.text.proper_names import written_forms
from engine.text.structure import passages
from engine.text.structure.text_divisions import split_long_spans

if TYPE_CHECKING:
    import pandas as pd

_MOST_WORDS = 30_000
_LEAST_RATE = 1e-7  # the least share that a word is taken to have in general text
_GENERAL_TOKENS = 1e12  # only rates are published, so the reference size is assumed
_SHORT_TEXT = 300  # tokens: under this, a word that occurs once can be a key word
_FEWEST_PASSAGES = 8
_SPELT_WORDS = 300


def _describe(call: Arguments) -> str:
    if call.by is not None:
        return f"Key words were compared between the parts of “{call.by}” by G² [Dunning 1993]."
    if has_general_language(call.corpus):
        ranked = (
            "Key words are content words, ranked by G² [Dunning 1993] against wordfreq's "
            "frequencies for the language [Speer 2022]."
        )
        if call.corpus.language in SEGMENTED:
            ranked += " Words of several morphemes shared their stem's frequency by their counts."
        return ranked
    return "Key words were ranked by their count times their residual IDF among passages."


@analysis(_describe)
def key_words(corpus: Corpus, by: str | None = None) -> pd.DataFrame:
    """A table by word, best first: against the general language, or between a column's parts.

    Without `by`, the columns are `count`, `expected` (in so much general text), `log_ratio` (base
    2), `g2`, and for the first 300 words `written` (the usual spelling) and `kind` ("name",
    "unknown" or ""). If the language is unknown, words are ranked by `burstiness` instead: by how
    much they gather in a few passages. With `by`, the table is that of the Compare page.

    >>> import engine
    >>> "ice" in engine.key_words(engine.sample("ice-steam").corpus()).index[:10]
    True
    """
    import pandas as pd

    if by is not None:
        return key_words_by(corpus, by)
    least = 1 if corpus.n_tokens < _SHORT_TEXT else 2
    words = corpus.words[: min(int((corpus.frequencies >= least).sum()), _MOST_WORDS)]
    rows = np.flatnonzero(~non_content_mask(words, corpus.language))
    if has_general_language(corpus):
        general, is_content = general_rates(corpus, rows)
        rows, general = rows[is_content], general[is_content]
    index = pd.Index([words[row] for row in rows.tolist()], name="word", dtype=str)
    counts = corpus.frequencies[rows]
    if has_general_language(corpus):
        # An unlisted word may be only just rarer than the last one listed.
        rates = np.where(general > 0, general, lowest_listed_share(corpus.language))
        rates = np.maximum(rates, _LEAST_RATE)
        expected = corpus.n_tokens * rates
        score = g_squared(counts, rates * _GENERAL_TOKENS, corpus.n_tokens, _GENERAL_TOKENS)
        score *= np.sign(counts - expected)
        columns = {"expected": expected, "log_ratio": np.log2(counts / expected), "g2": score}
    else:
        score = _burstiness(corpus, rows)
        columns = {"burstiness": score}
    order = np.argsort(-score, kind="stable")[: np.count_nonzero(score > 0)]
    table = pd.DataFrame({"count": counts, **columns}, index).iloc[order]

    written, kinds = list(table.index), [""] * len(table)
    leading = order[:_SPELT_WORDS]
    for place, (spelling, is_name) in enumerate(written_forms(corpus, rows[leading])):
        unknown = has_general_language(corpus) and general[leading[place]] == 0
        written[place], kinds[place] = spelling, "name" if is_name else "unknown" if unknown else ""
    return table.assign(written=written, kind=kinds)


def usual_spellings(corpus: Corpus, words: Sequence[str]) -> dict[str, str]:
    """Words of the corpus as it usually writes them inside a sentence: `london` is London."""
    rows = np.array([corpus.words.find(word) for word in words], int)
    return {word: form for word, (form, _) in zip(words, written_forms(corpus, rows), strict=True)}


def has_general_language(corpus: Corpus) -> bool:
    return corpus.language in LANGUAGES


def _burstiness(corpus: Corpus, rows: np.ndarray) -> np.ndarray:
    """The count times Church and Gale's residual IDF.

    A small constant is added, so that the count decides in a text too short to show burstiness.
    """
    bounds = passages(corpus)
    if len(bounds) <= _FEWEST_PASSAGES:
        bounds = split_long_spans(corpus, bounds, max(10, corpus.n_tokens / _FEWEST_PASSAGES))
    units, counts = len(bounds) - 1, corpus.frequencies[rows]
    passage_of = np.repeat(np.arange(units), np.diff(bounds))
    cells = np.unique(corpus.tokens * np.int64(units) + passage_of)
    passage_counts = np.bincount(cells // units)[rows]
    by_chance = units * -np.expm1(-counts / units)
    return counts * (np.log2(by_chance / passage_counts).clip(0) + 0.01)
