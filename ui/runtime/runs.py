"""Training as a job: start it, find it again, stop it, and keep what it learnt."""

from __future__ import annotations

import secrets
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from operator import eq
from typing import TYPE_CHECKING

import streamlit as st

from engine.errors import InputError
from engine.models.run import Run
from engine.models.training import train
from engine.progress import Progress
from ui.runtime import work
from ui.runtime.cache import MISSING
from ui.runtime.jobs import Job
from ui.runtime.server import CACHE, JOBS, library, visitor

if TYPE_CHECKING:
    from ui.frame.view import View

_TOY_WORK = 500_000_000  # tokens x epochs x dim
_STOP_SECONDS = 5
_RUNS_KEPT = 8
_IDLE_SECONDS = 90
_last_used: dict[tuple[str, str], float] = {}
_not_saved: dict[tuple[str, str], str] = {}  # the reason, by key


def key(view: View) -> tuple[str, str]:
    return view.source, view.recipe.name


def is_started(view: View) -> bool:
    """Whether the run is stored, in memory or on its way, so that asking for it costs little."""
    return work.is_started(key(view)) or _is_stored(view)


def start(view: View) -> None:
    """Queue the run without waiting for it. It goes on even if the visitor leaves."""
    work.halted().discard(key(view))
    if CACHE.get(key(view)) is MISSING and not _is_stored(view):
        work.submit(key(view), _title(view), _training(view), _lane(view), asked_for=True)


def result(view: View) -> Run:
    """From memory, else from the disk, else trained now."""
    if not view.is_toy:
        _last_used[key(view)] = time.monotonic()
        _release_idle_runs()
    run = CACHE.get(key(view))
    if run is MISSING and (view.recipe.stopped or _is_stored(view)):
        run = work.result(key(view), "Opening the run", lambda _: _load(view), "short")
    elif run is MISSING:
        run = work.result(key(view), _title(view), _training(view), _lane(view))
    claimed = st.session_state.setdefault("claimed", set())
    if key(view) not in claimed:
        claimed.add(key(view))
        library().claim_run(*key(view), visitor())
    return run


def why_not_saved(view: View) -> str | None:
    return _not_saved.get(key(view))


def stop(job: Job, view: View | None) -> None:
    """Stop any job for this visitor. If it trains the model in view, keep what it has learnt."""
    work.halted().add(job.key)
    so_far = job.preview
    cancelled = JOBS.leave(job, visitor())
    if view is None or job.key != key(view):
        return
    if cancelled and job.done.wait(_STOP_SECONDS):
        so_far = job.result
    if so_far is not None:
        kept = replace(view, recipe=replace(view.recipe, stopped=secrets.token_hex(8)))
        so_far = replace(so_far, stopped=True)
        CACHE.put(key(kept), so_far)
        _save_soon(kept, so_far, visitor())
        work.halted().discard(job.key)
        kept.select()


def _release_idle_runs() -> None:
    """A stored run opens quickly, so a day of training need not fill the memory."""
    older = sorted(_last_used.copy().items(), key=lambda entry: entry[1])[:-_RUNS_KEPT]
    for name, used in older:
        if time.monotonic() - used > _IDLE_SECONDS and library().has_run(*name):
            _last_used.pop(name, None)
            CACHE.forget(partial(eq, name))


def _title(view: View) -> str:
    return f"Training {view.settings.name}"


def _lane(view: View) -> str:
    effort = view.tokens * getattr(view.settings, "epochs", 1) * view.settings.dim
    return "toy" if view.is_toy and effort < _TOY_WORK else "long"


def _training(view: View) -> Callable[[Progress], Run]:
    data, owner = view.counts() if view.recipe.fits_counts else view.corpus(), visitor()

    def train_and_save(progress: Progress) -> Run:
        run = train(data, view.settings, progress=progress)
        if not progress.stop.is_set():
            _save(view, run, owner)
        return run

    return train_and_save


def _save(view: View, run: Run, owner: str) -> None:
    """A full disk must not cost the run: it stays in memory, and the sidebar says so."""
    try:
        library().save_run(*key(view), run, owner)
        _not_saved.pop(key(view), None)
    except InputError as error:
        _not_saved[key(view)] = str(error)


def _save_soon(view: View, run: Run, owner: str) -> None:
    """Stop must answer at once, and a large run takes seconds to write."""
    saving = Job(
        (*key(view), "saving"), "Saving", lambda _: _save(view, run, owner), "short", owner
    )
    saving.asked_for = True
    JOBS.submit(saving).done.wait(work.PATIENCE["short"])


def _is_stored(view: View) -> bool:
    return library().has_run(*key(view))


def _load(view: View) -> Run:
    run = library().load_run(*key(view))
    if run is None:
        raise InputError(
            "This link leads to a run that is gone. Choose another model in the sidebar."
        )
    return run
