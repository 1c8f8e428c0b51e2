"""The forms that import a corpus, and the progress of the import job."""

import codecs
import io
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Literal

import streamlit as st
from streamlit.typing import UploadedFile

from engine.errors import Stopped
from engine.progress import Progress
from engine.samples import Sample, samples
from engine.storage.dataset_downloads import DOWNLOADS
from ui.frame import escaping, url, view
from ui.frame.error_boundary import watch
from ui.frame.view import View
from ui.runtime import import_jobs, tasks
from ui.runtime.cache.cache_keys import key_of
from ui.runtime.jobs.job_state import Job
from ui.runtime.server_state import JOBS, library, visitor
from ui.runtime.upload_limit import file_uploader
from ui.runtime.vector_imports import import_vectors

ENCODINGS = {
    "": "Detect it",
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "cp1252": "Western, Windows",
    "mac_roman": "Western, old Mac",
    "cp850": "Western, DOS",
    "cp1250": "Central European, Windows",
    "iso8859_2": "Central European, ISO",
    "cp1251": "Cyrillic, Windows",
    "iso8859_5": "Cyrillic, ISO",
    "cp1253": "Greek, Windows",
    "cp1254": "Turkish, Windows",
    "cp1255": "Hebrew, Windows",
    "cp1256": "Arabic, Windows",
    "cp874": "Thai",
    "gb18030": "Chinese, GB",
    "big5hkscs": "Chinese, Big5",
    "cp932": "Japanese, Shift JIS",
    "cp949": "Korean",
}
WORD_LIMITS = 20_000, 50_000, 100_000, 200_000, 400_000
_HEADERS = {"detect": "Detect it", "yes": "Has the column names", "no": "Is text, not column names"}
_HEADER_OPTIONS = {"detect": None, "yes": True, "no": False}
_BYTES_PER_TOKEN = 6
_PATIENCE_FACTOR = 8  # a novel is read in this time, and opens sooner without a progress bar


@dataclass(frozen=True)
class _ImportState:
    job: Job
    visit: int  # during which it began
    params: dict[str, str] | None


def start(
    title: str,
    make: Callable[[str, Progress], str],
    tokens: int = tasks.QUICK_TOKENS,
    params: dict[str, str] | None = None,
) -> None:
    """Run `make(owner, progress)`, which returns a new source's id. Call it in a callback.

    The job is named by `make`, so the second half of a double-click joins the first.
    If the tokens stay the same, give the view's `params`: the page then keeps its place and model.
    """
    key, lane = key_of(make, visitor()), tasks.lane_for(tokens, long=False)
    earlier = JOBS.find(key)
    if earlier and earlier.result and library().source(earlier.result) is None:
        JOBS.forget(lambda other: other == key)
    job = tasks.start(title, partial(make, visitor()), lane, key)
    st.session_state.intake = _ImportState(job, view.visit(), params)


def show_progress(show_opened: Callable[[], None] = st.rerun) -> None:
    """Show the job's progress or error. Open the new source if the visitor is still here."""
    intake = st.session_state.get("intake")
    if intake is None:
        return
    job, has_stayed = intake.job, intake.visit == view.visit()
    patience = _PATIENCE_FACTOR * tasks.PATIENCE["short"]
    if not job.done.wait(job.created + patience - time.monotonic()):
        watch(job)
    elif job.error is not None:
        del st.session_state.intake
        if not isinstance(job.error, Stopped):
            raise job.error
    elif intake.params is not None and (has_stayed or url.get("corpus") == job.result):
        if url.get("corpus") != job.result:
            url.put(corpus=job.result, **intake.params)
        _reset_uploaders()
        show_opened()
    elif has_stayed or url.get("corpus") == job.result:
        _finish(job.result)
        show_opened()
    elif source := library().source(job.result):
        _reset_uploaders()
        with st.container(horizontal=True, vertical_alignment="center"):
            st.success(f"“{escaping.md(source.title)}” has been read.")
            st.button("Open it", on_click=_finish, args=(source.id,))


def credit(sample: Sample) -> None:
    label = ":orange-badge[Constructed] " if sample.constructed else ""
    st.markdown(label + escaping.md(sample.description))
    st.caption(escaping.md(f"{sample.credit.rstrip('.')}. Licence: {sample.licence}"))


def sample_cards(current: View) -> None:
    st.caption(
        "A constructed sample was written to have a known answer. "
        "It shows how the method works, not how people write."
    )
    offered = list(samples().values())
    for first in range(0, len(offered), 2):
        for card, sample in zip(st.columns(2, border=True), offered[first:], strict=False):
            with card:
                row = st.container(horizontal=True, vertical_alignment="center")
                heading = f"**{escaping.md(sample.title)}** · {sample.tokens:,} tokens"
                row.markdown(heading, width="stretch")
                in_view = sample.name == current.source
                label, key = "Selected" if in_view else "Open", f"open {sample.name}"
                row.button(label, key, on_click=_open, args=(sample.name,), disabled=in_view)
                credit(sample)


