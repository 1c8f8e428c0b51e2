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
        rule = url.choice("Rule", "rule", {rule: rule for rule in RULES})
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
            f"The blue arrows are one step, from {a} to {b}, taken twice. The circle is where it "
            f"lands from {c}."
        )
        findings.say(
            f"In the full space, the step to the answer is **{found.angle:.0f}°** off that step: "
            "0° is parallel, and about 90° is unrelated."
        )
        findings.say(verdict(found))
        findings.note(
            f"The picture is the plane through the three words, out of {vectors.dim:,} dimensions. "
            "Any other word is only a shadow on it, and can look much nearer than it is."
        )
        runners_up = 4 if st.toggle("Show the runners-up") else 0
    with left:
        title = f"{current.model_name}: {analogy_arrows.finding(found)}"
        caption = (
            "The plane through the three words. The two arrows are one step, taken twice. In the "
            f"full space, the step to the answer is {found.angle:.0f}° off it."
        )
        figure = partial(analogy_arrows.arrows, found, others=runners_up)
        charts.show(figure, title, "analogy", caption=caption)
    rankings(current, found, rule)


def _without_an_analogy(current: View) -> None:
    if current.suggestions().analogy and not current.expected_analogy():
        st.info(
            "None of the usual analogies comes out as expected here; they need much more text than "
            "similar words do. Type two related words, and a third, to try your own."
        )
    else:
        st.info("Type two words that are related, and a third that has a partner of the same kind.")
    word = current.best_supported_word()
    findings.heading(f"Which words are used most like {escaping.word(word)}?")
    marks = neighbour_lists.Marks()
    neighbour_lists.table(marks.nearest(current, word, 8), "neighbours")
    marks.explain()


def verdict(found: Analogy) -> str:
    c, answer, alone = map(escaping.word, (found.inputs[2], found.answer, found.baseline[0][0]))
    if alone == answer:
        return f"{answer} is also the nearest word to {c} alone, so the step was not needed."
    return f"The step matters: from {c} alone, the nearest other word is {alone}."


def rankings(current: View, found: Analogy, rule: str) -> None:
    best, c = found.with_inputs[0][0], escaping.word(found.inputs[2])
    is_input = best in found.inputs
    claim = "The answer wins only because" if is_input else "The answer wins even if"
    findings.heading(f"{claim} the inputs are left {'out' if is_input else 'in'}")
    score = "cosine" if rule == "3CosAdd" else "score"
    shown = {
        "answers": ("Inputs left out", found.answers),
        "answers-with-inputs": ("Inputs left in", found.with_inputs),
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
        neighbour_lists.table(trust, "baseline")
    findings.note(
        "Most tools leave the three inputs out without saying so.",
        more="3CosAdd ranks words by their cosine with the circle. 3CosMul multiplies a word's "
        "likeness to the second and third words and divides by the first, so that no one of them "
        "dominates.",
    )
    marks.explain()
