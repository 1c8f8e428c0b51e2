"""Shows that a static vector depends on the word alone, and the limits that follow."""

from functools import partial

import pandas as pd
import streamlit as st

from engine.analysis.geometry.similarity import closeness
from engine.analysis.subwords.ngram_decomposition import has_vector
from engine.analysis.subwords.static_lookup import two_uses, vector_in_sentence
from engine.models.vectors import cosine
from ui.frame import escaping, findings, url, view
from ui.frame.error_boundary import guard
from ui.frame.view import View
from ui.runtime import tasks
from ui.widgets import charts, tables

_COORDINATES = 5


def show(current: View) -> None:
    findings.heading("The model is given a word, and never its sentence")
    formula, meaning = st.columns([1, 3], vertical_alignment="center")
    findings.formula(r"r : V \to \mathbb{R}^d", formula)
    findings.say(
        f"Once trained, {current.model_name} is a table *r* that gives each word of the "
        f"vocabulary *V* a row of *d* = {current.vectors().dim} numbers. The sentence around the "
        "word cannot change that row, so these are called static vectors.",
        meaning,
    )
    with guard():
        _same_row(current)
    findings.heading("This causes three blind spots")
    for column, limit in zip(
        st.columns(3, border=True), (_senses, _antonyms, _unknown_words), strict=True
    ):
        with column, guard():
            limit(current)
    findings.note(
        "More text, more dimensions or a wider window would not remove these limits. That takes "
        "contextual vectors, from a model that reads the sentence, such as a Transformer."
    )


def _same_row(current: View) -> None:
    vectors, corpus = current.vectors(), current.corpus() if current.has_text else None
    word_box, *boxes = st.columns([1, 2, 2])
    word = url.get("static").strip() or current.suggestions().ambiguous
    showing = url.showing(
        "static word", word, lambda new: url.put(static=new, use_1=None, use_2=None)
    )
    word_box.text_input("Word", **showing)
    sentences = []
    for number, default in enumerate(tasks.cached(two_uses, word, vectors, corpus), 1):
        with boxes[number - 1]:
            sentences.append(url.text(f"Sentence {number}", f"use_{number}", default))
    first, second = (
        tasks.cached(vector_in_sentence, sentence, word, vectors, corpus) for sentence in sentences
    )
    findings.say(
        f"**{escaping.word(word)} gets row {first.row + 1:,} in both sentences, so the cosine "
        f"between the two is {cosine(first.vector, second.vector):.2f}**"
    )
    names = ["1", "2"] if charts.on_phone() else sentences  # which would push the numbers out
    rows = [
        {"sentence": name, "row": found.row + 1}
        | {f"number {n}": float(x) for n, x in enumerate(found.vector[:_COORDINATES], 1)}
        for name, found in zip(names, (first, second), strict=True)
    ]
    tables.show(partial(pd.DataFrame, rows), "same-row")


def _senses(current: View) -> None:
    word, vectors = current.suggestions().ambiguous, current.vectors()
    row = vectors.words.row(word)
    uses = "Every use" if vectors.frequencies is None else f"All {vectors.frequencies[row]:,} uses"
    findings.say(
        f"**A word's senses share one vector**\n\n{uses} of {escaping.word(word)} must share row "
        f"{row + 1:,}. Only the sentence says which sense is meant."
    )
    url.link("one_vector", "Word senses", word=word)


def _antonyms(current: View) -> None:
    # Only a real sample is sure to have true opposites; the others borrow a pair.
    is_real = current.sample is not None and not current.sample.constructed
    source = current if is_real else view.of_source("opposites")
    a, b = source.suggestions().opposites
    found = tasks.cached(closeness, source.vectors(), a, b)
    where = "" if is_real else f"In the {source.title} sample, "
    findings.say(
        f"**Opposites look alike**\n\n{where}{escaping.word(a)} and {escaping.word(b)} have "
        f"cosine {found.cosine:.2f}. A vector records which sentences a word fits, not what they "
        "say."
    )
    if is_real:
        url.link("blind_spots", "Opposites", show="opposites")
    else:
        url.sample_link("blind_spots", "Opposites", source.source)


def _unknown_words(current: View) -> None:
    word, vectors = current.suggestions().unseen, current.vectors()
    size = len(vectors.words)
    place = "is one" if word in vectors else "is not one"
    guess = " fastText guesses from its spelling." if has_vector(vectors, word) else ""
    findings.say(
        f"**New words get no vector**\n\n{escaping.word(word)} {place} of the {size:,} words in "
        f"the vocabulary. The sentence around a new word cannot give it a vector.{guess}"
    )
    url.link("blind_spots", "Unknown words", show="unknown")
