"""Saving and opening the workspace file."""

import io
import tempfile
from functools import partial
from pathlib import Path

import streamlit as st

from engine.progress import Progress
from engine.samples import samples
from engine.storage.workspace import Contents, contents, export_workspace, import_workspace
from ui.features.saved import item_titles
from ui.frame import escaping
from ui.frame.error_boundary import guard, watch
from ui.frame.view import View
from ui.runtime import tasks
from ui.runtime.server_state import library, serves_class, visitor
from ui.runtime.upload_limit import file_uploader

_FILES = (
    ("Save the workspace", "workspace.glovelab", False),
    ("Save a copy to hand out", "handout.glovelab", True),
)


def show(_current: View) -> None:
    st.subheader("One file takes all your work to another machine")
    saving, opening = st.columns(2, border=True)
    with saving, guard():
        _offer_saving()
    with opening, guard():
        _offer_opening()
        _follow_opening()


def _offer_saving() -> None:
    owner = visitor()
    found = _checked(owner)
    st.markdown(
        f"**Save** your uploads ({len(found.sources):,}), runs ({len(found.runs):,}) and notes "
        f"({len(found.notes):,}): names, findings, tests and answers. A copy to hand out has the "
        "texts that were read, but not your original files, your name or your answers."
    )
    with st.container(horizontal=True):
        for label, name, hand_out in _FILES:
            st.download_button(
                label,
                partial(_workspace_bytes, owner, hand_out),
                name,
                "application/zip",
                type="secondary" if hand_out else "primary",
                icon=":material/download:",
                disabled=not (found.sources or found.runs or found.notes),
            )  # the click draws the page again, which names anything that was damaged meanwhile
    if found.left_out:
        lines = (
            f"- **{escaping.md(item_titles.item(item))}**: {escaping.md(reason)}."
            for item, reason in found.left_out
        )
        st.warning("\n".join(["The file leaves these out, and holds all the rest.\n", *lines]))


def _checked(owner: str) -> Contents:
    """Verify the owner's saved work in a job, which runs again only when the files change."""
    states = tuple((item.key, library().store.state(item)) for item in library().owned(owner))
    tasks.job("Checking your saved work", _check, owner, states)
    return contents(library(), owner)


def _check(owner: str, _states: object, progress: Progress) -> None:
    contents(library(), owner, progress)


def _offer_opening() -> None:
    st.markdown("**Open** a saved file. It adds to your work, and replaces nothing.")
    key = f"workspace {st.session_state.get('workspaces', 0)}"
    file = file_uploader("Workspace file", key=key, label_visibility="collapsed")
    # In a class, the file is most often the teacher's.
    personal = st.checkbox("It is my own: also take its name and answers", not serves_class())
    asked = st.button("Open the workspace", disabled=file is None)
    if asked and file and "opening" not in st.session_state:
        # In a class, a file must not decide what everyone sees on a sample.
        trusted = [name for name, s in samples().items() if s.has_text and not serves_class()]
        task = partial(_open, file, visitor(), trusted, personal)
        st.session_state.opening = tasks.start("Opening the workspace", task)


def _follow_opening() -> None:
    if (added := st.session_state.pop("added", None)) is not None:
        news = f"Uploads, runs and notes added: {added:,}. Choose them in the sidebar."
        st.success(news if added else "You already have everything in this workspace.")
    if (job := st.session_state.get("opening")) is None:
        return
    if not job.done.wait(tasks.PATIENCE["short"]):
        watch(job)
        return
    del st.session_state.opening
    if job.error is not None:
        raise job.error
    st.session_state.added = job.result
    st.session_state.workspaces = st.session_state.get("workspaces", 0) + 1  # frees the upload
    st.rerun()


def _workspace_bytes(owner: str, hand_out: bool) -> bytes:
    with tempfile.TemporaryDirectory() as folder:  # not the library's disk, which may be full
        export_workspace(library(), owner, Path(folder) / "workspace", hand_out=hand_out)
        return (Path(folder) / "workspace").read_bytes()


def _open(
    file: io.BytesIO, owner: str, trusted: list[str], personal: bool, progress: Progress
) -> int:
    with library().store.scratch() as folder:
        path = folder / "workspace"
        path.write_bytes(file.getvalue())
        return import_workspace(
            library(), path, owner, samples=trusted, personal=personal, progress=progress
        )
