"""One vector for each occurrence of a word: the words around it, and those right beside it."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from engine.analysis.geometry.clusters import unit_rows
from engine.compute.kernels import bare_kernel
from engine.counts.association import ppmi_matrix
from engine.counts.counting import count
from engine.errors import InputError
from engine.models.defaults import TINY_TOKENS
from engine.models.vectors import Vectors
from engine.text.corpus import Corpus

REACH = 40  # words on each side, within the segment
_DECAY = 4  # a word at distance d weighs 1 / (d + _DECAY)
_COMMON = 5e-4  # a word with this share of the text weighs half (Arora, Liang and Ma 2017)
_COMMON_BESIDE = 5e-3  # beside the word, `the` and `of` do say something
_BESIDE = 0.5  # the length of that part of a context, as a share of the rest
_STYLE_AXES = 2  # the leading principal axes follow style and frequency more than topic
_CONTEXT_WORDS = 60_000
_AXIS_WORDS = 10_000
_TOPIC_WORDS = 300


class Tables(NamedTuple):
    """What each of the corpus's leading words adds to a context. Both have a row a word."""

    topic: np.ndarray  # from anywhere in the window
    beside: np.ndarray  # from one or two places away


class Windows(NamedTuple):
    """Occurrence n stands at `tokens[positions[n]]` and sees `tokens[starts[n] : stops[n]]`."""

    tokens: np.ndarray
    positions: np.ndarray
    starts: np.ndarray
    stops: np.ndarray

    def packed(self) -> Windows:
        """The same windows end to end, without the text between them."""
        sizes = self.stops - self.starts
        stops = np.cumsum(sizes)
        shift = self.stops - stops
        tokens = self.tokens[np.repeat(shift, sizes) + np.arange(stops[-1])]
        return Windows(tokens, self.positions - shift, stops - sizes, stops)

    def shuffled(self, random: np.random.Generator) -> Windows:
        """The context words dealt out afresh: a word with the same company, but one sense."""
        dealt = self.packed()
        around = np.ones(len(dealt.tokens), bool)
        around[dealt.positions] = False
        dealt.tokens[around] = random.permutation(dealt.tokens[around])
        return dealt

    def sums(self, table: np.ndarray) -> np.ndarray:
        """For each window, the weighted sum of its words' rows. The word itself is left out."""
        sums = np.zeros((len(self.positions), table.shape[1]), np.float32)
        _add_rows(*self, np.ascontiguousarray(table, np.float32), sums)
        return sums

    def beside(self, table: np.ndarray, side: int) -> np.ndarray:
        """The row of the next word on the left (-1) or right (1), and half that of the second."""
        sums = np.zeros((len(self.positions), table.shape[1]), np.float32)
        for distance in (1, 2):
            places = self.positions + side * distance
            inside = np.flatnonzero((self.starts <= places) & (places < self.stops))
            words = self.tokens[places[inside]]
            known = words < len(table)
            sums[inside[known]] += table[words[known]] / distance
        return sums


class Contexts:
    """Some windows of one word as `points`: topic, left side and right side, end to end."""

    def __init__(self, tables: Tables, windows: Windows) -> None:
        self.tables, self.windows, self.scale = tables, windows, 1.0
        topics, *sides = (np.linalg.norm(part, axis=1) for part in self._parts(windows))
        self.scale = _BESIDE * topics.mean() / max(np.hypot(*sides).mean(), 1e-12)
        self.points = self.of(windows)

    def of(self, windows: Windows) -> np.ndarray:
        return unit_rows(np.hstack(self._parts(windows)))

    def scores(self, windows: Windows, judges: np.ndarray) -> np.ndarray:
        """`of(windows) @ judges.T` but for each row's length, and without making the points."""
        topic, beside = self.tables
        shares = np.split(judges.T, np.cumsum([topic.shape[1], beside.shape[1]]))
        sides = windows.beside(beside @ shares[1], -1) + windows.beside(beside @ shares[2], 1)
        return windows.sums(topic @ shares[0]) + self.scale * sides

    def _parts(self, windows: Windows) -> list[np.ndarray]:
        topic, beside = self.tables
        sides = [np.float32(self.scale) * windows.beside(beside, side) for side in (-1, 1)]
        return [windows.sums(topic), *sides]


def windows_at(corpus: Corpus, positions: np.ndarray) -> Windows:
    segments = corpus.segment_of(positions)
    starts = np.maximum(positions - REACH, corpus.segment_bounds[segments])
    stops = np.minimum(positions + REACH + 1, corpus.segment_bounds[segments + 1])
    return Windows(corpus.tokens, positions, starts, stops)


def is_toy(corpus: Corpus) -> bool:
    """A few templates are a toy however often they are repeated."""
    return corpus.n_tokens < TINY_TOKENS or len(corpus.words) <= _TOPIC_WORDS


def context_tables(corpus: Corpus, vectors: Vectors) -> Tables:
    if is_toy(corpus):  # its senses stand in the same templates, so the sides would mislead
        topic = _topic_table(corpus)
        return Tables(topic, topic[:, :0])
    shares = (corpus.frequencies[:_CONTEXT_WORDS] / corpus.n_tokens).astype(np.float32)
    rows = np.array([vectors.words.rows.get(word, -1) for word in corpus.words[: len(shares)]])
    weights = np.where(rows >= 0, _COMMON / (_COMMON + shares), 0)
    if not weights.any():
        raise InputError("These vectors have none of the text's words. Train a model on the text.")
    unit = _whitened(vectors.unit(rows), shares * weights).astype(np.float32) * (rows >= 0)[:, None]
    beside = unit * np.sqrt(_COMMON_BESIDE / (_COMMON_BESIDE + shares))[:, None]
    beside[rows >= 0] -= shares @ beside / shares.sum()
    return Tables(unit * weights[:, None], beside)


def _topic_table(corpus: Corpus) -> np.ndarray:
    """Rows of PPMI over whole sentences.

    Vectors trained on a toy follow the sentence's pattern as much as its topic, so none are used.
    """
    profiles = ppmi_matrix(count(corpus, REACH))[:, :_TOPIC_WORDS].toarray()
    profiles /= np.sqrt(corpus.frequencies[:_TOPIC_WORDS])
    return unit_rows(profiles) / corpus.frequencies[:, None].astype(np.float32)


def _whitened(unit: np.ndarray, use: np.ndarray) -> np.ndarray:
    """Centre, and shrink the long axes, so that two unrelated contexts have a cosine near 0."""
    unit = unit - use @ unit / use.sum()
    leading = unit[:_AXIS_WORDS] * np.sqrt(use[:_AXIS_WORDS, None])
    variances, axes = np.linalg.eigh(leading.T @ leading)
    scales = 1 / np.sqrt(np.maximum(variances, max(np.median(variances), 1e-12)))
    if len(scales) > 10 * _STYLE_AXES:
        scales[-_STYLE_AXES:] /= 2
    return unit_rows(unit @ (axes * scales))


@bare_kernel
def _add_rows(
    tokens: np.ndarray,
    positions: np.ndarray,
    starts: np.ndarray,
    stops: np.ndarray,
    table: np.ndarray,
    sums: np.ndarray,
) -> None:
    for n in range(len(positions)):
        itself = tokens[positions[n]]
        for place in range(starts[n], stops[n]):
            word = tokens[np.uint64(place)]
            if word != itself and word < len(table):
                weight = np.float32(1 / (abs(place - positions[n]) + _DECAY))
                for d in range(table.shape[1]):
                    sums[n, d] += weight * table[np.uint32(word), d]
