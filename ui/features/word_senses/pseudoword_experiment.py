"""The pseudoword experiment: merge two words, and score the senses that are induced."""

import pandas as pd
import streamlit as st

from engine.analysis.senses.pseudowords import Recovery, plant_and_recover
from engine.analysis.senses.sense_vectors import nearest_content_words
from ui.features.word_senses import sense_controls
from ui.frame import escaping, findings, url
from ui.frame.view import View
from ui.runtime import tasks
from ui.widgets import neighbour_lists, tables
from ui.widgets.concordance import text_lines

_NEIGHBOURS = 6
_BALANCES = {"equal": "Made equal", "natural": "As in the text"}


def show(current: View) -> None:
    usual = current.suggestions().pair
    with st.container(horizontal=True, vertical_alignment="bottom"):
        a = url.text("Merge this word", "a", usual[0], width=200)
        b = url.text("with this one", "b", usual[1], width=200)
        balance = url.choice("Frequency of the two", "balance", _BALANCES, st.selectbox, width=200)
    model, corpus = sense_controls.model_to_train(current), current.corpus()
    before, marks = [], neighbour_lists.Marks()
    for word in (a, b):
        near = dict(tasks.cached(nearest_content_words, model.vectors(), word, _NEIGHBOURS))
        count = text_lines.pluralise(corpus.frequency(word), "occurrence")
        before.append(
            f"- {escaping.word(word)} ({count}): "
            + neighbour_lists.in_words(marks.of_model(model, word, near))
        )
    findings.say(
        "Giving two words the same spelling makes a pseudoword, whose two senses are known. Can "
        "they be found again from the changed text alone?"
    )
    given = corpus, (a, b), balance == "equal", model.counting, model.settings
    found = tasks.job_on_click(
        "Merge and retrain", "Training on the merged word", plant_and_recover, *given
    )
    if found:
        _score(found, a, b)
        word, near = found.senses.word, dict(found.neighbours)
        merged = marks.of_vectors(found.vectors, word, near, model.settings.key)
        before.append(f"- {escaping.word(word)}, merged: {neighbour_lists.in_words(merged)}")
    findings.say("\n".join(["**Nearest words, without function words**\n", *before]))
    marks.explain()
    sense_controls.model_note(current)


def _score(found: Recovery, a: str, b: str) -> None:
    word = escaping.word(found.senses.word)
    findings.heading(f"{found.accuracy:.0%} of the occurrences of {word} got the right sense")
    table = pd.DataFrame(found.table, columns=[f"grouped as {a}", f"grouped as {b}"])
    table.insert(0, "original word", [a, b])
    left, right = st.columns(2)
    with left:
        tables.show(table, "planted-senses")
    with right:
        findings.say(f"Always guessing the more frequent word would get {found.baseline:.0%}.")
        for name, typical in zip((a, b), found.typical_words, strict=True):
            contexts = escaping.words(typical[:4]) or "no typical word"
            findings.say(f"Grouped as {escaping.word(name)}: uses near {contexts}")
        if found.senses.weak:
            findings.note(
                "For a real word, this would be only weak evidence of two senses: "
                f"{found.senses.verdict.value}."
            )
