"""Solves one analogy, and shows the rankings with and without its input words."""

from functools import partial

import pandas as pd
import streamlit as st

from engine.analysis.geometry.analogies import RULES, Analogy, analogy
from ui.features.analogies import analogy_boxes
from ui.frame import background_switch, escaping, findings, url
from ui.frame.view import View
from ui.runtime import tasks
from ui.widgets import charts, neighbour_lists, tables
from ui.widgets.figures import analogy_arrows
from ui.widgets.rare_word_warning import warn_if_rare


def show(current: View) -> None:
    vectors = current.vectors()
    # A sample keeps its analogy under every model, so that one can watch a poor model miss it.
    suggested = current.suggestions().analogy if current.sample else current.expected_analogy()
    row = st.container(horizontal=True)
    a, b, c = analogy_boxes.ask(vectors.words, suggested or ("", "", ""), row)
    with row:
        rule = url.choice("Scoring", "rule", {rule: rule for rule in RULES})
    if not (a and b and c):
        _without_an_analogy(current)
        return
    found = tasks.cached(analogy, vectors, a, b, c, rule)
    a, b, c = map(escaping.word, found.inputs)
    warn_if_rare(vectors, *found.inputs, found.answer)
    background_switch.disclose(current, "the answer")
    left, right = st.columns([5, 3])
    with right:
        findings.say(
            f"One blue arrow leads from {a} to {b}. The same arrow, started at {c}, ends at the "
            "circle."
        )
        findings.say(
            f"The direction from {c} to the answer is **{found.angle:.0f}°** away from the blue "
            "arrow's. 0° is parallel, and about 90° is unrelated."
        )
        findings.say(verdict(found))
        findings.note(
            "The picture is flat, so two words can look close in it and still be far apart. Only "
            "the distances between your three words are exact.",
            more=f"The vectors have {vectors.dim:,} dimensions, and the angle is measured in all "
            "of them. The picture is the flat plane through your three words, and other words are "
            "projected onto it like shadows.",
        )
        runners_up = 4 if st.toggle("Show the next best answers") else 0
    with left:
        title = f"{current.model_name}: {analogy_arrows.finding(found)}"
        caption = (
            "The plane through the three words. The two blue arrows are the same. Measured in all "
            f"dimensions, the direction to the answer is {found.angle:.0f}° away from theirs."
        )
        figure = partial(analogy_arrows.arrows, found, others=runners_up)
        charts.show(figure, title, "analogy", caption=caption)
    rankings(current, found, rule)


def _without_an_analogy(current: View) -> None:
    if current.suggestions().analogy and not current.expected_analogy():
        st.info(
            "None of the usual analogies works here. Solving analogies takes much more text than "
            "finding similar words. Type two related words, and a third, to try your own."
        )
    else:
        st.info("Type two words that are related, and a third that has a partner of the same kind.")
    word = current.best_supported_word()
    findings.heading(f"Which words are used most like {escaping.word(word)}?")
    marks = neighbour_lists.Marks()
    marks.table(marks.nearest(current, word, 8), "neighbours", current, word)
    marks.explain()


def verdict(found: Analogy) -> str:
    c, answer, alone = map(escaping.word, (found.inputs[2], found.answer, found.baseline[0][0]))
    if alone == answer:
        return f"{answer} is also the nearest word to {c} alone, so the arrow was not needed."
    return f"The arrow matters: without it, the nearest other word to {c} is {alone}."


def rankings(current: View, found: Analogy, rule: str) -> None:
    best, c = found.with_inputs[0][0], escaping.word(found.inputs[2])
    is_input = best in found.inputs
    claim = "The answer wins only because" if is_input else "The answer wins even if"
    findings.heading(f"{claim} your three words are {'left out' if is_input else 'allowed too'}")
    score = "cosine" if rule == "3CosAdd" else "score"
    shown = {
        "answers": ("Without your three words", found.answers),
        "answers-with-inputs": ("With your three words", found.with_inputs),
    }
    *columns, last = st.columns([2, 2, 3])
    for column, (name, (heading, ranking)) in zip(columns, shown.items(), strict=True):
        with column:
            findings.say(f"**{heading}**")
            tables.show(partial(pd.DataFrame, ranking, columns=["word", score]), name)
    marks = neighbour_lists.Marks()
    with last:
        findings.say(f"**Nearest to {c} alone**")
        trust = marks.of_model(current, found.inputs[2], dict(found.baseline))
        marks.table(trust, "baseline", current, found.inputs[2])
    marks.explain(
        "Most tools leave out your three words without saying so.",
        more="3CosAdd ranks words by their cosine with the circle. 3CosMul multiplies a word's "
        "similarity to the second and third words, and divides by its similarity to the first, so "
        "that none of the three dominates.",
    )
