"""The GloVe kernel in cells a second, beside the same memory accesses with no arithmetic.

python -m benchmarks.kernel TEXT
"""

import statistics
import sys
import time
from collections.abc import Callable
from functools import partial

import numpy as np

import engine
from engine.compute.kernels import bare_kernel, team
from engine.compute.simd import LANES, load, store
from engine.models.glove.method import GloVeTrainer, Side
from engine.progress import SILENT

REPEATS = 9


@bare_kernel
def swap_rows(w: Side, c: Side, slots: np.ndarray, values: np.ndarray, tiles: np.ndarray) -> None:
    """Read and write all that a step does. Swapping keeps the compiler from dropping any of it."""
    for tile in range(len(tiles)):
        start, stop, mirrored, _, _ = tiles[tile]
        for cell in range(start, stop):
            i, k = slots[cell, mirrored], slots[cell, 1 - mirrored]
            for d in range(0, w.vectors.shape[1], LANES):
                w_i, c_k = load(w.vectors, i, d), load(c.vectors, k, d)
                store(w.vectors, i, d, c_k)
                store(c.vectors, k, d, w_i)
            w.scalars[i, 0], c.scalars[k, 0] = c.scalars[k, 0], w.scalars[i, 0]
            w.scalars[i, 1], c.scalars[k, 1] = values[cell, 0], values[cell, 1]


def accesses_only(trainer: GloVeTrainer) -> None:
    def swap(shares: list[np.ndarray], member: int) -> None:
        tiles = trainer.tiles
        swap_rows(trainer.centre, trainer.context, tiles.slots, tiles.values, shares[member])

    for shares in trainer.tiles.rounds:
        trainer.team.run(partial(swap, shares))


def main(text: str) -> None:
    counts = engine.count(engine.read_corpus([text]), 15, "harmonic", 5)
    with team(1) as one, team(2) as two:
        work: dict[tuple[str, int], Callable[[], object]] = {}
        for workers in (one, two):
            real, idle = (GloVeTrainer(counts, engine.GloVe(), workers, SILENT) for _ in range(2))
            work["kernel", workers.size] = partial(real.epoch, 0, lambda share: None)
            work["accesses only", workers.size] = partial(accesses_only, idle)
        seconds: dict[tuple[str, int], list[float]] = {name: [] for name in work}
        for _ in range(1 + REPEATS):  # in turns, so that a slow moment hits all alike
            for name, epoch in work.items():
                began = time.perf_counter()
                epoch()
                seconds[name].append(time.perf_counter() - began)
    for kind in ("kernel", "accesses only"):
        slow, fast = (counts.matrix.nnz / statistics.median(seconds[kind, n][1:]) for n in (1, 2))
        print(
            f"{kind:14} {slow / 1e6:5.0f} M cells/s on one thread, "
            f"{fast / 1e6:.0f} M on two: {fast / slow:.2f} times"
        )


if __name__ == "__main__":
    main(sys.argv[1])
