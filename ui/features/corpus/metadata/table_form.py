"""Attach a table to the documents, by their file names or by one or two columns."""

import streamlit as st

from engine.progress import Progress
from engine.text.corpus import Corpus
from engine.text.metadata.document_labels import file_names
from engine.text.metadata.table_joins import propose_key
from engine.text.metadata_options import FILE_NAME, Columns, Key, MetadataTable
from ui.features.corpus.metadata.metadata_editor import Editor, preview, warn
from ui.frame import escaping
from ui.runtime import metadata_jobs, tasks
from ui.runtime.import_jobs import Upload
from ui.runtime.upload_limit import file_uploader


def show(editor: Editor) -> None:
    label = "A table with column names, and one row for each file, country, speaker or year"
    upload = file_uploader(label, key=editor.key("table"))
    if not upload:
        return
    title, name = "Reading the table", upload.name
    table, own = tasks.job(title, _read, (name, upload), upload.file_id)
    # Groups are made after tables are joined, so they cannot be keys.
    others = tuple(other for other in editor.reading.metadata if other.name != name)
    base, _ = editor.outcome(metadata=others, value_groups=())
    proposed = tasks.job("Matching the columns", _propose, table, base)
    key = _choose_key(editor.key(upload.file_id), own, [FILE_NAME, *base.metadata], proposed)
    if not key:
        st.info("Choose a column of the table, and what it matches in the documents.")
        return
    tables = (*others, MetadataTable(name, table.cells, key))
    if st.button("Attach the table", type="primary"):
        editor.save(metadata=tables)
        st.rerun()
    changed, problems = editor.outcome(metadata=tables, value_groups=())
    problems = [problem for problem in problems if problem.startswith(f"{name}: ")]
    warn(problems)
    if not problems:
        st.success(f"Every document has a row in {escaping.word(name)}, and every row is used.")
    keys = [theirs for _, theirs in key if theirs != FILE_NAME]
    preview(changed, keys + [column for column, source in changed.added_columns if source == name])


def _read(upload: Upload, _id: str, *, progress: Progress) -> tuple[MetadataTable, list[str]]:
    columns = metadata_jobs.read_table(upload, progress=progress)
    return MetadataTable.of(upload[0], columns), list(columns)


def _propose(table: MetadataTable, corpus: Corpus, *, progress: Progress) -> Key:
    progress.step("Matching the columns", 0)
    documents: Columns = {**corpus.metadata, FILE_NAME: file_names(corpus)}
    return propose_key(table.columns(), documents)


def _choose_key(widget: str, own: list[str], theirs: list[str], proposed: Key) -> Key:
    pairs = []
    labels = [("The table's column", "matches"), ("And its column (optional)", "also matches")]
    with st.container(horizontal=True):
        for place, pair in enumerate(labels):
            given = proposed[place] if place < len(proposed) else (None, None)
            first, second = (
                st.selectbox(
                    label, [None, *names], [None, *names].index(name), _name, key=widget + label
                )
                for label, names, name in zip(pair, (own, theirs), given, strict=True)
            )
            if first is not None and second is not None:
                pairs.append((first, second))
    return tuple(pairs)


def _name(column: str | None) -> str:
    return "–" if column is None else column
