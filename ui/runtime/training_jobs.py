"""Starting, finding, stopping and saving training runs as jobs."""

import secrets
import time
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

import streamlit as st

from engine.counts.count_matrix import Counting, Counts
from engine.errors import InputError
from engine.models.recipe import read_name
from engine.models.run import Run
from engine.models.training import train
from engine.progress import Progress
from engine.storage.library_entries import is_upload, join_run_name, split_run_name
from engine.storage.run_migration import match_vocabulary
from engine.storage.zip_container import DamagedFile
from engine.text.corpus import Corpus
from ui.runtime import tasks, visitor_notes
from ui.runtime.cache.cache_keys import Key
from ui.runtime.cache.result_cache import MISSING
from ui.runtime.data_source import DataSource
from ui.runtime.jobs.job_state import Halt, Job
from ui.runtime.server_state import CACHE, JOBS, library, visitor

DELETED = Halt("This run was deleted.")
_SELECTION = "selection of runs"  # a kind of note: the conditions, by the selection's tag
_SMALL_WORK = 500_000_000  # tokens x epochs x dim
_MOST_UNSAVED = 20
_RETRY_SECONDS = 30  # a try can write the whole run before it fails


@dataclass(frozen=True)
class _Unsaved:
    run: Run
    owners: frozenset[str]
    reason: str
    tried: float  # when, by the monotonic clock


_unsaved: dict[Key, _Unsaved] = {}  # held here, since the cache may drop what it holds


def key(source: DataSource) -> Key:
    return key_for(source.source, source.run_name)


def key_for(source: str, name: str) -> Key:
    return Key("run", name, source)


def is_started(source: DataSource) -> bool:
    """Whether the run is stored, in memory or asked for, so that a page need not offer it."""
    return is_kept(key(source)) or key(source) in _asked()


def start(source: DataSource) -> None:
    """Queue the run without waiting for it. It goes on even if the visitor leaves the page."""
    run = key(source)
    _note_selection(source)
    tasks.resume(run)
    if run in _unsaved:
        _save(run, _unsaved[run].run, [visitor()])
    elif not (run in CACHE or _is_stored(run)):
        _asked().add(run)
        # If the counts are not there yet, the page says why, and `result` starts the run.
        with suppress(tasks.Waiting, tasks.Halted, InputError):
            _submit(source)


def result(source: DataSource) -> Run:
    """Return the run from memory or from the disk, or else train it."""
    name = key(source)
    _note_selection(source)
    run = CACHE.get(name)
    if unsaved := _unsaved.get(name):
        run = unsaved.run
        if visitor() not in unsaved.owners:
            _save(name, run, [visitor()])
    elif run is MISSING:
        run = _stopped_run(source) if source.recipe.stopped else _complete_run(source)
    if not unsaved and library().has_damaged_run(source.source, source.run_name):
        _save(name, run, [visitor()])  # the copy in memory is intact
    if tasks.halted().get(name) is not DELETED:
        with suppress(InputError):  # a full disk
            library().claim_run(source.source, source.run_name, visitor())
    return run


def selection_of(source: str, run_name: str) -> str:
    """The selection that a run was trained on, as the URL spells it; "" if none is known."""
    return str(visitor_notes.get(_SELECTION, split_run_name(run_name)[0], "", source))


def _note_selection(source: DataSource) -> None:
    """A run's name identifies the selected text, but does not say how to select it again."""
    if (
        source.selection
        and source.selection_tag
        and not selection_of(source.source, source.run_name)
    ):
        visitor_notes.put(_SELECTION, source.selection_tag, source.selection.spelt, source.source)


def is_kept(name: Key) -> bool:
    return tasks.is_started(name) or _is_stored(name) or name in _unsaved


def unsaved_reasons(owner: str | None) -> list[str]:
    """Why each run that is in memory only was not saved: of one owner, or of everyone."""
    return [run.reason for run in list(_unsaved.values()) if owner is None or owner in run.owners]


def retry_unsaved() -> None:
    for name, unsaved in list(_unsaved.items()):
        if time.monotonic() - unsaved.tried >= _RETRY_SECONDS:
            _save(name, unsaved.run, ())


def stop(job: Job) -> Key | None:
    """Stop a job for this visitor. For a training job, return the key of the partial run."""
    so_far = job.preview if job.remains and not job.asking else None
    if JOBS.leave(job, visitor()):
        return job.remains
    if so_far is None or job.stop.is_set() or job.done.is_set():
        return None
    kept, so_far = _stopped_key(job.key), replace(so_far, stopped=True)  # it goes on for others
    CACHE.put(kept, so_far)
    _save(kept, so_far, [visitor()])
    tasks.halted()[job.key] = replace(tasks.halted()[job.key], remains=kept)
    return kept


