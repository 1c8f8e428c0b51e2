"""Progress reporting and cancellation for long computations."""

from __future__ import annotations

import threading
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

from engine.errors import Stopped


@dataclass(frozen=True)
class Progress:
    """`report` gets a stage's name and the fraction done; `preview` gets partial results."""

    report: Callable[[str, float], None] = lambda stage, share: None
    stop: threading.Event = field(default_factory=threading.Event)
    preview: Callable[[Any], None] | None = None

    def step(self, stage: str, share: float) -> None:
        """Report progress, or raise `Stopped` if a stop was requested."""
        if self.stop.is_set():
            raise Stopped
        self.report(stage, share)

    def part(self, start: float, end: float) -> Progress:
        """Return a `Progress` for a subtask, with its 0 to 1 mapped onto `start` to `end`."""
        return replace(
            self, report=lambda stage, share: self.report(stage, start + share * (end - start))
        )


SILENT = Progress()
