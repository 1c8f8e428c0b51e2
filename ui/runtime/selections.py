"""Applying one condition of a selection, and the notes that selections need."""

from dataclasses import replace
from typing import Any

from engine.analysis.search.matching_documents import documents_containing
from engine.analysis.themes.theme_units import has_short_documents
from engine.analysis.themes.topic_model import Themes, find_themes
from engine.errors import InputError
from engine.models.recipe import read_name
from engine.models.vectors import Vectors
from engine.progress import Progress
from engine.text.corpus import Corpus
from engine.text.selection import select
from engine.text.structure import column_named, slices
from ui.runtime import call_trace, tasks, training_jobs, visitor_notes
from ui.runtime.data_source import DataSource, Selection
from ui.runtime.selection_conditions import Condition

DAY_FIRST = "day first"  # a kind of note, with a column's name for its key
_TAG_CHARACTERS = 16


def apply(within: DataSource, condition: Condition, query: object) -> Selection:
    """`query` is the condition's query or word list. Raises `Waiting` while a job runs."""
    with call_trace.unreported():  # a report spells the selection from its conditions
        corpus, day_first = within.corpus(), day_first_answers(within).get(condition.column)
        by: Any = condition.column
        if not condition.column:
            by = query
        elif condition.slices:
            by = tasks.cached(slices, corpus, condition.slices)
        elif condition.themes:
            by = tasks.cached(Themes.column, _themes(within, condition), list(condition.themes))
        elif day_first is not None:
            by = tasks.cached(column_named, corpus, condition.column, day_first)
        part, digest = tasks.job("Selecting the text", _selected, corpus, condition, by)
    tag = within.selection_tag if part is corpus else digest[:_TAG_CHARACTERS]
    return Selection(within, condition, by, day_first, part, tag)


def theme_model(within: DataSource, condition: Condition) -> DataSource:
    """The run from which a condition's themes are found."""
    return replace(within, recipe=read_name(condition.model, within.recipe.counting))


def day_first_answers(subject: DataSource) -> dict[str, bool]:
    given = visitor_notes.every(DAY_FIRST, subject.source)
    return {name: answer for name, answer in given.items() if isinstance(answer, bool)}


def _themes(within: DataSource, condition: Condition) -> Themes:
    corpus = within.corpus()
    if bool(condition.model) == has_short_documents(corpus):  # or another method found them
        run = training_jobs.result(theme_model(within, condition)) if condition.model else None
        themes = themes_job(corpus, run.vectors if run else None, condition.k)
        if len(themes) == len(condition.themes):
            return themes
    raise InputError("The themes have changed since this selection was made. Choose again.")


def themes_job(corpus: Corpus, vectors: Vectors | None, k: int) -> Themes:
    """Find k themes, or with 0 the proposed number."""
    options: dict[str, Any] = {"k": k} if k else {}
    given = (corpus,) if vectors is None else (corpus, vectors)
    return tasks.job("Finding themes", find_themes, *given, brief=True, **options)


def _selected(
    corpus: Corpus, condition: Condition, by: Any, *, progress: Progress
) -> tuple[Corpus, str]:
    if condition.column:
        part = select(corpus, {by: list(condition.values)}, condition.outside)
    else:
        part = documents_containing(corpus, by, condition.outside)
    return part, part.digest
