"""The controls that import and export word lists."""

import re
from functools import partial

import streamlit as st

from engine.analysis.search.word_list import WordList
from engine.errors import InputError
from engine.storage.interchange.word_list_files import (
    MAX_FILE_BYTES,
    as_dic,
    as_table,
    read_word_lists,
)
from ui.frame import escaping, saved_word_lists, url
from ui.widgets import tables

_LISTED = 8


def importer() -> None:
    # A new key empties the uploader and closes the popover.
    key = f"word list file {st.session_state.get('word list imports', 0)}"
    with st.popover("Import", key=f"open {key}"):
        st.file_uploader(
            "A LIWC dictionary, or a CSV file with the columns “list” and “entry”",
            ["dic", "dicx", "csv", "tsv", "txt"],
            key=key,
            max_upload_size=MAX_FILE_BYTES // 10**6,
            on_change=_import,
            args=(key,),
        )


def _import(key: str) -> None:
    if (file := st.session_state.get(key)) is None:
        return
    st.session_state["word list imports"] = st.session_state.get("word list imports", 0) + 1
    try:
        lists, skipped = read_word_lists(file.name, file.getvalue())
    except InputError as error:
        message = escaping.md(f"{file.name} was not imported. {error}")
        st.session_state.word_list_import = st.warning, message
        return
    added = saved_word_lists.add(*lists)
    references = list(map(saved_word_lists.reference, added))
    url.put(q=url.get("q") if url.get("q") in references else references[0])
    message = f"Imported {_some([each.name for each in added])}."
    if skipped:
        message += (
            f" Skipped {_some(skipped)}: emoticons, conditional entries and entries without a "
            "known category cannot be counted."
        )
    st.session_state.word_list_import = st.success, message


def _some(names: list[str]) -> str:
    more = f" and {len(names) - _LISTED:,} more" if len(names) > _LISTED else ""
    return escaping.words(names[:_LISTED]) + more


def say_what_was_imported() -> None:
    if outcome := st.session_state.pop("word_list_import", None):
        say, message = outcome
        say(message)


def exporter(words: WordList) -> None:
    every = list(saved_word_lists.every().values())
    with st.popover("Export"):
        is_all = len(every) > 1 and st.toggle(f"All {len(every):,} lists")
        lists = every if is_all else [words]
        name = "word-lists" if is_all else re.sub(r"\W+", "-", words.name)
        csv, dic = partial(_csv, lists), partial(as_dic, lists)
        st.download_button("CSV", csv, f"{name}.csv", "text/csv", on_click="ignore")
        st.download_button("LIWC dictionary", dic, f"{name}.dic", "text/plain", on_click="ignore")
        if any(each.exclude or each.senses for each in lists):
            st.caption("A LIWC dictionary cannot hold the exclusions and senses. The CSV has them.")


def _csv(lists: list[WordList]) -> bytes:
    return tables.csv_bytes(as_table(lists))
