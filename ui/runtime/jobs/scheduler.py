"""The job scheduler, which orders jobs and cancels those that nobody is waiting for.

A job is named by what it computes, so a reload, a second tab or thirty students find the same one.
It has a thread of its own, which waits inside `progress.step` whenever it is not the job's turn.
A pause between two slices changes no result.
"""

import logging
import math
import threading
import time
from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from functools import partial

from engine.errors import InputError, Stopped
from engine.limits import reserving_memory
from engine.progress import Progress
from ui.runtime.cache.cache_keys import Key
from ui.runtime.jobs.job_state import Halt, Job

ASK_SECONDS = 600  # a longer run needs confirmation
UNWATCHED_SECONDS = 180  # in a class, a job ends when nobody has looked for this long
DOUBT_SECONDS = 8  # ... or for this long, if one of its watchers has pressed Stop
_TRIAL_SECONDS = 30  # after this, a growing estimate needs no confirmation
_RANKS = (5, 30, 180, 1200)  # seconds left; a job goes before all of a higher rank
_BACKGROUND = 3  # from this rank on, a job also makes way for quick ones in other lanes
_TURN_SECONDS = 30
_MOST_BEGUN = 6  # short jobs started in one lane; each holds its memory while paused
_FINISHED_SECONDS = 20  # how long a finished job stays, so that its watchers see how it ended
_TICK_SECONDS = 0.1


