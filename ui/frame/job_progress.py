"""Progress bars and job lists, with their Stop buttons."""

import time
from collections.abc import Callable

import streamlit as st

from ui.frame import escaping, view
from ui.runtime import training_jobs
from ui.runtime.jobs.job_state import Job
from ui.runtime.server_state import CACHE, JOBS, visitor

_LONG_JOB_SECONDS = 10
_LIST_SECONDS = 3
_STOPPING_SECONDS = 0.6


def begin() -> None:
    """Reset the per-run state. Call it before a page is drawn."""
    st.session_state.guards, st.session_state.watched = 0, set()


def watch(job: Job, draw: Callable[[], None] = lambda: None) -> None:
    """Show a job's progress, and call `draw` at each refresh. When it ends, the page reruns."""
    key, pace, was_stopped = new_key(), _refresh_seconds(job), job.stop.is_set()
    st.session_state.watched.add(id(job))
    page_is_drawn = False

    @st.fragment(run_every=pace)
    def refresh() -> None:
        JOBS.see(job, visitor())
        is_ready = job.done.is_set() or (was_stopped and job.remains in CACHE)
        if is_ready or job.stop.is_set() != was_stopped or _refresh_seconds(job) > pace:
            st.rerun()
        if job.asking:
            _ask(job, key)
            return
        with st.container(horizontal=True, vertical_alignment="bottom"):
            st.progress(job.share, escaping.md(f"{job.title} · {status(job)}"))
            if st.button("Stop", f"{key} stop", icon=":material/stop:", disabled=was_stopped):
                _stop(job)
        draw()
        # Waiting here for a job that is about to end shows its result sooner than a refresh would.
        is_ending = job.running and job.pace.length() < 2 * pace
        if page_is_drawn and is_ending and job.done.wait(0.8 * pace):
            st.rerun()

    refresh()
    page_is_drawn = True


def my_jobs() -> None:
    """The visitor's running and queued jobs. When one ends, the page reruns."""
    listed = [job for job in JOBS.live() if visitor() in job.watchers]
    if not listed:
        return
    # A job that the page shows has its progress there, and needs no second refresh.
    unshown = [job for job in listed if id(job) not in st.session_state.watched]

    @st.fragment(run_every=_LIST_SECONDS if unshown else None)
    def refresh() -> None:
        if any(job.done.is_set() or visitor() not in job.watchers for job in listed):
            st.rerun()
        for job in listed:
            JOBS.see(job, visitor(), in_passing=True)
            with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
                description = lines(job) if job in unshown else lines(job)[:-1]
                st.caption("  \n".join(description), width="stretch")
                key = f"job {id(job)}"
                if job.asking and st.button("Start", f"{key} start"):
                    JOBS.confirm(job, visitor())
                    st.rerun()
                if st.button("Stop", f"{key} stop", disabled=job.stop.is_set()):
                    _stop(job)

    refresh()


def lines(job: Job) -> list[str]:
    """Describe the job and its progress in lines of Markdown."""
    about = [escaping.md(job.about)] if job.about else []
    return [f"**{escaping.md(job.title)}**", *about, escaping.md(status(job))]


def status(job: Job) -> str:
    left = job.pace.left
    if job.stop.is_set():
        return "Stopping"
    if job.asking:
        return f"Would take {duration(left or 0)}"
    parts = [job.stage] if job.stage != job.title else []
    if not job.running:
        place = f"number {JOBS.place(job) or 1} in the queue"
        parts.append(place if job.turn_began is None else "paused for other work")
    if left is not None:
        parts.append(f"{duration(left)} left")
    return " · ".join(filter(None, parts)) or "Starting"


def duration(seconds: float) -> str:
    for unit, length in (("days", 86_400), ("hours", 3600), ("min", 60)):
        if seconds >= 2 * length:
            return f"about {seconds / length:,.0f} {unit}"
    return f"{seconds:.0f} s"


def new_key() -> str:
    """Two parts of a page can wait for the same job, and each button needs a key of its own."""
    st.session_state.guards = st.session_state.get("guards", 0) + 1
    return f"guard {st.session_state.guards}"


def _ask(job: Job, key: str) -> None:
    st.warning(
        f"{escaping.md(job.title)} would take {duration(job.pace.left or 0)}, judging by a short "
        "trial. Fewer epochs or a smaller dimension are quicker. Start it anyway?"
    )
    with st.container(horizontal=True):
        if st.button("Start anyway", f"{key} start"):
            JOBS.confirm(job, visitor())
            st.rerun()
        if st.button("Cancel", f"{key} cancel", type="primary"):
            _stop(job)


def _stop(job: Job) -> None:
    kept = training_jobs.stop(job)
    if kept and view.shows(job.key):
        view.open_run(kept)
        # Training stops quickly, and waiting for it avoids drawing the page twice.
        end = time.monotonic() + _STOPPING_SECONDS
        while kept not in CACHE and time.monotonic() < end and not job.done.wait(0.02):
            pass
    st.rerun()


def _refresh_seconds(job: Job) -> float:
    """Choose the refresh interval. Each refresh takes CPU time that the job may need."""
    if job.stop.is_set():
        return 0.2
    if job.pace.spent + (job.pace.left or 0) > _LONG_JOB_SECONDS:
        return 2.5
    return 1.0 if job.lane == "long" else 0.4
