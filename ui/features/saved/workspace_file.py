"""Saving and opening the workspace file."""

import io
from functools import partial

import streamlit as st

from engine.progress import Progress
from engine.samples import samples
from engine.storage.workspace import Contents, contents, import_workspace, write_workspace
from ui.features.saved import item_titles
from ui.frame import escaping
from ui.frame.error_boundary import guard, watch
from ui.frame.view import View
from ui.runtime import tasks
from ui.runtime.server_state import library, serves_class, visitor
from ui.runtime.upload_limit import file_uploader
from ui.widgets import large_downloads

_FILES = (
    ("Save the workspace", "workspace.glovelab", False),
    ("Save a copy to hand out", "handout.glovelab", True),
)


def show(_current: View) -> None:
    st.subheader("Move all your work to another computer in one file")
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
        f"({len(found.notes):,}): names, findings, tests and answers. A copy to hand out includes "
        "the texts, but not your original files, your name or your answers."
    )
    with st.container(horizontal=True):
        for label, name, hand_out in _FILES:
            _offer_file(label, name, owner, found, hand_out)
    if found.left_out:
        lines = (
            f"- **{escaping.md(item_titles.item(item))}**: {escaping.md(reason)}."
            for item, reason in found.left_out
        )
        st.warning(
            "\n".join(["The file leaves these out, and contains everything else.\n", *lines])
        )


def _offer_file(label: str, name: str, owner: str, found: Contents, hand_out: bool) -> None:
    items = [*found.sources, *found.runs]
    states = [library().store.state(item) for item in items]
    # An item's folder also holds the original files, which a copy to hand out lacks.
    sizes = [size for _, size in states] if hand_out else [item.bytes for item in items]
    size = sum(sizes) + sum(len(note.text) for note in found.notes)
    write = partial(write_workspace, library(), owner, hand_out=hand_out)
    if size > large_downloads.MOST_DIRECT_BYTES:
        identity = owner, [(item.key, item.record) for item in items], states, found.notes
        large_downloads.offer(label, name, size, write, identity)
        return

    def content() -> bytes:
        file = io.BytesIO()
        write(file)
        return file.getvalue()

    st.download_button(
        label,
        content,
        name,
        "application/zip",
        type="secondary" if hand_out else "primary",
        icon=":material/download:",
        disabled=not (items or found.notes),
    )  # the click draws the page again, which names anything that was damaged meanwhile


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
    personal = st.checkbox(
        "This is my own file: also restore my name and answers", not serves_class()
    )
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


def _open(
    file: io.BytesIO, owner: str, trusted: list[str], personal: bool, progress: Progress
) -> int:
    with library().store.scratch() as folder:
        path = folder / "workspace"
        path.write_bytes(file.getvalue())
        return import_workspace(
            library(), path, owner, samples=trusted, personal=personal, progress=progress
        )
