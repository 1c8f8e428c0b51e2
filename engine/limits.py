"""What the engine refuses, before the memory is taken. docs/limits.md lists the same."""

import sys
from contextlib import suppress
from pathlib import Path

import psutil

from engine.errors import InputError

MAX_TEXT_BYTES = 2_000_000_000  # positions in the text are 32-bit
MAX_TOKEN_CHARACTERS = 100
MAX_WINDOW = 100
MAX_DIM = 1000
MAX_EPOCHS = 10_000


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
    free = free_memory()
    if needed > free:
        raise InputError(
            f"{task} needs about {needed / 1e9:.1f} GB of memory, and {free / 1e9:.1f} GB is free. "
            f"{remedy}"
        )
