"""The calls whose results a page has used. Its report is written from them."""

from collections.abc import Callable, Mapping
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any, TypeVar

Value = TypeVar("Value")


@dataclass(frozen=True, eq=False)
class Call:
    function: Callable[..., Any]
    args: tuple[Any, ...]
    options: Mapping[str, Any]
    result: Any


_calls: ContextVar[list[Call] | None] = ContextVar("calls", default=None)


def begin(calls: list[Call]) -> None:
    """From now on, this thread's calls are added to the list."""
    _calls.set(calls)


def record(result: Value, function: Callable[..., Any], /, *args: Any, **options: Any) -> Value:
    if (calls := _calls.get()) is not None:
        calls.append(Call(function, args, options, result))
    return result
