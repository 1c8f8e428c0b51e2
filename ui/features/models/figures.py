"""The chart of several models' scores and coverage on one evaluation set."""

from collections.abc import Mapping

import plotly.graph_objects as go

from engine.analysis.evaluation.model_comparison import best_models
from engine.analysis.evaluation.scores import Score
from ui.frame import escaping
from ui.widgets import charts
from ui.widgets.concordance.text_lines import pluralise


def figure(score: Score, rated: bool = False) -> str:
    """Format a score. One that could not be measured is a dash, not a zero."""
    if score.value is None:
        return "–"
    return f"{score.value:.2f}" if rated else f"{score.value:.1%}"


def bars(
    scores: Mapping[str, Score],
    rated: bool = False,
    narrow: bool = False,
    title: str = "",
    chance: float = 0,
) -> go.Figure:
    """Draw a bar for each model. On a `narrow` screen, its label goes above it."""
    best = best_models(scores)
    values = [score.value or 0 for score in scores.values()]
    trace = go.Bar(
        x=values,
        y=list(range(len(scores))),
        orientation="h",
        width=0.25 if narrow else None,
        marker_color=[charts.BLUE if name in best else charts.GREY for name in scores],
        hoverinfo="skip",
    )
    usual = "Agreement with the ratings (Spearman's ρ)" if rated else "Analogies answered correctly"
    x_axis = {
        "title": title or usual,
        "range": [min(0, *values), max(0.01, 1.1 * chance, *values)],
        "tickformat": ".2f" if rated else "~%",
        "nticks": 6,
    }
    y_axis = charts.word_axis(list(scores), "") | {"autorange": "reversed"}
    place: dict[str, object] = {"x": 1, "xshift": 8}
    if narrow:
        y_axis = {"visible": False, "range": [len(scores) - 0.8, -0.8]}
        place = {"x": 0, "yanchor": "bottom", "yshift": 8}
    margin = {"t": 0, "r": 20 if narrow else 280}
    chart = go.Figure(trace, {"xaxis": x_axis, "yaxis": y_axis, "margin": margin})
    if chance:
        chart.add_vline(chance, line={"dash": "dot", "color": charts.ORANGE})
    for row, (name, score) in enumerate(scores.items()):
        label = f"<b>{figure(score, rated)}</b> · {score.coverage}"
        text = f"{escaping.plot(name)}<br>{label}" if narrow else label
        chart.add_annotation(
            text=text, xref="paper", xanchor="left", align="left", y=row, showarrow=False, **place
        )
    return chart


def height(scores: Mapping[str, Score], narrow: bool) -> int:
    return 70 + (72 if narrow else 34) * max(2, len(scores))


def finding(scores: Mapping[str, Score], rated: bool = False, held_out: bool = False) -> str:
    """Who leads. A held-out score also counts the unanswerable questions."""
    best = best_models(scores)
    top = scores[best[0]]
    if len(scores) == 1:
        verdict = f"{best[0]} scores"
    elif len(best) == 1:
        verdict = f"{best[0]} is best, with"
    else:
        verdict = f"{len(best)} of the {len(scores)} models tie at"
    if held_out:
        questions = (
            f"{pluralise(top.total, 'question')} of the form “which word came near this one?”"
        )
    else:
        questions = pluralise(top.answerable, "pair" if rated else "analogy question")
    return f"{verdict} {figure(top, rated)} on {questions}"
