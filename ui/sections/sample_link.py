"""A link that opens a page on a sample."""

import streamlit as st

from ui import url


def sample_link(page: str, label: str, corpus: str, **values: object) -> None:
    """Unlike `url.link`, it leaves behind the counts, model and words of the corpus in view."""
    params = {"corpus": corpus} | {name: str(value) for name, value in values.items()}
    icon = ":material/arrow_forward:"
    st.page_link(url.page_file(page), label=label, icon=icon, query_params=params)
