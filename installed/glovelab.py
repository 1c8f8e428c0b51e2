"""GloVe Lab as installed: the `glovelab` command, and `from glovelab import engine`.

The wheel holds the project's tree in this package's folder. Its modules keep the names that they
have in a checkout, because Numba's cache breaks when one file is imported under two names.
"""

import importlib
import sys
from pathlib import Path
from types import ModuleType

_ROOT = str(Path(__file__).parent)
__path__: list[str] = []  # so `glovelab.engine` can never be loaded as a second copy


def main() -> None:
    sys.path.insert(0, _ROOT)
    from ui.runtime.launch import main as launch

    launch()


def __getattr__(name: str) -> ModuleType:
    if name != "engine":
        raise AttributeError(f"module 'glovelab' has no attribute '{name}'")
    sys.path.insert(0, _ROOT)  # only for a moment, or it would hide a script's own app.py
    try:
        engine = importlib.import_module("engine")
    finally:
        sys.path.remove(_ROOT)
    if not str(engine.__file__).startswith(_ROOT):
        raise ImportError(f"Another module named engine is in use: {engine.__file__}")
    return engine
