"""Context vectors: one for each occurrence of a word, made from the words around it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from engine.analysis.geometry.k_means import unit_rows
from engine.compute.kernels import bare_kernel
from engine.counts.association_measures import ppmi_matrix
from engine.counts.cooccurrence import count
from engine.errors import InputError
from engine.models.default_settings import TINY_TOKENS
from engine.models.vectors import Vectors
from engine.text.corpus import Corpus
from engine.text.language import function_words

REACH = 40  # words on each side, within the segment
DECAY = 4  # a word at distance d weighs 1 / (d + DECAY)
_COMMON = 5e-4  # a word with this share of the text weighs half (Arora, Liang and Ma 2017)
_COMMON_BESIDE = 5e-3  # next to the word, even `the` and `of` are informative
_BESIDE = 0.5  # the length of the adjacent words' part, relative to the rest
_STYLE_AXES = 2  # the leading principal axes follow style and frequency more than topic
_CONTEXT_WORDS = 60_000
_AXIS_WORDS = 10_000
_TOPIC_WORDS = 300
_MOST_DIM = 200  # of wider vectors, the leading axes are kept
_EXAMPLE_WORDS, _EXAMPLES = 2100, 16
_FEWEST_EXAMPLE_WORDS = 64
_AXES = 160
_HALF_WEIGHT_RATIO = 0.3  # the between- to within-word variance ratio that gets half weight


@dataclass(frozen=True, eq=False)
class Tables:
    """What each of the corpus's frequent words adds to a context, with one row per word."""

    topic: np.ndarray  # from anywhere in the window
    left: np.ndarray  # from one or two places before the word
    right: np.ndarray

    def __iter__(self) -> Iterator[np.ndarray]:
        return iter((self.topic, self.left, self.right))

    @cached_property
    def topic_lengths(self) -> np.ndarray:
        return np.sqrt(np.einsum("ij,ij->i", self.topic, self.topic))

    def parts(self, windows: Windows) -> list[np.ndarray]:
        sides = windows.beside(self.left, -1), windows.beside(self.right, 1)
        return [windows.sums(self.topic), *sides]


class Windows(NamedTuple):
    """Occurrence n is `tokens[positions[n]]`, and its window is `tokens[starts[n] : stops[n]]`."""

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
        """Shuffle the context words between the windows, which simulates a single sense."""
        packed = self.packed()
        around = np.ones(len(packed.tokens), bool)
        around[packed.positions] = False
        packed.tokens[around] = random.permutation(packed.tokens[around])
        return packed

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
    """Some windows of one word, as `points` of length 1."""

    def __init__(self, tables: Tables, windows: Windows) -> None:
        self.tables, self.windows = tables, windows
        self.points = self.of(windows)

    def of(self, windows: Windows) -> np.ndarray:
        return unit_rows(np.sum(self.tables.parts(windows), axis=0))

    def scores(self, windows: Windows, centres: np.ndarray) -> np.ndarray:
        """`of(windows) @ centres.T` up to each row's length, without computing the points."""
        return np.sum(Tables(*(table @ centres.T for table in self.tables)).parts(windows), axis=0)


def windows_at(corpus: Corpus, positions: np.ndarray) -> Windows:
    segments = corpus.segment_of(positions)
    starts = np.maximum(positions - REACH, corpus.segment_bounds[segments])
    stops = np.minimum(positions + REACH + 1, corpus.segment_bounds[segments + 1])
    return Windows(corpus.tokens, positions, starts, stops)


def is_toy(corpus: Corpus) -> bool:
    """Whether the corpus is too short, or has too few recurring words, for trained vectors."""
    recurring = int(np.count_nonzero(corpus.frequencies >= _EXAMPLES))
    is_short = corpus.n_tokens < TINY_TOKENS or recurring < _FEWEST_EXAMPLE_WORDS
    return is_short or has_few_words(corpus)


def has_few_words(corpus: Corpus) -> bool:
    return len(corpus.words) <= _TOPIC_WORDS


def function_rows(corpus: Corpus) -> list[int]:
    listed = function_words(corpus.language or "en")
    return [corpus.words.rows[word] for word in listed if word in corpus.words.rows]


