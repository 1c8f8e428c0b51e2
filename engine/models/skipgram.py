"""Skip-gram with negative sampling (Mikolov et al. 2013), and fastText on the same kernel.

For a centre word with vector h, each word o in its window, and random words n:

    loss = -log sigmoid(h . c_o) - sum of log sigmoid(-h . c_n)

h is a weighted mean of input rows: one for skip-gram, the word and its n-grams for fastText. One
step takes a whole window, and every pair has negatives of its own. Threads share the model without
locks, so a seed gives the same bits on one thread only.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import ClassVar, NamedTuple

import numpy as np

from engine.counts.counting import STOP, token_stream
from engine.errors import InputError, require_range
from engine.kernels import Team, bare_kernel, inlined, kernel, random_below
from engine.limits import MAX_DIM, MAX_EPOCHS, require_memory
from engine.models.subwords import Inputs, Subwords, index_ngrams, whole_words
from engine.models.vectors import Vectors
from engine.simd import LANES, load, padded_rows, prefetch_to_write, store, total, zeros
from engine.text.corpus import Corpus
from engine.vocabulary import Vocabulary

NEGATIVE_POWER = 0.75
_PIECE = 128  # tokens; an epoch takes the pieces in random order, or the loss would track the topic
# Negatives come from a pool that slides along the noise table, so their vectors are in the cache.
_POOL = 512
_DRAWS_PER_SLIDE = 12
_MAX_WINDOW = 24  # with 20 negatives, a window's product of 1,008 factors under 2 fits a float64
_CERTAIN = 1 << 24  # chances are whole numbers out of this
_WORK_PER_SLICE = 400_000_000  # multiply-adds, about a tenth of a second
_SMALL_TEXT = 20_000  # tokens; under this, threads would only fight over the same few rows


@dataclass(frozen=True)
class _Predictive:
    dim: int = 100
    epochs: int = 5
    window: int = 5
    min_count: int = 5
    negatives: int = 5
    rate: float = 0.05  # falls linearly to 0
    subsample: float | None = None  # the threshold t; 0 is off; None follows the corpus's size
    seed: int = 0

    def __post_init__(self) -> None:
        require_range("dim", self.dim, 1, MAX_DIM)
        require_range("epochs", self.epochs, 1, MAX_EPOCHS)
        require_range("window", self.window, 1, _MAX_WINDOW)
        require_range("min_count", self.min_count, 1, 10**9)
        require_range("negatives", self.negatives, 1, 20)
        require_range("rate", self.rate, 1e-6, 100)
        require_range("subsample", self.subsample or 0, 0, 1)
        require_range("seed", self.seed, 0, 2**32)

    def threshold(self, tokens: int) -> float:
        """By default 1e-4, but never so low that words seen under 200 times are thinned."""
        return max(1e-4, 100 / tokens) if self.subsample is None else self.subsample


@dataclass(frozen=True)
class SkipGram(_Predictive):
    name: ClassVar[str] = "Skip-gram"
    objective: ClassVar[str] = "log loss per pair, with its negatives"


@dataclass(frozen=True)
class FastText(_Predictive):
    name: ClassVar[str] = "fastText"
    objective: ClassVar[str] = SkipGram.objective

    min_n: int = 3
    max_n: int = 6

    def __post_init__(self) -> None:
        super().__post_init__()
        require_range("min_n", self.min_n, 1, 10)
        require_range("max_n", self.max_n, self.min_n, 10)


class Model(NamedTuple):
    table: np.ndarray  # input rows, padded
    context: np.ndarray  # one padded row a word
    inputs: Inputs


class Sampler(NamedTuple):
    noise: np.ndarray  # see `noise_tables`
    window: int
    negatives: int


class Scratch(NamedTuple):
    """One thread's room for one window."""

    targets: np.ndarray  # context rows
    signs: np.ndarray  # +1 for a true neighbour, -1 for a negative
    g: np.ndarray
    h: np.ndarray


def new_scratch(targets: int, dim: int) -> Scratch:
    signs, g = padded_rows(2, targets + 2 * LANES)
    return Scratch(np.zeros(len(g), np.uint32), signs, g, padded_rows(1, dim))


@inlined
def compose(table: np.ndarray, inputs: Inputs, word: int, out: np.ndarray, row: int) -> None:
    for d in range(0, table.shape[1], LANES):
        mean = zeros()
        for n in range(np.uint64(inputs.bounds[word]), np.uint64(inputs.bounds[word + 1])):
            mean += inputs.shares[n] * load(table, inputs.rows[n], d)
        store(out, row, d, mean)


