"""Limits on input size, and checks of free memory. docs/limits.md lists the limits."""

import ctypes
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from engine.errors import InputError

MAX_TEXT_BYTES = 2_000_000_000  # positions in the text are 32-bit
MAX_UNPACKED_BYTES = 2_000_000_000  # in total, for the files that are read together
MAX_FILES = 200_000
MAX_NESTING = 3  # a .gz in a .zip in a .zip
MAX_COLUMNS = 2000
MAX_TOKEN_CHARACTERS = 100
MAX_WINDOW = 100
MAX_DIM = 1000
MAX_THREADS = 1024
MAX_EPOCHS = 10_000
# The parsing subprocess has a time limit per file and a memory limit per upload.
PARSING_SECONDS, PARSING_SECONDS_PER_MB = 60, 30
PARSING_BYTES, PARSING_BYTES_PER_BYTE = 2_000_000_000, 200
_LARGE_BYTES = 50_000_000
_CGROUP = Path("/sys/fs/cgroup")

# For each thread: the bytes that it reserved, and the size of the process at that time.
_reservations: dict[int, tuple[float, int]] = {}
_reservations_lock = threading.Lock()


class TooLarge(InputError):
    """A limit was reached. Unlike an error in a single file, this aborts the whole import."""


def free_memory() -> int:
    """Return the bytes available under the tightest of the machine, container and ulimit limits."""
    room = [psutil.virtual_memory().available]
    if sys.platform == "linux":
        process = psutil.Process()
        used = process.memory_info()
        cap, _ = process.rlimit(psutil.RLIMIT_AS)
        if cap != psutil.RLIM_INFINITY:
            room.append(cap - used.vms)
        with suppress(OSError, ValueError):  # no cgroup, or "max"
            most = int((_CGROUP / "memory.max").read_text())
            fields = (_CGROUP / "memory.stat").read_text().split()
            taken = int(fields[fields.index("anon") + 1])  # by child processes too
            room.append(most - max(taken, used.rss))
    return max(0, min(room))


@contextmanager
def reserving_memory() -> Iterator[None]:
    """Reserve the memory that this thread requires, so that other threads cannot count on it."""
    with _reservations_lock:
        _reservations[threading.get_ident()] = 0, 0
    try:
        yield
    finally:
        with _reservations_lock:
            del _reservations[threading.get_ident()]


def require_memory(needed: float, task: str, advice: str) -> None:
    if needed > _LARGE_BYTES:
        _trim_heap()
    with _reservations_lock:
        thread, free = threading.get_ident(), free_memory()
        others = [entry for other, entry in _reservations.items() if entry[0] and other != thread]
        if others:
            free = max(0, free - _unallocated(others))
            advice += " Other jobs hold memory too, so it may fit when they have ended."
        if needed > free:
            raise TooLarge(
                f"{task} needs about {size_in_words(needed)} of memory, and "
                f"{size_in_words(free)} is free. {advice}"
            )
        if thread in _reservations and needed > _reservations[thread][0]:
            _reservations[thread] = needed, _resident()


def _unallocated(reservations: list[tuple[float, int]]) -> int:
    taken = max(0, _resident() - min(size for _, size in reservations))
    return max(0, int(sum(needed for needed, _ in reservations)) - taken)


def _resident() -> int:
    return psutil.Process().memory_info().rss


def _trim_heap() -> None:
    """Return freed memory to the system. glibc would keep it, yet not reuse it for large arrays."""
    if sys.platform == "linux":
        with suppress(AttributeError):  # another C library
            ctypes.CDLL(None).malloc_trim(0)


def size_in_words(size: float) -> str:
    return f"{size / 1e9:,.1f} GB" if size >= 1e9 else f"{size / 1e6:.0f} MB"
