"""The columns that a page offers: the corpus's own, its chapters, documents, slices and themes."""

import streamlit as st

from engine.text.structure import Column, column_named, columns, slices
from ui.frame import escaping, url
from ui.frame.view import View
from ui.runtime import tasks, visitor_notes
from ui.runtime.selections import DAY_FIRST, day_first_answers
from ui.widgets.controls.theme_selection import theme_column


def own(current: View) -> dict[str, Column]:
    """Return the chapters and the metadata columns, with dates in the visitor's chosen order."""
    answers = day_first_answers(current)
    return tasks.job("Reading the columns", columns, current.corpus(), answers, brief=True)


def offered(current: View) -> dict[str, str]:
    """The kind of each column that divides the text, by name. Nothing is trained for this."""
    kinds = {name: column.kind for name, column in own(current).items() if column.divides}
    if len(current.corpus().document_names) > 1:
        kinds.setdefault("document", "sequence")
    kinds.setdefault("slice", "sequence")
    kinds.setdefault("theme", "category")
    return kinds


def get(current: View, name: str, n_slices: int = 10) -> Column:
    """Return one of the `offered` columns. The theme column waits for the vectors."""
    corpus = current.corpus()
    if name == "slice" and name not in corpus.metadata:
        return tasks.cached(slices, corpus, n_slices)
    if name == "theme" and name not in corpus.metadata:
        return theme_column(current)
    return tasks.cached(column_named, corpus, name, day_first_answers(current).get(name))


def ask_day_first(current: View, column: Column) -> None:
    """If the column's dates can be read both ways, ask which. The answer is kept."""
    if column.day_first is None:
        return
    name, answer = column.name, day_first_answers(current).get(column.name)
    labels = {True: "Day first", False: "Month first"}
    with st.container(horizontal=True, vertical_alignment="center", border=answer is None):
        question = f"In {escaping.word(name)}, is 03/04 the 3rd of April or March the 4th?"
        if answer is None:
            question += f" Until you choose, it is read {labels[column.day_first].lower()}."
        st.markdown(question)
        st.segmented_control(
            "The order of day and month",
            list(labels),
            format_func=labels.__getitem__,
            label_visibility="collapsed",
            required=answer is not None,
            **url.showing(
                f"day first {name}",
                answer,
                lambda chosen: visitor_notes.put(DAY_FIRST, name, chosen, current.source),
            ),
        )
