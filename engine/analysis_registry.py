"""`@analysis` declares a function that pages call, with its sentences for a methods paragraph.

Its entry in `engine.measures`, and its methods and Python in a report, all come from this.
"""

import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from types import SimpleNamespace
from typing import Any, TypeAlias, TypeVar

Function = TypeVar("Function", bound=Callable[..., Any])
Arguments: TypeAlias = SimpleNamespace  # a call's arguments by name, and its `result`
Description: TypeAlias = str | Callable[[Arguments], str]

_MOST_QUOTED = 30


@dataclass(frozen=True)
class Analysis:
    function: Callable[..., Any]
    description: Description
    supporting: bool
    references: Mapping[str, str]

    def describe(self, args: Sequence[Any], options: Mapping[str, Any], result: Any) -> str:
        if isinstance(self.description, str):
            return self.description
        given = inspect.signature(self.function).bind(*args, **options)
        given.apply_defaults()
        return self.description(Arguments(**given.arguments, result=result))


ANALYSES: dict[Callable[..., Any], Analysis] = {}


def analysis(
    description: Description = "",
    *,
    supporting: bool = False,
    references: Mapping[str, str] | None = None,
) -> Callable[[Function], Function]:
    """Register the function, which is returned unchanged.

    The description cites a work as "[Dunning 1993]": a key of `references.toml`, or of its own
    `references`. A `supporting` analysis is reported only if a finding depends on its result.
    """

    def register(function: Function) -> Function:
        ANALYSES[function] = Analysis(function, description, supporting, references or {})
        return function

    return register


def listed(settings: Mapping[str, object]) -> str:
    """Format settings as "window = 5, min_count = 1"."""
    return ", ".join(f"{name} = {'default' if v is None else v}" for name, v in settings.items())


def quoted(words: str | Iterable[str | Sequence[str]]) -> str:
    """Put a word, or a list of words or pairs, in quotation marks. A long list is truncated."""
    if isinstance(words, str):
        return f"“{words}”"
    items = [quoted(item if isinstance(item, str) else "–".join(item)) for item in words]
    more = f" and {len(items) - _MOST_QUOTED:,} more" if len(items) > _MOST_QUOTED else ""
    return ", ".join(items[:_MOST_QUOTED]) + more
