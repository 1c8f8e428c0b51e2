"""The step of skip-gram with negative sampling (Mikolov et al. 2013), which is fastText's too.

For a centre word with vector h, each word o in its window, and random words n:

    loss = -log sigmoid(h . c_o) - sum of log sigmoid(-h . c_n)

h is a weighted mean of input rows: one for skip-gram, the word and its n-grams for fastText. A
step takes four consecutive centres, which share their window's radius and their negatives (after
Ji et al. 2016). That makes it a small matrix product, in which each context row is loaded once for
all four. Threads share the model without locks, so a seed gives the same bits on one thread only.
"""

from typing import NamedTuple

import numpy as np

from engine.compute.kernels import Float32, bare_kernel, inlined, random_below
from engine.compute.simd import (
    LANES,
    load,
    padded_rows,
    prefetch_to_write,
    store,
    store_totals,
    zeros,
)
from engine.counts.cooccurrence import STOP
from engine.models.skipgram.sampling import POOL
from engine.models.subwords import Inputs

BATCH = 4  # centres in a step; `step` spells them out, so that they stay in registers
_DRAWS_PER_SLIDE = 3
_DEFAULT_WIDTH = 112  # 100 dimensions, padded


class Model(NamedTuple):
    table: np.ndarray  # input rows, padded
    context: np.ndarray  # one padded row a word
    inputs: Inputs


class Sampler(NamedTuple):
    noise: np.ndarray  # a row of `sampling.noise_tables`
    window: int
    negatives: int


class Scratch(NamedTuple):
    """One thread's room for one step. Entry BATCH * t + j belongs to target t and centre j."""

    targets: np.ndarray  # context rows
    signs: np.ndarray  # +1 for a true neighbour, -1 for a negative, 0 for no pair
    g: np.ndarray  # one row
    h: np.ndarray  # a row a centre: its vector, and after the step its change


def new_scratch(window: int, negatives: int, dim: int) -> Scratch:
    targets = BATCH + 2 * window * (1 + negatives)
    rows = padded_rows(2, BATCH * targets)
    return Scratch(np.zeros(targets, np.uint32), rows[0], rows[1:], padded_rows(BATCH, dim))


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
def log_one_plus(x: Float32) -> Float32:
    """log(1 + x) for x from 0 to 1, to five digits, as the series of 2 atanh(x / (2 + x))."""
    z, series = x / (np.float32(2) + x), np.float32(0)
    for n in (9, 7, 5, 3, 1):
        series = np.float32(2 / n) + series * z * z
    return z * series


