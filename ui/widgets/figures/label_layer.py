"""Words beside their points. A figure lists them, and point_labels.js places them."""

import json
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import plotly.graph_objects as go

from ui.widgets import charts


class Label(NamedTuple):
    word: str
    colour: str | None = None  # the theme's, by default
    size: int = 15
    bold: bool = False
    insist: bool = False  # if there is no room beside the point, use a leader line
    centred: bool = False  # on the point, since it names a place and not a dot
    boxed: bool = False
    zoom: tuple[float, float] | None = None  # shown from this magnification, and under that


def add_labels(
    figure: go.Figure,
    points: np.ndarray,
    labels: Sequence[Label],
    *,
    most: int = 200,
    avoid: np.ndarray | None = None,
    **behaviour: Any,
) -> None:
    """List the labels, most important first. Those that find no room wait for a zoom.

    A row of `avoid` is a point to keep clear of, with a radius in pixels if it has three numbers.
    `behaviour` may hold:
      rows: the labels move with these points of the first trace, as its frames are played;
      clickable: a click on a label counts as one on its point;
      view: the `name` and `whole` ranges of a map that has zoom buttons, and keeps its zoom.
    """
    styles: dict[tuple[Any, ...], int] = {}
    spec = {
        "words": [charts.shortened(label.word) for label in labels],
        "style": [styles.setdefault(label[1:], len(styles)) for label in labels],
        "styles": [dict(zip(Label._fields[1:], style, strict=True)) for style in styles],
        "points": _rounded(np.transpose(points)),
        "avoid": [] if avoid is None else _rounded(avoid),
        "most": most,
    }
    # One string, which Plotly need not check and copy value by value.
    figure.layout.meta = {"labels": json.dumps(spec | behaviour, separators=(",", ":"))}


def frame(
    figure: go.Figure, points: np.ndarray, equal: bool = False, margin: float = 0.08
) -> list[list[float]]:
    """Fix the axes around the points, and return their ranges. If `equal`, both have one scale."""
    low, high = points.min(axis=0).astype(float), points.max(axis=0).astype(float)
    span = np.maximum(high - low, 1e-3 * (high - low).max() or 1)
    ranges = ((low + high)[:, None] / 2 + np.outer(span, [-1, 1]) * (0.5 + margin)).tolist()
    figure.layout.xaxis.range, figure.layout.yaxis.range = ranges
    if equal:
        figure.layout.yaxis.scaleanchor = "x"
    return ranges


def _rounded(values: np.ndarray) -> list[Any]:
    return np.nan_to_num(np.asarray(values, float)).round(5).tolist()