@inlined
def exp_minus(x: float) -> float:
    """e^-x for x >= 0, to five digits, in arithmetic that the compiler can vectorise."""
    one, y = np.float32(1), min(x, np.float32(32)) * np.float32(-1 / 32)
    power = one
    for n in (6, 5, 4, 3, 2, 1):
        power = one + power * y * np.float32(1 / n)
    for _ in range(5):
        power *= power
    return power


@inlined
def step(model: Model, word: int, count: int, rate: float, scratch: Scratch) -> float:
    """One gradient step on the loss of a word and the first `count` targets; returns that loss."""
    (table, context, inputs), (targets, signs, g, h) = model, scratch
    width, one, zero = table.shape[1], np.float32(1), np.float32(0)
    compose(table, inputs, word, h, 0)
    for t in range(count):
        dot = zeros()
        for d in range(0, width, LANES):
            dot += load(h, 0, d) * load(context, targets[t], d)
        g[t] = total(dot)

    # With m = sign * dot: loss = max(-m, 0) + log(1 + e^-|m|), and slope = sigmoid(-m).
    loss, product = zero, 1.0  # one logarithm serves the whole window
    for t in range(-(-count // LANES) * LANES):
        margin = signs[t] * g[t] if t < count else np.float32(32)
        small = exp_minus(abs(margin))
        g[t] = rate * signs[t] * (one if margin < 0 else small) / (one + small)
        loss += max(-margin, zero)
        product *= one + small

    for d in range(0, width, LANES):
        h_d, change = load(h, 0, d), zeros()
        for t in range(count):
            c = load(context, targets[t], d)
            change += g[t] * c
            store(context, targets[t], d, c + g[t] * h_d)
        # As in fastText, every input row receives the whole gradient, not its share of it.
        for n in range(np.uint64(inputs.bounds[word]), np.uint64(inputs.bounds[word + 1])):
            row = inputs.rows[n]
            store(table, row, d, load(table, row, d) + inputs.repeats[n] * change)
    return loss + math.log(product)


@inlined
def _prefetch_row(rows: np.ndarray, row: int) -> None:
    for d in range(0, rows.shape[1], LANES):
        prefetch_to_write(rows, row, d)


@kernel
def subsample(
    stream: np.ndarray, starts: np.ndarray, keep: np.ndarray, window: int, state: np.uint64
) -> tuple[np.ndarray, np.ndarray]:
    """The pieces that begin at `starts`, thinned and joined, and where their centres are.

    A piece brings a margin of neighbours on each side, so that the cuts lose no pairs.
    """
    text = np.full(len(starts) * (_PIECE + 2 * window + 1) + window + 2, STOP, np.int32)
    centres = np.empty(len(starts) * _PIECE + 1, np.int32)
    length, found = 1, 0
    for start in starts:
        for position in range(max(0, start - window), min(len(stream), start + _PIECE + window)):
            word = stream[position]
            state, draw = random_below(state, _CERTAIN)
            kept = (word != STOP) & (draw < keep[word])
            text[length], centres[found] = word, length
            found += kept & (start <= position) & (position < start + _PIECE)
            length += kept | (word == STOP)
        text[length] = STOP
        length += 1
    return text, centres[:found]


@bare_kernel
def train_centres(
    model: Model,
    sampler: Sampler,
    text: np.ndarray,
    centres: np.ndarray,
    rates: np.ndarray,
    state: np.uint64,
    scratch: Scratch,
) -> tuple[float, int]:
    """Take one step for each centre; return the summed loss and the number of pairs."""
    noise, window, negatives = sampler
    targets, signs, inputs = scratch.targets, scratch.signs, model.inputs
    state, pool = random_below(state, len(noise) - _POOL)
    loss, pairs, drawn = 0.0, 0, 0
    for number in range(len(centres)):
        centre = centres[number]
        upcoming = max(text[centre + 1], 0)
        for n in range(inputs.bounds[upcoming], inputs.bounds[upcoming + 1]):
            _prefetch_row(model.table, inputs.rows[n])
        _prefetch_row(model.context, max(text[centre + window + 1], 0))
        while drawn >= _DRAWS_PER_SLIDE:
            drawn -= _DRAWS_PER_SLIDE
            pool = pool + 1 if pool + 1 < len(noise) - _POOL else 0
            _prefetch_row(model.context, noise[pool + _POOL - 1])

        state, reach = random_below(state, window)
        count = np.uint64(0)
        for side in range(-1, 2, 2):
            for distance in range(1, reach + 2):
                other = text[centre + side * distance]
                if other == STOP:
                    break
                targets[count], signs[count] = other, 1
                count += np.uint64(1)
                for _ in range(negatives):
                    state, draw = random_below(state, _POOL)
                    targets[count], signs[count] = noise[np.uint64(pool + draw)], -1
                    count += np.uint64(targets[count] != other)
                pairs += 1
                drawn += negatives
        loss += step(model, text[centre], np.int64(count), rates[number], scratch)
    return loss, pairs


@bare_kernel
def _compose_all(table: np.ndarray, inputs: Inputs, out: np.ndarray) -> None:
    for word in range(len(out)):
        compose(table, inputs, word, out, word)


class SkipGramTrainer:
    def __init__(self, corpus: Corpus, settings: SkipGram | FastText, team: Team) -> None:
        self.settings, self.team = settings, team
        size, dim = corpus.vocabulary_size(settings.min_count), settings.dim
        self.words, self.frequencies = Vocabulary(corpus.words[:size]), corpus.frequencies[:size]
        self.stream = token_stream(corpus, size)
        if size == 1:
            raise InputError(
                f"Only “{self.words[0]}” reaches the minimum count of {settings.min_count}, so "
                "there is no other word to tell it from. Lower the minimum count or add text."
            )
        self.random = np.random.default_rng(settings.seed)
        self.inputs = whole_words(size)
        if isinstance(settings, FastText):
            *self.grams, self.inputs = index_ngrams(self.words, settings.min_n, settings.max_n)
        rows = int(self.inputs.rows.max()) + 1
        self.model_bytes = 4 * (rows + size) * (dim + LANES) + self.stream.nbytes
        require_memory(
            2 * self.model_bytes,
            f"Training {rows:,} rows of dimension {dim}",
            "Lower the dimension or raise the minimum count.",
        )
        self.table, self.context = padded_rows(rows, dim), padded_rows(size, dim)
        self.random.random(dtype=np.float32, out=self.table)
        self.table -= 0.5
        self.table *= 2 / dim
        self.table[:, dim:] = 0

        keep = keep_chances(self.frequencies, settings.threshold(int(self.frequencies.sum())))
        self.kept_share = float(np.average(keep, weights=self.frequencies))
        self.keep = np.ceil(keep * _CERTAIN).astype(np.int32)
        threads = team.size if len(self.stream) > _SMALL_TEXT else 1
        self.samplers = [
            Sampler(noise, settings.window, settings.negatives)
            for noise in noise_tables(self.frequencies, threads, self.random)
        ]

    def epoch(self, number: int, tick: Callable[[float], None]) -> float:
        settings, length = self.settings, len(self.stream)
        threads = len(self.samplers)
        work = length * settings.window * (1 + settings.negatives) * max(settings.dim, 64)
        rounds = -(-work // (_WORK_PER_SLICE * threads))
        starts = self.random.permutation(np.arange(0, length, _PIECE))
        shares = np.array_split(starts, threads * rounds)
        seeds = self.random.integers(2**63, size=(len(shares), 2), dtype=np.uint64)

        def train_share(round_: int, member: int) -> tuple[float, int]:
            n, window = round_ * threads + member, settings.window
            text, centres = subsample(self.stream, shares[n], self.keep, window, seeds[n, 0])
            done = number + np.linspace(round_, round_ + 1, len(centres), endpoint=False) / rounds
            rates = (settings.rate * (1 - done / settings.epochs)).astype(np.float32)
            model = Model(self.table, self.context, self.inputs)
            scratch = new_scratch(2 * window * (1 + settings.negatives), settings.dim)
            sampler = self.samplers[member]
            return train_centres(model, sampler, text, centres, rates, seeds[n, 1], scratch)

        sums = np.zeros(2)
        for round_ in range(rounds):
            tick(round_ / rounds)
            sums += np.sum(self.team.run(partial(train_share, round_), threads), axis=0)
        if sums[1] == 0:
            raise InputError(
                f"Subsampling at {settings.subsample} left no pairs to learn from. "
                "Raise it, or set it to 0 to switch it off."
            )
        return float(sums[0] / sums[1])

    def leading_vectors(self, count: int) -> np.ndarray:
        out = padded_rows(min(count, len(self.words)), self.settings.dim)
        _compose_all(self.table, self.inputs, out)
        return out[:, : self.settings.dim]

    def result(self) -> tuple[Vectors, None]:
        settings, subwords = self.settings, None
        if isinstance(settings, FastText):
            table = self.table[:, : settings.dim]  # a view: a copy would double the peak memory
            subwords = Subwords(self.words, settings.min_n, settings.max_n, *self.grams, table)
        matrix = self.leading_vectors(len(self.words))
        return Vectors(self.words, matrix, self.frequencies, subwords), None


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
    size = parts * max(20 * len(frequencies) // parts, 16 * _POOL)
    words = random.permutation(len(frequencies)).astype(np.uint32)
    cumulative = np.cumsum(frequencies[words] ** NEGATIVE_POWER)
    copies = np.diff(np.round(cumulative * size / cumulative[-1]), prepend=0).astype(np.int64)
    return random.permuted(np.repeat(words, copies).reshape(parts, -1), axis=1)
