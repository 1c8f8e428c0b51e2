"""The state of a background job. `scheduler.py` decides when each job runs."""

import statistics
import threading
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from engine.progress import Progress
from ui.runtime.cache.cache_keys import Key

_MARKS = 10
_FEWEST_MARKS = 4
_MARK_SECONDS = 0.2


class Pace:
    """How long a job has run, without its pauses, and how long it still needs."""

    def __init__(self) -> None:
        self.spent = 0.0
        self._marks: deque[tuple[float, float]] = deque(maxlen=_MARKS)  # (spent, share)
        self.left: float | None = None
        self._counted = 0.0

    def count(self, now: float, was_running: bool) -> None:
        if was_running:
            self.spent += now - self._counted
        self._counted = now

    def mark(self, share: float) -> None:
        """Update the time left from the median recent speed, since set-up progresses unevenly."""
        then, before = self._marks[-1] if self._marks else (0.0, -1.0)
        gap = max(_MARK_SECONDS, self.spent / (4 * _MARKS))
        if share <= before or (self._marks and self.spent - then < gap):
            return
        self._marks.append((self.spent, share))
        if len(self._marks) >= _FEWEST_MARKS:
            total_times = [(t1 - t0) / (s1 - s0) for (t0, s0), (t1, s1) in pairwise(self._marks)]
            self.left = statistics.median(total_times) * (1 - share)

    def length(self) -> float:
        """Estimate the seconds left, as at least the time since progress was last reported."""
        silent = self.spent - (self._marks[-1][0] if self._marks else 0)
        return max(self.spent if self.left is None else self.left, silent)


@dataclass(eq=False)
class Job:
    key: Key
    title: str
    work: Callable[[Progress], Any]
    lane: str
    owner: str
    about: str = ""  # the corpus and the settings, to tell it from others in a list
    remains: Key | None = None  # the key of its partial result, if it is stopped early
    may_ask: bool = False  # whether a long estimate needs the user's confirmation

    watchers: dict[str, float] = field(default_factory=dict)  # when each was last seen
    askers: set[str] = field(default_factory=set)  # who started it by a click
    stop_requested: bool = False  # one watcher has pressed Stop, and no other has been seen since
    asking: bool = False
    running: bool = False  # False while it is queued or paused

    stage: str = ""
    share: float = 0.0
    pace: Pace = field(default_factory=Pace)
    preview: Any = None  # a run, while it trains
    result: Any = None
    error: Exception | None = None

    created: float = 0.0
    turn_began: float | None = None  # of its latest turn
    ended: float | None = None
    stop: threading.Event = field(default_factory=threading.Event)
    done: threading.Event = field(default_factory=threading.Event)


@dataclass(frozen=True)
class Halt:
    """The reason why a page must not restart some work automatically."""

    message: str
    remains: Key | None = None
