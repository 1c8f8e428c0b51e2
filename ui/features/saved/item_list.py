"""A visitor's uploads and runs, to be renamed or deleted."""

import time
from collections import defaultdict
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import streamlit as st

from engine.storage.item_store import Item, size_in_words
from engine.storage.library import TITLE_CHARACTERS
from engine.storage.library_entries import SavedRun, Source, is_upload, run_key, split_run_name
from ui.features.saved import item_titles
from ui.frame import escaping, url, view
from ui.frame.error_boundary import guard
from ui.frame.view import View
from ui.runtime import home_folder, training_jobs
from ui.runtime.server_state import is_host, library, quota, serves_class, visitor
from ui.widgets.confirmation import confirm_button

_SHARING = (
    "Anyone with the link to an upload can read its text and train on it, but only you can see "
    "the original files. Deleting an upload also removes other people's runs, findings and "
    "copies of it, but not what they downloaded."
)


def show(_current: View) -> None:
    uploads, runs = library().sources(visitor()), defaultdict(list)
    for run in library().runs(visitor()):
        runs[run.source_id].append(run)
    damaged = library().damaged(visitor())
    own, allowed = library().store.bytes_of(visitor()), quota(visitor())
    used, limit = library().used_bytes(), library().store.limit_bytes
    of_quota = "" if allowed is None else f" of your {size_in_words(allowed)}"
    st.subheader(f"Your uploads and runs take {size_in_words(own)}{of_quota}")
    st.markdown(
        f"All saved work here takes {size_in_words(used)} of the {size_in_words(limit)} allowed. "
        "A run is one trained model. Nothing expires."
    )
    if uploads and serves_class():
        st.caption(_SHARING)
    for item in damaged:
        with st.container(border=True, key=f"saved {item.key}"):
            _damaged_row(item)
            _run_rows(runs.pop(item.key, []))
    for upload in reversed(uploads):
        with st.container(border=True, key=f"saved {upload.id}"):
            _upload_row(upload)
            _run_rows(runs.pop(upload.id, []))
    for source, of_source in runs.items():
        with st.container(border=True, key=f"saved {source}"):
            kind = "not yours" if is_upload(source) else "sample"
            kind = "shared by a link" if library().source(source) else kind
            st.markdown(f"**{escaping.md(item_titles.source(source))}** · {kind}")
            _run_rows(of_source)


def _upload_row(upload: Source) -> None:
    size = f"{upload.tokens:,} tokens" if upload.kind == "text" else f"{upload.words:,} vectors"
    with st.container(horizontal=True, vertical_alignment="center"):
        facts = f"**{escaping.md(upload.title)}** · {size} · {_facts(upload)}"
        if library().is_borrowed(upload.id):
            facts += " · made from a shared link, and deleted when its owner deletes the original"
        st.markdown(facts, width="stretch")
        _rename(upload.id, upload.title, partial(library().rename_source, upload.id))
        _ask_to_delete_upload(upload.id)


def _damaged_row(item: Item) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(
            f"**{escaping.md(item_titles.item(item))}** · {size_in_words(item.bytes)} · "
            ":orange[damaged]  \n:gray[To restore it, open a workspace file that contains it.]",
            width="stretch",
        )
        if is_upload(item.key):
            _ask_to_delete_upload(item.key)
        else:
            _link_to_train_again(item.record)
            release = partial(library().store.release, item, visitor())
            warning = "This removes what is left of the run."
            confirm_button("Delete run", warning, "Delete for good", item.key, release)


def _link_to_train_again(record: Mapping[str, Any]) -> None:
    """Link to retraining, if the record is complete and the run was not stopped early."""
    if {"source_id", "name"} <= record.keys() and not record.get("stopped"):
        _link_to_run("Train it again", record["source_id"], record["name"])


def _link_to_run(label: str, source: str, name: str) -> None:
    tag, recipe_name = split_run_name(name)
    counts, _, model = recipe_name.partition("/")
    where = training_jobs.selection_of(source, name)
    if where or not tag:
        url.sample_link("train", label, source, where=where, counts=counts, model=model)


def _run_rows(runs: list[SavedRun]) -> None:
    for run in reversed(runs):
        key, described = run_key(run.source_id, run.name), item_titles.run(run.source_id, run.name)
        with st.container(horizontal=True, vertical_alignment="center", key=f"saved {key}"):
            title = f"**{escaping.md(run.title)}** · " if run.title else ""
            epochs = f" after {len(run.losses):,} epochs" if run.stopped else ""
            st.markdown(f"{title}{escaping.md(described)}{epochs} · {_facts(run)}", width="stretch")
            if split_run_name(run.name)[0]:  # the sidebar lists it only under its selection
                _link_to_run("Open", run.source_id, run.name)
            _rename(key, run.title, partial(library().rename_run, run.source_id, run.name))
            if run.stopped:
                again = "It was stopped early, so training cannot repeat it exactly."
            else:
                again = "It can be trained again from its settings."
            warning = f"Delete {escaping.md(run.title or described)}? {again}"
            confirm_button("Delete run", warning, "Delete for good", key, partial(_delete_run, run))


def _facts(saved: Source | SavedRun) -> str:
    when = time.strftime("%d %b %H:%M", time.localtime(saved.created))
    return f"{size_in_words(saved.bytes)} · {when}"


def _rename(key: str, title: str, rename: Callable[[str, str], None]) -> None:
    def changed() -> None:
        with guard():
            rename(st.session_state[f"name {key}"], visitor())

    with st.popover("Rename", key=f"rename {key}"):
        st.text_input(
            "Name",
            title,
            max_chars=max(TITLE_CHARACTERS, len(title)),
            key=f"name {key}",
            on_change=changed,
        )


def _ask_to_delete_upload(source: str) -> None:
    warning = "This removes the upload, and all runs, names and findings on it. Links stop working."
    if serves_class():
        warning += (
            " Copies that others made from its link are deleted too, but not their downloads."
        )
    confirm_button("Delete", warning, "Delete for good", source, partial(_delete_upload, source))


def _delete_upload(source: str) -> None:
    for gone in library().delete_source(source, visitor()):
        view.forget(gone)
        if url.get("corpus") == gone:
            view.open_source(view.opening_source())
    if is_host() or not serves_class():  # the exported lesson may quote the upload
        (home_folder.path() / home_folder.CLASS_LESSON).unlink(missing_ok=True)


def _delete_run(run: SavedRun) -> None:
    library().delete_run(run.source_id, run.name, visitor())
    view.forget(run.source_id, run.name)
    if run.stopped and url.get("model") == run.name.partition("/")[2]:
        url.put(model=None)  # it cannot be trained again
