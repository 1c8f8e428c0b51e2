"""What the engine refuses, before the memory is taken. docs/limits.md lists the same."""

import ctypes
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from engine.errors import InputError

MAX_TEXT_BYTES = 2_000_000_000  # positions in the text are 32-bit
MAX_UNPACKED_BYTES = 2_000_000_000  # of all files of one reading
MAX_FILES = 200_000
MAX_NESTING = 3  # a .gz in a .zip in a .zip
MAX_COLUMNS = 2000
MAX_TOKEN_CHARACTERS = 100
MAX_WINDOW = 100
MAX_DIM = 1000
MAX_THREADS = 1024
MAX_EPOCHS = 10_000
# What the app's child process may take: time for each file, and memory for all files of an upload.
PARSING_SECONDS, PARSING_SECONDS_PER_MB = 60, 30
PARSING_BYTES, PARSING_BYTES_PER_BYTE = 2_000_000_000, 200
_LARGE_BYTES = 50_000_000
_CGROUP = Path("/sys/fs/cgroup")

# By thread: the bytes that its task was promised, and the size of the process at that time.
_promises: dict[int, tuple[float, int]] = {}
_promising = threading.Lock()


class TooLarge(InputError):
    """A limit was reached. Unlike a fault in one file among many, this ends the whole reading."""


def free_memory() -> int:
    """Bytes that this process can still take: the least that machine, container or ulimit allow."""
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
    """Count what this thread requires against other threads, even before it is taken."""
    with _promising:
        _promises[threading.get_ident()] = 0, 0
    try:
        yield
    finally:
        with _promising:
            del _promises[threading.get_ident()]


def require_memory(needed: float, task: str, remedy: str) -> None:
    if needed > _LARGE_BYTES:
        _hand_back_freed_memory()
    with _promising:
        thread, free = threading.get_ident(), free_memory()
        others = [promise for other, promise in _promises.items() if promise[0] and other != thread]
        if others:
            free = max(0, free - _not_yet_taken(others))
            remedy += " Other jobs hold memory too, so it may fit when they have ended."
        if needed > free:
            raise TooLarge(
                f"{task} needs about {size_in_words(needed)} of memory, and "
                f"{size_in_words(free)} is free. {remedy}"
            )
        if thread in _promises and needed > _promises[thread][0]:
            _promises[thread] = needed, _resident()


def _not_yet_taken(promises: list[tuple[float, int]]) -> int:
    taken = max(0, _resident() - min(size for _, size in promises))
    return max(0, int(sum(needed for needed, _ in promises)) - taken)


def _resident() -> int:
    return psutil.Process().memory_info().rss


def _hand_back_freed_memory() -> None:
    """glibc keeps what earlier steps freed, cannot fit a large array into it, and so adds to it."""
    if sys.platform == "linux":
        with suppress(AttributeError):  # another C library
            ctypes.CDLL(None).malloc_trim(0)


def size_in_words(size: float) -> str:
    return f"{size / 1e9:,.1f} GB" if size >= 1e9 else f"{size / 1e6:.0f} MB"
