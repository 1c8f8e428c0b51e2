"""The methods side by side on one text."""

from typing import Any

import streamlit as st

from engine.analysis.evaluation.evaluation_sets import RatedPairs
from engine.analysis.evaluation.model_comparison import frequent_to_rare, zero_cells
from engine.analysis.word_list_parser import split_words
from engine.models.borrowed.background import MULTILINGUAL, coverage
from engine.models.borrowed.method import BorrowedGloVe
from engine.models.glove.method import GloVe
from engine.models.method import Method
from engine.models.registry import METHODS
from engine.models.small_glove.method import SmallTextGloVe
from ui.features.models import evaluation_set_picker, held_out_scores, model_results, model_runs
from ui.features.models.model_runs import Models
from ui.frame import findings, url
from ui.frame.error_boundary import guard
from ui.frame.view import View
from ui.runtime import background_vectors, tasks
from ui.widgets import neighbour_lists

GUIDE = """
| Method | What it learns to predict | Choose it when |
|---|---|---|
| **GloVe as in the paper** | The log count of each pair that occurred. | The text is very large, or you want the published method. |
| **GloVe for small texts** | Smoothed log counts of all pairs, also those that never occur. | The text has millions of words, not billions. |
| **GloVe with a background** | The text's counts, starting from ready-made vectors. | The text is one book or less, and you want useful neighbours, not proof of what it says. |
| **Skip-gram** | Whether a pair is real or drawn at random, one window at a time. | The table of counts would not fit in memory. |
| **fastText** | As skip-gram, but a word is the average of short runs of its letters. | Words have many forms or typos, or new ones will turn up. |
| **PPMI-SVD** | How much more often pairs occur than by chance, reduced to a few dimensions. | You want a quick baseline that the others must beat. |
"""  # noqa: E501


def all_models(current: View) -> Models:
    if not current.has_text:
        findings.note("These vectors came without their text, so no other model can be trained.")
        return {current.model_name: current}
    if current.sample and current.sample.constructed:
        findings.note("This text is made up, so the ranking says nothing about real language.")
    models = model_runs.of_methods(current, *_offered(current))
    wanted = [name for name, model in models.items() if current.is_small or model is current]
    return model_runs.trained(models, wanted)


def _offered(current: View) -> list[type[Method]]:
    """Every method, unless no background on this machine knows the text."""
    reason = "" if current.settings.borrows else _why_it_cannot_borrow(current)
    if not reason:
        return list(METHODS.values())
    findings.note(
        f"{BorrowedGloVe.name} is left out: {reason}.",
        hint="On Train, choose the multilingual background, or uploaded vectors of this language.",
    )
    return [method for method in METHODS.values() if not method.borrows]


def _why_it_cannot_borrow(current: View) -> str:
    usual, corpus = current.usual(BorrowedGloVe), current.corpus()
    if usual.background_source == MULTILINGUAL:
        is_missing = background_vectors.is_missing(usual)
        return "the multilingual background has not been downloaded" if is_missing else ""
    shipped = BorrowedGloVe().background_source.load(corpus.words)
    known = tasks.cached(coverage, corpus.words, corpus.frequencies, shipped)
    share = int(100 * known.tokens)
    return "" if known.is_enough else f"the built-in vectors cover only {share}% of this text"


def side_by_side(current: View) -> None:
    if not (models := all_models(current)):
        return
    suggested = current.suggestions()
    # Those that were typed on the Analogies page come first.
    followed = map(url.get, ("qa", "qb", "qc"), suggested.analogy or ("", "", ""))
    first, second, third = st.columns([2, 3, 2])
    with first:
        word = url.text("Word", "word", suggested.word)
    with second:
        typed = url.text("Analogy: a is to b as c is to what?", "analogy", " ".join(followed))
    with third:
        unseen = url.text("A word that is not in the text", "unseen", suggested.unseen)
    known = next(iter(models.values())).vectors().words
    model_results.answers(models, word, split_words(typed, known), unseen)
    with guard():
        model_results.kinds_note(held_out_scores.leading_chart(current, models))
    if current.has_text:
        findings.heading("How much time and memory did each model need?")
        model_results.costs(models)


def scores(current: View) -> None:
    questions = evaluation_set_picker.chosen()
    if models := all_models(current):
        found = model_results.score_chart(models, questions)
        held_out_scores.link_if_unscored(current, found)
        model_results.score_table(found, isinstance(questions, RatedPairs))


def held_out(current: View) -> None:
    current.require_text()
    if models := all_models(current):
        held_out_scores.chart(models)


def zeros(current: View) -> None:
    current.corpus()  # says so if there is no text to train on
    counts = current.of_method(GloVe).counts()
    empty = tasks.cached(zero_cells, counts)
    findings.say(
        f"**{empty.share:.1%} of this table's {empty.cells:,} cells are zero:** these pairs never "
        f"occur within {counts.counting.window} words of each other. The paper's GloVe leaves "
        "such cells out, so nothing pushes those words apart. GloVe for small texts learns from "
        "them too."
    )
    models = model_runs.of_methods(current, GloVe, SmallTextGloVe)
    results, notes = st.container(), st.container()
    findings.note(
        "The two models also differ in smoothing, training method and other settings.",
        notes,
        "To see the effect of the zero cells alone, use this switch.",
    )
    if notes.toggle("Add GloVe for small texts with its zero cells left out"):
        *_, small = models.values()
        without = small.recipe.changed(zero_weight=0.0).settings
        models["The same, without zeros"] = small.using(without)
    with results, guard():
        if not (ready := model_runs.trained(models, models)):
            return
        with guard():
            held_out_scores.leading_chart(current, ready)
        findings.say("**Nearest words, from a frequent word down to a rare one**")
        words = tasks.cached(frequent_to_rare, counts, url.get("word", current.suggestions().word))
        table: dict[str, list[Any]] = {
            "word": [word for word, _, _ in words],
            "occurs": [occurs for _, occurs, _ in words],
            "zeros in its row": [f"{share:.1%}" for _, _, share in words],
        }
        fitting = 2 if len(ready) > 2 else 3
        marks = neighbour_lists.Marks()
        for name, model in ready.items():
            table[name] = [
                model_results.nearest_words(model, marks, w, fitting) for w in table["word"]
            ]
        model_results.wordy_table(table, "zero-cells", {"occurs": "localized"})
        marks.explain()


def guide(_current: View) -> None:
    findings.say(GUIDE)
    findings.note("These are rules of thumb. Every method gives a word just one vector.")
