"""One row of counts is the sum of the senses' rows, and one vector a mixture of theirs."""

import pandas as pd
import streamlit as st

from engine.analysis.senses.splitting import Split, sense_rows
from engine.analysis.senses.vectors import SenseVectors, nearest_content_words
from ui.features.one_vector import choosing, figures
from ui.frame import findings, literal
from ui.frame.guard import guard
from ui.frame.view import View
from ui.runtime import work
from ui.widgets import charts, tables

_COLUMNS, _PHONE_COLUMNS = 10, 4
_NEIGHBOURS = 6
_ON_THE_MAP = 10


def show(current: View, split: Split) -> None:
    _counts(current, split)
    findings.heading("Give each sense its own word, and train again")
    with guard():
        trained = choosing.split_vectors(current, split, on_click=True)
        vectors = choosing.model_to_train(current).vectors()
        near = work.cached(nearest_content_words, vectors, split.word, _NEIGHBOURS)
        if trained:
            _vectors(trained, split, near)
        else:
            words = literal.words(word for word, _ in near)
            findings.say(f"Nearest to the one vector of {literal.word(split.word)}: {words}.")
    choosing.model_note(current)


def _counts(current: View, split: Split) -> None:
    word, names = split.word, split.names
    rows = work.cached(sense_rows, current.corpus(), current.counting, word, split.labels)
    columns = work.cached(rows.leading, _PHONE_COLUMNS if charts.on_phone() else _COLUMNS)
    figure = figures.row_as_sum(rows, columns, word, names)
    title = f"The row of counts for “{word}” is, cell by cell, the sum of its senses' rows"
    charts.show(figure, title, "row-of-senses", 130 + 40 * len(names))
    left, right = st.columns([4, 3])
    with left:
        tables.show(work.cached(rows.cosines, word, names), "cosines-of-rows", rows=6)
    findings.say(
        "Counting goes by spelling, so nothing in a cell recalls which sense it came from. "
        "The one vector is fitted to the bottom row.",
        right,
    )
    findings.note(
        "Cosine is 0 for rows with nothing in common and 1 for rows in proportion. “Content "
        "words” leaves out English function words, such as *the* and *at*."
        + " Counts are weighted by distance, and rounded."
        * (current.counting.weighting != "flat"),
        right,
    )
    with st.expander("The whole row, cell by cell"):
        tables.show(
            work.cached(rows.table, word, names),
            "row-of-senses",
            dict.fromkeys([word, *names], "localized"),
        )


def _vectors(trained: SenseVectors, split: Split, near: list[tuple[str, float]]) -> None:
    word, names, mixture = split.word, split.names, work.cached(trained.mixture)
    left, right = st.columns([4, 3])
    with left:
        plane = work.cached(trained.map, max(2, _ON_THE_MAP // len(names)))
        if mixture.is_between:
            title = f"The one vector of “{word}” lies between the vectors of its senses"
        elif mixture.fit > 0.5:
            title = f"The one vector of “{word}” follows {names[mixture.weights.argmax()]}"
        else:
            title = f"This model does not place “{word}” between its senses"
        charts.show(figures.sense_map(plane, word, names), title, "sense-map", figures.MAP_HEIGHT)
        findings.note(
            f"The picture keeps {plane.kept:.0%} of the variance of these points. The old vector "
            "was rotated into the new space by matching the other words, which then agree with "
            f"their old selves at a median cosine of {trained.agreement:.2f}."
        )
    with right:
        findings.say("**Nearest content words**")
        found = {word: near} | {
            n: work.cached(trained.neighbours, i, _NEIGHBOURS) for i, n in enumerate(names)
        }
        for name, own in found.items():
            findings.say(f"**{literal.md(name)}**: {literal.words(w for w, _ in own) or 'none'}")
        every = [(name, *one) for name, own in found.items() for one in own]
        columns = ["vector", "word", "cosine"]
        tables.download(lambda: pd.DataFrame(every, columns=columns), "neighbours-of-senses")
    parts = zip(mixture.weights, names, strict=True)
    terms = " + ".join(f"{weight:.2f} × {literal.word(name)}" for weight, name in parts)
    findings.say(f"**The one vector as a mixture:** {literal.word(word)} ≈ {terms}")
    findings.say(
        f"With every vector at length 1, this mixture has a cosine of **{mixture.fit:.2f}** with "
        f"the one vector. The nearest sense alone has {mixture.cosines.max():.2f}."
    )
