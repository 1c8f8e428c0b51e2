"""Shows that more text, more dimensions or a wider window do not separate a word's senses."""

from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from engine.analysis.senses.conflation_experiments import (
    SensePosition,
    sense_lean,
    try_sense_remedies,
)
from engine.analysis.senses.sense_splits import Split
from engine.analysis.senses.sense_vectors import sense_word
from engine.analysis.senses.transformer_vectors import Mention, mention_in, mentions_at
from engine.text.corpus import Corpus
from ui.features.word_senses import figures, sense_controls
from ui.frame import escaping, findings, url
from ui.frame.error_boundary import guard
from ui.frame.view import View
from ui.runtime import tasks
from ui.widgets import charts, neighbour_lists, tables

_SHOWN_COORDINATES = 5
_SENTENCE_MARGIN = 7


def show(current: View, split: Split, noun: str) -> None:
    with guard():
        _remedies(current, split, noun)
    findings.heading("Does the sentence change the word's vector?")
    vectors = sense_controls.model_to_train(current).vectors()
    for column, mention in zip(*sentence_boxes(current.corpus(), split), strict=True):
        if mention:
            row = vectors.words.row(split.word)
            numbers = ", ".join(f"{x:.2f}" for x in vectors.matrix[row, :_SHOWN_COORDINATES])
            more = ", …" if vectors.dim > _SHOWN_COORDINATES else ""
            findings.say(
                f"{escaping.word(split.word)} → row **{row + 1:,}** → ({numbers}{more})", column
            )
    findings.say("No. The vector is looked up in a table by the word's spelling alone.")
    sense_controls.model_note(current)


def sentence_boxes(corpus: Corpus, split: Split) -> tuple[list[Any], list[Mention | None]]:
    """Two columns with a text box each, and the word's place in what was typed there."""
    columns = st.columns(2)
    mentions: list[Mention | None] = []
    for sense, name in enumerate(("one", "two")):
        [example] = mentions_at(corpus, split.examples[sense][:1], _SENTENCE_MARGIN)
        mention = None
        with columns[sense], guard():
            sentence = url.text(f"Sentence {sense + 1}", name, "".join(example))
            mention = mention_in(corpus, sentence, split.word)
        mentions.append(mention)
    return list(columns), mentions


def _remedies(current: View, split: Split, noun: str) -> None:
    model = sense_controls.model_to_train(current)
    word, sense_words = split.word, split.typical_words[:2]
    vectors, method = model.vectors(), model.settings.key
    given = model.corpus(), vectors, word, sense_words, model.counting, model.settings
    label = "Try more text, more dimensions and a wider window"
    tried = tasks.job_on_click(label, "Training bigger models", try_sense_remedies, *given)
    per_sense: list[SensePosition] = []
    if tried and (trained := sense_controls.split_vectors(current, split, on_click=False)):
        per_sense = [
            tasks.cached(sense_lean, trained.vectors, sense_word(sense), sense_words, method)
            for sense in (0, 1)
        ]
    single = tried or {
        "The model as it is": tasks.cached(sense_lean, vectors, word, sense_words, method)
    }
    title = f"The one vector of “{word}” has to cover both {noun}s"
    if per_sense:
        own_sides = per_sense[0].lean < 0 < per_sense[1].lean
        ending = f"each {noun} its own" if own_sides else "it two"
        title = f"In every model, “{word}” still has one vector. Splitting the word gives {ending}"
    figure = partial(figures.leanings, single, per_sense, word, split.names, noun)
    line = 54 if charts.on_phone() else 34
    charts.show(figure, title, "remedies", 150 + line * (len(single) + bool(per_sense)))
    described = " against ".join(escaping.words(typical[:4]) for typical in sense_words)
    findings.note(
        f"Each dotted line marks the average vector of a {noun}'s typical words: {described}."
        + (f" These are the two commonest {noun}s." if len(split.tags) > 2 else "")
    )
    with st.expander("The cosines and neighbours in each model"):
        every = single | dict(zip(split.names, per_sense, strict=False))
        marks, rows = neighbour_lists.Marks(), []
        for name, position in every.items():
            near = neighbour_lists.plain(marks.of_estimates(position.neighbours, position.holds))
            rows.append((name, *position.cosines, ", ".join(near)))
        columns = ["model", *(f"cosine with {name}" for name in split.names[:2]), "nearest words"]
        tables.show(partial(pd.DataFrame, rows, columns=columns), "remedies")
        marks.explain()
