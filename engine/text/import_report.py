"""The import report: how each file was read and what was found. It is stored as JSON."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class FileReport:
    name: str
    how: str = ""
    problem: str = ""  # why the file, or a part of it, was skipped
    documents: int = 0
    columns: tuple[str, ...] = ()  # if the file is a table
    column: str = ""  # the one that was read as text
    joined: bool = False  # whether it became the other files' metadata

    @property
    def is_used(self) -> bool:
        return self.documents > 0 or self.joined


@dataclass(frozen=True)
class Report:
    files: tuple[FileReport, ...] = ()
    headers_and_footers: tuple[str, ...] = ()  # lines that open or close many documents or pages

    @property
    def columns(self) -> list[str]:
        return list(dict.fromkeys(column for file in self.files for column in file.columns))

    @classmethod
    def from_json(cls, saved: Mapping[str, Any]) -> Report:
        """The inverse of `dataclasses.asdict`. Formats 1 and 2 have the lines under "repeats"."""
        found = saved.get("files", ())
        files = (FileReport(**f | {"columns": tuple(f.get("columns", ()))}) for f in found)
        lines = saved.get("headers_and_footers") or saved.get("repeats", {}).get("lines", ())
        return cls(tuple(files), tuple(lines))
