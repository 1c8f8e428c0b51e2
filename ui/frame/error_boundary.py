"""Shows progress, a restart button or an error message in place of a missing result."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from engine.errors import InputError, Stopped, UnknownWord
from engine.samples import samples
from ui.frame import escaping, missing_words, setting_labels, view
from ui.frame.job_progress import new_key, watch
from ui.runtime import tasks, training_jobs

__all__ = ["guard", "watch"]

_SAMPLE_WITH_TEXT = "sotu"


@contextmanager
def guard() -> Iterator[None]:
    """Catch and display errors. Nest one around a part, so that the rest of the page still runs."""
    try:
        yield
    except tasks.Waiting as waiting:
        watch(waiting.job)
    except tasks.Halted as halted:
        _offer_to_resume(halted)
    except Stopped:
        st.info("The work was stopped.")
    except view.MissingData as missing:
        st.info(f"This needs {missing}, and the source in view came without them.")
        label = f"Open {samples()[_SAMPLE_WITH_TEXT].title}"
        st.button(label, new_key(), on_click=view.open_source, args=(_SAMPLE_WITH_TEXT,))
    except UnknownWord as error:
        missing_words.explain(error)
    except InputError as error:
        st.warning(escaping.md(setting_labels.error_text(error)))
    except MemoryError:
        st.error("The server ran out of memory. Use less text, or a smaller window or dimension.")
    except Exception:
        logging.getLogger(__name__).exception("A page failed")
        st.error("This part failed through a fault in GloVe Lab. Your corpus and runs are safe.")


def _offer_to_resume(halted: tasks.Halted) -> None:
    halt = halted.halt
    st.info(escaping.md(halt.message))
    with st.container(horizontal=True):
        label = "Train it again" if halt is training_jobs.DELETED else "Start again"
        st.button(label, new_key(), on_click=tasks.resume, args=(halted.key,))
        if halt.remains and training_jobs.is_kept(halt.remains):
            st.button("Show what it learnt", new_key(), on_click=view.open_run, args=[halt.remains])
