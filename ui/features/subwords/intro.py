"""What every section of Subwords begins with."""

import streamlit as st

from ui.frame import escaping, findings, sections, url, view
from ui.frame.view import View
from ui.widgets.controls.fasttext_selection import fasttext_settings, fasttext_view

MADE_FOR_THIS = "word-forms"


def show(current: View) -> None:
    if not current.has_text:
        findings.say(
            "fastText builds a vector from the pieces of a word, and learns those from a text."
        )
        url.sample_link("subwords", "See it on the Word forms sample", MADE_FOR_THIS)
        raise view.MissingData("sentences")
    settings = fasttext_settings(current)
    findings.say(
        "fastText adds up the pieces of a word. The pieces are **n-grams**: runs of "
        f"{settings.min_n} to {settings.max_n} characters, with `<` and `>` marking the ends."
    )


def name_the_model(current: View) -> None:
    with sections.tab_row():
        st.caption(f"Model: {escaping.md(fasttext_view(current).describe())}", width="content")
        if current.is_small and current.source != MADE_FOR_THIS:
            label = "Try the Word forms sample"
            url.sample_link("subwords", label, MADE_FOR_THIS, show=url.get("show"))
