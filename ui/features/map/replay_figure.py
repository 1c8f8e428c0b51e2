"""Words leaving the random start, one frame an epoch."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go

from engine.analysis.geometry.suggestions import content_words
from engine.analysis.maps.replay import Film
from ui.frame import literal
from ui.widgets import charts
from ui.widgets.figures.labels import HALO, Label, frame_around, place
from ui.widgets.figures.word_map import GROUP_COLOURS, SPARSE_POINTS, dot_style, name_axes

HEIGHT = 420
_PLOT_AREA = (840, 270)
_FOLLOWED = 40
_HIDDEN = "\u00a0"  # Plotly removes an empty label, and the others then glide from the wrong places
_FILM_MILLISECONDS = 9000


def finding(film: Film) -> str:
    return (
        f"half of the final neighbours are in place by epoch {film.first_epoch_with(0.5)}, "
        f"and nine in ten by epoch {film.first_epoch_with(0.9)}"
    )


def animation(film: Film, followed: Sequence[str], language: str) -> go.Figure:
    """It opens on the last epoch. The first of `followed` stands out."""
    words = film.last.vectors.words
    labelled = (*followed, *content_words(words, language))
    wanted = [words.row(word) for word in labelled if word in words]
    rows = np.array(list(dict.fromkeys(wanted))[: 4 * _FOLLOWED])
    chosen = words.find(followed[0])
    labels = [
        Label(words[row], size=20 if row == chosen else 15, bold=row == chosen) for row in rows
    ]
    frame = frame_around(film.points.reshape(-1, 2), _PLOT_AREA, equal=False)
    dots = film.points[-1] if len(words) <= SPARSE_POINTS else None
    final = place(film.points[-1, rows], labels, frame, _FOLLOWED, avoid=dots)
    placed = ~np.isnan(final[:, 0])
    rows, final = rows[placed], final[placed]
    labels = [label for label, kept in zip(labels, placed, strict=True) if kept]

    def traces(points: np.ndarray) -> list[dict[str, Any]]:
        offsets = place(points[rows], labels, frame, preferred=final)
        hidden = np.isnan(offsets)
        middles = points[rows] + np.where(hidden, final, offsets) / frame.scale
        text = [
            _HIDDEN if h else literal.plot(label.text)
            for label, h in zip(labels, hidden[:, 0].tolist(), strict=True)
        ]
        return [
            {"x": points[:, 0], "y": points[:, 1]},
            {"x": middles[:, 0], "y": middles[:, 1], "text": text},
        ]

    frames = [
        {"name": str(epoch), "data": traces(points)}
        for epoch, points in zip(film.epochs, film.points, strict=True)
    ]
    last_dots, names = traces(film.points[-1])
    colours = [
        charts.ORANGE if row == chosen else GROUP_COLOURS[group]
        for row, group in enumerate(film.last.groups)
    ]
    marker = {"color": colours, **dot_style(film.last)}
    hover = {"hovertext": [literal.plot(word) for word in words], "hoverinfo": "text"}
    font = {
        "shadow": HALO,
        "size": [label.size for label in labels],
        "weight": [700 if label.bold else 400 for label in labels],
    }
    figure = go.Figure(
        [
            go.Scatter(last_dots, mode="markers", marker=marker, **hover),
            go.Scatter(names, mode="text", textfont=font, hoverinfo="skip"),
        ],
        {"showlegend": False},
        frames,
    )
    frame.apply(figure)
    charts.add_player(figure, "Epoch ", min(700, _FILM_MILLISECONDS // len(frames)))
    figure.layout.sliders[0].active = len(frames) - 1
    return name_axes(figure, film.last)
