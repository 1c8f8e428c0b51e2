"""GloVe Lab: word vectors with nothing hidden. Its API is `from glovelab import engine`."""

import importlib
from types import ModuleType
from typing import TYPE_CHECKING

from ui.runtime.launch import main
from ui.runtime.version import __version__

__all__ = ["__version__", "engine", "main"]

if TYPE_CHECKING:
    import engine
else:

    def __getattr__(name: str) -> ModuleType:
        """The engine is loaded on first use, so that `glovelab --help` answers at once."""
        if name != "engine":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return importlib.import_module(f"{__name__}.engine")
