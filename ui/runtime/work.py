"""How a page gets a result: from the cache, at once, or by a job."""

import time
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

import streamlit as st

from engine.counts.table import Counts
from engine.models.run import Run
from engine.models.vectors import Vectors
from engine.progress import Progress
from engine.text.corpus import Corpus
from ui.runtime.cache import MISSING, key_of
from ui.runtime.jobs import Job
from ui.runtime.server import CACHE, JOBS, visitor

Value = TypeVar("Value")

TOY_TOKENS = 50_000
PATIENCE = {"toy": 1.5, "short": 0.15, "long": 0.1}  # seconds before a progress bar appears


class Waiting(Exception):
    """The result is not there yet. `guard` shows the job's progress in its place."""

    def __init__(self, job: Job) -> None:
        self.job = job


class Halted(Exception):
    """This visitor stopped the job, so a page must not start it again by itself."""

    def __init__(self, key: Hashable, title: str) -> None:
        self.key, self.title = key, title


def cached(function: Callable[..., Value], *args: Any, **options: Any) -> Value:
    """`function(*args)`, computed once for everyone. For work that takes under a second."""
    return CACHE.value(key_of((function, args, options)), lambda: function(*args, **options))


def job(
    title: str, function: Callable[..., Value], *args: Any, long: bool = False, **options: Any
) -> Value:
    """`function(*args, progress=...)` as a job; `long` if it trains. Raises `Waiting` until done.

    The function runs outside the page's script, so it must not call Streamlit.
    """
    lane = lane_for(max(map(_tokens, args), default=0) or TOY_TOKENS, long)
    key = key_of((function, args, options))
    return result(key, title, lambda progress: function(*args, progress=progress, **options), lane)


def job_on_click(
    label: str,
    title: str,
    function: Callable[..., Value],
    *args: Any,
    long: bool = True,
    **options: Any,
) -> Value | None:
    """As `job`, but on anything bigger than a toy it shows a button, and is None until then."""
    key = key_of((function, args, options))
    is_toy = 0 < max(map(_tokens, args), default=0) < TOY_TOKENS
    if not (is_toy or is_started(key)):
        place = st.empty()
        if not place.button(label, type="primary", key=f"start {title}"):
            return None
        place.empty()
        halted().discard(key)
    return job(title, function, *args, long=long, **options)


def lane_for(tokens: int, long: bool) -> str:
    return "toy" if tokens < TOY_TOKENS else "long" if long else "short"


def is_started(key: Hashable) -> bool:
    return CACHE.get(key) is not MISSING or JOBS.find(key) is not None


def submit(
    key: Hashable, title: str, work: Callable[[Progress], Any], lane: str, asked_for: bool = False
) -> Job:
    def work_and_keep(progress: Progress) -> Any:
        value = work(progress)
        if not progress.stop.is_set():
            CACHE.put(key, value)
        return value

    return JOBS.submit(Job(key, title, work_and_keep, lane, visitor(), asked_for))


def result(key: Hashable, title: str, work: Callable[[Progress], Value], lane: str) -> Value:
    value = CACHE.get(key)
    if value is not MISSING:
        return value
    if key in halted():
        raise Halted(key, title)
    running = submit(key, title, work, lane)
    if not running.done.wait(running.created + PATIENCE[lane] - time.monotonic()):
        raise Waiting(running)
    if running.error is not None:
        raise running.error
    return running.result


def halted() -> set[Hashable]:
    return st.session_state.setdefault("halted", set())


def _tokens(value: object) -> int:
    """How big a job's argument is, in tokens or something like them."""
    if isinstance(value, Run):
        value = value.vectors
    if isinstance(value, Corpus):
        return value.n_tokens
    if isinstance(value, Counts):
        return int(value.frequencies.sum())
    return 20 * len(value.words) if isinstance(value, Vectors) else 0
