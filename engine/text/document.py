"""The `Document` class, which every reader returns."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Document:
    """A file or a table's row. Windows never cross from one document to the next."""

    name: str
    text: str
    metadata: Mapping[str, str] = field(default_factory=dict)
    headings: tuple[str, ...] = ()  # the lines of `text` that its format marks as chapters
