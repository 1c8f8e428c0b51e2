"""The input (`File`) and the output (`Content`) of every reader."""

from __future__ import annotations

from dataclasses import dataclass, replace

from engine.progress import SILENT, Progress
from engine.text.document import Document


@dataclass(frozen=True)
class File:
    name: str
    data: bytes
    column: str | None = None  # the text column asked for, if this is a table
    encoding: str | None = None  # None to detect it
    progress: Progress = SILENT
    header: bool | None = None  # whether a table starts with names; None to tell from its rows
    every_row: bool = False  # whether a table's rows without text are kept too

    def step(self, share: float) -> None:
        self.progress.step("Reading files", share)


@dataclass(frozen=True)
class Content:
    documents: list[Document]
    how: str  # describes the format and the choices made in reading it
    problem: str = ""  # set if some of the text could not be read, or may be misread
    columns: tuple[str, ...] = ()  # if the file is a table
    column: str = ""  # the one that was read as text

    def noting(self, how: str = "", problem: str = "") -> Content:
        how, problem = f"{self.how} {how}".strip(), f"{problem} {self.problem}".strip()
        return replace(self, how=how, problem=problem)
