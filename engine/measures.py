"""The analyses that pages run and reports call. See docs/measures.md.

It holds every function that is declared with `@analysis`. Each has an example, which takes `engine`
and `measures` as imported.

>>> counts = engine.count(engine.sample("four-sentences").corpus(), window=1)
>>> measures.table_size(counts).cells == counts.matrix.nnz
True
"""

import importlib
import pkgutil
from functools import cache
from typing import Any

import engine
from engine import analysis
from engine.analysis_registry import ANALYSES
from engine.counts.count_matrix import Counting
from engine.text import data_quality, structure


@cache
def _import_analyses() -> None:
    """Import the analyses on first use, so that a program that needs none starts sooner."""
    for package in (analysis, data_quality, structure):
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            importlib.import_module(module.name)


def _measures() -> dict[str, Any]:
    _import_analyses()
    found = {each.__qualname__: each for each in [Counting, *ANALYSES]}
    return {name: found[name] for name in found if "." not in name and name not in engine.__all__}


def __dir__() -> list[str]:
    return sorted(_measures())


def __getattr__(name: str) -> Any:
    if name == "__all__":
        return __dir__()
    if name.startswith("_") or name not in _measures():
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return _measures()[name]
