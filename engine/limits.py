"""What the engine refuses, before the memory is taken. docs/limits.md lists the same."""

import ctypes
import sys
from contextlib import suppress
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
_LARGE_BYTES = 50_000_000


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
            room.append(int(Path("/sys/fs/cgroup/memory.max").read_text()) - used.rss)
    return max(0, min(room))


def require_memory(needed: float, task: str, remedy: str) -> None:
    if needed > _LARGE_BYTES:
        _hand_back_freed_memory()
    free = free_memory()
    if needed > free:
        raise TooLarge(
            f"{task} needs about {_size(needed)} of memory, and {_size(free)} is free. {remedy}"
        )


def _hand_back_freed_memory() -> None:
    """glibc keeps what earlier steps freed, cannot fit a large array into it, and so adds to it."""
    if sys.platform == "linux":
        with suppress(AttributeError):  # another C library
            ctypes.CDLL(None).malloc_trim(0)


def _size(size: float) -> str:
    return f"{size / 1e9:,.1f} GB" if size >= 1e9 else f"{size / 1e6:.0f} MB"
