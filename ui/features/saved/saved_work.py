"""A visitor's uploads and runs: listing, deleting, and the workspace file."""

import io
import secrets
import tempfile
from collections import defaultdict
from functools import partial
from pathlib import Path

import streamlit as st

from engine.errors import InputError
from engine.models.recipe import read_name
from engine.progress import Progress
from engine.samples import samples
from engine.storage.library import SavedRun, Source, run_key
from engine.storage.shelf import size_in_words
from engine.storage.workspace import export_workspace, import_workspace
from ui.frame import literal, url, view
from ui.frame.guard import guard, watch
from ui.runtime import work
from ui.runtime.server import library, serves_class, visitor


def listing() -> None:
    uploads, runs = library().sources(visitor()), defaultdict(list)
    for run in library().runs(visitor()):
        runs[run.source_id].append(run)
    own = sum(item.bytes for item in library().owned(visitor()))
    used, limit = library().used_bytes(), library().limit_bytes
    st.subheader(f"Your uploads and runs take {size_in_words(own)}")
    st.markdown(
        f"All saved work here takes {size_in_words(used)} of the {size_in_words(limit)} allowed. "
        "A run is one trained model. Nothing is removed unless you delete it."
    )
    for upload in reversed(uploads):
        with st.container(border=True):
            _upload_row(upload)
            _run_rows(upload.id, runs.pop(upload.id, []))
    for source, of_source in runs.items():
        with st.container(border=True), guard():
            kind = "sample" if source in samples() else "shared by a link"
            st.markdown(f"**{literal.md(view.of_source(source).title)}** · {kind}")
            _run_rows(source, of_source)


def _upload_row(upload: Source) -> None:
    size = f"{upload.tokens:,} tokens" if upload.kind == "text" else f"{upload.words:,} vectors"
    with st.container(horizontal=True, vertical_alignment="center"):
        facts = f"**{literal.md(upload.title)}** · {size} · {size_in_words(upload.bytes)}"
        st.markdown(facts, width="stretch")
        with st.popover("Delete", key=f"ask {upload.id}"):
            st.markdown("This removes the upload and all its runs for good. Links stop working.")
            delete = partial(_delete_upload, upload.id)
            st.button("Delete for good", f"delete {upload.id}", type="primary", on_click=delete)


def _run_rows(source: str, runs: list[SavedRun]) -> None:
    for run in reversed(runs):
        with st.container(horizontal=True, vertical_alignment="center"):
            facts = f"{literal.md(_describe(run))} · {size_in_words(run.bytes)}"
            st.markdown(facts, width="stretch")
            key = f"delete {run_key(source, run.name)}"
            st.button("Delete run", key, type="tertiary", on_click=_delete_run, args=(run,))


def _describe(run: SavedRun) -> str:
    try:
        usual = view.of_source(run.source_id)
        recipe = read_name(run.name, usual.counting)
    except InputError:  # a workspace file can hold any name
        return run.name[:80]
    described = usual.using(recipe.settings, recipe.counting).describe()
    return f"{described}, stopped" if run.stopped else described


def _delete_upload(source: str) -> None:
    with guard():
        library().delete_source(source, visitor())
        view.forget(source)
        if url.get("corpus") == source:
            view.open_source(view.opening_source())


def _delete_run(run: SavedRun) -> None:
    with guard():
        library().delete_run(run.source_id, run.name, visitor())
        st.session_state.get("claimed", set()).discard((run.source_id, run.name))
        if run_key(run.source_id, run.name) not in library().shelf.items:
            view.forget(run.source_id, run.name)
        if run.stopped and url.get("model") == run.name.partition("/")[2]:
            url.put(model=None)  # it cannot be trained again


def workspace() -> None:
    st.subheader("One file takes all your work to another machine")
    owner = visitor()
    uploads, runs = len(library().sources(owner)), len(library().runs(owner))
    saving, opening = st.columns(2, border=True)
    saving.markdown(
        f"**Save** your uploads ({uploads:,}) and runs ({runs:,}). "
        "The file holds your texts, so share it with care."
    )
    saving.download_button(
        "Save the workspace",
        partial(_workspace_bytes, owner),
        "workspace.glovelab",
        "application/zip",
        type="primary",
        icon=":material/download:",
        on_click="ignore",
        disabled=not uploads + runs,
    )
    opening.markdown("**Open** a saved file. It adds to your work, and replaces nothing.")
    key = f"workspace {st.session_state.get('workspaces', 0)}"
    file = opening.file_uploader("Workspace file", key=key, label_visibility="collapsed")
    if opening.button("Open the workspace", disabled=file is None) and file:
        # In a class, a file must not decide what everyone sees on a sample.
        trusted = [name for name, s in samples().items() if s.has_text and not serves_class()]
        job_key, task = ("workspace", secrets.token_hex(16)), partial(_open, file, owner, trusted)
        st.session_state.opening = work.submit(job_key, "Opening", task, "short", True)
    _follow_opening()


def _follow_opening() -> None:
    if (added := st.session_state.pop("added", None)) is not None:
        news = f"Uploads and runs added: {added:,}. Choose them in the sidebar."
        st.success(news if added else "You already have everything in this workspace.")
    if (job := st.session_state.get("opening")) is None:
        return
    if not job.done.wait(work.PATIENCE["short"]):
        watch(job)
        return
    del st.session_state.opening
    if job.error is not None:
        raise job.error
    st.session_state.added = job.result
    st.session_state.workspaces = st.session_state.get("workspaces", 0) + 1  # lets go of the file
    st.rerun()


def _workspace_bytes(owner: str) -> bytes:
    with tempfile.TemporaryDirectory() as folder:  # not the library's disk, which may be full
        export_workspace(library(), owner, Path(folder) / "workspace")
        return (Path(folder) / "workspace").read_bytes()


def _open(file: io.BytesIO, owner: str, trusted: list[str], progress: Progress) -> int:
    with library().shelf.scratch() as folder:
        path = folder / "workspace"
        path.write_bytes(file.getvalue())
        return import_workspace(library(), path, owner, samples=trusted, progress=progress)
