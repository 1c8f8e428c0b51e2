"""Lists a word's senses, the most ambiguous words, and groups of a word's neighbours."""

from functools import partial

import numpy as np
import pandas as pd
import streamlit as st

from engine.analysis.search.concordance import Concordance, word_concordance
from engine.analysis.senses.ambiguous_words import (
    CANDIDATES,
    ambiguous_words,
    neighbour_worlds,
)
from engine.text.corpus import Corpus
from ui.features.word_senses import line_moves, sense_controls, sense_validation, word_list_limits
from ui.features.word_senses.sense_controls import Choice
from ui.frame import escaping, findings, url
from ui.frame.error_boundary import guard
from ui.frame.view import View
from ui.runtime import tasks
from ui.widgets import tables
from ui.widgets.concordance import csv_export, text_lines
from ui.widgets.concordance.kwic_table import Look

_WORLD_WORDS = 12


def show(current: View, choice: Choice) -> None:
    split, corpus = choice.split, current.corpus()
    word_list_limits.follow_edits(corpus, choice.own.split, split)
    if choice.found:
        sense_validation.show(choice.found)
        line_moves.summary(choice)
    _unmatched_names(choice)
    least_typical = bool(choice.found) and _least_typical_first()
    for first in range(0, len(split.tags), 2):
        for sense, column in zip(range(first, len(split.tags)), st.columns(2), strict=False):
            with column.container(border=True):
                _sense(corpus, choice, sense, least_typical)
    with st.container(horizontal=True, vertical_alignment="center"):
        url.link("one_vector", f"Split these {choice.noun}s and retrain", by=url.get("by", "found"))
        label = f"CSV of every line with its {choice.noun}"
        every, names = word_concordance(corpus, split.word), tuple(split.names)
        csv_export.offer(every, "senses", label, senses=split.labels, sense_names=names)
    if choice.found:
        with guard():
            line_moves.preview(current, choice)


def _least_typical_first() -> bool:
    on = url.get("typical") == "least"
    showing = url.showing("url_typical", on, lambda new: url.put(typical="least" if new else None))
    st.toggle("Least typical lines first", **showing)
    return on


def _unmatched_names(choice: Choice) -> None:
    if unmatched := choice.own.names().unmatched_names(choice.split.labels):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.caption(
                f"No {choice.noun} here is made mostly of the lines that you named "
                f"{escaping.words(unmatched)}. The name returns if they form a group again."
            )
            st.button(
                "Forget the name", on_click=choice.own.forget, args=(unmatched,), type="tertiary"
            )


def _sense(corpus: Corpus, choice: Choice, sense: int, least_typical: bool) -> None:
    split = choice.split
    size = int(split.sizes[sense])
    with st.container(horizontal=True, vertical_alignment="center"):
        share = f"{size / len(split.labels):.0%}, {text_lines.pluralise(size, 'line')}"
        findings.say(f"**{escaping.md(split.names[sense])}** · {share}")
        with st.popover("Rename", type="tertiary"):
            rename = partial(choice.own.rename, split.labels, sense)
            showing = url.showing(f"tag {sense}", split.tags[sense], rename)
            st.text_input(f"Name of {choice.noun} {sense + 1}", **showing)
        word_list_limits.offer(corpus, split, sense)
    findings.say(escaping.words(split.typical_words[sense]) or "No word is typical of it.")
    positions = corpus.positions(split.word)
    ranked = split.examples[sense][:: -1 if least_typical else 1]
    every = np.r_[ranked, np.setdiff1d(positions[split.labels == sense], ranked)]
    look = Look()
    if choice.found:
        order = "Worst fit" if least_typical else "Best fit"
        look = Look(given_order=order, offers=line_moves.offers(choice, positions, sense))
    text_lines.show_lines(
        Concordance(corpus, every.astype(np.int64)), f"sense-{sense + 1}", look=look
    )


def ambiguous(current: View) -> None:
    findings.heading("Which words look most ambiguous here?")
    found = tasks.job_on_click(
        "Look for ambiguous words",
        "Looking for ambiguous words",
        ambiguous_words,
        current.corpus(),
        current.vectors(),
    )
    if found == []:
        findings.say("No frequent word clearly has two senses here.")
    elif found:
        table = pd.DataFrame(
            [
                (a.word, a.occurrences, a.gap, *(", ".join(w[:4]) for w in a.typical_words))
                for a in found
            ],
            columns=["word", "count", "gap", "one group", "the other"],
        )
        tables.show(
            table, "ambiguous-words", on_tick=lambda n: sense_controls.open_word(found[n].word)
        )
        findings.note(
            "The larger the gap, the more clearly the word's two groups differ.",
            hint="Tick a row to open its word.",
            more="The gap is how far the overlap of the two groups is below the limit for senses. "
            f"Up to {CANDIDATES:,} frequent words get a quick check, and only the best are tested "
            "in full, so some ambiguous words are missing. Function words are left out.",
        )


def neighbour_groups(current: View) -> None:
    """Group a word's neighbours by sense, for vectors that came without their text."""
    with st.container(horizontal=True, vertical_alignment="bottom"):
        word = sense_controls.word_box(current)
        count = url.choice(
            "Number of groups", "worlds", {n: n for n in "234"}, st.selectbox, width=170
        )
    found = tasks.cached(neighbour_worlds, current.vectors(), word, int(count))
    findings.heading(f"What is mixed into the one vector of {escaping.word(word)}?")
    for number, (world, column) in enumerate(zip(found, st.columns(len(found)), strict=True)):
        with column.container(border=True, height="stretch"):
            findings.say(
                "**With those subtracted, it is nearest to**" if number else "**Nearest to**"
            )
            findings.say(escaping.words(world.words[:_WORLD_WORDS]))
            to_first = f", and {world.to_first:.2f} with the first group" if number else ""
            findings.note(f"Cosine {world.to_word:.2f} with {escaping.word(word)}{to_first}.")
    findings.note(
        "A later group suggests another sense only if its words belong together and it is unlike "
        "the first.",
        more="Each group's direction is subtracted from the word's vector before the next group "
        "is found. Something always remains, even for a word with one sense. The model is "
        f"{escaping.md(current.model_name)}.",
    )
    every = [(number, near) for number, world in enumerate(found, 1) for near in world.words]
    tables.download(lambda: pd.DataFrame(every, columns=["group", "word"]), "worlds")
