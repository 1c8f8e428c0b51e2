"""A download that is too large to make within a click is made by a job first."""

import io
from collections.abc import Callable
from typing import IO, Any

import streamlit as st

from engine.limits import require_memory, size_in_words
from engine.progress import Progress
from ui.frame.error_boundary import guard
from ui.runtime import tasks
from ui.runtime.cache.cache_keys import key_of

MOST_DIRECT_BYTES = 20_000_000


class _ReportingFile(io.BytesIO):
    """A buffer that reports progress at each write, so that its job can pause or stop."""

    def __init__(self, size: int, progress: Progress) -> None:
        super().__init__()
        self._size, self._progress = size, progress

    def write(self, data: Any) -> int:
        self._progress.step("Writing the file", self.tell() / self._size)
        return super().write(data)


def offer(
    label: str, file_name: str, size: int, write: Callable[[IO[bytes]], object], identity: object
) -> None:
    """A button that starts the job, then its progress, and then a button that saves the file.

    `size` is an estimate in bytes. `identity` holds all that the file's content depends on.
    """

    def make(progress: Progress) -> bytes:
        require_memory(2 * size, "This download", "Choose less to download.")
        file = _ReportingFile(size, progress)
        write(file)
        return file.getvalue()

    key, place = key_of(offer, file_name, identity), st.empty()
    if not tasks.is_started(key):
        asking = f"{label} (about {size_in_words(size)})"
        if not place.button(asking, f"prepare {file_name}", icon=":material/download:"):
            return
        tasks.resume(key)
    with place.container(), guard():
        content = tasks.result(key, f"Preparing {file_name}", make, "short")
        st.download_button(
            f"Save the file ({size_in_words(len(content))})",
            lambda: content,
            file_name,
            key=f"save {file_name}",
            on_click="ignore",
            type="primary",
            icon=":material/download:",
        )
