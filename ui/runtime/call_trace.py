"""The calls whose results a page has used. Its report is written from them.

They are recorded for each page, and not on the results, which all visitors share.
"""

import inspect
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any, TypeVar

Value = TypeVar("Value")


@dataclass(frozen=True, eq=False)
class Call:
    function: Callable[..., Any]
    args: tuple[Any, ...]  # for a method, its object comes first
    options: Mapping[str, Any]
    result: Any


_calls: ContextVar[list[Call] | None] = ContextVar("calls", default=None)


def begin(calls: list[Call]) -> None:
    """From now on, this thread's calls are added to the list."""
    _calls.set(calls)


def record(result: Value, function: Callable[..., Any], /, *args: Any, **options: Any) -> Value:
    if inspect.ismethod(function):
        args, function = (function.__self__, *args), function.__func__
    if (calls := _calls.get()) is not None:
        calls.append(Call(function, args, options, result))
    return result


@contextmanager
def unreported() -> Iterator[None]:
    """Leave the enclosed calls, such as those for suggestions, out of the report."""
    token = _calls.set(None)
    try:
        yield
    finally:
        _calls.reset(token)
