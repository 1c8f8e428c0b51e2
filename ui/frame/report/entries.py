"""What a report says of each measure and method. The words are in the two files beside this."""

import tomllib
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import engine
from engine import measures

_NAMES = {getattr(module, name): name for module in (measures, engine) for name in module.__all__}


@dataclass(frozen=True)
class Entry:
    says: str = ""  # a sentence for the methods, with {fields} for the arguments and the result
    cites: tuple[str, ...] = ()  # keys of references.toml
    variable: str = ""  # the result's name in Python, if not the function's
    supporting: bool = False  # reported only if a finding rests on it


def entry(function: Callable[..., Any]) -> Entry:
    """A function goes by its public name, and a method by its class's too."""
    name = _NAMES.get(function, function.__qualname__)
    found = entry_named(name)
    return found if found.variable else Entry(**vars(found) | {"variable": name.split(".")[-1]})


def entry_named(name: str) -> Entry:
    return Entry(**read("methods").get(name, {}))


@cache
def read(name: str) -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name(f"{name}.toml").read_text("utf-8"))
