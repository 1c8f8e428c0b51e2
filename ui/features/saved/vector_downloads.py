"""The vectors and the counts in view, as files and as Python."""

import io
from collections.abc import Mapping
from functools import partial

import streamlit as st

from engine.storage.interchange.exports import COUNT_EXPORTS, VECTOR_EXPORTS, Export
from ui.frame import escaping, url
from ui.frame.error_boundary import guard
from ui.frame.report.python_script import python_for_vectors
from ui.frame.view import View
from ui.widgets import large_downloads


def _offer(what: str, value: object, exports: Mapping[str, Export], numbers: int) -> None:
    """Offer a file that is written on demand. `numbers` is used to estimate its size."""
    titles = {name: export.title for name, export in exports.items()}

    def content() -> io.BytesIO:
        file = io.BytesIO()
        export.write(value, file)
        return file

    with st.container(horizontal=True, vertical_alignment="bottom"):
        export = exports[url.choice(f"Format of the {what}", f"{what}_as", titles, st.selectbox)]
        label, size = f"Download the {what}", numbers * export.bytes_per_number
        if size > large_downloads.MOST_DIRECT_BYTES:
            write = partial(export.write, value)
            large_downloads.offer(label, export.file_name, size, write, value)
        else:
            st.download_button(
                label,
                content,
                export.file_name,
                type="primary" if what == "vectors" else "secondary",
                icon=":material/download:",
                on_click="ignore",
            )
    st.code(export.usage, export.language, wrap_lines=True)


def show(current: View) -> None:
    with guard():
        vectors = current.vectors()
        st.subheader(
            f"{len(vectors.words):,} word vectors of dimension {vectors.dim}, for other programs"
        )
        note = " The files contain whole words, not n-grams." if vectors.subwords else ""
        st.caption(
            f"Corpus: {escaping.md(current.title)}. Model: {escaping.md(current.describe())}.{note}"
        )
        _offer("vectors", vectors, VECTOR_EXPORTS, vectors.matrix.size)
    with guard():
        counts = current.counts()
        st.subheader(
            f"The co-occurrence counts of {len(counts.words):,} words ({counts.matrix.nnz:,} "
            "non-zero cells)"
        )
        _offer("counts", counts, COUNT_EXPORTS, counts.matrix.nnz)
    st.caption(
        "For figures, use “Save figure” above a chart, or “Export this page” in the sidebar, "
        "which saves a page's findings, methods and Python as one HTML report."
    )


def as_python(current: View) -> None:
    st.subheader("This Python code gives you the same vectors")
    st.code(python_for_vectors(current), "python")
    st.caption(
        'Then `vectors["word"]` is one vector, `vectors.matrix` holds them all, and '
        '`engine.write_vectors(vectors, "vectors.txt")` saves them. '
        "Use the Python in which GloVe Lab is installed. If you have its source code, run this "
        "from that folder."
    )
