"""Experiments on whether more text, more dimensions or a wider window separate senses."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from engine.analysis.geometry.k_means import unit_rows
from engine.analysis.geometry.neighbour_reliability import neighbour_trust
from engine.analysis.senses.sense_induction import MAX_SENSES
from engine.analysis.senses.sense_vectors import content_neighbours, sense_word
from engine.analysis_registry import analysis, quoted
from engine.counts.count_matrix import Counting
from engine.errors import InputError
from engine.limits import MAX_DIM
from engine.models.default_settings import TINY_TOKENS
from engine.models.method import Method
from engine.models.recipe import Recipe
from engine.models.training import retrain
from engine.models.vectors import Vectors
from engine.progress import SILENT, Progress
from engine.text.corpus import Corpus

_PIECE_TOKENS = 1000
_NEIGHBOURS = 5


@dataclass(frozen=True)
class SensePosition:
    """Where a vector lies between the mean vectors of two senses' typical words."""

    cosines: tuple[float, float]  # with each of the two means
    lean: float  # -1 at the first mean, 1 at the second
    neighbours: tuple[str, ...]
    holds: tuple[float, ...]  # each neighbour's stability; empty if the vectors have no counts


@analysis(
    "A vector's lean is the difference of its cosines with the mean vectors of two senses' typical "
    "words, scaled so that those means are at −1 and 1."
)
def sense_lean(
    vectors: Vectors, word: str, worlds: Sequence[Sequence[str]], method: str = ""
) -> SensePosition:
    """Where a word's vector lies between two lists of words: from -1, the first, to 1.

    `method` is the key of the method that trained the vectors.

    >>> vectors = engine.sample("wikipedia").vectors()
    >>> worlds = [["money", "loan", "credit"], ["river", "shore", "stream"]]
    >>> [measures.sense_lean(vectors, word, worlds).lean > 0 for word in ("mortgage", "creek")]
    [False, True]
    """
    centres = []
    for typical in worlds[:2]:
        rows = [vectors.words.rows[w] for w in typical if w in vectors.words.rows]
        if not rows:
            raise InputError(
                "A sense has no typical words to measure against. Try a more frequent word."
            )
        centres.append(unit_rows(vectors.unit(rows).sum(axis=0)))
    first, second = (float(centre @ unit_rows(vectors[word])) for centre in centres)
    gap = max(1 - float(centres[0] @ centres[1]), 1e-6)
    senses = map(sense_word, range(MAX_SENSES))
    near = tuple(dict(content_neighbours(vectors, vectors[word], _NEIGHBOURS, word, *senses)))
    holds = neighbour_trust(vectors, word, near, method).get("holds", ())
    return SensePosition((first, second), (second - first) / gap, near, tuple(holds))


@analysis(lambda call: f"The model was trained and measured for each of: {quoted(call.result)}.")
def try_sense_remedies(
    corpus: Corpus,
    before: Vectors,
    word: str,
    worlds: Sequence[Sequence[str]],
    counting: Counting,
    settings: Method,
    *,
    progress: Progress = SILENT,
) -> dict[str, SensePosition]:
    """The word's position under each remedy. `before` is the model of these settings.

    No more text is available, so the effect of size is shown by training on a quarter of it.

    >>> corpus, settings = engine.sample("bank").corpus(), engine.SmallTextGloVe(dim=8)
    >>> before = engine.train(engine.count(corpus), settings).vectors
    >>> worlds, counting = [["money", "loan"], ["river", "swan"]], measures.Counting()
    >>> tried = measures.try_sense_remedies(corpus, before, "bank", worlds, counting, settings)
    >>> [abs(found.lean) < 0.5 for found in tried.values()]  # it stays between the senses
    [True, True, True, True]
    """
    position = partial(sense_lean, word=word, worlds=worlds, method=settings.key)
    whole, found = position(before), {}
    with suppress(InputError):  # a quarter of a few lines may have lost the words
        quarter = retrain(_quarter(corpus, word), counting, settings, progress.part(0, 0.1))
        found["A quarter of the text"] = position(quarter)
    found["More text: all of it" if found else "The model as it is"] = whole
    dim = min(MAX_DIM, settings.dim * (8 if corpus.n_tokens < TINY_TOKENS else 2))
    larger = retrain(corpus, counting, replace(settings, dim=dim), progress.part(0.1, 0.6))
    found[f"More dimensions: {dim}"] = position(larger)
    recipe = Recipe(counting, settings)
    window = min(recipe.widest_window, 3 * recipe.values["window"])
    recipe = recipe.changed(window=window)
    wider = retrain(corpus, recipe.counting, recipe.settings, progress.part(0.6, 1))
    return found | {f"A wider window: {window}": position(wider)}


def _quarter(corpus: Corpus, word: str) -> Corpus:
    """A random quarter of the lines that have the word, and a quarter of the rest."""
    bounds = np.union1d(corpus.segment_bounds, np.arange(0, corpus.n_tokens, _PIECE_TOKENS))
    has_word = np.zeros(len(bounds) - 1, bool)
    has_word[np.searchsorted(bounds, corpus.positions(word), side="right") - 1] = True
    keep, random = np.zeros(len(has_word), bool), np.random.default_rng(0)
    for pieces in (has_word, ~has_word):
        keep[random.permutation(np.flatnonzero(pieces))[::4]] = True
    return corpus.filtered(np.repeat(keep, np.diff(bounds)))
