"""Compiled kernels, kept on disk: compiling those of training takes 8 s.

Numba's `cache=True` raises an error on a damaged file or a folder that cannot be written, and
after an upgrade keeps kernels whose helpers have changed. Here each of these costs one compile.
"""

import hashlib
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numba
import platformdirs
from numba.core import caching
from numba.core.runtime import rtsys


@cache
def _folder() -> Path:
    """Numba notices edits to a kernel's own file only, so the shared helpers name the folder."""
    helpers = b"".join(Path(__file__).with_name(n).read_bytes() for n in ("kernels.py", "simd.py"))
    root = numba.config.CACHE_DIR or platformdirs.user_cache_path("glovelab") / "kernels"
    return Path(root, hashlib.sha256(helpers).hexdigest()[:12])


class _Locator(caching.InTreeCacheLocator):
    """Numba's own setting for the folder would move the cache of every library in the process."""

    def get_cache_path(self) -> str:
        return str(_folder() / self.get_suitable_cache_subpath(self._py_file))

    @classmethod
    def from_function(cls, py_func: Any, py_file: str) -> "_Locator":
        return cls(py_func, py_file)  # the folder is made when there is something to keep


class _Located(caching.CompileResultCacheImpl):
    _locator_classes = (_Locator,)


class KernelCache(caching.FunctionCache):
    _impl_class = _Located

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        try:
            # Numba would first import its whole compiler, which takes a third of a second.
            rtsys.initialize(target_context)
            return self._load_overload(sig, target_context)
        except Exception:  # unpickling a damaged file can raise anything
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, sig: Any, data: Any) -> None:
        with suppress(Exception):  # it reads the index first, which may still be damaged
            super().save_overload(sig, data)
