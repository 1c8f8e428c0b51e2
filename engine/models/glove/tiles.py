"""The order in which GloVe visits the cells.

Words are assigned in turn to P shards, which cuts the table into P x P *tiles* whose vectors fit
in a core's cache. Shards form 16 groups, and tiles form 16 x 16 *blocks*. A *round* trains 16
blocks that share no row or column: threads need no locks, and their number changes no result.
The table is symmetric, so one record serves a cell and its mirror image.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np

from engine.compute.kernels import ThreadTeam, kernel, random_below
from engine.progress import Progress

if TYPE_CHECKING:
    from scipy.sparse import csr_array

GROUPS = 16
_TILE_BYTES = 400_000  # of vectors, both sides together
_SMALL_TABLE = 50_000  # cells; under this, one tile and one thread are quickest
_RECORDS_PER_SLICE = 1 << 16


class Tiles:
    """`slots[n]` holds record n's two rows in the model, and `values[n]` its two numbers.

    `rounds[r][t]` lists thread t's tiles in round r, a row each: first record, last record + 1,
    whether mirrored, the steps of the epoch before it, and a running number.
    """

    def __init__(
        self,
        matrix: csr_array,
        dim: int,
        random: np.random.Generator,
        team: ThreadTeam,
        progress: Progress,
    ) -> None:
        size = matrix.shape[0]
        self.small = matrix.nnz <= _SMALL_TABLE
        groups = 1 if self.small else GROUPS
        shards = groups * int(np.ceil(8 * size * dim / _TILE_BYTES / groups))
        shard_of_word = (np.arange(size) % shards).astype(np.int32)
        # The rows of a shard lie together in the model.
        self.slot_of_word = np.argsort(np.argsort(shard_of_word, kind="stable")).astype(np.uint32)
        table = (matrix.indptr, matrix.indices, matrix.data, shard_of_word, self.slot_of_word)

        sizes = np.zeros((shards, shards), np.int64)
        team.share(lambda shard: _measure(table, shard, sizes[shard]), range(shards))
        ends = np.cumsum(sizes).reshape(shards, shards)
        starts = ends - sizes
        self.slots = np.empty((ends[-1, -1], 2), np.uint32)
        self.values = np.empty((ends[-1, -1], 2), np.float32)
        seeds = random.integers(2**63, size=shards, dtype=np.uint64)

        def fill(shard: int) -> None:
            progress.step("Shuffling the cells", shard / shards)
            _fill(table, shard, starts[shard], seeds[shard], self.slots, self.values)

        team.share(fill, range(shards))
        self.count = shards * (shards + 1)
        self.steps = 2 * len(self.slots)
        self.rounds = _schedule(starts, ends, groups, min(team.size, groups), random)

    def transform(
        self, numbers: Callable[[np.ndarray], tuple[np.ndarray, np.ndarray]], team: ThreadTeam
    ) -> None:
        """Replace each record's count by its target and its weight, once and for all."""

        def convert(start: int) -> None:
            part = slice(start, start + _RECORDS_PER_SLICE)
            values, slots = self.values[part], self.slots[part]
            values[:, 0], values[:, 1] = numbers(values[:, 0].copy())
            values[slots[:, 0] == slots[:, 1], 1] /= 2  # its own mirror image, so visited twice

        team.share(convert, range(0, len(self.values), _RECORDS_PER_SLICE))


def _schedule(
    starts: np.ndarray, ends: np.ndarray, groups: int, threads: int, random: np.random.Generator
) -> list[list[np.ndarray]]:
    shards = len(starts)
    p, q = np.nonzero(np.triu(np.ones((shards, shards), bool)))
    row, column, mirrored = np.r_[p, q], np.r_[q, p], np.repeat([0, 1], len(p))
    start, end = np.tile(starts[p, q], 2), np.tile(ends[p, q], 2)
    group = row % groups
    round_ = random.permutation(groups)[(column - row) % groups]
    order = np.lexsort((column, row, group, round_))
    steps = (end - start)[order]
    before = np.cumsum(steps) - steps
    tiles = np.column_stack([start[order], end[order], mirrored[order], before, order])
    round_, thread = round_[order], group[order] % threads
    return [[tiles[(round_ == r) & (thread == t)] for t in range(threads)] for r in range(groups)]


Table = tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray, np.ndarray]


@kernel
def _measure(table: Table, shard: int, sizes: np.ndarray) -> None:
    """Count the records of one row of tiles: those on or above the diagonal."""
    bounds, columns, _, shard_of_word, _ = table
    for i in range(shard, len(shard_of_word), len(sizes)):
        for cell in range(np.uint64(bounds[i]), np.uint64(bounds[i + 1])):
            k = np.uint32(columns[cell])
            other = np.uint32(shard_of_word[k])
            sizes[other] += (other > shard) | ((other == shard) & (k >= i))


@kernel
def _fill(
    table: Table,
    shard: int,
    starts: np.ndarray,
    state: np.uint64,
    slots: np.ndarray,
    values: np.ndarray,
) -> None:
    """Write the records of one row of tiles, and shuffle each tile."""
    bounds, columns, counts, shard_of_word, slot_of_word = table
    ends = starts.copy()
    for i in range(shard, len(shard_of_word), len(starts)):
        for cell in range(np.uint64(bounds[i]), np.uint64(bounds[i + 1])):
            k = np.uint32(columns[cell])
            other = np.uint32(shard_of_word[k])
            if (other > shard) | ((other == shard) & (k >= i)):
                record = np.uint64(ends[other])
                slots[record, 0], slots[record, 1] = slot_of_word[i], slot_of_word[k]
                values[record, 0] = counts[cell]
                ends[other] += 1
    both_slots = slots.reshape(slots.size).view(np.uint64)
    for tile in range(shard, len(starts)):
        for a in range(starts[tile] + 1, ends[tile]):
            state, offset = random_below(state, a - starts[tile] + 1)
            b = starts[tile] + offset
            both_slots[a], both_slots[b] = both_slots[b], both_slots[a]
            values[a, 0], values[b, 0] = values[b, 0], values[a, 0]
