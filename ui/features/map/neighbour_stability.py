"""Shows how often a word's neighbours recur in bootstrap resamples of the text."""

import pandas as pd
import plotly.graph_objects as go
import streamlit as st

from engine.analysis.geometry.bootstrap_stability import (
    RELIABLE,
    TOP,
    Resamples,
    train_on_resamples,
)
from engine.analysis.geometry.nearest_neighbours import neighbours
from ui.frame import escaping, findings, url
from ui.frame.view import View
from ui.runtime import tasks
from ui.widgets import charts, tables
from ui.widgets.neighbour_lists import (
    RESAMPLES,
    SAME_BACKGROUND,
    THIS_TEXT,
    is_quick_to_resample,
    open_explanation,
    with_sources,
)
from ui.widgets.rare_word_warning import warn_if_rare

NEWCOMERS_DRAWN = 4
_COLUMNS = {
    "stays": "resamples with it in the top ten",
    "share": "share of resamples",
    "newcomer": "only in resamples",
}


def show(current: View) -> None:
    corpus, run = current.corpus(), current.run()
    with st.container(horizontal=True):
        word = url.text("Word", "word", current.best_supported_word(), width=200)
        times = url.number("Resamples", "resamples", (3, 5, 10, 20), RESAMPLES, width=250)
    findings.say(
        "The model is trained again on several resamples of the text. A neighbour that can be "
        "trusted comes back nearly every time."
    )
    offer = st.empty()
    label = f"Retrain on {times} resamples"
    given = corpus, run.vectors, current.counting, current.settings, times
    is_quick = is_quick_to_resample(current)
    found = tasks.job_on_click(label, "Retraining", train_on_resamples, *given, start_now=is_quick)
    if found is not None:
        _result(found, word, current)
        return
    near = escaping.words(dict(tasks.cached(neighbours, run.vectors, word, TOP)))
    findings.say(
        f"{current.model_name} puts these nearest to {escaping.word(word)}: {near}. Checking them "
        f"takes {times} times as long as one training, and covers all other words too.",
        offer,
    )


def _result(found: Resamples, word: str, current: View) -> None:
    table = tasks.cached(found.stability, word)
    if found.vectors.background_dim:
        table = table.assign(source=with_sources(current, word, table["word"], found)["source"])
    own = table[~table["newcomer"]]
    steady = int((own["share"] >= RELIABLE).sum())
    title = (
        f"{current.model_name}: {steady} of the {len(own)} neighbours of {word} "
        f"{'stays' if steady == 1 else 'stay'} in at least {RELIABLE:.0%} of the resamples"
    )
    charts.show(_bars(table.head(len(own) + NEWCOMERS_DRAWN), len(found)), title, "stability", 420)
    facts = (
        f"Each resample is drawn at random, with repeats, from the {found.units:,} {found.unit} "
        "(bootstrap). Training starts again from the beginning on each."
    )
    if missing := found.missing(word):
        facts += f" In {missing} of them {escaping.word(word)} was too rare to get a vector."
    findings.note(
        f"A neighbour is stable if its bar reaches the line at {RELIABLE:.0%}.", more=facts
    )
    if found.vectors.background_dim:
        findings.note(
            SAME_BACKGROUND,
            hint="Switch to the text alone to test the text.",
        )
    warn_if_rare(found.vectors, word)
    with st.expander("Every word that reached the top ten"):
        shown = table.rename(columns=_COLUMNS)
        picked = tables.show(shown, "stability", {_COLUMNS["share"]: "percent"}, pick=True)
    if picked is not None:
        open_explanation(current, word, table.iloc[picked], "stability")


def _bars(table: pd.DataFrame, times: int) -> go.Figure:
    figure = go.Figure()
    for newcomer, part in table.groupby("newcomer"):
        figure.add_bar(
            x=part["stays"],
            y=part.index,
            orientation="h",
            name="neighbour only in resamples" if newcomer else "neighbour in the whole text",
            marker_color=charts.GREY if newcomer else charts.BLUE,
            hoverinfo="x",
        )
    figure.add_vline(RELIABLE * times, line={"dash": "dot", "color": charts.GREY})
    title = f"Times among the ten nearest words, in {times} resamples"
    figure.update_xaxes(title=title, range=[0, times], dtick=1)
    words = list(table["word"])
    if "source" in table:
        sources = zip(words, table["source"], strict=True)
        words = [word if source == THIS_TEXT else f"{word} ({source})" for word, source in sources]
    figure.update_yaxes(charts.word_axis(words, "Word"), autorange="reversed")
    return figure.update_layout(barmode="overlay")
