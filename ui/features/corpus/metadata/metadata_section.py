"""The documents' columns, where each came from, and the choice of a way to add more."""

from typing import Any

import streamlit as st

from engine.text.corpus import Corpus
from engine.text.metadata.document_labels import file_names, propose_labels
from engine.text.metadata.name_patterns import propose_pattern
from engine.text.metadata_options import FILE_NAME
from ui.features.corpus.metadata import file_name_form, grouping_form, table_form
from ui.features.corpus.metadata.metadata_editor import Editor, preview, warn
from ui.frame import escaping, findings, url
from ui.frame.error_boundary import guard
from ui.frame.view import View
from ui.runtime import metadata_jobs, tasks
from ui.runtime.import_jobs import own_origin
from ui.runtime.server_state import library, visitor
from ui.widgets.concordance.text_lines import pluralise

_WAYS = {
    "names": "Split file names",
    "table": "Attach a table",
    "groups": "Group values",
    "labels": "Label documents",
}


def show(current: View) -> None:
    corpus = findings.depends_on(current.whole().corpus())
    editor = Editor(current, corpus, metadata_jobs.saved_reading(current.source, visitor()))
    documents = pluralise(len(corpus.document_names), "document")
    names = f": {escaping.words(list(corpus.metadata)[:20])}" if corpus.metadata else ""
    findings.say(f"**{documents}** with {pluralise(len(corpus.metadata), 'column')}{names}.")
    _sources(editor)
    proposal = tasks.shared(_proposal, corpus)
    default = "names" if proposal and not editor.reading.name_pattern else "table"
    way = url.choice(
        "Way", "columns", _WAYS, st.radio, default, horizontal=True, label_visibility="collapsed"
    )
    with st.container(border=True), guard():
        if way == "names":
            file_name_form.show(editor, proposal)
        else:
            {"table": table_form.show, "groups": grouping_form.show, "labels": _labels}[way](editor)
    if corpus.metadata:
        st.caption("Some of the documents, with their current columns:")
        preview(corpus, list(corpus.metadata), labelled=True)
    if not library().owns(current.source, visitor()):
        st.caption("A change makes your own copy of this text, with your trained models and notes.")


def invite(current: View) -> None:
    """For the overview: a link to this section, which says so if file names hold columns."""
    corpus = current.whole().corpus()
    if not corpus.added_columns and tasks.shared(_proposal, corpus):
        url.link("corpus", "Make columns from the file names", show="metadata", columns="names")
    elif len(corpus.document_names) > 1 and not corpus.metadata:
        url.link("corpus", "Attach a table about the documents", show="metadata", columns="table")


def _proposal(corpus: Corpus) -> str:
    return propose_pattern(file_names(corpus))


def _sources(editor: Editor) -> None:
    """A line for each step that added columns, with a button that takes it back."""
    reading, origin = editor.reading, own_origin(editor.view.source, visitor())
    for file in origin.report.files if origin else ():
        if file.joined:
            st.markdown(f"{escaping.word(file.name)}: {escaping.md(file.how)}")
            warn([file.problem] if file.problem else [])
    if reading.name_pattern:
        said = f"File names are split as {escaping.word(reading.name_pattern)}."
        _step(editor, said, name_pattern=None)
    for table in reading.metadata:
        key = " and ".join(
            f"the {FILE_NAME}" if name == FILE_NAME else escaping.word(name)
            for _, name in table.key
        )
        rest = tuple(other for other in reading.metadata if other is not table)
        _step(
            editor,
            f"{escaping.word(table.name)} is matched to the documents by {key}.",
            metadata=rest,
        )
    for grouping in reading.value_groups:
        said = (
            f"{escaping.word(grouping.name)} puts the values of {escaping.word(grouping.column)} "
            f"into {pluralise(len(grouping.groups), 'group')}."
        )
        _step(editor, said, value_groups=tuple(g for g in reading.value_groups if g != grouping))
    if reading.name_pattern or reading.metadata:
        with guard():
            warn(editor.outcome()[1])


def _step(editor: Editor, said: str, **without: Any) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        findings.say(said)
        key = editor.key(f"remove {said}")
        st.button("Remove", key, on_click=editor.save, kwargs=without, type="tertiary")


def _labels(editor: Editor) -> None:
    corpus = editor.corpus
    if not corpus.metadata:
        st.info("Documents are labelled by their names until they have columns.")
        return
    now = propose_labels(corpus) if corpus.label_columns is None else corpus.label_columns
    chosen = st.multiselect(
        "Columns that identify a document in search results",
        list(corpus.metadata),
        [name for name in now if name in corpus.metadata],
        key=editor.key("labels"),
        placeholder="None: use the document's name",
    )
    changes = {"label_columns": tuple(chosen)}
    st.button("Use these labels", type="primary", on_click=editor.save, kwargs=changes)
