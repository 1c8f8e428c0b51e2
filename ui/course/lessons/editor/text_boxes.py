"""Text boxes that save as the author types."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from ui.course.lessons.field_checks import MAX_TEXT_CHARACTERS


def line(label: str, key: str, value: str, save: Callable[[str], None], **options: Any) -> None:
    st.text_input(
        label, value, live=True, autocomplete="off", **_bound(key, value, save), **options
    )


def area(label: str, key: str, value: str, save: Callable[[str], None], **options: Any) -> None:
    """lesson.js sends its text after a pause in the typing."""
    options.setdefault("height", "content")
    st.text_area(label, value, max_chars=MAX_TEXT_CHARACTERS, **_bound(key, value, save), **options)


def _bound(key: str, value: str, save: Callable[[str], None]) -> dict[str, Any]:
    """Give the box a new key when something else has changed its value.

    `url.showing` sets the value on every run, which would undo what was typed during that run.
    """
    boxes = st.session_state.setdefault("text boxes", {})
    shown, version = boxes.get(key, (None, 0))
    if shown not in (None, value):
        version += 1
    boxes[key] = value, version
    full_key = f"{key} {version}"

    def changed() -> None:
        if full_key in st.session_state:
            boxes[key] = None, version  # whatever is stored next came from this box
            save(st.session_state[full_key])

    return {"key": full_key, "on_change": changed}
