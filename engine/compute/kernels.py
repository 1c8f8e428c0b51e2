"""How kernels are compiled, and how they are spread over threads.

Kernels release the GIL and run on Python threads. Numba's `parallel=True` is not used: on its
workqueue layer, two threads inside one kernel abort the process, and a server overlaps threads.
"""

import os
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from typing import Any, TypeVar

import numba
import numpy as np

from engine.compute.kernel_cache import KernelCache
from engine.errors import require_whole
from engine.limits import MAX_THREADS

Result = TypeVar("Result")
Kernel = Callable[..., Any]
Float32 = Any  # in a kernel: NumPy's stubs would let it widen, and Numba keeps it narrow

# All of fastmath but "nnan" and "ninf", which would delete the checks for divergence.
_FAST_MATH = {"reassoc", "contract", "arcp", "nsz", "afn"}
_OPTIONS: dict[str, Any] = {"nogil": True, "fastmath": _FAST_MATH, "error_model": "numpy"}


def kernel(function: Kernel, **options: bool) -> Kernel:
    """Compile on first use, and keep the result on disk."""
    compiled = numba.njit(**_OPTIONS, **options)(function)
    compiled._cache = KernelCache(function)
    return compiled


def bare_kernel(function: Kernel) -> Kernel:
    """A kernel that allocates nothing, so that its slices need no atomic reference counts."""
    return kernel(function, _nrt=False)


def inlined(function: Kernel) -> Kernel:
    """A piece of a kernel. It is bare too."""
    return numba.njit(forceinline=True, _nrt=False, **_OPTIONS)(function)


@inlined
def random_below(state: np.uint64, bound: int) -> tuple[np.uint64, int]:
    """The next state of a linear congruential generator, and a number in [0, bound)."""
    state = state * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
    high = state >> np.uint64(32)
    return state, np.int64((high * np.uint64(bound)) >> np.uint64(32))  # type: ignore[return-value]


def default_threads() -> int:
    available = os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else None
    return min(len(available) if available else os.cpu_count() or 1, 16)


class ThreadTeam:
    """A fixed number of threads, the caller's among them, that work side by side."""

    def __init__(self, size: int, pool: ThreadPoolExecutor) -> None:
        self.size = size
        self._pool = pool

    def run(self, work: Callable[[int], Result], members: int | None = None) -> list[Result]:
        """Call `work(0)`, `work(1)`, ... at once, one call a thread, and wait for all."""
        others = [self._pool.submit(work, member) for member in range(1, members or self.size)]
        return [work(0), *(other.result() for other in others)]

    def share(self, work: Callable[[int], None], tasks: range) -> None:
        """Call `work` for every task; a thread that is free takes the next."""

        def take(queue: Iterator[int], _member: int) -> None:
            for task in queue:
                work(task)

        self.run(partial(take, iter(tasks)), max(1, min(self.size, len(tasks))))


@contextmanager
def team(threads: int | None) -> Iterator[ThreadTeam]:
    size = threads or default_threads()
    require_whole("threads", size, 1, MAX_THREADS)
    with ThreadPoolExecutor(max(1, size - 1), thread_name_prefix="kernel") as pool:
        yield ThreadTeam(size, pool)


def even_cuts(cumulative_cost: np.ndarray, cost_per_slice: float) -> np.ndarray:
    """Bounds of consecutive slices of about equal cost. `cumulative_cost` starts at 0."""
    marks = np.arange(0, cumulative_cost[-1], cost_per_slice)
    return np.unique([0, *np.searchsorted(cumulative_cost, marks), len(cumulative_cost) - 1])
