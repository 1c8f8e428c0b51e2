"""One row of counts is the sum of the senses' rows, and one vector a mixture of theirs."""

from functools import partial

import pandas as pd
import streamlit as st

from engine.analysis.senses.sense_splits import SenseRows, Split, sense_rows
from engine.analysis.senses.sense_vectors import SenseVectors, nearest_content_words, sense_word
from ui.features.word_senses import figures, sense_controls
from ui.frame import escaping, findings
from ui.frame.error_boundary import guard
from ui.frame.view import View
from ui.runtime import tasks
from ui.widgets import charts, neighbour_lists, tables

_COLUMNS, _PHONE_COLUMNS = 6, 4
_NEIGHBOURS = 6
_ON_THE_MAP = 8


def show(current: View, split: Split, noun: str) -> None:
    rows = tasks.cached(sense_rows, current.corpus(), current.counting, split.word, split.labels)
    counts, vector = st.columns(2, gap="medium")
    below = st.container()
    with counts:
        _counts(current, split, rows, noun)
    with vector, guard():
        model, marks = sense_controls.model_to_train(current), neighbour_lists.Marks()
        listed = tasks.cached(nearest_content_words, model.vectors(), split.word, _NEIGHBOURS)
        near = marks.of_model(model, split.word, dict(listed))
        offer = st.container()
        if trained := sense_controls.split_vectors(current, split, on_click=True):
            _map(trained, split, noun)
            with below:
                found = {split.word: near}
                for sense, name in enumerate(split.names):
                    own = dict(tasks.cached(trained.neighbours, sense, _NEIGHBOURS))
                    found[name] = marks.of_vectors(
                        trained.vectors, sense_word(sense), own, model.settings.key
                    )
                _neighbours(trained, split, found, marks)
        else:
            offer.markdown(f"**Give each {noun} its own word, and train again**")
            words = neighbour_lists.in_words(near)
            findings.say(f"Nearest to the one vector of {escaping.word(split.word)}: {words}.")
            marks.explain()
    sense_controls.model_note(current)
    _cosines(split, rows)


def _counts(current: View, split: Split, rows: SenseRows, noun: str) -> None:
    word, names = split.word, split.names
    columns = tasks.cached(rows.leading, _PHONE_COLUMNS if charts.on_phone() else _COLUMNS)
    figure = partial(figures.row_as_sum, rows, columns, word, names)
    title = f"The row of counts for “{word}” is the sum of its {noun}s' rows"
    charts.show(figure, title, "row-of-senses", 120 + 62 * len(names))
    findings.say(
        f"Words are counted by their spelling, so a count does not say which {noun} it came from. "
        "The word's vector is learnt from the bottom row."
    )
    if current.counting.weighting != "flat":
        findings.note("Counts are weighted by distance, and rounded.")


def _map(trained: SenseVectors, split: Split, noun: str) -> None:
    word, names, mixture = split.word, split.names, tasks.cached(trained.mixture)
    plane = tasks.cached(trained.map, max(2, _ON_THE_MAP // len(names)))
    if mixture.is_between:
        title = f"The one vector of “{word}” lies between its {noun}s' vectors"
    elif mixture.fit > 0.5:
        title = f"The one vector of “{word}” is mostly like {names[mixture.weights.argmax()]}"
    else:
        title = f"This model does not place “{word}” between its {noun}s"
    charts.show(
        partial(figures.sense_map, plane, word, names), title, "sense-map", figures.MAP_HEIGHT
    )
    findings.note(
        f"Each {noun} was given a word of its own, and the model was trained again.",
        more=f"The picture shows {plane.kept:.0%} of the variance of these points. To draw the old "
        "vector here, the old model was rotated to match the new one (Procrustes alignment). The "
        f"other words' old and new vectors then have a median cosine of {trained.agreement:.2f}.",
    )


def _neighbours(
    trained: SenseVectors,
    split: Split,
    found: dict[str, pd.DataFrame],
    marks: neighbour_lists.Marks,
) -> None:
    word, names, mixture = split.word, split.names, tasks.cached(trained.mixture)
    left, right = st.columns(2, gap="medium")
    with left:
        parts = zip(mixture.weights, names, strict=True)
        terms = " + ".join(f"{weight:.2f} × {escaping.word(name)}" for weight, name in parts)
        findings.say(f"**The one vector as a mixture**\n\n{escaping.word(word)} ≈ {terms}")
        findings.say(
            f"This mixture has a cosine of **{mixture.fit:.2f}** with the word's vector. The "
            f"closest of its parts alone has {mixture.cosines.max():.2f}. All vectors are scaled "
            "to length 1."
        )
    with right:
        findings.say("**Nearest words, without function words**")
        for name, own in found.items():
            findings.say(f"**{escaping.md(name)}**: {neighbour_lists.in_words(own) or 'none'}")
        marks.explain()
        every = pd.concat(found, names=["vector"]).reset_index("vector")
        tables.download(lambda: every, "neighbours-of-senses")


def _cosines(split: Split, rows: SenseRows) -> None:
    word, names = split.word, split.names
    findings.heading("How much do the rows have in common?")
    tables.show(tasks.cached(rows.cosines, word, names).copy, "cosines-of-rows", rows=6)
    findings.note(
        "A cosine of 0 means that two rows have nothing in common. The column “content words” "
        "leaves out function words."
    )
    with st.expander("The whole row, cell by cell"):
        formats = dict.fromkeys([word, *names], "localized")
        tables.show(tasks.cached(rows.table, word, names).copy, "row-of-senses", formats)
