"""The step of skip-gram with negative sampling (Mikolov et al. 2013), which is fastText's too.

For a centre word with vector h, each word o in its window, and random words n:

    loss = -log sigmoid(h . c_o) - sum of log sigmoid(-h . c_n)

h is a weighted mean of input rows: one for skip-gram, the word and its n-grams for fastText. One
step takes a whole window, and every pair has negatives of its own. Threads share the model without
locks, so a seed gives the same bits on one thread only.
"""

import math
from typing import NamedTuple

import numpy as np

from engine.compute.kernels import Float32, bare_kernel, inlined, random_below
from engine.compute.simd import LANES, load, padded_rows, prefetch_to_write, store, total, zeros
from engine.counts.cooccurrence import STOP
from engine.models.skipgram.sampling import POOL
from engine.models.subwords import Inputs

_DRAWS_PER_SLIDE = 12


class Model(NamedTuple):
    table: np.ndarray  # input rows, padded
    context: np.ndarray  # one padded row a word
    inputs: Inputs


class Sampler(NamedTuple):
    noise: np.ndarray  # a row of `sampling.noise_tables`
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
def exp_minus(x: Float32) -> Float32:
    """e^-x for x >= 0, to five digits, in arithmetic that the compiler can vectorise."""
    one, y = np.float32(1), min(x, np.float32(32)) * np.float32(-1 / 32)
    power = one
    for n in (6, 5, 4, 3, 2, 1):
        power = one + power * y * np.float32(1 / n)
    for _ in range(5):
        power *= power
    return power


@inlined
def step(model: Model, word: int, count: int, rate: Float32, scratch: Scratch) -> Float32:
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
    state, pool = random_below(state, len(noise) - POOL)
    loss, pairs, drawn = 0.0, 0, 0
    for number in range(len(centres)):
        centre = centres[number]
        upcoming = max(text[centre + 1], 0)
        for n in range(inputs.bounds[upcoming], inputs.bounds[upcoming + 1]):
            _prefetch_row(model.table, inputs.rows[n])
        _prefetch_row(model.context, max(text[centre + window + 1], 0))
        while drawn >= _DRAWS_PER_SLIDE:
            drawn -= _DRAWS_PER_SLIDE
            pool = pool + 1 if pool + 1 < len(noise) - POOL else 0
            _prefetch_row(model.context, noise[pool + POOL - 1])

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
                    state, draw = random_below(state, POOL)
                    targets[count], signs[count] = noise[np.uint64(pool + draw)], -1
                    count += np.uint64(targets[count] != other)
                pairs += 1
                drawn += negatives
        loss += step(model, text[centre], np.int64(count), rates[number], scratch)
    return loss, pairs


@bare_kernel
def compose_all(table: np.ndarray, inputs: Inputs, out: np.ndarray) -> None:
    for word in range(len(out)):
        compose(table, inputs, word, out, word)
