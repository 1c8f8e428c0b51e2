"""The animation of word vectors during training, with one frame for each epoch."""

from collections.abc import Sequence

import plotly.graph_objects as go

from engine.analysis.geometry.suggested_words import content_words
from engine.analysis.maps.epoch_projections import EpochMaps
from ui.frame import escaping
from ui.widgets import charts
from ui.widgets.figures.label_layer import Label, add_labels, frame
from ui.widgets.figures.word_scatter import GROUP_COLOURS, SPARSE_POINTS, dot_style, name_axes

HEIGHT = 420
_FOLLOWED = 40
_TOTAL_MILLISECONDS = 27_000
_MOST_FRAME_MILLISECONDS = 1500


def finding(maps: EpochMaps) -> str:
    return (
        f"words have half of their final neighbours by epoch {maps.first_epoch_with(0.5)}, "
        f"and nine in ten by epoch {maps.first_epoch_with(0.9)}"
    )


def animation(maps: EpochMaps, followed: Sequence[str], language: str) -> go.Figure:
    """Build the animation, on the random start. The first of `followed` is highlighted."""
    words = maps.last.vectors.words
    labelled = (*followed, *content_words(words, language))
    wanted = [words.row(word) for word in labelled if word in words]
    rows = list(dict.fromkeys(wanted))[: 4 * _FOLLOWED]
    chosen, sparse = words.find(followed[0]), len(words) <= SPARSE_POINTS
    labels = [
        Label(words[row], size=20 if row == chosen else 15, bold=row == chosen, insist=sparse)
        for row in rows
    ]
    frames = [
        {"name": str(epoch), "data": [{"x": points[:, 0], "y": points[:, 1]}]}
        for epoch, points in zip(maps.epochs, maps.points, strict=True)
    ]
    colours = [
        charts.ORANGE if row == chosen else GROUP_COLOURS[group]
        for row, group in enumerate(maps.last.groups)
    ]
    marker = {"color": colours, **dot_style(maps.last)}
    hover = {"hovertext": [escaping.plot(word) for word in words], "hoverinfo": "text"}
    x, y = maps.points[0].T
    dots = go.Scatter(x=x, y=y, mode="markers", marker=marker, **hover)
    figure = go.Figure(dots, {"showlegend": False}, frames)
    frame(figure, maps.points.reshape(-1, 2))
    add_labels(figure, maps.points[-1, rows], labels, most=_FOLLOWED, rows=rows)
    milliseconds = min(_MOST_FRAME_MILLISECONDS, _TOTAL_MILLISECONDS // len(frames))
    charts.add_player(figure, "Epoch ", milliseconds)
    return name_axes(figure, maps.last)
