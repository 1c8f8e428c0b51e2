"""One cache for every visitor, bounded in bytes. Its values are never changed."""

import hashlib
import itertools
import sys
import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable, Mapping
from dataclasses import fields, is_dataclass
from pathlib import PurePath
from types import FunctionType, MethodType
from typing import Any, TypeVar

import numpy as np

from engine.vocabulary import Vocabulary

Value = TypeVar("Value")
MISSING = object()
_ALWAYS_KEPT = 8  # a page's own corpus, counts and run must not push each other out
_serials = itertools.count()


class Cache:
    def __init__(self, limit_bytes: int) -> None:
        self.limit_bytes = limit_bytes
        self.used_bytes = 0
        self._entries: OrderedDict[Hashable, tuple[Any, int]] = OrderedDict()
        self._computing: dict[Hashable, threading.Lock] = {}
        self._lock = threading.Lock()

    def get(self, key: Hashable) -> Any:
        """The value, or MISSING."""
        with self._lock:
            if key not in self._entries:
                return MISSING
            self._entries.move_to_end(key)
            return self._entries[key][0]

    def put(self, key: Hashable, value: object) -> None:
        size = size_of(value)
        with self._lock:
            self.used_bytes += size - self._entries.pop(key, (None, 0))[1]
            self._entries[key] = value, size
            while self.used_bytes > self.limit_bytes and len(self._entries) > _ALWAYS_KEPT:
                self.used_bytes -= self._entries.popitem(last=False)[1][1]

    def value(self, key: Hashable, compute: Callable[[], Value]) -> Value:
        """Compute once: whoever asks meanwhile waits for the same result."""
        with self._lock:
            turn = self._computing.setdefault(key, threading.Lock())
        try:
            with turn:
                value = self.get(key)
                if value is MISSING:
                    self.put(key, value := compute())
                return value
        finally:
            with self._lock:
                self._computing.pop(key, None)

    def forget(self, matches: Callable[[Any], bool]) -> None:
        with self._lock:
            for key in [key for key in self._entries if matches(key)]:
                self.used_bytes -= self._entries.pop(key)[1]


def key_of(value: Any) -> Hashable:
    """Settings are named by what they hold; corpora, counts and vectors by a serial number."""
    if value is None or isinstance(value, str | bytes | int | float | np.generic | PurePath | type):
        return value
    if isinstance(value, FunctionType):
        captured = [cell.cell_contents for cell in value.__closure__ or ()]
        return value.__code__.co_filename, value.__code__.co_firstlineno, key_of(captured)
    if isinstance(value, MethodType):
        return key_of(value.__func__), key_of(value.__self__)
    if isinstance(value, np.ndarray):
        return value.shape, value.dtype.str, hashlib.sha256(value.tobytes()).digest()
    if isinstance(value, Mapping):
        return tuple((key, key_of(item)) for key, item in value.items())
    if isinstance(value, set | frozenset):
        return frozenset(value)
    if isinstance(value, tuple | list | range) and not isinstance(value, Vocabulary):
        return tuple(map(key_of, value))
    if is_dataclass(value) and type(value).__eq__ is not object.__eq__:
        return type(value).__name__, *(key_of(getattr(value, f.name)) for f in fields(value))
    return "object", vars(value).setdefault("_serial", next(_serials))


def size_of(value: Any, depth: int = 6) -> int:
    """About how many bytes a value holds. What two values share is counted for both."""
    if isinstance(value, np.ndarray):
        return value.nbytes
    if isinstance(value, Mapping):
        value = list(value.values())
    if depth and isinstance(value, tuple | list):
        sample = value[:: max(1, len(value) // 50)]
        each = sum(size_of(item, depth - 1) for item in sample) / max(1, len(sample))
        return int(len(value) * (each + 8))
    if depth and (is_dataclass(value) or hasattr(value, "indptr")):
        return size_of(getattr(value, "__dict__", {}), depth - 1)
    return sys.getsizeof(value)
