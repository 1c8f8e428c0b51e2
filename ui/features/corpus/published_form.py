"""The form that downloads the first words of published vectors."""

from functools import partial

import streamlit as st

from engine.limits import size_in_words
from engine.storage.fasttext_languages import FASTTEXT_LANGUAGES
from engine.storage.published_vectors import GLOVE_SETS, Published, fasttext_vectors
from ui.features.corpus import import_form
from ui.frame import escaping, url
from ui.runtime.server_state import is_host, serves_class
from ui.runtime.vector_imports import import_published

_METHODS = {"glove": "GloVe (English)", "fasttext": "fastText (by language)"}
_CONTENTS = {"no": "Words only", "yes": "Words and n-grams"}
_USUAL_DIM, _USUAL_LIMIT = "100", "50000"


def show() -> None:
    if serves_class() and not is_host():
        st.info(
            "On a class server only the host downloads published vectors, and can then put them "
            "on the course shelf for everyone. You can upload a file of your own under Vectors."
        )
        return
    with st.container(horizontal=True, vertical_alignment="bottom"):
        method = url.choice("Vectors", "published", _METHODS, st.selectbox, width=220)
        published = _glove() if method == "glove" else _fasttext()
        limits = {str(limit): f"{limit:,}" for limit in import_form.WORD_LIMITS}
        limit = int(
            url.choice("Words to load", "keep", limits, st.selectbox, _USUAL_LIMIT, width=130)
        )
    size = size_in_words(published.download_bytes(limit))
    st.markdown(escaping.md(f"{published.description} {published.credit}"))
    what = f"the {limit:,} most frequent words"
    if published.buckets:
        what += " and all the n-grams, which give any other word a vector on the Subwords page"
    about = "up to" if published.buckets else "about"  # a small language has fewer rows to pass
    st.markdown(
        f"This downloads **{about} {size}** of `{published.file_name}` from `{published.host}`, "
        f"and keeps {what}. They take {size_in_words(published.stored_bytes(limit))} on disk and "
        "in memory, and then work offline. None of your texts is sent."
    )
    st.button(
        f"Download {size}",
        "fetch published",
        type="primary",
        on_click=import_form.start,
        args=(f"Fetching {published.title}", partial(import_published, published, limit)),
    )


def _glove() -> Published:
    names = {name: name for name in GLOVE_SETS}
    by_dim = GLOVE_SETS[url.choice("Trained on", "set", names, st.selectbox, width=260)]
    dims = {str(dim): str(dim) for dim in by_dim}
    usual = _USUAL_DIM if _USUAL_DIM in dims else ""
    return by_dim[int(url.choice("Dimension", "size", dims, st.selectbox, usual, width=110))]


def _fasttext() -> Published:
    code = url.choice("Language", "language", FASTTEXT_LANGUAGES, st.selectbox, "en", width=190)
    content = url.choice("Content", "ngrams", _CONTENTS, st.selectbox, width=200)
    return fasttext_vectors(code, with_ngrams=content == "yes")
