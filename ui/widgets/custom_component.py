"""Mounts a custom component whose script and style sheet lie beside its Python module."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import streamlit as st


def mount(module: str, key: str, data: object, **triggers: Callable[[], None]) -> Any:
    """`module` is the caller's `__file__`. The result has an attribute for each trigger."""
    path = Path(module)
    draw = st.components.v2.component(path.stem, js=_read(path, "js"), css=_read(path, "css"))
    callbacks: dict[str, Any] = {f"on_{name}_change": call for name, call in triggers.items()}
    return draw(data=data, key=state_key(key), **callbacks)


def state_key(key: str) -> str:
    """Escape a key, since Streamlit reserves double underscores and a key may hold any word."""
    return key.replace("_", "_-")


@cache
def _read(module: Path, part: str) -> str:
    return module.with_suffix(f".{part}").read_text("utf-8")
