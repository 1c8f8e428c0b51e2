"""The keys that identify results in the cache and in the job scheduler."""

import hashlib
import itertools
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, fields, is_dataclass
from functools import partial
from types import FunctionType, MethodType
from typing import Any

import numpy as np

from engine.vocabulary import Vocabulary

_serials = itertools.count()
_PLAIN = frozenset({str, int, float, bool, bytes, type(None)})


@dataclass(frozen=True)
class Key:
    maker: Hashable  # a function, or the name of a source's part, such as "counts" or "run"
    arguments: Hashable = ()
    source: str = ""  # the sample or upload that it is a part of, and is deleted with


def key_of(function: Callable[..., Any], *args: Any, **options: Any) -> Key:
    """The key of a call: the function's full name, and its arguments."""
    return Key(_name(function), (_name(args), _name(dict(sorted(options.items())))))


def serial(value: object) -> int:
    """Return a number that identifies one object. Unlike `id`, it is never reused."""
    return vars(value).setdefault("_serial", next(_serials))


def _name(value: Any) -> Hashable:
    """Return a hashable form of a value. It includes the type, since 1, 1.0 and True are equal."""
    kind = type(value)
    if kind in _PLAIN:
        return kind.__name__, value
    return kind.__module__, kind.__qualname__, _content(value)


def _content(value: Any) -> Hashable:
    """Settings are named by what they hold; corpora, counts and vectors by a serial number."""
    if isinstance(value, FunctionType):
        # The name of a lambda or nested function does not say what it computes, so none is shared.
        return value if "<" in value.__qualname__ else (value.__module__, value.__qualname__)
    if isinstance(value, MethodType):
        return _name((value.__func__, value.__self__))
    if isinstance(value, partial):
        return key_of(value.func, *value.args, **value.keywords)
    if isinstance(value, np.ndarray):
        if value.dtype.hasobject:
            return _name(value.tolist())
        return value.shape, value.dtype.str, hashlib.sha256(value.tobytes()).digest()
    if isinstance(value, Vocabulary):
        return serial(value)
    if isinstance(value, Mapping):
        return tuple(map(_name, value.items()))
    if isinstance(value, set | frozenset):
        return frozenset(map(_name, value))
    if isinstance(value, tuple | list):
        return tuple(item if type(item) is str else _name(item) for item in value)
    if isinstance(value, slice):
        return value.start, value.stop, value.step
    by_value = type(value).__eq__ is not object.__eq__
    if is_dataclass(value) and by_value:
        return tuple(_name(getattr(value, field.name)) for field in fields(value))
    if isinstance(value, Hashable) and (by_value or isinstance(value, type)):
        return value
    return serial(value) if hasattr(value, "__dict__") else value
