"""The selector for the evaluation set: the built-in one, or one that the visitor uploaded."""

import base64
from functools import partial

import streamlit as st

from engine.analysis.evaluation.evaluation_sets import (
    MAX_FILE_BYTES,
    Analogies,
    RatedPairs,
    built_in_analogies,
    read_question_set,
)
from engine.errors import InputError
from ui.frame import escaping, url
from ui.runtime import tasks, visitor_notes
from ui.widgets.confirmation import confirm_button

_TEST = "test"  # the kind of note: a file's name, and its bytes in Base64
_BUILT_IN = "/built-in"  # no file has this name


def chosen() -> Analogies | RatedPairs:
    files = visitor_notes.every(_TEST)
    titles = {_BUILT_IN: built_in_analogies().name} | {name: name for name in files}
    with st.container(horizontal=True, vertical_alignment="bottom"):
        name = url.choice("Test", "test", titles, st.selectbox, width=340)
        key = f"tests {st.session_state.get('tests_added', 0)}"
        with st.popover("Add your own test", icon=":material/upload:", key=f"add {key}"):
            st.file_uploader(
                "On each line: the four words of an analogy, or two words and a similarity rating",
                accept_multiple_files=True,
                key=key,
                max_upload_size=MAX_FILE_BYTES // 10**6,
                on_change=partial(_store_uploads, key),
            )
            st.caption("A text, CSV or Excel file. It is stored with your saved work.")
        if name in files:
            warning = f"Remove {escaping.md(name)} from your saved work?"
            confirm_button("Remove", warning, "Remove for good", "test", partial(_remove, name))
    for refusal in st.session_state.get("tests_refused", ()):
        st.warning(escaping.md(refusal))
    if url.get("test", name) != name:
        st.info("This link names a test that you do not have. Add its file to score on it.")
    if name not in files:
        return tasks.cached(built_in_analogies)
    try:
        data = base64.b64decode(files[name])
    except (TypeError, ValueError) as error:
        raise InputError(f"“{name}” is damaged. Remove it, and add it again.") from error
    return tasks.cached(read_question_set, name, data)


def _store_uploads(key: str) -> None:
    """Store the valid uploads. Errors go in the session state, so that they survive a rerun."""
    st.session_state.tests_refused = []
    for file in st.session_state[key]:
        try:
            tasks.cached(read_question_set, file.name, file.getvalue())
        except InputError as error:
            st.session_state.tests_refused.append(str(error))
        else:
            visitor_notes.put(_TEST, file.name, base64.b64encode(file.getvalue()).decode())
            url.put(test=file.name)
    st.session_state.tests_added = st.session_state.get("tests_added", 0) + 1  # closes the box


def _remove(name: str) -> None:
    visitor_notes.remove(_TEST, name)
    st.session_state.tests_refused = []
    url.put(test=None)
