"""How a page gets a result: from the cache, at once, or by a job."""

import secrets
import time
from collections.abc import Callable
from typing import Any, TypeVar

import streamlit as st

from engine.counts.count_matrix import Counts
from engine.models.run import Run
from engine.models.vectors import Vectors
from engine.progress import Progress
from engine.text.corpus import Corpus
from ui.runtime import call_trace
from ui.runtime.cache.cache_keys import Key, key_of
from ui.runtime.cache.result_cache import MISSING, shallow_copy
from ui.runtime.jobs.job_state import Halt, Job
from ui.runtime.server_state import CACHE, DRAWINGS, JOBS, visitor

Value = TypeVar("Value")

QUICK_TOKENS = 50_000  # under this, work starts without a button, in the “small” lane
_BRIEF_FACTOR = 10
PATIENCE = {"small": 1.5, "short": 0.15, "long": 0.1}  # seconds before a progress bar appears


class Waiting(Exception):
    """The result is not ready. `error_boundary.guard` shows the job's progress instead."""

    def __init__(self, job: Job) -> None:
        self.job = job


class Halted(Exception):
    """The work was stopped or deleted, so a page must not start it again by itself."""

    def __init__(self, key: Key, halt: Halt) -> None:
        self.key, self.halt = key, halt


def cached(function: Callable[..., Value], *args: Any, **options: Any) -> Value:
    """`function(*args)`, computed once for everyone. For work that takes under a second."""
    value = CACHE.value(key_of(function, *args, **options), lambda: function(*args, **options))
    return call_trace.record(value, function, *args, **options)


def shared(function: Callable[..., Value], *args: Any) -> Value:
    """Cache a part of a page, such as a figure, for all callers with the same arguments.

    The function must depend on nothing else: not on the URL, the visitor or the library.
    Unlike a call of `cached`, it does not appear in the report.
    """
    return DRAWINGS.value(key_of(function, *args), lambda: function(*args))


def job(
    title: str,
    function: Callable[..., Value],
    *args: Any,
    long: bool = False,
    brief: bool = False,
    **options: Any,
) -> Value:
    """`function(*args, progress=...)` as a job; `long` if it trains. Raises `Waiting` until done.

    The function runs outside the page's script, so it must not call Streamlit. It must not be a
    lambda or nested, or each run of the page would start a new job. A `brief` one takes under a
    second for a long novel, so the page waits for it, which is quicker than a progress bar.
    """
    tokens = max(map(_tokens, args), default=0) or QUICK_TOKENS
    lane = lane_for(tokens // _BRIEF_FACTOR if brief else tokens, long)
    key = key_of(function, *args, **options)
    value = result(key, title, lambda p: function(*args, progress=p, **options), lane, may_ask=long)
    return call_trace.record(value, function, *args, **options)


def job_on_click(
    label: str,
    title: str,
    function: Callable[..., Value],
    *args: Any,
    long: bool = True,
    start_now: bool = False,
    **options: Any,
) -> Value | None:
    """As `job`, but return None until a button is pressed, unless small or `start_now`."""
    key = key_of(function, *args, **options)
    is_small = 0 < max(map(_tokens, args), default=0) < QUICK_TOKENS
    if not (start_now or is_small or is_started(key)):
        place = st.empty()
        if not place.button(label, type="primary", key=f"start {title}"):
            return None
        place.empty()
        resume(key)
    return job(title, function, *args, long=long, **options)


def start(
    title: str, task: Callable[[Progress], Any], lane: str = "short", key: Key | None = None
) -> Job:
    """Start a job that the user asked for and whose result is not cached, such as an import."""
    key = key or Key("task", secrets.token_hex(16))
    return JOBS.submit(Job(key, title, task, lane, visitor()), asked_for=True)


def lane_for(tokens: int, long: bool) -> str:
    return "small" if tokens < QUICK_TOKENS else "long" if long else "short"


def is_started(key: Key) -> bool:
    return key in CACHE or JOBS.find(key) is not None


def result(
    key: Key, title: str, work: Callable[[Progress], Value], lane: str, may_ask: bool = False
) -> Value:
    def work_and_cache(progress: Progress) -> Value:
        value = work(progress)
        progress.step("", 1)  # raises if the job was stopped, so no partial result is cached
        CACHE.put(key, value)
        return value

    value = CACHE.get(key)
    if value is not MISSING:
        return value
    require_wanted(key)
    return outcome(JOBS.submit(Job(key, title, work_and_cache, lane, visitor(), may_ask=may_ask)))


def outcome(job: Job) -> Any:
    """Return the job's result if it finishes quickly, and otherwise raise `Waiting`."""
    if not job.done.wait(job.created + PATIENCE[job.lane] - time.monotonic()):
        raise Waiting(job)
    if job.error is not None:
        raise job.error
    return shallow_copy(job.result)


def halted() -> dict[Key, Halt]:
    """Return the work that this visitor stopped or deleted, in any tab."""
    return JOBS.halted(visitor())


def require_wanted(key: Key) -> None:
    if halt := halted().get(key):
        raise Halted(key, halt)


def resume(key: Key) -> None:
    halted().pop(key, None)


def _tokens(value: object) -> int:
    """Estimate the size of a job's argument, in tokens."""
    if isinstance(value, Run):
        value = value.vectors
    if isinstance(value, Corpus):
        return value.n_tokens
    if isinstance(value, Counts):
        return int(value.frequencies.sum())
    return 20 * len(value.words) if isinstance(value, Vectors) else 0
