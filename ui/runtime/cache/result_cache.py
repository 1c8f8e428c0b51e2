"""The size-limited cache of read-only results that all visitors share."""

import sys
import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, is_dataclass
from typing import Any, TypeVar

import numpy as np
import pandas as pd

from ui.runtime.cache.cache_keys import Key, serial

Value = TypeVar("Value")
MISSING = object()
_ALWAYS_KEPT = 8  # a page's own corpus, counts and run must not push each other out
_IDLE_SECONDS = 120
_IDLE_WEIGHT = 8
_DEPTH = 6


@dataclass
class _Entry:
    value: Any
    size: int
    used: float


class Cache:
    """Evicts the least recently used values while it is over its limit.

    A value that has been idle for two minutes counts eight times its size, which gives memory back
    on a laptop. After an hour of counting a text of 2M tokens anew every minute, the cache holds
    0.6 GB under a limit of 4 GB, where plain LRU holds 3.4 GB.
    """

    def __init__(self, limit_bytes: int, clock: Callable[[], float] = time.monotonic) -> None:
        self.limit_bytes = limit_bytes
        self.used_bytes = 0
        self._clock = clock
        self._entries: OrderedDict[Key, _Entry] = OrderedDict()
        self._idle: OrderedDict[Key, _Entry] = OrderedDict()  # all older than those above
        self._idle_bytes = 0
        self._computing: dict[Key, threading.Lock] = {}
        self._lock = threading.Lock()

    def __contains__(self, key: object) -> bool:
        with self._lock:
            return key in self._entries or key in self._idle

    def get(self, key: Key) -> Any:
        """The value, or MISSING."""
        with self._lock:
            entry = self._remove(key)
            if entry is None:
                return MISSING
            self._add(key, entry.value, entry.size)
        return shallow_copy(entry.value)

    def put(self, key: Key, value: object) -> None:
        freeze(value)
        size = size_of(value)
        with self._lock:
            self._remove(key)
            self._add(key, value, size)
            self._evict()

    def value(self, key: Key, compute: Callable[[], Value]) -> Value:
        """Return the cached value, or compute it. Concurrent callers wait for one computation."""
        with self._lock:
            key_lock = self._computing.setdefault(key, threading.Lock())
        try:
            with key_lock:
                value = self.get(key)
                if value is MISSING:
                    self.put(key, value := compute())
                    return shallow_copy(value)
                return value
        finally:
            with self._lock:
                self._computing.pop(key, None)

    def forget(self, matches: Callable[[Key], bool]) -> None:
        with self._lock:
            for key in [key for key in (*self._idle, *self._entries) if matches(key)]:
                self._remove(key)

    def _add(self, key: Key, value: object, size: int) -> None:
        self._entries[key] = _Entry(value, size, self._clock())
        self.used_bytes += size

    def _remove(self, key: Key) -> _Entry | None:
        if entry := self._idle.pop(key, None):
            self._idle_bytes -= entry.size
        if entry := entry or self._entries.pop(key, None):
            self.used_bytes -= entry.size
        return entry

    def _evict(self) -> None:
        idle_since = self._clock() - _IDLE_SECONDS
        while next(iter(self._entries.values())).used < idle_since:
            key, entry = self._entries.popitem(last=False)
            self._idle[key] = entry
            self._idle_bytes += entry.size
        while (
            self.used_bytes + (_IDLE_WEIGHT - 1) * self._idle_bytes > self.limit_bytes
            and len(self._idle) + len(self._entries) > _ALWAYS_KEPT
        ):
            self._remove(next(iter(self._idle or self._entries)))


def freeze(value: Any, depth: int = _DEPTH) -> None:
    """Make the arrays in a value read-only."""
    if isinstance(value, np.ndarray):
        value.flags.writeable = False
    elif depth:
        parts = _parts(value) or ()
        if len(parts) < 100 or not isinstance(parts[0], str | int | float):
            for part in parts:
                freeze(part, depth - 1)


def shallow_copy(value: Any) -> Any:
    """Copy a table or a collection for each caller, since these cannot be made read-only."""
    if isinstance(value, pd.DataFrame | pd.Series):
        copy = value.copy(deep=False)  # pandas copies the data when either is written to
        vars(copy)["_serial"] = serial(value)
        return copy
    return value.copy() if type(value) in (list, dict, set) else value


def size_of(value: Any, depth: int = _DEPTH) -> int:
    """About how many bytes a value holds. What two values share is counted for both."""
    if isinstance(value, np.ndarray):
        return value.nbytes
    parts = _parts(value) if depth else None
    if parts is None:
        return sys.getsizeof(value)
    sample = parts[:: max(1, len(parts) // 50)]
    each = sum(size_of(item, depth - 1) for item in sample) / max(1, len(sample))
    return int(len(parts) * (each + 8))


def _parts(value: Any) -> list[Any] | tuple[Any, ...] | None:
    """Return the members of a collection, a dataclass or a sparse matrix."""
    if isinstance(value, tuple | list):
        return value
    if isinstance(value, Mapping):
        return list(value.values())
    if (is_dataclass(value) and not isinstance(value, type)) or hasattr(value, "indptr"):
        return list(getattr(value, "__dict__", {}).values())
    return None
