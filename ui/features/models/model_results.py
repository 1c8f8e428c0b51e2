"""What the Models page shows of the models that are ready."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial

import pandas as pd
import streamlit as st

from engine.analysis.evaluation.evaluation_sets import (
    MEANING,
    WORD_FORM,
    Analogies,
    RatedPairs,
    built_in_analogies,
)
from engine.analysis.evaluation.model_comparison import best_models
from engine.analysis.evaluation.scores import CANDIDATE_WORDS, Score, score_vectors
from engine.analysis.geometry.analogies import analogy
from engine.errors import InputError
from ui.features.models import figures as score_figures
from ui.features.models.model_runs import Models
from ui.frame import background_switch, escaping, findings
from ui.frame.error_boundary import guard
from ui.frame.view import View
from ui.runtime import tasks
from ui.widgets import charts, neighbour_lists, tables

NO_VECTOR = "(no vector)"


def score_chart(models: Models, questions: Analogies | RatedPairs) -> dict[str, Score]:
    scores = {
        name: tasks.job(f"Scoring {name}", score_vectors, model.vectors(), questions)
        for name, model in models.items()
    }
    rated = isinstance(questions, RatedPairs)
    if not best_models(scores):
        most = max(scores.values(), key=lambda found: found.answerable)
        need = "at least three pairs that differ" if rated else "all four words of a question"
        st.info(f"No score: {most.coverage}. The vocabulary must have {need}.")
        return scores
    title = score_figures.finding(scores, rated)
    narrow = charts.on_phone()
    height = score_figures.height(scores, narrow)
    charts.show(partial(score_figures.bars, scores, rated, narrow), title, "scores", height)
    for model in models.values():
        background_switch.disclose(model, "its score")
    if rated:
        findings.note(
            "Spearman's ρ compares the order of the cosines with the order of the ratings. A "
            "pair is answerable if both its words have a vector."
        )
    else:
        origin = "This English test is model-written. " if questions is built_in_analogies() else ""
        findings.note(
            f"{origin}Each question is an analogy, such as “man is to king as woman is to what?”",
            more=f"A question is answerable if its four words are among the {CANDIDATE_WORDS:,} "
            "most frequent. Small differences between scores can be due to chance.",
        )
    return scores


def kinds_note(scores: dict[str, Score]) -> None:
    """Report semantic and morphological scores apart, since a total can hide the difference."""
    sentences = []
    for kind in (MEANING, WORD_FORM):
        parts = {name: whole.parts[f"all of {kind}"] for name, whole in scores.items()}
        if best_models(parts):
            sentences.append(f"On questions of {kind} alone, {score_figures.finding(parts)}.")
    if len(sentences) > 1:
        findings.say(" ".join(sentences))


def score_table(scores: dict[str, Score], rated: bool) -> None:
    """Show a column of scores for each model, and its coverage if that differs."""
    by_model = {  # a lone part would repeat the whole
        name: {"all": whole, **(whole.parts if len(whole.parts) > 1 else {})}
        for name, whole in scores.items()
    }
    coverage = {
        name: [f"{part.answerable:,} of {part.total:,}" for part in parts.values()]
        for name, parts in by_model.items()
    }
    first = next(iter(scores))
    shared = all(column == coverage[first] for column in coverage.values())
    columns = {"pairs" if rated else "relation": list(by_model[first])}
    if shared:
        columns["answerable"] = coverage[first]
    for name, parts in by_model.items():
        columns[name] = [score_figures.figure(part, rated) for part in parts.values()]
        if not shared:
            columns[f"answerable by {name}"] = coverage[name]
    tables.show(pd.DataFrame(columns), "scores", rows=20)


def wordy_table(
    columns: Mapping[str, Sequence[object]], name: str, formats: dict[str, str] | None = None
) -> None:
    """Show a table of long texts. On a phone, each row becomes a paragraph."""
    table = partial(pd.DataFrame, columns)
    if not charts.on_phone():
        tables.show(table, name, formats)
        return
    for first, *cells in zip(*columns.values(), strict=True):
        lines = (f"{title}: {cell}" for title, cell in zip(list(columns)[1:], cells, strict=True))
        st.markdown("  \n".join([f"**{escaping.md(str(first))}**", *map(escaping.md, lines)]))
    findings.keep(f"table {name}", findings.Table(name, table()))
    tables.download(table, name)


def nearest_words(model: View, marks: neighbour_lists.Marks, word: str, count: int) -> str:
    with suppress(InputError):
        return ", ".join(tasks.shared(neighbour_lists.plain, marks.nearest(model, word, count)))
    return NO_VECTOR


def answers(models: Models, word: str, inputs: list[str], unseen: str) -> None:
    """Show each model's neighbours and analogy answer, and explain any unknown word."""
    marks = neighbour_lists.Marks()
    asked: dict[str, Callable[[View], str]] = {
        f"nearest to “{word}”": partial(nearest_words, marks=marks, word=word, count=3)
    }
    if len(inputs) == 3:
        a, b, c = inputs
        asked[f"{b} − {a} + {c}"] = partial(_analogy_answer, inputs)
    elif not inputs:
        st.info("No good analogy was found in this text. Type three words to try one.")
    else:
        st.warning("An analogy takes three words, as in “man king woman”.")
    asked[f"near “{unseen}”"] = partial(nearest_words, marks=marks, word=unseen, count=2)
    columns = {title: list(map(ask, models.values())) for title, ask in asked.items()}
    wordy_table({"model": list(models)} | columns, "answers")
    marks.explain()
    first = next(iter(models.values())).vectors()
    with guard():
        first.words.row(word)
    if len(inputs) == 3:
        with guard():
            tasks.cached(analogy, first, *inputs)
    if unseen in first:
        findings.note(
            f"{escaping.word(unseen)} is in the vocabulary, so it is not unseen. Try another word."
        )
    else:
        findings.note(
            f"{escaping.word(unseen)} is an unseen word. Only fastText can build a vector for it, "
            "from its letters."
        )


def costs(models: Models) -> None:
    runs = [findings.depends_on(model.run()) for model in models.values()]
    columns = {
        "model": list(models),
        "seconds": [run.seconds for run in runs],
        "memory, MB": [run.model_bytes / 1e6 for run in runs],
        "words": [len(run.vectors.words) for run in runs],
        "dimension": [run.vectors.dim for run in runs],
    }
    tables.show(partial(pd.DataFrame, columns), "costs", {"words": "localized"})
    findings.note(
        "Time is for training alone, without reading or counting, and grows when the machine is "
        "busy. Memory is the size of the tables of numbers used in training."
    )


def _analogy_answer(inputs: list[str], model: View) -> str:
    with suppress(InputError):
        return tasks.cached(analogy, model.vectors(), *inputs).answer
    return NO_VECTOR
