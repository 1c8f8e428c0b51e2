"""What stands in the place of a result that is not there: progress, an offer or a message."""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

import streamlit as st

from engine.errors import InputError, Stopped, UnknownWord
from engine.samples import samples
from ui.frame import literal, missing_words, view
from ui.runtime import runs, work
from ui.runtime.jobs import Job
from ui.runtime.server import JOBS

_LONG_JOB_SECONDS = 10
_SAMPLE_WITH_TEXT = "sotu"


@contextmanager
def guard() -> Iterator[None]:
    """Every page runs inside one. A part with its own lets the rest of the page go on."""
    try:
        yield
    except work.Waiting as waiting:
        watch(waiting.job)
    except work.Halted as halted:
        st.info(f"{literal.md(halted.title)} was stopped.")
        st.button("Start again", _new_key(), on_click=work.halted().discard, args=(halted.key,))
    except Stopped:
        st.info("The work was stopped.")
    except view.Lacks as lacks:
        st.info(f"This needs {lacks.what}, and the source in view came without them.")
        label = f"Open {samples()[_SAMPLE_WITH_TEXT].title}"
        st.button(label, _new_key(), on_click=view.open_source, args=(_SAMPLE_WITH_TEXT,))
    except UnknownWord as error:
        missing_words.explain(error)
    except InputError as error:
        st.warning(literal.md(str(error)))
    except MemoryError:
        st.error("The server ran out of memory. Use less text, or a smaller window or dimension.")
    except Exception:
        logging.getLogger(__name__).exception("A page failed")
        st.error("This part failed through a fault in GloVe Lab. Your corpus and runs are safe.")


def watch(job: Job, draw: Callable[[], None] = lambda: None) -> None:
    """Show a job's progress, and call `draw` at each refresh. When it ends, the page reruns."""
    stop_key, pace = _new_key(), _refresh_seconds(job)

    @st.fragment(run_every=pace)
    def refresh() -> None:
        job.seen = time.monotonic()
        if job.done.is_set() or _refresh_seconds(job) > pace:
            st.rerun()
        with st.container(horizontal=True, vertical_alignment="bottom"):
            st.progress(job.share, _status(job))
            if st.button("Stop", key=stop_key, icon=":material/stop:"):
                if kept := runs.stop(job, _view_if_any()):
                    kept.select()
                st.rerun()
        draw()

    refresh()


def _refresh_seconds(job: Job) -> float:
    """A refresh costs the browser a tenth of a second, on cores that the job may need."""
    if (job.seconds_left() or 0) > _LONG_JOB_SECONDS * (1 - job.share):
        return 2.5
    return 1.0 if job.lane == "long" else 0.4


def _status(job: Job) -> str:
    if place := JOBS.place(job):
        return f"{literal.md(job.title)}: number {place} in the queue"
    parts = [job.title, job.stage]
    if (left := job.seconds_left()) is not None:
        parts.append(f"about {left / 60:.0f} min left" if left > 100 else f"{left:.0f} s left")
    return literal.md(" · ".join(dict.fromkeys(filter(None, parts))))


def _view_if_any() -> view.View | None:
    with suppress(InputError):
        return view.current()
    return None


def _new_key() -> str:
    """Two parts of a page can wait for the same job, and each button needs a key of its own."""
    st.session_state.guards = st.session_state.get("guards", 0) + 1
    return f"guard {st.session_state.guards}"