@inlined
def step(context: np.ndarray, count: int, rate: Float32, scratch: Scratch, width: int) -> Float32:
    """One gradient step on the loss of the centres and `count` targets; returns that loss."""
    targets, signs, g, h = scratch
    one, zero = np.float32(1), np.float32(0)
    for t in range(count):
        dot0 = dot1 = dot2 = dot3 = zeros()
        for d in range(0, width, LANES):
            c = load(context, targets[t], d)
            dot0 += load(h, 0, d) * c
            dot1 += load(h, 1, d) * c
            dot2 += load(h, 2, d) * c
            dot3 += load(h, 3, d) * c
        store_totals(g, 0, BATCH * t, dot0, dot1, dot2, dot3)

    # With m = sign * dot: loss = max(-m, 0) + log(1 + e^-|m|), and slope = sigmoid(-m).
    loss = zero
    for n in range(-(-BATCH * count // LANES) * LANES):
        margin = signs[n] * g[0, n]
        small = exp_minus(abs(margin))
        g[0, n] = rate * signs[n] * (one if margin < 0 else small) / (one + small)
        loss += abs(signs[n]) * (max(-margin, zero) + log_one_plus(small))

    for d in range(0, width, LANES):
        h0, h1, h2, h3 = load(h, 0, d), load(h, 1, d), load(h, 2, d), load(h, 3, d)
        change0 = change1 = change2 = change3 = zeros()
        for t in range(count):
            n, row = BATCH * t, targets[t]
            g0, g1, g2, g3 = g[0, n], g[0, n + 1], g[0, n + 2], g[0, n + 3]
            c = load(context, row, d)
            change0 += g0 * c
            change1 += g1 * c
            change2 += g2 * c
            change3 += g3 * c
            store(context, row, d, c + g0 * h0 + g1 * h1 + g2 * h2 + g3 * h3)
        store(h, 0, d, change0)
        store(h, 1, d, change1)
        store(h, 2, d, change2)
        store(h, 3, d, change3)
    return loss


@inlined
def _move(table: np.ndarray, inputs: Inputs, word: int, changes: np.ndarray, j: int) -> None:
    """As in fastText, every input row receives the whole gradient, not its share of it."""
    for n in range(np.uint64(inputs.bounds[word]), np.uint64(inputs.bounds[word + 1])):
        row, repeats = inputs.rows[n], inputs.repeats[n]
        for d in range(0, table.shape[1], LANES):
            store(table, row, d, load(table, row, d) + repeats * load(changes, j, d))


@inlined
def _pair_up(
    size: int, before: int, near: int, radius: int, negatives: int, scratch: Scratch
) -> int:
    """Set the signs, and return the number of pairs.

    The first `near` targets are a stretch of text, with `size` centres after `before` tokens.
    Negatives follow, and each centre's pairs take them in turn.
    """
    targets, signs, pairs = scratch.targets, scratch.signs, 0
    for j in range(size):
        own, noise = before + j, np.uint64(near)
        for t in range(np.uint64(max(0, own - radius)), np.uint64(min(near, own + radius + 1))):
            if t == own:
                continue
            signs[np.uint64(BATCH * t + j)] = 1
            pairs += 1
            for _ in range(negatives):
                sign = np.float32(-1) if targets[noise] != targets[t] else np.float32(0)
                signs[np.uint64(BATCH * np.int64(noise) + j)] = sign
                noise += np.uint64(1)
    return pairs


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
    """Train on every centre; return the summed loss and the number of pairs."""
    (table, context, inputs), (noise, window, negatives) = model, sampler
    targets, signs, _, h = scratch
    state, pool = random_below(state, len(noise) - POOL)
    loss, pairs, drawn, done = 0.0, 0, 0, 0
    while done < len(centres):
        first, size = centres[done], 1
        while size < min(BATCH, len(centres) - done) and centres[done + size] == first + size:
            size += 1
        for j in range(size):
            upcoming = max(text[first + size + j], 0)
            for n in range(inputs.bounds[upcoming], inputs.bounds[upcoming + 1]):
                _prefetch_row(table, inputs.rows[n])
            _prefetch_row(context, max(text[first + size + j + window], 0))
            compose(table, inputs, text[first + j], h, j)

        state, radius = random_below(state, window)
        radius += 1
        start, stop = first, first + size
        while start > first - radius and text[start - 1] != STOP:
            start -= 1
        while stop < first + size + radius and text[stop] != STOP:
            stop += 1
        near = stop - start
        for t in range(near):
            targets[t] = text[start + t]
        count = near + negatives * min(2 * radius, near - 1)
        for t in range(np.uint64(near), np.uint64(count)):
            state, draw = random_below(state, POOL)
            targets[t] = noise[np.uint64(pool + draw)]
        drawn += count - near
        while drawn >= _DRAWS_PER_SLIDE:
            drawn -= _DRAWS_PER_SLIDE
            pool = pool + 1 if pool + 1 < len(noise) - POOL else 0
            _prefetch_row(context, noise[pool + POOL - 1])

        for n in range(-(-BATCH * count // LANES) * LANES):
            signs[n] = 0
        pairs += _pair_up(size, first - start, near, radius, negatives, scratch)
        if context.shape[1] == _DEFAULT_WIDTH:  # a second copy, compiled for this constant
            loss += step(context, count, rates[done], scratch, _DEFAULT_WIDTH)
        else:
            loss += step(context, count, rates[done], scratch, context.shape[1])
        for j in range(size):
            _move(table, inputs, text[first + j], h, j)
        done += size
    return loss, pairs


@bare_kernel
def compose_all(table: np.ndarray, inputs: Inputs, out: np.ndarray) -> None:
    for word in range(len(out)):
        compose(table, inputs, word, out, word)
