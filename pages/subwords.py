"""How can an unseen word have a vector?"""

import streamlit as st

from ui.features.subwords import rare_words, word_pieces
from ui.frame import literal, url, view
from ui.frame.guard import guard
from ui.widgets.fasttext_model import fasttext_settings, fasttext_view

MADE_FOR_THIS = "word-forms"
SECTIONS = {"word": "One word", "pair": "Two words", "rare": "Rare words, and the price"}
DRAW = {
    "word": word_pieces.one_word,
    "pair": word_pieces.two_words,
    "rare": rare_words.gain_and_price,
}

st.title("How can an unseen word have a vector?")
current = view.current()
if not current.has_text:
    st.markdown("fastText builds a vector from the pieces of a word, and learns those from a text.")
    url.sample_link("subwords", "See it on the Word forms sample", MADE_FOR_THIS)
    raise view.Lacks("sentences")

settings = fasttext_settings(current)
st.markdown(
    f"fastText adds up the pieces of a word. The pieces are **n-grams**: runs of {settings.min_n} "
    f"to {settings.max_n} characters, with `<` and `>` marking the ends."
)
with st.container(horizontal=True, vertical_alignment="center"):
    section = url.section(SECTIONS)
    st.caption(f"Model: {literal.md(fasttext_view(current).describe())}", width="content")
    if current.is_toy and current.source != MADE_FOR_THIS:
        url.sample_link("subwords", "Try the Word forms sample", MADE_FOR_THIS, show=section)
with guard():
    DRAW[section](current)
