"""All that the engine knows of jobs: a place to report to, and a stop flag."""

from __future__ import annotations

import threading
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

from engine.errors import Stopped


@dataclass(frozen=True)
class Progress:
    """`report` hears a stage's name and the share done; `preview` sees the result so far."""

    report: Callable[[str, float], None] = lambda stage, share: None
    stop: threading.Event = field(default_factory=threading.Event)
    preview: Callable[[Any], None] | None = None

    def step(self, stage: str, share: float) -> None:
        """Report, or raise `Stopped` if the flag is up."""
        if self.stop.is_set():
            raise Stopped
        self.report(stage, share)

    def part(self, start: float, end: float) -> Progress:
        """A view for a sub-task whose 0 to 1 fills `start` to `end` of the whole."""
        return replace(
            self, report=lambda stage, share: self.report(stage, start + share * (end - start))
        )


SILENT = Progress()
