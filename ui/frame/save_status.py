"""Warnings about work that is not on the disk, or that cannot be read from it."""

import streamlit as st

from ui.frame import escaping
from ui.frame.error_boundary import guard
from ui.runtime import training_jobs
from ui.runtime.server_state import is_host, library, visitor

_REFRESH_SECONDS = 5
_NOTES = "answers, names or findings"


def show() -> None:
    """The server retries by itself, so a warning refreshes until its cause is gone."""
    if _unsaved():
        st.fragment(_warn_of_unsaved, run_every=_REFRESH_SECONDS)()
    if count := len(library().notes.unreadable(visitor())):
        st.warning(
            f"Of your saved {_NOTES}, {count:,} cannot be read: the file is damaged, or comes "
            "from a newer GloVe Lab. Opening a workspace file that contains them restores them."
        )
        st.button("Delete what cannot be read", on_click=_remove_unreadable)


def _unsaved() -> list[str]:
    """One sentence for each kind of work that is in memory only. The host sees everyone's."""
    owner, whose = (None, "the class's") if is_host() else (visitor(), "your")
    sentences = []
    if notes := library().notes.unsaved(owner) + library().class_results.unsaved(owner):
        sentences.append(f"The latest changes to {whose} {_NOTES} ({notes[-1].reason}).")
    if reasons := training_jobs.unsaved_reasons(owner):
        sentences.append(f"{len(reasons):,} of {whose} trained models. {reasons[-1]}")
    return sentences


def _warn_of_unsaved() -> None:
    if sentences := _unsaved():
        heading = "**Not saved yet.** GloVe Lab keeps trying. Stopping it now would lose:"
        st.warning("\n- ".join([heading, *map(escaping.md, sentences)]), icon=":material/save:")


def _remove_unreadable() -> None:
    with guard():
        library().notes.remove_unreadable(visitor())
