"""What every section of Subwords begins with."""

import streamlit as st

from ui.frame import escaping, findings, sections, url, view
from ui.frame.view import View
from ui.widgets.controls.fasttext_selection import fasttext_settings, fasttext_view

MADE_FOR_THIS = "word-forms"


def show(current: View) -> None:
    subwords = None if current.has_text else current.vectors().subwords
    if subwords:
        shortest, longest = subwords.shortest, subwords.longest
    elif current.has_text:
        settings = fasttext_settings(current)
        shortest, longest = settings.min_n, settings.max_n
    else:
        findings.say(
            "fastText builds a vector from the pieces of a word, and learns those from a text."
        )
        url.sample_link("subwords", "See it on the Word forms sample", MADE_FOR_THIS)
        form = {"show": "add", "way": "published", "published": "fasttext", "ngrams": "yes"}
        url.link("corpus", "Download a published fastText model", **form)
        raise view.MissingData("sentences")
    length = shortest if shortest == longest else f"{shortest} to {longest}"
    findings.say(
        f"fastText adds up a word's pieces, or n-grams: runs of {length} characters, with `<` and "
        "`>` marking the word's ends."
    )


def name_the_model(current: View) -> None:
    with sections.tab_row():
        st.caption(f"Model: {escaping.md(fasttext_view(current).describe())}", width="content")
        if current.is_small and current.source != MADE_FOR_THIS:
            label = "Try the Word forms sample"
            url.sample_link("subwords", label, MADE_FOR_THIS, show=url.get("show"))
