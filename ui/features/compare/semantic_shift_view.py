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
    findings.note(
        "A word's shift is 0 if both parts use it alike, and grows as its use differs.",
        more="The word gets a PPMI-SVD vector in each part, on axes that both share, and the shift "
        "is 1 minus their cosine. The vectors come from this text alone, not from a trained model. "
        "Rare words shift by chance, so a permutation test also measures "
        f"{shuffle_count(parts)} shuffled splits. {significance_rule.explained()}",
    )
    hide_names = shuffle_options.hides_names()
    if parts.corpus.n_tokens < tasks.QUICK_TOKENS:
        use: WordShifts | None = tasks.job("Comparing uses", word_shifts, parts, hide_names)
    else:
        use = tasks.job_on_click(
            "Measure the shifts", "Comparing uses", word_shifts, parts, hide_names
        )
    if use is None:
        return None
    return tasks.cached(shifts_under_rule, use, significance_rule.rule())


def one_word(use: WordShifts, parts: Parts, word: str) -> None:
    """The verdict on one word, and its neighbours in each part."""
    if word in use.table.index:
        row = use.table.loc[word]
        reading = "significant" if row.beats_control else "not significant"
        findings.say(
            f"{escaping.word(word)} shifts by **{row['shift']:.2f}**, against {row.expected:.2f} "
            f"expected by chance. That is **{reading}** (p = {row.p_value:.2g}). It is number "
            f"{row['rank']:,} of {len(use.table):,} words, of which {use.findings:,} shift "
            "significantly."
        )
    else:
        findings.say(
            f"The shift of {escaping.word(word)} cannot be measured. A word must occur "
            f"{use.min_count} times in each part, be among the {use.vocabulary:,} most frequent "
            "words, and not be a hidden name."
        )
    marks, columns = neighbour_lists.Marks(), {}
    for name, vectors in zip(parts.names, use.vectors, strict=True):
        if word in vectors:
            near = dict(tasks.cached(neighbours, vectors, word, _NEIGHBOURS))
            trust = marks.of_vectors(vectors, word, near, PpmiSvd.key)
            columns[f"Similar words: {name}"] = pd.Series(neighbour_lists.plain(trust))
    if columns:
        tables.show(pd.DataFrame(columns).fillna(""), f"neighbours-{word}")
        marks.explain()


def most_shifted(use: WordShifts, parts: Parts) -> None:
    table = use.table
    chart, detail = st.columns([6, 5])
    words = list(table.index)
    word = chosen("shifted", words)
    with chart:
        title = f"{use.findings:,} of {len(table):,} words shift significantly"
        figure = shift_scatter(table, word, parts.names)
        charts.show(
            figure, title, "shifts", 380, lambda p: url.put(shifted=words[p["customdata"][0]])
        )
    with detail:
        one_word(use, parts, word)
        url.link("texts", "See how each part uses it", show="word", word=word)
    findings.note(
        "A new topic or style also shifts words, so read examples before you call it a change of "
        "meaning.",
        hint="Tick a row or click a point to choose a word.",
    )
    columns = {
        **significance_rule.columns(table),
        "Shift": table["shift"],
        "Shift by chance": table["expected"],
        "Score": table["score"],
        f"Count: {parts.names[0]}": table["count_a"],
        f"Count: {parts.names[1]}": table["count_b"],
    }
    readable = pd.DataFrame(columns).reset_index(names="Word")
    tables.show(readable, "shifts", significance_rule.FORMATS, **row_selection("shifted", words))