def context_tables(corpus: Corpus, vectors: Vectors) -> Tables:
    if is_toy(corpus):  # its senses share templates, so adjacent words would mislead
        topic = _topic_table(corpus)
        return Tables(topic, topic[:0], topic[:0])
    return _discriminant_tables(corpus, _plain_tables(corpus, vectors))


def context_weights(corpus: Corpus) -> np.ndarray:
    """The weight of each frequent word in a context: near 1 if rare, and near 0 for `the`."""
    return _COMMON / (_COMMON + _shares(corpus))


def _shares(corpus: Corpus) -> np.ndarray:
    return (corpus.frequencies[:_CONTEXT_WORDS] / corpus.n_tokens).astype(np.float32)


def _plain_tables(corpus: Corpus, vectors: Vectors) -> Tables:
    shares = _shares(corpus)
    rows = np.array([vectors.words.rows.get(word, -1) for word in corpus.words[: len(shares)]])
    weights = np.where(rows >= 0, context_weights(corpus), 0)
    if not weights.any():
        raise InputError("These vectors have none of the text's words. Train a model on the text.")
    unit = _whitened(vectors.unit(rows), shares * weights).astype(np.float32) * (rows >= 0)[:, None]
    beside = unit * np.sqrt(_COMMON_BESIDE / (_COMMON_BESIDE + shares))[:, None]
    beside[rows >= 0] -= shares @ beside / shares.sum()
    return Tables(unit * weights[:, None], beside, beside)


def _discriminant_tables(corpus: Corpus, tables: Tables) -> Tables:
    """Apply linear discriminant analysis, with frequent words as the classes.

    The contexts of two senses differ as those of two words do, and words need no labelling.
    """
    positions = _example_positions(corpus)
    topic, left, right = tables.parts(windows_at(corpus, positions.ravel()))
    lengths = [np.linalg.norm(part, axis=1).mean() for part in (topic, np.hstack([left, right]))]
    scale = np.float32(_BESIDE * lengths[0] / max(lengths[1], 1e-12))
    points = unit_rows(np.hstack([topic, scale * left, scale * right]))
    axes = np.split(_discriminant_axes(points.reshape(*positions.shape, -1)), 3)
    return Tables(*map(np.matmul, tables, [axes[0], scale * axes[1], scale * axes[2]]))


def _example_positions(corpus: Corpus) -> np.ndarray:
    """Some frequent words' occurrences, spread over the text. Shape (words, `_EXAMPLES`)."""
    is_example = corpus.frequencies >= _EXAMPLES
    is_example[_EXAMPLE_WORDS:] = False
    if len(listed := function_rows(corpus)) < is_example.sum() - _FEWEST_EXAMPLE_WORDS:
        is_example[listed] = False
    places = np.flatnonzero(is_example[corpus.tokens])
    places = places[np.argsort(corpus.tokens[places].astype(np.int16), kind="stable")]
    sizes = corpus.frequencies[is_example, None]
    return places[sizes.cumsum(axis=0) - sizes + sizes * np.arange(_EXAMPLES) // _EXAMPLES]


def _discriminant_axes(points: np.ndarray) -> np.ndarray:
    """Fisher's discriminant axes of (words, examples, dim) points, scaled by their separation."""
    from scipy.linalg import eigh

    words, examples, dim = points.shape
    means = points.mean(axis=1)
    residuals, offsets = (points - means[:, None]).reshape(-1, dim), means - means.mean(axis=0)
    within = (residuals.T @ residuals).astype(float) / (words * (examples - 1))
    between = offsets.T @ offsets / words - within / examples
    ratios, axes = eigh(between, within + np.eye(dim) / dim)
    ratios = np.maximum(ratios[-_AXES:], 1e-3)
    return (axes[:, -_AXES:] * np.sqrt(ratios / (ratios + _HALF_WEIGHT_RATIO))).astype(np.float32)


def _topic_table(corpus: Corpus) -> np.ndarray:
    """Rows of PPMI over whole sentences.

    Vectors trained on a toy corpus reflect templates as much as topics, so none are used.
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
    return unit_rows(unit @ (axes * scales)[:, -_MOST_DIM:])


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
                weight = np.float32(1 / (abs(place - positions[n]) + DECAY))
                for d in range(table.shape[1]):
                    sums[n, d] += weight * table[np.uint32(word), d]
