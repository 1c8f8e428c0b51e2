"""Start a run, and watch its loss and its neighbours."""

from collections.abc import Sequence

import pandas as pd
import streamlit as st

from engine.analysis.geometry.neighbours import neighbours
from engine.models.glove.method import GloVe
from engine.models.registry import METHODS
from engine.models.run import Run
from engine.models.small_glove.method import SmallTextGloVe
from ui.features.train import settings_form
from ui.frame import literal, url, view
from ui.frame.guard import guard, watch
from ui.frame.view import View
from ui.runtime import runs, work
from ui.widgets import charts, tables
from ui.widgets.figures import loss

OVERLAID_BY_DEFAULT = 2


def controls(current: View) -> None:
    row = st.container(horizontal=True, vertical_alignment="bottom")
    form = f"{current.source} {current.recipe.name}"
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
    if key == SmallTextGloVe.key and row.button("As in the paper", help="Train the paper's GloVe."):
        chosen = current.using(current.usual(GloVe))
    if chosen:
        runs.start(chosen)
        chosen.select()
        st.rerun()


def overlays(current: View) -> list[tuple[View, list[float]]]:
    earlier = {
        other.describe(): (other, losses)
        for other, losses in current.earlier_runs()
        if losses and other.recipe.name != current.recipe.name
    }
    if not earlier:
        return []
    alike = [
        n for n, (v, _) in earlier.items() if v.settings.objective == current.settings.objective
    ]
    chosen = st.multiselect("Earlier runs to compare", earlier, alike[:OVERLAID_BY_DEFAULT])
    return [earlier[name] for name in chosen]


def curves(shown: Sequence[tuple[View, list[float]]], live: bool) -> None:
    by_objective: dict[str, list[tuple[View, list[float]]]] = {}
    for model, losses in shown:
        by_objective.setdefault(model.settings.objective, []).append((model, losses))
    for number, (objective, group) in enumerate(by_objective.items()):
        model, losses = group[0]
        if not model.settings.passes:
            st.info(f"{model.model_name} factorises the table in one go, so it has no loss curve.")
            continue
        figure = loss.curves({m.describe(): curve for m, curve in group}, model.settings.passes)
        charts.show(figure, f"{model.model_name}: {loss.finding(losses)}", f"loss-{number}", 280)
        st.caption(f"The loss is how wrong the model still is: here, the {objective}.")
        if not model.settings.fits_counts and losses and losses[-1] > min(losses):
            st.caption(
                "It can rise while the vectors improve. Large early steps fit the passage being "
                "read, which flatters the next pairs; that help fades as the steps shrink."
            )
    if not live:
        rows = [(m.describe(), e, x) for m, curve in shown for e, x in enumerate(curve, 1)]
        tables.download(lambda: pd.DataFrame(rows, columns=["run", "epoch", "loss"]), "losses")


def draw(
    current: View, run: Run | None, earlier: list[tuple[View, list[float]]], word: str, live: bool
) -> None:
    left, right = st.columns([5, 2])
    with left:
        curves([(current, run.losses if run else []), *earlier], live)
    with right, guard():
        st.markdown(f"**Nearest to {literal.word(word)}**" + " so far" * live)
        if run:
            tables.neighbours(neighbours(run.vectors, word, 7), "neighbours")
            st.caption("Cosine is 1 for vectors that point the same way, 0 for unrelated ones.")


def summary(run: Run) -> None:
    facts = [f"{len(run.vectors.words):,} vectors in {run.seconds:.2f} s."]
    if run.stopped:
        facts = [f"Stopped after {len(run.losses):,} whole epochs. What was learnt is kept."]
    if run.kept_share < 1:
        facts.append(f"Subsampling kept {run.kept_share:.0%} of the tokens.")
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(" ".join(facts), width="content")
        url.link("map", "See the map")
        url.link("map", "Replay the epochs", show="replay")
        url.link("saved", "Download the vectors")


def show(current: View) -> None:
    if not current.has_text:
        raise view.Lacks("sentences")
    with guard():
        controls(current)
    chart_place = st.container()
    earlier_column, word_column = st.columns([5, 2])
    with earlier_column:
        earlier = overlays(current)
    with word_column:
        word = url.text("Watch a word", "word", current.suggestions().word)
    with chart_place, guard():
        try:
            finished = current.run()
        except work.Waiting as waiting:
            job = waiting.job
            watch(job, lambda: draw(current, job.preview, earlier, word, live=True))
        else:
            summary(finished)
            draw(current, finished, earlier, word, live=False)
