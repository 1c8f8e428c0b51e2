"""How far words move between two parts, and their neighbours in each."""

import pandas as pd
import streamlit as st

from engine.analysis.compare.semantic_shift import (
    WordShifts,
    shifts_under_rule,
    shuffle_count,
    word_shifts,
)
from engine.analysis.compare.subcorpora import Parts
from engine.analysis.geometry.nearest_neighbours import neighbours
from engine.models.ppmi_svd.method import PpmiSvd
from ui.features.compare.figures import shift_scatter
from ui.frame import escaping, findings, url
from ui.runtime import tasks
from ui.widgets import charts, neighbour_lists, tables
from ui.widgets.controls import shuffle_options, significance_rule
from ui.widgets.controls.word_picker import chosen, row_selection

_NEIGHBOURS = 8


def measured_use(parts: Parts) -> WordShifts | None:
    """Return the shifts, or None while a large text waits for the button."""
    method = (
        "Each part gives a word a PPMI-SVD vector, on axes that both share. They come from this "
        "text alone, whatever the model in the sidebar. The word's *shift* is 1 minus their "
        f"cosine. Rare words shift by chance, so {shuffle_count(parts)} shuffled splits are "
        f"measured too. {significance_rule.explained()}"
    )
    st.caption(method)
    hide_names = shuffle_options.hides_names()
    if parts.corpus.n_tokens < tasks.QUICK_TOKENS:
        use: WordShifts | None = tasks.job("Comparing uses", word_shifts, parts, hide_names)
    else:
        use = tasks.job_on_click(
            "Measure the shifts", "Comparing uses", word_shifts, parts, hide_names
        )
    if use is None:
        return None
    findings.keep("shifts", findings.Sentence(method))
    return tasks.cached(shifts_under_rule, use, significance_rule.rule())


def one_word(use: WordShifts, parts: Parts, word: str) -> None:
    """The verdict on one word, and its neighbours in each part."""
    if word in use.table.index:
        row = use.table.loc[word]
        reading = "beats the control" if row.beats_control else "is not established"
        findings.say(
            f"{escaping.word(word)} shifts by **{row['shift']:.2f}**, where shuffles give "
            f"{row.expected:.2f}. That **{reading}** (p = {row.p_value:.2g}). It ranks "
            f"{row['rank']:,} of {len(use.table):,} words, of which {use.findings:,} beat "
            "the control."
        )
    else:
        findings.say(
            f"{escaping.word(word)} has no shift: that takes {use.min_count} occurrences in each "
            f"part, and a place among the {use.vocabulary:,} most frequent words. Hidden names "
            "have none."
        )
    marks, columns = neighbour_lists.Marks(), {}
    for name, vectors in zip(parts.names, use.vectors, strict=True):
        if word in vectors:
            near = dict(tasks.cached(neighbours, vectors, word, _NEIGHBOURS))
            trust = marks.of_vectors(vectors, word, near, PpmiSvd.key)
            columns[f"Nearest: {name}"] = pd.Series(neighbour_lists.plain(trust))
    if columns:
        tables.show(pd.DataFrame(columns).fillna(""), f"neighbours-{word}")
        marks.explain()


def most_shifted(use: WordShifts, parts: Parts) -> None:
    table = use.table
    chart, detail = st.columns([6, 5])
    words = list(table.index)
    word = chosen("shifted", words)
    with chart:
        title = f"{use.findings:,} of {len(table):,} words shift by more than chance"
        figure = shift_scatter(table, word, parts.names)
        charts.show(
            figure, title, "shifts", 380, lambda p: url.put(shifted=words[p["customdata"][0]])
        )
    with detail:
        one_word(use, parts, word)
        url.link("texts", "See its contexts and lines", show="word", word=word)
    findings.note(
        "Shuffles rule out chance, not other causes: a new topic or style shifts words too. Read "
        "the lines before you call it a change of meaning.",
        hint="Tick a row or click a point.",
    )
    columns = {
        **significance_rule.columns(table),
        "Shift": table["shift"],
        "In shuffles": table["expected"],
        "Score": table["score"],
        f"Count: {parts.names[0]}": table["count_a"],
        f"Count: {parts.names[1]}": table["count_b"],
    }
    readable = pd.DataFrame(columns).reset_index(names="Word")
    tables.show(readable, "shifts", significance_rule.FORMATS, **row_selection("shifted", words))