def forget(source: str, run_name: str | None) -> None:
    """Drop from memory what is no longer on the disk: one run, or all of a source."""

    def matches(key: Key) -> bool:
        return key.source == source and run_name in (None, key.arguments)

    if run_name is None or not library().has_run(source, run_name):
        JOBS.forget(matches)
        CACHE.forget(matches)
        for name in list(filter(matches, list(_unsaved))):
            _unsaved.pop(name, None)


def _complete_run(source: DataSource) -> Run:
    if _is_stored(key(source)):
        with suppress(DamagedFile):  # the library sets it aside, and training replaces it
            return _load_run(source)
    tasks.require_wanted(key(source))
    return tasks.outcome(_submit(source))


def _stopped_run(source: DataSource) -> Run:
    name = key(source)
    if ending := JOBS.find(name):
        return tasks.outcome(ending)
    if not _is_stored(name):
        deleted = tasks.halted().get(name) is DELETED
        cause = DELETED.message if deleted else "This link leads to a run that is gone."
        raise InputError(f"{cause} Choose another model in the sidebar.")
    return _load_run(source)


def _load_run(source: DataSource) -> Run:
    name, sample_text = key(source), source.corpus() if source.sample else None

    def load(_progress: Progress) -> Run:
        run = library().load_run(name.source, str(name.arguments))
        if run is None:
            raise InputError(DELETED.message)
        if sample_text is not None:
            run = match_vocabulary(run, sample_text)
        CACHE.put(name, run)
        return run

    opening = replace(name, maker="opening")
    return tasks.outcome(JOBS.submit(Job(opening, "Opening the run", load, "short", visitor())))


def _submit(source: DataSource) -> Job:
    data = source.counts() if source.settings.fits_counts else source.corpus()
    name, settings = key(source), source.settings
    epochs = settings.passes
    is_small = source.is_small and source.tokens * max(1, epochs) * settings.dim < _SMALL_WORK
    about = [f"{epochs:,} epochs"] if epochs else []
    job = Job(
        name,
        f"Training {settings.name}",
        lambda progress: _train(source, data, job, progress),
        "small" if is_small else "long",
        visitor(),
        about=", ".join([*about, f"{settings.dim}-dimensional", source.title]),
        remains=_stopped_key(name),
        may_ask=True,
    )
    asked_for = name in _asked()
    _asked().discard(name)
    return JOBS.submit(job, asked_for)


def _train(source: DataSource, data: Corpus | Counts, job: Job, progress: Progress) -> Run:
    pauses = [0.0]
    timed = replace(progress, report=partial(_timed, progress, pauses))
    run = train(data, source.settings, progress=timed)
    run = replace(run, seconds=max(0, run.seconds - pauses[0]))
    job.preview, job.stage = None, "Saving"  # from here on, Stop has nothing to cut short
    if not progress.stop.is_set():
        _save(job.key, run, list(job.watchers))
        CACHE.put(job.key, run)
    elif job.remains and job.watchers:
        run = replace(run, stopped=True)
        CACHE.put(job.remains, run)  # first, since Stop must answer at once
        _save(job.remains, run, list(job.watchers))
    return run


def _timed(progress: Progress, pauses: list[float], stage: str, share: float) -> None:
    """Report progress, and add any time spent paused to `pauses`."""
    began = time.perf_counter()
    try:
        progress.report(stage, share)
    finally:
        pauses[0] += time.perf_counter() - began


def _save(name: Key, run: Run, owners: Iterable[str]) -> None:
    """Save a run. If the disk is full, hold it in memory until a later attempt succeeds."""
    waiting, reasons = _unsaved.get(name), {}
    for owner in {*owners, *(waiting.owners if waiting else ())}:
        try:
            library().save_run(name.source, str(name.arguments), run, owner)
        except InputError as error:  # perhaps this owner's quota alone
            reasons[owner] = str(error)
    if not reasons or (is_upload(name.source) and not library().source(name.source)):
        _unsaved.pop(name, None)
        return
    _unsaved[name] = _Unsaved(run, frozenset(reasons), min(reasons.values()), time.monotonic())
    # A finished run can be trained again from its name, so only those are ever let go.
    finished = [key for key, unsaved in list(_unsaved.items()) if not unsaved.run.stopped]
    for oldest in finished[:-_MOST_UNSAVED]:
        _unsaved.pop(oldest, None)


def _stopped_key(name: Key) -> Key:
    tag, recipe_name = split_run_name(str(name.arguments))
    recipe = replace(read_name(recipe_name, Counting()), stopped=secrets.token_hex(8))
    return key_for(name.source, join_run_name(tag, recipe.name))


def _is_stored(name: Key) -> bool:
    return library().has_run(name.source, str(name.arguments))


def _asked() -> set[Key]:
    return st.session_state.setdefault("asked", set())
