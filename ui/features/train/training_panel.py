"""Start a run, and watch its loss and its neighbours."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple
from uuid import uuid4

import pandas as pd
import streamlit as st

from engine.analysis.geometry.nearest_neighbours import neighbours
from engine.errors import InputError
from engine.models.glove.method import GloVe
from engine.models.registry import METHODS
from engine.models.run import Run
from engine.models.small_glove.method import SmallTextGloVe
from ui.features.train import live_preview, settings_form
from ui.frame import escaping, findings, url, view
from ui.frame.error_boundary import guard, watch
from ui.frame.unique_labels import disambiguate
from ui.frame.view import View
from ui.runtime import call_trace, tasks, training_jobs
from ui.widgets import charts, neighbour_lists, tables
from ui.widgets.figures import loss_curves
from ui.widgets.rare_word_warning import warn_if_rare

OVERLAID_BY_DEFAULT = 2
_NEIGHBOURS = 7


class Curve(NamedTuple):
    model: View
    label: str
    losses: list[float]

    @property
    def objective(self) -> str:
        return self.model.settings.objective


def controls(current: View) -> None:
    row = st.container(horizontal=True, vertical_alignment="bottom")
    # New keys fill the form from the view. After Train it holds those values already.
    sent, form = st.session_state.get("train form", (None, ""))
    if sent != training_jobs.key(current):
        form = f"form {uuid4()}"
        st.session_state["train form"] = training_jobs.key(current), form
    index = list(METHODS).index(current.settings.key)
    # Streamlit keeps every past widget's function. A lambda would keep this script's run with it.
    names = {key: method.name for key, method in METHODS.items()}
    key = row.selectbox("Method", METHODS, index, names.__getitem__, form, width=240)
    method = METHODS[key]
    usual = current.usual(method)
    start = current.of_method(method).settings
    with row:
        values = settings_form.main_fields(start, f"{form} {key}")
    with st.expander("More settings"):
        values |= settings_form.other_fields(start, usual, f"{form} {key}")
    chosen = None
    if row.button("Train", type="primary", icon=":material/play_arrow:"):
        chosen = current.using(method(**values))
        st.session_state["train form"] = training_jobs.key(chosen), form
    if key == SmallTextGloVe.key and row.button("As in the paper", help="Train the paper's GloVe."):
        chosen = current.using(current.usual(GloVe))
    if chosen:
        training_jobs.start(chosen)
        chosen.select()
        st.rerun()


def overlays(current: View, labels: Mapping[str, str]) -> list[Curve]:
    earlier = {
        other.recipe.name: Curve(other, labels[other.recipe.name], losses)
        for other, losses in current.earlier_runs()
        if losses and other.recipe.name != current.recipe.name and other.recipe.name in labels
    }
    # A stop of the lesson must look as planned, whatever was trained on its corpus before.
    seen = st.session_state.setdefault("curves seen", {})
    seen[current.recipe.name] = view.visit()
    if not earlier:
        return []
    alike = [
        name
        for name, curve in earlier.items()
        if curve.objective == current.settings.objective
        and (seen.get(name) == view.visit() or not url.get("lesson"))
    ]
    chosen = st.multiselect(
        "Earlier runs to compare", earlier, alike[:OVERLAID_BY_DEFAULT], labels.__getitem__
    )
    return [earlier[name] for name in chosen]


def curves(shown: Sequence[Curve]) -> None:
    by_objective: dict[str, list[Curve]] = {}
    for curve in shown:
        by_objective.setdefault(curve.objective, []).append(curve)
    for number, (objective, group) in enumerate(by_objective.items()):
        model, _, losses = group[0]
        if not model.settings.passes:
            findings.say(f"{model.model_name} is computed in one step, so it has no loss curve.")
            continue
        lines = {escaping.plot(curve.label): curve.losses for curve in group}
        figure = partial(loss_curves.curves, lines)
        title = f"{model.model_name}: {loss_curves.finding(losses)}"
        charts.show(figure, title, f"loss-{number}", loss_curves.height(len(lines)))
        more = f"Here the loss is the {objective}."
        if not model.settings.fits_counts and losses and losses[-1] > min(losses):
            more += (
                " It can rise while the vectors improve. Large early steps adapt the model to "
                "the passage being read, so the next pairs look easier than they are. That "
                "effect fades as the steps get smaller."
            )
        findings.note("The lower the loss, the better the model fits this text.", more=more)
    rows = [(curve.label, e, x) for curve in shown for e, x in enumerate(curve.losses, 1)]
    tables.download(lambda: pd.DataFrame(rows, columns=["run", "epoch", "loss"]), "losses")


def draw(current: View, shown: Sequence[Curve], word: str) -> None:
    # Compared curves take the whole width, and the neighbours go below them.
    left, right = st.columns([2, 1]) if len(shown) == 1 else (st.container(), st.container())
    with left:
        curves(shown)
    with right, guard():
        findings.say(f"**Nearest to {escaping.word(word)}**")
        marks = neighbour_lists.Marks()
        marks.table(marks.nearest(current, word, _NEIGHBOURS), "neighbours", current, word)
        marks.explain()
        warn_if_rare(current.vectors(), word)


def draw_so_far(current: View, run: Run | None, earlier: Sequence[Curve], word: str) -> None:
    alike = [curve.losses for curve in earlier if curve.objective == current.settings.objective]
    nearest = []
    with suppress(InputError):  # a preview holds only the frequent words
        nearest = neighbours(run.vectors, word, _NEIGHBOURS) if run else []
    losses = [run.losses if run else [], *alike]
    st.html(live_preview.html(losses, current.settings.passes, word, nearest))


def summary(run: Run) -> None:
    facts = [f"Trained {len(run.vectors.words):,} word vectors in {run.seconds:.2f} seconds."]
    if run.stopped:
        facts = [f"Stopped after {len(run.losses):,} whole epochs. What was learnt is kept."]
    if run.kept_share < 1:
        facts.append(f"Subsampling kept {run.kept_share:.0%} of the tokens.")
    with st.container(horizontal=True, vertical_alignment="center"):
        findings.say(" ".join(facts), st.container(width="content"))
        url.link("map", "See the map")
        url.link("map", "Replay the training", show="replay")
        url.link("saved", "Download the vectors")


def show(current: View) -> None:
    current.require_text()
    with guard():
        controls(current)
    chart_place = st.container()
    earlier_column, word_column = st.columns([5, 2])
    labels = disambiguate({name: label for name, (_, label) in current.models().items()})
    with earlier_column:
        earlier = overlays(current, labels)
    with word_column:
        word = url.text("Show the neighbours of", "word", current.suggestions().word)
    with chart_place, guard():
        try:
            finished = findings.depends_on(current.run())
        except tasks.Waiting as waiting:
            job = waiting.job
            st.html(live_preview.STYLE)
            watch(job, lambda: draw_so_far(current, job.preview, earlier, word))
        else:
            summary(finished)
            for curve in earlier:  # in the report too, without loading their vectors
                findings.depends_on(call_trace.record(curve, training_jobs.result, curve.model))
            own = Curve(current, labels[current.recipe.name], finished.losses)
            draw(current, [own, *earlier], word)
