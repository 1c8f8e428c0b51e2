"""What stands in the place of a result that is not there: progress, an offer or a message."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from engine.errors import InputError, Stopped, UnknownWord
from engine.samples import samples
from ui.frame import literal, missing_words, view
from ui.frame.watching import new_key, watch
from ui.runtime import runs, work

__all__ = ["guard", "watch"]

_SAMPLE_WITH_TEXT = "sotu"


@contextmanager
def guard() -> Iterator[None]:
    """Every page runs inside one. A part with its own lets the rest of the page go on."""
    try:
        yield
    except work.Waiting as waiting:
        watch(waiting.job)
    except work.Halted as halted:
        _offer_to_resume(halted)
    except Stopped:
        st.info("The work was stopped.")
    except view.Lacks as lacks:
        st.info(f"This needs {lacks.what}, and the source in view came without them.")
        label = f"Open {samples()[_SAMPLE_WITH_TEXT].title}"
        st.button(label, new_key(), on_click=view.open_source, args=(_SAMPLE_WITH_TEXT,))
    except UnknownWord as error:
        missing_words.explain(error)
    except InputError as error:
        st.warning(literal.md(str(error)))
    except MemoryError:
        st.error("The server ran out of memory. Use less text, or a smaller window or dimension.")
    except Exception:
        logging.getLogger(__name__).exception("A page failed")
        st.error("This part failed through a fault in GloVe Lab. Your corpus and runs are safe.")


def _offer_to_resume(halted: work.Halted) -> None:
    halt = halted.halt
    st.info(literal.md(halt.message))
    with st.container(horizontal=True):
        label = "Train it again" if halt is runs.DELETED else "Start again"
        st.button(label, new_key(), on_click=work.resume, args=(halted.key,))
        if halt.remains and runs.is_kept(halt.remains):
            st.button("Show what it learnt", new_key(), on_click=view.open_run, args=[halt.remains])