class Scheduler:
    def __init__(
        self,
        lanes: Mapping[str, int],
        serves_class: Callable[[], bool],
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        """`lanes` says how many jobs of each kind run at once."""
        self._lanes, self._serves_class, self._clock = lanes, serves_class, clock
        self._by_key: dict[Key, Job] = {}
        self._live: list[Job] = []
        self._halted: defaultdict[str, dict[Key, Halt]] = defaultdict(dict)
        self._served: dict[str, float] = {}
        self._planned = clock()
        self._changed = threading.Condition()

    def find(self, key: Key) -> Job | None:
        with self._changed:
            self._tick()
            return self._by_key.get(key)

    def live(self) -> list[Job]:
        """Everyone's running and waiting jobs, oldest first."""
        with self._changed:
            return list(self._live)

    def halted(self, visitor: str) -> dict[Key, Halt]:
        with self._changed:
            return self._halted[visitor]

    def submit(self, new: Job, asked_for: bool = False) -> Job:
        """Queue the job, or join the one that has the same key."""
        with self._changed:
            job = self.find(new.key)
            if job is None or (asked_for and job.error):
                job = new
            job.watchers[new.owner], job.stop_requested = self._clock(), False
            if asked_for:
                job.askers.add(new.owner)
            if job is new:
                job.created, self._by_key[job.key] = self._clock(), job
                self._live.append(job)
                self._plan()
                threading.Thread(target=self._run, args=(job,), daemon=True).start()
            return job

    def see(self, job: Job, visitor: str, in_passing: bool = False) -> None:
        """Record that a watcher is present. `in_passing` overrides a Stop only for a requester."""
        with self._changed:
            is_weak = in_passing and visitor not in job.askers
            if visitor in job.watchers and not (is_weak and job.stop_requested):
                job.watchers[visitor], job.stop_requested = self._clock(), False

    def confirm(self, job: Job, visitor: str) -> None:
        with self._changed:
            job.may_ask = job.asking = False
            job.askers.add(visitor)
            self._plan()

    def leave(self, job: Job, visitor: str) -> bool:
        """Remove one watcher. End the job if nobody else wants it, and return whether it ended."""
        with self._changed:
            if job.done.is_set() or job.stop.is_set():
                return False
            job.watchers.pop(visitor, None)
            job.askers.discard(visitor)
            job.stop_requested = True
            if self._is_wanted(job):
                self._halted[visitor][job.key] = Halt(f"{job.title} was stopped.")
                return False
            job.watchers[visitor] = self._clock()
            self.end(job, "was stopped")
            return True

    def end(self, job: Job, reason: str) -> None:
        """Stop the job for all its watchers."""
        with self._changed:
            if not (job.done.is_set() or job.stop.is_set()):
                self._cancel(job, reason)
                self._plan()

    def forget(self, matches: Callable[[Key], bool]) -> None:
        """End these jobs, and keep nothing of them."""
        with self._changed:
            for key, job in list(self._by_key.items()):
                if matches(key):
                    job.watchers.clear()
                    job.stop.set()
                    del self._by_key[key]
            self._plan()

    def forget_failed(self) -> None:
        with self._changed:
            self.forget(lambda key: self._by_key[key].error is not None)

    def place(self, job: Job) -> int:
        """Return the job's position in the queue, from 1, or 0 while it runs."""
        with self._changed:
            waiting = [other for other in self._order(job.lane) if not other.running]
            return waiting.index(job) + 1 if job in waiting else 0

    def _run(self, job: Job) -> None:
        report = partial(self._report, job)
        try:
            self._await_turn(job)
            with reserving_memory():
                job.result = job.work(Progress(report, job.stop, partial(setattr, job, "preview")))
        except Exception as error:
            if not isinstance(error, InputError | Stopped):
                logging.getLogger(__name__).exception("%s failed", job.title)
            job.error = error.with_traceback(None)
        with self._changed:
            job.ended, job.preview, job.running = self._clock(), None, False
            del job.work  # it holds its corpus
            self._live.remove(job)
            job.done.set()
            self._plan()

    def _report(self, job: Job, stage: str, share: float) -> None:
        job.stage, job.share = stage, min(1.0, max(job.share, share))
        with self._changed:
            self._count_time()
            job.pace.mark(job.share)
            is_long = (job.pace.left or 0) > ASK_SECONDS
            if is_long and job.may_ask and job.pace.spent < _TRIAL_SECONDS:
                job.asking = True
                self._plan()
            self._await_turn(job)

    def _await_turn(self, job: Job) -> None:
        with self._changed:
            self._tick()
            while not (job.running or job.stop.is_set()):
                self._changed.wait(5 * _TICK_SECONDS)
                self._tick()
        if job.stop.is_set():
            raise Stopped

    def _tick(self) -> None:
        if self._clock() - self._planned >= _TICK_SECONDS:
            self._plan()

    def _count_time(self) -> None:
        now = self._clock()
        for job in self._live:
            job.pace.count(now, job.running)

    def _plan(self) -> None:
        """Cancel the jobs that nobody wants, and choose which of the others run."""
        now = self._planned = self._clock()
        self._count_time()
        for key, job in list(self._by_key.items()):
            if job.ended is not None and now - job.ended > _FINISHED_SECONDS:
                del self._by_key[key]
        for job in self._live:
            if not (job.stop.is_set() or self._is_wanted(job)):
                self._cancel(job, "was stopped, since nobody was watching it")
        chosen = [job for lane, slots in self._lanes.items() for job in self._order(lane)[:slots]]
        if any(_rank(job) == 0 for job in chosen):
            chosen = [job for job in chosen if _rank(job) < _BACKGROUND]
        changes = [job for job in self._live if job.running != (job in chosen)]
        for job in changes:
            job.running = not job.running
            if job.running:
                job.turn_began = self._served[job.owner] = now
        if changes or any(job.stop.is_set() for job in self._live):
            self._changed.notify_all()

    def _order(self, lane: str) -> list[Job]:
        """Sort a lane's jobs, quickest first. Ties go round-robin among their owners."""
        jobs = [j for j in self._live if j.lane == lane and not (j.asking or j.stop.is_set())]
        is_crowded = sum(j.turn_began is not None and _rank(j) <= 1 for j in jobs) >= _MOST_BEGUN
        counted: Counter[str] = Counter()
        order = {}
        for job in sorted(jobs, key=lambda job: job.turn_began or 0):
            counted[job.owner] += 1
            rank = 2 if is_crowded and job.turn_began is None else _rank(job)
            continues = job.running and self._clock() - (job.turn_began or 0) < _TURN_SECONDS
            waited_since = job.turn_began or 0, self._served.get(job.owner, 0)
            order[job] = rank, not continues, counted[job.owner], waited_since
        return sorted(order, key=order.__getitem__)

    def _is_wanted(self, job: Job) -> bool:
        unseen = self._clock() - max(job.watchers.values(), default=-math.inf)
        if job.stop_requested:
            return unseen < DOUBT_SECONDS
        return unseen < UNWATCHED_SECONDS or not (job.asking or self._serves_class())

    def _cancel(self, job: Job, reason: str) -> None:
        if job.asking or job.preview is None:
            job.remains = None  # a trial, or a run that is still setting up, has learnt nothing
        for visitor in job.watchers:
            self._halted[visitor][job.key] = Halt(f"{job.title} {reason}.", job.remains)
        job.stop.set()
        del self._by_key[job.key]
        if job.remains:
            self._by_key[job.remains] = job


def _rank(job: Job) -> int:
    return bisect(_RANKS, job.pace.length())