def files() -> None:
    st.markdown(
        "- **Documents:** text, Markdown, HTML, Word, ODT, RTF, PDF, EPUB, XML and TEI, CoNLL-U\n"
        "- **Tables:** CSV, TSV and `.tab`, Excel (`.xlsx`, `.xls`), ODS, JSON and JSON Lines\n"
        "- **Messages:** WhatsApp, Telegram and Messenger exports, mail (`.eml`, mbox), "
        "subtitles (SRT, VTT), feeds (RSS, Atom)"
    )
    st.caption(
        "Files may be compressed (zip, gz, bz2 or xz). You can change how they are read later."
    )
    left, right = st.columns(2)
    with st.expander("More settings"), st.container(horizontal=True):
        encoding = st.selectbox("Encoding", ENCODINGS, format_func=ENCODINGS.__getitem__, width=300)
        header = header_choice(None, width=300)
    chosen = [
        *file_uploader("Files", left, accept_multiple_files=True, key=_key("files")),
        *file_uploader("Or a folder", right, accept_multiple_files="directory", key=_key("folder")),
    ]
    _read_dropped(chosen, encoding or None, header)


def header_choice(now: bool | None, width: int | Literal["stretch"] = "stretch") -> bool | None:
    index = list(_HEADER_OPTIONS.values()).index(now)
    label = "First row of a table"
    return _HEADER_OPTIONS[st.selectbox(label, _HEADERS, index, _HEADERS.__getitem__, width=width)]


def drop_box() -> None:
    """Draw an upload box for other pages. The Corpus page opens once the files are read."""
    label, key = "Files to inspect", _key("box")
    _read_dropped(
        file_uploader(label, accept_multiple_files=True, key=key, label_visibility="collapsed")
    )
    intake = st.session_state.get("intake")
    if intake and intake.visit == view.visit():
        show_progress(lambda: url.go("corpus", url.carried()))


def paste() -> None:
    key = _key("text")
    with st.form("paste", border=False):
        st.text_area(
            "Text", height=240, key=key, placeholder="Any text: an essay, a chapter, some posts."
        )
        st.form_submit_button("Read the text", type="primary", on_click=_read_pasted, args=(key,))


def vectors() -> None:
    st.markdown(
        "GloVe text, word2vec text or binary, fastText `.vec` or `.bin`, or a CSV or TSV table "
        "with a word at the start of each row; plain or compressed. "
        "Vectors come without sentences and counts, so the pages that need those will say so."
    )
    limit = st.selectbox(
        "Words to load",
        (0, *WORD_LIMITS),
        format_func=lambda count: f"The first {count:,}" if count else "All",
        help="Published files list the most frequent words first.",
        width=220,
    )
    if upload := file_uploader("Vectors", key=_key("vectors")):
        make = partial(import_vectors, (upload.name, upload), limit=limit or None)
        _start_once("Reading the vectors", make, tasks.QUICK_TOKENS)


def downloads() -> None:
    st.markdown("These come from the gensim-data project on GitHub, so they need the internet.")
    for name, download in DOWNLOADS.items():
        with st.container(border=True):
            about = f"**{escaping.md(download.title)}**: {escaping.md(download.description)}"
            st.markdown(about)
            st.button(
                f"Download {download.bytes / 1e6:.0f} MB",
                f"fetch {name}",
                on_click=start,
                args=(f"Fetching {download.title}", partial(import_jobs.import_download, name)),
            )


def _read_dropped(
    files: Sequence[UploadedFile], encoding: str | None = None, header: bool | None = None
) -> None:
    if files:
        title = import_jobs.title_for([file.name for file in files])
        uploads = [(file.name, file) for file in files]
        make = partial(import_jobs.import_uploads, uploads, title, encoding, header=header)
        _start_once(f"Reading {title}", make, sum(f.size for f in files) // _BYTES_PER_TOKEN)


def _start_once(title: str, make: Callable[[str, Progress], str], tokens: int) -> None:
    """Read what was dropped. Files that are added meanwhile make one corpus with the first."""
    key, earlier = key_of(make, visitor()), st.session_state.get("dropped")
    if key == earlier:
        return
    JOBS.forget(lambda other: other == earlier)
    start(title, make, tokens)
    st.session_state.dropped = key
    st.rerun()


def _read_pasted(key: str) -> None:
    if key in st.session_state:
        data = st.session_state[key].encode(errors="replace")
        start("Reading the text", partial(_import_text, data), len(data) // _BYTES_PER_TOKEN)


def _import_text(data: bytes, owner: str, progress: Progress) -> str:
    title = " ".join(["Pasted:", *data[:30].decode(errors="ignore").split()[:4], "…"])
    uploads = [("Pasted text", io.BytesIO(codecs.BOM_UTF8 + data))]  # the mark names the encoding
    return import_jobs.import_uploads(uploads, title, None, owner, progress)


def _finish(source: str) -> None:
    _open(source)
    _reset_uploaders()


def _reset_uploaders() -> None:
    """Reset the upload widgets, which frees the uploaded bytes."""
    st.session_state.pop("dropped", None)
    if st.session_state.pop("intake", None):
        st.session_state.intakes = st.session_state.get("intakes", 0) + 1


def _open(source: str) -> None:
    view.open_source(source)
    url.put(show=None)


def _key(name: str) -> str:
    return f"intake {name} {st.session_state.get('intakes', 0)}"
