"""Training as a job: start it, find it again, stop it, and keep what it learnt."""

import secrets
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from operator import eq
from typing import TypeVar

import streamlit as st

from engine.errors import InputError
from engine.models.run import Run
from engine.models.training import train
from engine.progress import Progress
from ui.runtime import work
from ui.runtime.cache import MISSING
from ui.runtime.jobs import Job
from ui.runtime.server import CACHE, JOBS, library, visitor
from ui.runtime.subject import Subject

Trained = TypeVar("Trained", bound=Subject)

_TOY_WORK = 500_000_000  # tokens x epochs x dim
_STOP_SECONDS = 5
_RUNS_KEPT = 8
_IDLE_SECONDS = 90
_last_used: dict[tuple[str, str], float] = {}
_not_saved: dict[tuple[str, str], str] = {}  # the reason, by key


def key(subject: Subject) -> tuple[str, str]:
    return subject.source, subject.recipe.name


def is_started(subject: Subject) -> bool:
    """Whether the run is stored, in memory or on its way, so that asking for it costs little."""
    return work.is_started(key(subject)) or _is_stored(subject)


def start(subject: Subject) -> None:
    """Queue the run without waiting for it. It goes on even if the visitor leaves."""
    work.halted().discard(key(subject))
    if CACHE.get(key(subject)) is MISSING and not _is_stored(subject):
        work.submit(
            key(subject), _title(subject), _training(subject), _lane(subject), asked_for=True
        )


def result(subject: Subject) -> Run:
    """From memory, else from the disk, else trained now."""
    if not subject.is_toy:
        _last_used[key(subject)] = time.monotonic()
        _release_idle_runs()
    run = CACHE.get(key(subject))
    if run is MISSING and (subject.recipe.stopped or _is_stored(subject)):
        run = work.result(key(subject), "Opening the run", lambda _: _load(subject), "short")
    elif run is MISSING:
        run = work.result(key(subject), _title(subject), _training(subject), _lane(subject))
    claimed = st.session_state.setdefault("claimed", set())
    if key(subject) not in claimed:
        claimed.add(key(subject))
        library().claim_run(*key(subject), visitor())
    return run


def why_not_saved(subject: Subject) -> str | None:
    return _not_saved.get(key(subject))


def stop(job: Job, subject: Trained | None) -> Trained | None:
    """Stop any job for this visitor. If it trains `subject`, keep and return what it has learnt."""
    work.halted().add(job.key)
    so_far = job.preview
    cancelled = JOBS.leave(job, visitor())
    if subject is None or job.key != key(subject):
        return None
    if cancelled and job.done.wait(_STOP_SECONDS):
        so_far = job.result
    if so_far is None:
        return None
    kept = replace(subject, recipe=replace(subject.recipe, stopped=secrets.token_hex(8)))
    so_far = replace(so_far, stopped=True)
    CACHE.put(key(kept), so_far)
    _save_soon(kept, so_far, visitor())
    work.halted().discard(job.key)
    return kept


def _release_idle_runs() -> None:
    """A stored run opens quickly, so a day of training need not fill the memory."""
    older = sorted(_last_used.copy().items(), key=lambda entry: entry[1])[:-_RUNS_KEPT]
    for name, used in older:
        if time.monotonic() - used > _IDLE_SECONDS and library().has_run(*name):
            _last_used.pop(name, None)
            CACHE.forget(partial(eq, name))


def _title(subject: Subject) -> str:
    return f"Training {subject.settings.name}"


def _lane(subject: Subject) -> str:
    effort = subject.tokens * max(1, subject.settings.passes) * subject.settings.dim
    return "toy" if subject.is_toy and effort < _TOY_WORK else "long"


def _training(subject: Subject) -> Callable[[Progress], Run]:
    data, owner = subject.counts() if subject.settings.fits_counts else subject.corpus(), visitor()

    def train_and_save(progress: Progress) -> Run:
        run = train(data, subject.settings, progress=progress)
        if not progress.stop.is_set():
            _save(subject, run, owner)
        return run

    return train_and_save


def _save(subject: Subject, run: Run, owner: str) -> None:
    """A full disk must not cost the run: it stays in memory, and the sidebar says so."""
    try:
        library().save_run(*key(subject), run, owner)
        _not_saved.pop(key(subject), None)
    except InputError as error:
        _not_saved[key(subject)] = str(error)


def _save_soon(subject: Subject, run: Run, owner: str) -> None:
    """Stop must answer at once, and a large run takes seconds to write."""
    saving = Job(
        (*key(subject), "saving"), "Saving", lambda _: _save(subject, run, owner), "short", owner
    )
    saving.asked_for = True
    JOBS.submit(saving).done.wait(work.PATIENCE["short"])


def _is_stored(subject: Subject) -> bool:
    return library().has_run(*key(subject))


def _load(subject: Subject) -> Run:
    run = library().load_run(*key(subject))
    if run is None:
        raise InputError(
            "This link leads to a run that is gone. Choose another model in the sidebar."
        )
    return run
