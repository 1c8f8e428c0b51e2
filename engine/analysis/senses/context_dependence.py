"""How much the words around a word owe their vectors to it."""

import numpy as np

from engine.analysis.senses.context_vectors import DECAY, Tables, Windows
from engine.compute.kernels import bare_kernel
from engine.text.corpus import Corpus

_NEAR = 10  # words on each side, as in training


def dependence(corpus: Corpus, tables: Tables, windows: Windows) -> float:
    """The mean share of a context word's occurrences that are near this word.

    Such words learnt their vectors from it, and so are alike whichever sense they go with.
    """
    sampled = len(windows.positions) / corpus.frequencies[windows.tokens[windows.positions[0]]]
    near = np.zeros(len(tables.topic), np.int32)
    return float(_mean_share(*windows, tables.topic_lengths, corpus.frequencies, sampled, near))


@bare_kernel
def _mean_share(
    tokens: np.ndarray,
    positions: np.ndarray,
    starts: np.ndarray,
    stops: np.ndarray,
    lengths: np.ndarray,
    frequencies: np.ndarray,
    sampled: float,
    near: np.ndarray,
) -> float:
    for n in range(len(positions)):
        for place in range(starts[n], stops[n]):
            if abs(place - positions[n]) <= _NEAR and tokens[place] < len(near):
                near[tokens[place]] += 1
    dependent = total = 0.0
    for n in range(len(positions)):
        for place in range(starts[n], stops[n]):
            word, distance = tokens[place], abs(place - positions[n])
            if word != tokens[positions[n]] and word < len(near):
                weight = lengths[word] / (distance + DECAY)
                itself = distance <= _NEAR  # only the others stand for unseen lines
                share = (itself + (near[word] - itself) / sampled) / frequencies[word]
                dependent += weight * min(share, 1)
                total += weight
    return dependent / max(total, 1e-12)
