"""Columns from file and folder names, with a preview in which the user names them."""

import streamlit as st

from engine.text.metadata.document_labels import file_names
from engine.text.metadata.name_patterns import field_names, renamed_fields, split_names
from engine.text.metadata_options import FILE_NAME
from ui.features.corpus.metadata.metadata_editor import Editor, preview, warn
from ui.frame import escaping

_SAMPLE = 200  # names, from which examples are taken
_EXAMPLES = 3


def show(editor: Editor, proposal: str) -> None:
    files = list(dict.fromkeys(file_names(editor.corpus)))
    boxes, result = st.container(), st.container()
    start = editor.reading.name_pattern or proposal
    with st.expander("Change how the names are split", expanded=not start):
        pattern = st.text_input(
            "Pattern", start, key=editor.key("pattern"), placeholder="{country}_{year}"
        ).strip()
        st.caption(
            escaping.md(
                f"Write a name such as “{files[0]}” with {{column}} in place of each part that "
                "varies. {} skips a part, and / separates folders."
            )
        )
    if not pattern:
        boxes.info("No common pattern was found in the file names. You can type one.")
        return
    parts = split_names(files[:: len(files) // _SAMPLE + 1], pattern).values()
    names = []
    boxes.caption("Give each part a name. A part without one is left out.")
    with boxes.container(horizontal=True):
        for place, name in enumerate(field_names(pattern)):
            values = list(dict.fromkeys(cells[place] for cells in parts))
            examples = [value[:16] for value in values[:_EXAMPLES]]
            key = editor.key(f"part {place} of {pattern}")
            with st.container(width=220, gap="xsmall"):
                names.append(st.text_input(f"Part {place + 1}", name, key=key))
                st.caption(
                    escaping.md(", ".join([*examples, "…"] if values[_EXAMPLES:] else examples))
                )
    pattern = renamed_fields(pattern, names)
    with result:
        if st.button("Add these columns", type="primary"):
            editor.save(name_pattern=pattern)
            st.rerun()
        # Later steps may use a column that is being renamed. Saving says so, if it stays that way.
        changed, problems = editor.outcome(name_pattern=pattern, metadata=(), value_groups=())
        warn(problems)
        preview(changed, [name for name, source in changed.added_columns if source == FILE_NAME])
