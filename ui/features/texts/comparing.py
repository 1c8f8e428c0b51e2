"""Two parts of a corpus, compared by their words."""

import streamlit as st

from engine.analysis.search.concordance import cell_concordance, word_concordance
from engine.analysis.texts.key_words import (
    FEW_SHUFFLES,
    SHUFFLES,
    Contrast,
    comparison_counting,
    key_contexts,
    key_words,
)
from engine.analysis.texts.parts import Parts
from ui.features.texts import text_use
from ui.features.texts.text_contrast import show_contrast
from ui.features.texts.text_parts import choose_parts
from ui.frame import literal, sections, url
from ui.frame.guard import guard
from ui.frame.view import View
from ui.runtime import work


def sizes(parts: Parts) -> str:
    a, b = (
        f"**{literal.md(name)}** ({tokens:,} tokens in {units:,} {parts.unit})"
        for name, tokens, units in zip(parts.names, parts.tokens, parts.units, strict=True)
    )
    return f"Comparing {a} with {b}."


def frequency(found: Contrast, word: str) -> str:
    if word not in found.table.index:
        return f"{literal.word(word)} is too rare to test, or has the same rate in both parts."
    row = found.table.loc[word]
    if row.beats_control:
        reading = "That **beats the control**."
    elif row.as_large <= FEW_SHUFFLES:
        reading = "That is **weak evidence**: it holds only if you chose the word beforehand."
    else:
        reading = "That is **noise**."
    return (
        f"{literal.word(word)} occurs **{row.rate_a:,.1f}** times in 10,000 tokens in the first "
        f"part and **{row.rate_b:,.1f}** in the second; {row.as_large} of {SHUFFLES} shuffles "
        f"differ as much. {reading}"
    )


def one_word(current: View) -> None:
    parts = chosen_parts(current)
    found = work.job("Finding key words", key_words, parts)
    corpus, counting = parts.corpus, comparison_counting(parts)
    suggested = current.suggestions().word
    opening = suggested if corpus.frequency(suggested) >= counting.min_count else corpus.words[0]
    with sections.tab_row():
        typed = url.text("Word", "word", opening, width=220, label_visibility="collapsed")
    word = corpus.words[corpus.words.row(typed)]
    st.markdown(frequency(found, word))
    st.subheader(f"Does it keep other company, within {counting.window} words?")
    with guard():
        show_contrast(
            work.job("Comparing contexts", key_contexts, parts, word),
            parts,
            "context",
            f"contexts-{word}",
            lambda context: cell_concordance(corpus, counting, word, context),
        )
    st.subheader("Has its vector moved?")
    if use := text_use.measured_use(parts):
        text_use.one_word(use, parts, word)


def chosen_parts(current: View) -> Parts:
    parts = choose_parts(current)
    st.caption(sizes(parts))
    return parts


def most_telling(current: View) -> None:
    parts = chosen_parts(current)
    found = work.job("Finding key words", key_words, parts)
    show_contrast(
        found, parts, "word", "key-words", lambda word: word_concordance(parts.corpus, word)
    )


def most_shifted(current: View) -> None:
    parts = chosen_parts(current)
    if use := text_use.measured_use(parts):
        text_use.most_shifted(use, parts)
