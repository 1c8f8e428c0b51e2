"""Ways to bring a corpus in, and the job that reads it while the present one stays in view."""

import io
import secrets
from collections.abc import Callable, Sequence
from functools import partial
from typing import Literal

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from engine.errors import Stopped
from engine.progress import Progress
from engine.samples import Sample, samples
from engine.storage.downloads import DOWNLOADS
from ui.frame import literal, url, view
from ui.frame.guard import watch
from ui.runtime import importing, work
from ui.runtime.server import visitor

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
_HEADERS = {"detect": "Detect it", "yes": "Names the columns", "no": "Is text: no header"}
_HEADER_OPTIONS = {"detect": None, "yes": True, "no": False}
_BYTES_PER_TOKEN = 6


def start(title: str, make: Callable[[str, Progress], str], tokens: int = work.TOY_TOKENS) -> None:
    """Run `make(owner, progress)`, which returns a new source's id. Call it in a callback."""
    key, lane = ("import", secrets.token_hex(16)), work.lane_for(tokens, long=False)
    st.session_state.intake = work.submit(key, title, partial(make, visitor()), lane, True)


def follow() -> None:
    """Show the job's progress or its message. Once it has succeeded, open the new source."""
    job = st.session_state.get("intake")
    if job is None:
        return
    if not job.done.wait(work.PATIENCE["short"]):
        watch(job)
        return
    del st.session_state.intake
    if job.error is None:
        # New widgets let go of the uploaded bytes. After a failure they stay, for another try.
        st.session_state.intakes = st.session_state.get("intakes", 0) + 1
        _open(job.result)
        st.rerun()
    if not isinstance(job.error, Stopped):
        raise job.error


def credit(sample: Sample) -> None:
    label = ":orange-badge[Constructed] " if sample.constructed else ""
    st.markdown(label + literal.md(sample.description))
    st.caption(literal.md(f"{sample.credit.rstrip('.')}. Licence: {sample.licence}"))


def sample_cards(current: str) -> None:
    st.caption(
        "A constructed sample was written to have a known answer. "
        "It shows how the method works, not how people write."
    )
    offered = list(samples().values())
    for first in range(0, len(offered), 2):
        for card, sample in zip(st.columns(2, border=True), offered[first:], strict=False):
            with card:
                row = st.container(horizontal=True, vertical_alignment="center")
                heading = f"**{literal.md(sample.title)}** · {sample.tokens:,} tokens"
                row.markdown(heading, width="stretch")
                in_view = sample.name == current
                label, key = "In view" if in_view else "Open", f"open {sample.name}"
                row.button(label, key, on_click=_open, args=(sample.name,), disabled=in_view)
                credit(sample)


def files() -> None:
    st.markdown(
        "- **Documents:** text, Markdown, HTML, Word, ODT, RTF, PDF, EPUB, XML and TEI, CoNLL-U\n"
        "- **Tables:** CSV, TSV and `.tab`, Excel (`.xlsx`, `.xls`), ODS, JSON and JSON Lines\n"
        "- **Messages:** WhatsApp, Telegram and Messenger exports, mail (`.eml`, mbox), "
        "subtitles (SRT, VTT), feeds (RSS, Atom)"
    )
    st.caption("Plain, or packed as zip, gz, bz2 or xz. You can change how they are read later.")
    left, right = st.columns(2)
    chosen = [
        *left.file_uploader("Files", accept_multiple_files=True, key=_key("files")),
        *right.file_uploader("Or a folder", accept_multiple_files="directory", key=_key("folder")),
    ]
    button = st.container()
    with st.expander("More settings"), st.container(horizontal=True):
        encoding = st.selectbox("Encoding", ENCODINGS, format_func=ENCODINGS.__getitem__, width=300)
        header = header_choice(None, width=300)
    button.button(
        f"Read {len(chosen):,} files" if len(chosen) > 1 else "Read the file",
        type="primary",
        disabled=not chosen or "intake" in st.session_state,
        on_click=_read_files,
        args=(chosen, encoding or None, header),
    )


def header_choice(now: bool | None, width: int | Literal["stretch"] = "stretch") -> bool | None:
    index = list(_HEADER_OPTIONS.values()).index(now)
    label = "First row of a table"
    return _HEADER_OPTIONS[st.selectbox(label, _HEADERS, index, _HEADERS.__getitem__, width=width)]


def paste() -> None:
    with st.form("paste", border=False):
        st.text_area("Text", height=240, key=_key("text"), placeholder="One sentence a line.")
        st.form_submit_button("Read the text", type="primary", on_click=_read_pasted)


def vectors() -> None:
    st.markdown(
        "GloVe text, word2vec text or binary, fastText `.vec`, or a CSV or TSV table with a word "
        "at the start of each row; plain or compressed. "
        "Vectors come without sentences and counts, so the pages that need those will say so."
    )
    upload = st.file_uploader("Vectors", key=_key("vectors"))
    if st.button("Read the vectors", type="primary", disabled=upload is None) and upload:
        start("Reading the vectors", partial(importing.import_vectors, (upload.name, upload)))
        st.rerun()


def downloads() -> None:
    st.markdown("These come from the gensim-data project on GitHub, so they need the internet.")
    for name, download in DOWNLOADS.items():
        with st.container(border=True):
            about = f"**{literal.md(download.title)}**: {literal.md(download.description)}"
            st.markdown(about)
            st.button(
                f"Download {download.bytes / 1e6:.0f} MB",
                f"fetch {name}",
                on_click=start,
                args=(f"Fetching {download.title}", partial(importing.import_download, name)),
            )


def _read_files(chosen: Sequence[UploadedFile], encoding: str | None, header: bool | None) -> None:
    title = importing.title_for([file.name for file in chosen])
    uploads = [(file.name, file) for file in chosen]
    make = partial(importing.import_uploads, uploads, title, encoding, header=header)
    start(f"Reading {title}", make, sum(file.size for file in chosen) // _BYTES_PER_TOKEN)


def _read_pasted() -> None:
    data = st.session_state[_key("text")].encode(errors="replace")
    title = " ".join(["Pasted:", *data[:30].decode(errors="ignore").split()[:4], "…"])
    make = partial(importing.import_uploads, [("Pasted text", io.BytesIO(data))], title, "utf-8")
    start("Reading the text", make, len(data) // _BYTES_PER_TOKEN)


def _open(source: str) -> None:
    view.open_source(source)
    url.put(show=None)


def _key(name: str) -> str:
    return f"intake {name} {st.session_state.get('intakes', 0)}"
