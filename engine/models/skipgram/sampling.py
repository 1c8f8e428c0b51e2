"""Skip-gram's sampling: the subsampling of frequent tokens, and the choice of negatives."""

import numpy as np

from engine.compute.kernels import kernel, random_below
from engine.counts.cooccurrence import STOP

NEGATIVE_POWER = 0.75
PIECE = 128  # tokens; an epoch takes the pieces in random order, or the loss would track the topic
# Negatives come from a pool that slides along the noise table, so their vectors are in the cache.
POOL = 512
CERTAIN = 1 << 24  # chances are whole numbers out of this
_READ_AHEAD = 8  # the kernel prefetches the next step's rows


@kernel
def subsample(
    stream: np.ndarray, starts: np.ndarray, keep: np.ndarray, window: int, state: np.uint64
) -> tuple[np.ndarray, np.ndarray]:
    """The pieces that begin at `starts`, thinned and joined, and where their centres are.

    A piece brings a margin of neighbours on each side, so that the cuts lose no pairs.
    """
    text = np.full(len(starts) * (PIECE + 2 * window + 1) + window + _READ_AHEAD, STOP, np.int32)
    centres = np.empty(len(starts) * PIECE + 1, np.int32)
    length, found = 1, 0
    for start in starts:
        for position in range(max(0, start - window), min(len(stream), start + PIECE + window)):
            word = stream[position]
            state, draw = random_below(state, CERTAIN)
            kept = (word != STOP) & (draw < keep[word])
            text[length], centres[found] = word, length
            found += kept & (start <= position) & (position < start + PIECE)
            length += kept | (word == STOP)
        text[length] = STOP
        length += 1
    return text, centres[:found]


def keep_chances(frequencies: np.ndarray, threshold: float) -> np.ndarray:
    """sqrt(t/f) + t/f for a word with share f of the tokens, at most 1."""
    if threshold == 0:
        return np.ones(len(frequencies))
    ratio = threshold * frequencies.sum() / frequencies
    return np.minimum(np.sqrt(ratio) + ratio, 1)


def noise_tables(frequencies: np.ndarray, parts: int, random: np.random.Generator) -> np.ndarray:
    """A shuffled row of words for each thread. Together they follow count ^ 0.75.

    The rows hold different words, or the cores would spend their time passing vectors back and
    forth. Pieces of text go to threads at random, so every word still meets every negative.
    """
    size = parts * max(20 * len(frequencies) // parts, 16 * POOL)
    words = random.permutation(len(frequencies)).astype(np.uint32)
    cumulative = np.cumsum(frequencies[words] ** NEGATIVE_POWER)
    copies = np.diff(np.round(cumulative * size / cumulative[-1]), prepend=0).astype(np.int64)
    return random.permuted(np.repeat(words, copies).reshape(parts, -1), axis=1)
