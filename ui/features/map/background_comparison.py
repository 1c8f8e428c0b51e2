"""The words that the text uses most unlike the background, with their neighbours in each."""

import streamlit as st

from engine.analysis.geometry.background_shift import min_count_for, unlike_background
from engine.analysis.geometry.nearest_neighbours import neighbours
from engine.models.borrowed.background import FROM_MULTILINGUAL, row_in
from engine.models.borrowed.method import BorrowedGloVe
from engine.models.default_settings import TINY_TOKENS
from ui.frame import escaping, findings, url, view
from ui.frame.error_boundary import guard
from ui.frame.unique_labels import disambiguate
from ui.frame.view import View
from ui.runtime import background_vectors, tasks
from ui.runtime.streamlit_internals import Container
from ui.widgets import neighbour_lists, tables
from ui.widgets.concordance.text_lines import word_lines
from ui.widgets.controls.word_picker import row_selection, word_box

_NEIGHBOURS = 7


def show(current: View) -> None:
    current.require_text()
    row = st.container(horizontal=True, vertical_alignment="bottom")
    model = _with_chosen_background(current.of_method(BorrowedGloVe), row)
    settings = model.settings
    title = escaping.md(background_vectors.title(settings.background_source))
    found = tasks.job("Comparing with the background", unlike_background, model.corpus(), settings)
    words = list(found["word"])
    with row:
        word = word_box("Word", "unlike", words, width=200)
    findings.say(
        f"Of {len(words):,} words, these differ most in use between this text and “{title}”: "
        f"{escaping.words(words[:6])}."
    )
    ranking, here, there = st.columns([4, 5, 4])
    with ranking:
        findings.say("**Most different first**")
        listed = found[["word", "count", "score"]]
        tables.show(
            listed, "unlike", {"score": "%.1f"}, _NEIGHBOURS, **row_selection("unlike", words)
        )
    marks = neighbour_lists.Marks()
    with there, guard():
        findings.say("**Its neighbours in the background**")
        _list_in_background(model, word, marks)
    with here, guard():
        findings.say(f"**Neighbours of {escaping.word(word)} in this text alone**")
        alone = model.text_alone()
        marks.table(marks.nearest(alone, word, _NEIGHBOURS), "here", alone, word)
    little = "This text is small, so the evidence is weak. " if current.tokens < TINY_TOKENS else ""
    marks.explain(
        f"{little}A score of 0 is ordinary. A high one may be a new meaning: check the examples.",
        more=f"Words that occur at least {min_count_for(current.tokens)} times are compared, "
        "except function words. The score is high if the words around a word in this text do not "
        "fit its background vector. A name, a topic or a style can cause that too.",
    )
    word_lines(word, "unlike")


def _list_in_background(model: View, word: str, marks: neighbour_lists.Marks) -> None:
    name, vectors = model.settings.background_source, neighbour_lists.background_of(model)
    word = vectors.words[row_in(vectors.words, word)]
    if name in FROM_MULTILINGUAL:  # it is no source of its own, and has only this text's words
        near = dict(tasks.cached(neighbours, vectors, word, _NEIGHBOURS))
        neighbour_lists.table(marks.of_vectors(vectors, word, near, ""), "there")
    else:
        background = view.of_source(name)
        marks.table(marks.nearest(background, word, _NEIGHBOURS), "there", background, word)


def _with_chosen_background(model: View, row: Container) -> View:
    name = str(model.recipe.values["background"])
    titles = disambiguate(background_vectors.choices(name))

    def choose(other: str) -> None:
        model.using(model.recipe.changed(background=other).settings).ask_for()

    row.selectbox(
        "Background vectors",
        list(titles),
        format_func=lambda option: titles.get(option, option),
        help="To compare with other vectors, upload them on the Corpus page.",
        width=300,
        **url.showing("background", name, choose),
    )
    return model
