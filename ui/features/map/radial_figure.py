"""A word in the middle, its neighbours at their true distances, and rings of equal cosine."""

from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go

from engine.analysis.maps.radial_layout import Neighbourhood
from ui.frame import escaping
from ui.widgets import charts
from ui.widgets.figures.label_layer import Label, add_labels
from ui.widgets.figures.word_scatter import marked_labels

_STEPS = (0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5)
_MOST_RINGS = 5


def rings(found: Neighbourhood, marked: Sequence[str]) -> go.Figure:
    """`marked` is the chosen word, then its nearest neighbours."""
    reach = max(float(1 - found.cosines.min()), _STEPS[0])
    step = next(step for step in _STEPS if reach / step < _MOST_RINGS)
    radii = step * np.arange(1, int(reach / step) + 1)
    points, rest = np.vstack([(0, 0), found.points]), found.words[len(marked) - 1 :]
    cosines = [f"{w}: cosine {c:.2f}" for w, c in zip(found.words, found.cosines, strict=True)]
    dots = go.Scatter(
        x=points[:, 0],
        y=points[:, 1],
        mode="markers",
        marker={
            "color": [charts.ORANGE] * len(marked) + [charts.BLUE] * len(rest),
            "size": [15] + [10] * (len(marked) - 1) + [7] * len(rest),
            "symbol": ["diamond"] + ["circle"] * len(found.words),
            "opacity": 1,
        },
        unselected_marker_opacity=1,
        hovertext=[escaping.plot(text) for text in (marked[0], *cosines)],
        hoverinfo="text",
    )
    ring = {"type": "circle", "line": {"color": charts.FAINT, "width": 1}, "layer": "below"}
    axis = {"visible": False, "range": [-1.1 * reach, 1.1 * reach]}
    layout = {
        "shapes": [ring | {"x0": -r, "x1": r, "y0": -r, "y1": r} for r in radii],
        "xaxis": axis,
        "yaxis": axis | {"scaleanchor": "x"},
        "showlegend": False,
    }
    figure = go.Figure(dots, layout)
    scale = [Label(f"{1 - r:.3g}", charts.GREY, 13, centred=True) for r in radii.round(3)]
    others = [Label(word, size=14, insist=True) for word in rest]
    on_rings = np.outer(radii, _emptiest_direction(found.points))
    places = np.vstack([points[: len(marked)], on_rings, points[len(marked) :]])
    add_labels(figure, places, [*marked_labels(marked), *scale, *others], clickable=True)
    return figure


def _emptiest_direction(points: np.ndarray) -> np.ndarray:
    angles = np.sort(np.arctan2(points[:, 1], points[:, 0]))
    gaps = np.diff(angles, append=angles[0] + 2 * np.pi)
    middle = angles[gaps.argmax()] + gaps.max() / 2
    return np.array([np.cos(middle), np.sin(middle)])
