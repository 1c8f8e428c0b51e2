"""The ids of the library's items, and the records that list its sources and runs."""

import re
import secrets
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from engine.storage.item_store import Item, digest

_SOURCE_ID = re.compile("[0-9a-f]{32}")
_SELECTION_PREFIX = "selection-"


@dataclass(frozen=True)
class Source:
    id: str
    title: str
    kind: Literal["text", "vectors"]
    tokens: int  # 0 for vectors
    words: int
    bytes: int
    details: Mapping[str, Any]
    created: float  # seconds since 1970


@dataclass(frozen=True)
class SavedRun:
    source_id: str  # or a sample's name
    name: str
    losses: tuple[float, ...]
    seconds: float
    stopped: bool
    bytes: int
    created: float
    title: str = ""  # the owner's own name for it


def new_id() -> str:
    return secrets.token_hex(16)


def is_upload(source_id: str) -> bool:
    """Whether this is an upload's id, and not a sample's name."""
    return _SOURCE_ID.fullmatch(source_id) is not None


def join_run_name(selection_tag: str, recipe_name: str) -> str:
    """A run on part of a text is named by that part's tag and by its recipe."""
    return f"{_SELECTION_PREFIX}{selection_tag}:{recipe_name}" if selection_tag else recipe_name


def split_run_name(name: str) -> tuple[str, str]:
    """Return the selection's tag, or "", and the recipe's name."""
    if not name.startswith(_SELECTION_PREFIX):
        return "", name
    tag, _, recipe_name = name.removeprefix(_SELECTION_PREFIX).partition(":")
    return tag, recipe_name


def run_key(source_id: str, name: str) -> str:
    return f"run-{digest(digest(source_id) + name)}"


def source_of(item: Item) -> Source:
    facts = ("title", "kind", "tokens", "words", "details", "created")
    return Source(id=item.key, bytes=item.bytes, **{fact: item.record[fact] for fact in facts})


def run_of(item: Item, title: str) -> SavedRun:
    facts = {f: item.record[f] for f in ("source_id", "name", "seconds", "stopped", "created")}
    return SavedRun(losses=tuple(item.record["losses"]), bytes=item.bytes, title=title, **facts)
