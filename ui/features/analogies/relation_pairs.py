"""Tests whether several word pairs with one relation have parallel offset vectors."""

from functools import partial

import streamlit as st

from engine.analysis.bias.semantic_axes import pair_angles, read_pairs, write_pairs
from ui.frame import background_switch, findings, url
from ui.frame.view import View
from ui.runtime import tasks
from ui.widgets import charts, tables
from ui.widgets.figures import pair_directions
from ui.widgets.rare_word_warning import warn_if_rare

_COLUMNS = {
    "angle to the others": "angle to the other arrows",
    "their step leads to": "word that the other pairs predict",
}


def show(current: View) -> None:
    vectors, suggested = current.vectors(), current.suggestions()
    first = [suggested.analogy[:2]] if suggested.analogy else []
    usual = write_pairs([*first, *suggested.analogy_pairs])
    if not (typed := url.text("Word pairs that are related in the same way", "pairs", usual)):
        st.info(
            "No good pairs were found in this text, so choose some. Type two or more pairs that "
            "are related in one way, with a comma between the pairs."
        )
        return
    pairs = read_pairs(typed, vectors.words)
    found = tasks.cached(pair_angles, vectors, pairs)
    warn_if_rare(vectors, *(word for pair in found.pairs for word in pair))
    background_switch.disclose(current, "these directions")
    claim = "the arrows point the same way" if found.repeats else "no more parallel than chance"
    left, right = st.columns([4, 3])
    with left:
        title = f"{current.model_name}: {claim}"
        charts.show(partial(pair_directions.many_arrows, found), title, "pairs", 360)
        findings.note(
            "A flat picture can make any arrows look parallel, so go by the angles.",
            more=f"The picture shows {found.variance_kept:.0%} of the variance of these words. The "
            "angles are measured in all dimensions.",
        )
    with right:
        usual = found.random_angles.mean()
        title = f"These arrows are {found.angle:.0f}° apart, and random ones {usual:.0f}°"
        charts.show(partial(pair_directions.against_random, found), title, "random-pairs", 360)
        findings.note(
            f"0° is parallel. {found.matched:,} of {len(found.random_angles):,} sets of random "
            "pairs of common words are as parallel as these."
        )
    findings.heading("Can each pair be predicted from the others?")
    tables.show(
        found.table.rename(columns=_COLUMNS), "pairs", {_COLUMNS["angle to the others"]: "%.0f°"}
    )
    findings.note(
        "To predict a pair's second word, the other pairs' average arrow is added to its first."
    )
