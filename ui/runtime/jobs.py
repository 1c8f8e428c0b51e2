"""Slow work, on bounded pools outside any page's script.

A job is named by what it computes, so a reload, a second tab or thirty students find the same one.
Each lane has its own threads, so a toy never waits behind a long run. Within a lane, the visitor
who was served longest ago goes next.
"""

import logging
import threading
import time
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from typing import Any

from engine.errors import InputError, Stopped
from engine.models.run import Run
from engine.progress import Progress

_FINISHED_SECONDS = 20  # how long a finished job stays, so that its watchers see how it ended
_ABANDONED_SECONDS = 30  # a queued job that a page started by itself, and nobody looks at


@dataclass(eq=False)
class Job:
    key: Hashable
    title: str
    work: Callable[[Progress], Any]
    lane: str
    owner: str
    asked_for: bool = False  # started by a click: it runs even if nobody watches
    watchers: set[str] = field(default_factory=set)
    stage: str = ""
    share: float = 0.0
    preview: Run | None = None
    result: Any = None
    error: Exception | None = None
    created: float = field(default_factory=time.monotonic)
    seen: float = field(default_factory=time.monotonic)
    started: float | None = None
    ended: float | None = None
    stop: threading.Event = field(default_factory=threading.Event)
    done: threading.Event = field(default_factory=threading.Event)

    def seconds_left(self) -> float | None:
        elapsed = time.monotonic() - self.started if self.started else 0
        return (
            elapsed * (1 - self.share) / self.share if elapsed > 1 and self.share > 0.05 else None
        )

    def run(self) -> None:
        def report(stage: str, share: float) -> None:
            self.stage, self.share = stage, min(1.0, max(self.share, share))

        try:
            self.result = self.work(
                Progress(report, self.stop, lambda run: setattr(self, "preview", run))
            )
        except (InputError, Stopped) as error:
            self.error = error.with_traceback(None)
        except Exception as error:
            logging.getLogger(__name__).exception("%s failed", self.title)
            self.error = error.with_traceback(None)
        self.finish()

    def finish(self) -> None:
        self.ended, self.preview = time.monotonic(), None
        self.done.set()


class Jobs:
    def __init__(self, lanes: Mapping[str, int]) -> None:
        self._jobs: dict[Hashable, Job] = {}
        self._queue: list[Job] = []
        self._served: dict[str, float] = {}
        self._changed = threading.Condition()
        for lane, threads in lanes.items():
            for _ in range(threads):
                threading.Thread(target=self._serve, args=(lane,), daemon=True).start()

    def find(self, key: Hashable) -> Job | None:
        with self._changed:
            now = time.monotonic()
            for old in list(self._jobs.values()):
                if old.ended and now - old.ended > _FINISHED_SECONDS:
                    del self._jobs[old.key]
            return self._jobs.get(key)

    def submit(self, new: Job) -> Job:
        """Queue the job, or join the one that has the same key."""
        with self._changed:
            job = self.find(new.key)
            if job is None:
                job = self._jobs[new.key] = new
                self._queue.append(job)
                self._changed.notify_all()
            job.watchers.add(new.owner)
            job.asked_for |= new.asked_for
            job.seen = time.monotonic()
            return job

    def leave(self, job: Job, visitor: str) -> bool:
        """Stop watching. The job itself stops only if nobody else wants it; says whether it did."""
        with self._changed:
            job.watchers.discard(visitor)
            if job.watchers or job.done.is_set():
                return False
            self._cancel(job)
            return True

    def forget(self, matches: Callable[[Any], bool]) -> None:
        with self._changed:
            for job in [job for key, job in self._jobs.items() if matches(key)]:
                self._cancel(job)

    def place(self, job: Job) -> int:
        """1 for the next to start; 0 once it runs."""
        with self._changed:
            order = self._order(job.lane)
            return order.index(job) + 1 if job in order else 0

    def _cancel(self, job: Job) -> None:
        job.stop.set()
        if self._jobs.get(job.key) is job:
            del self._jobs[job.key]
        if job in self._queue:
            self._queue.remove(job)
            job.error = Stopped()
            job.finish()

    def _order(self, lane: str) -> list[Job]:
        """Everyone's first job, then everyone's second, and so on."""
        turns: dict[str, int] = {}
        rank = {}
        for job in (job for job in self._queue if job.lane == lane):
            turns[job.owner] = turns.get(job.owner, 0) + 1
            rank[job] = turns[job.owner], self._served.get(job.owner, 0), job.created
        return sorted(rank, key=rank.__getitem__)

    def _next(self, lane: str) -> Job:
        with self._changed:
            while True:
                job = self._changed.wait_for(lambda: self._order(lane))[0]
                if job.asked_for or time.monotonic() - job.seen < _ABANDONED_SECONDS:
                    self._queue.remove(job)
                    job.started = self._served[job.owner] = time.monotonic()
                    return job
                self._cancel(job)

    def _serve(self, lane: str) -> None:
        while True:
            self._next(lane).run()
