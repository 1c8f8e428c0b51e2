"""The offer to download the multilingual background, on the overview and where vectors are used."""

import streamlit as st

from engine.errors import InputError
from engine.models.borrowed import multilingual_download
from engine.models.borrowed.background import multilingual_background_helps
from engine.models.registry import DEFAULT_METHOD
from engine.progress import Progress
from engine.text.language import LANGUAGES
from ui.frame import escaping, job_progress, menu, url
from ui.frame.view import View
from ui.runtime import background_vectors, tasks
from ui.runtime.cache.cache_keys import Key
from ui.runtime.server_state import JOBS, is_host, serves_class

_DOWNLOAD = Key("multilingual download")
_DECLINED, _STARTED = "declined background", "background download"


def show(current: View, page: str) -> None:
    section = st.query_params.get("show", "")
    is_overview = page == "corpus" and section in ("", "overview")
    if not (is_overview or menu.ENTRIES[page].uses_model(section)) or not current.has_text:
        return
    if serves_class() and not is_host():
        return
    if multilingual_download.is_downloaded():
        if st.session_state.pop(_STARTED, None):
            JOBS.forget_failed()  # what failed for want of it is tried again at once
        return
    # The session holds its job, since the scheduler soon forgets one that failed.
    job = JOBS.find(_DOWNLOAD) or st.session_state.get(_STARTED)
    if job and not job.done.is_set():
        job_progress.watch(job)
    elif reason := _reason(current):
        if job and isinstance(job.error, InputError):
            st.warning(escaping.md(str(job.error)))
        _offer(reason, current)


def _reason(current: View) -> str:
    """Why the download would help here, or "" if it is not to be offered."""
    if st.session_state.get(_DECLINED) == _subject(current):
        return ""
    if background_vectors.is_missing(current.settings):
        return "This model needs the multilingual background."
    language = background_vectors.language_of(current.source)
    if multilingual_background_helps(language, current.whole().tokens):
        return (
            f"This {LANGUAGES[language]} text is small. A multilingual background gives it better "
            "word vectors."
        )
    return ""


def _offer(reason: str, current: View) -> None:
    size = f"{multilingual_download.total_bytes() / 1e6:,.0f} MB"
    with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
        st.info(f"{reason} It is downloaded once, from Hugging Face. Your text is not sent.")
        st.button(f"Download {size}", type="primary", on_click=_start, args=(current,))
        st.button(
            "Not now", on_click=st.session_state.update, args=({_DECLINED: _subject(current)},)
        )


def _subject(current: View) -> tuple[str, bool]:
    return current.source, background_vectors.is_missing(current.settings)


def _start(current: View) -> None:
    if current.settings == current.usual(DEFAULT_METHOD):
        url.put(model=None)  # so that the default model, which will borrow, comes into view
    title = "Downloading the multilingual background"
    st.session_state[_STARTED] = tasks.start(title, _download, key=_DOWNLOAD)


def _download(progress: Progress) -> None:
    multilingual_download.download(progress=progress)
