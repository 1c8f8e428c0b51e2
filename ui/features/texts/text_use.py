"""How far words move between two parts, and their neighbours in each."""

import pandas as pd
import streamlit as st

from engine.analysis.geometry.neighbours import neighbours
from engine.analysis.texts.parts import Parts
from engine.analysis.texts.word_use import SHUFFLES, WordUse, word_use
from ui.features.texts.figures import shift_scatter
from ui.features.texts.text_contrast import verdict
from ui.frame import literal, url
from ui.runtime import work
from ui.widgets import charts, tables
from ui.widgets.picking import is_new

_NEIGHBOURS = 8


def measured_use(parts: Parts) -> WordUse | None:
    """None until it is asked for, unless the text is a toy."""
    st.caption(
        "Each part gives a word a PPMI-SVD vector, on axes that both share. The word's *shift* is "
        f"1 minus their cosine. Rare words shift by chance, so {SHUFFLES} shuffled splits are "
        "measured too, and a shift counts only if it beats every word in all of them."
    )
    if parts.corpus.n_tokens < work.TOY_TOKENS:
        return work.job("Comparing uses", word_use, parts)
    return work.job_on_click("Measure the shifts", "Comparing uses", word_use, parts)


def one_word(use: WordUse, parts: Parts, word: str) -> None:
    """The verdict on one word, and its neighbours in each part."""
    if word in use.table.index:
        row = use.table.loc[word]
        reading = "beats the control" if row.beats_control else "is within the noise"
        st.markdown(
            f"{literal.word(word)} shifts by **{row['shift']:.2f}**, where shuffles give "
            f"{row.expected:.2f}. That **{reading}**. It ranks {row['rank']:,} of "
            f"{len(use.table):,} words, of which {use.findings:,} beat the control."
        )
    else:
        st.markdown(
            f"{literal.word(word)} has no shift: that takes {use.min_count} occurrences in each "
            f"part, and a place among the {use.vocabulary:,} most frequent words."
        )
    columns = {
        f"Nearest: {name}": pd.Series([w for w, _ in neighbours(vectors, word, _NEIGHBOURS)])
        for name, vectors in zip(parts.names, use.vectors, strict=True)
        if word in vectors
    }
    if columns:
        tables.show(pd.DataFrame(columns).fillna(""), f"neighbours-{word}")


def most_shifted(use: WordUse, parts: Parts) -> None:
    table = use.table
    chart, detail = st.columns([6, 5])
    word = url.get("shifted") if url.get("shifted") in table.index else table.index[0]
    with chart:
        title = f"{use.findings:,} of {len(table):,} words shift by more than chance"
        point = charts.show(shift_scatter(table, word), title, "shifts", 380, pick=True)
    with detail:
        one_word(use, parts, word)
        url.link("texts", "See its contexts and lines", show="word", word=word)
    st.caption(
        "Tick a row or click a point. Shuffles rule out chance, not other causes: a new topic or "
        "style shifts words too. Read the lines before you call it a change of meaning."
    )
    columns = {
        "Verdict": verdict(table["beats_control"]),
        "Shift": table["shift"],
        "In shuffles": table["expected"],
        "Score": table["score"],
        f"Count: {parts.names[0]}": table["count_a"],
        f"Count: {parts.names[1]}": table["count_b"],
    }
    row = tables.show(pd.DataFrame(columns).reset_index(names="Word"), "shifts", pick=True)
    for place, picked in (("chart", point["customdata"][0] if point else None), ("table", row)):
        if is_new(f"shift {place}", picked) and picked is not None and picked < len(table):
            url.put(shifted=table.index[picked])
            st.rerun()
