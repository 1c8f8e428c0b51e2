"""The map: every word a dot in its group's colour, and one word's neighbours marked."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go

from engine.analysis.maps.word_map import WordMap, rows_of
from engine.text.language import non_content_mask
from ui.frame import escaping
from ui.widgets import charts
from ui.widgets.figures.label_layer import Label, add_labels, frame

HEIGHT = 470
GROUP_COLOURS = tuple(colour for colour in charts.SERIES if colour != charts.ORANGE)
BARE = {"showticklabels": False, "showgrid": False, "zeroline": False}
SPARSE_POINTS = 100  # up to here, every dot is labelled

_LEGEND = {"itemsizing": "constant", "font": {"size": 13}}
_CAMERA = {"eye": {"x": 1.3, "y": 1.3, "z": 0.35}, "center": {"z": -0.2}}
_WEBGL_POINTS = 500
_JUDGED = 2000  # function words are among the most frequent
_LANDMARKS_IN_3D = 2000, 30  # offered, and shown
_REGION_ZOOMS = (0, 1.9), (1.9, 7)  # by level, the magnifications at which a name is shown


def flat(found: WordMap, marked: Sequence[str], highlights: Sequence[str]) -> go.Figure:
    """`marked` is the chosen word, then its neighbours."""
    near = found.locate(marked)
    scatter = go.Scattergl if len(found.rows) > _WEBGL_POINTS else go.Scatter
    figure = go.Figure([*_groups(found, scatter), *_marks(marked, near, scatter)])
    figure.update_traces(unselected_marker_opacity=dot_style(found)["opacity"])
    whole = frame(figure, np.vstack([near, found.points]))
    regions = [
        Label(", ".join(r.names), None, 15, True, False, True, True, _REGION_ZOOMS[r.level])
        for r in found.regions
    ]
    centres = np.reshape([region.centre for region in found.regions], (-1, 2))
    own, (points, others) = marked_labels(marked), _landmarks(found, marked, highlights)
    view = {"name": str(hash(found.points.tobytes())), "whole": whole} if regions else None
    add_labels(
        figure,
        np.vstack([near[:1], centres, near[1:], points]),
        [own[0], *regions, *own[1:], *others],
        avoid=np.column_stack([near, np.full(len(near), 3)]),
        clickable=True,
        view=view,
    )
    return name_axes(figure, found)


def solid(found: WordMap, marked: Sequence[str], highlights: Sequence[str]) -> go.Figure:
    near = found.locate(marked)
    figure = go.Figure([*_groups(found, go.Scatter3d), *_marks(marked, near, go.Scatter3d)])
    for trace in figure.select_traces(selector=lambda trace: "markers" in trace.mode):
        trace.marker.size *= 0.6
    scene: dict[str, Any] = {
        f"{letter}axis": {"title": title, "showticklabels": False, "showspikes": False}
        for letter, title in zip("xyz", _axis_titles(found), strict=True)
    }
    (points, others), (offered, shown) = _landmarks(found, marked, highlights), _LANDMARKS_IN_3D
    labels = [*marked_labels(marked), *others[:offered]]
    add_labels(figure, np.vstack([near, points[:offered]]), labels, most=len(marked) + shown)
    return figure.update_layout(
        scene=scene | {"aspectmode": "cube", "camera": _CAMERA}, legend=_LEGEND
    )


def marked_labels(marked: Sequence[str]) -> list[Label]:
    return [
        Label(word, charts.ORANGE, 16 if n else 21, bold=True, insist=True)
        for n, word in enumerate(marked)
    ]


def name_axes(figure: go.Figure, found: WordMap) -> go.Figure:
    x, y = _axis_titles(found)
    return figure.update_layout(
        xaxis=BARE | {"title": x}, yaxis=BARE | {"title": y}, legend=_LEGEND
    )


def dot_style(found: WordMap) -> dict[str, float]:
    """Make dots smaller and fainter as their number grows, so that labels stay readable."""
    crowd = np.log10(len(found.rows))
    return {
        "size": float(np.interp(crowd, [2, 3, 4.3], [10, 6, 3])),
        "opacity": float(np.interp(crowd, [2, 3, 4.3], [0.9, 0.65, 0.4])),
    }


def _groups(found: WordMap, scatter: Any) -> list[Any]:
    traces = []
    for number, names in enumerate(found.group_words):
        members = found.groups == number
        words = [found.vectors.words[row] for row in found.rows[members].tolist()]
        marker = {"color": GROUP_COLOURS[number], **dot_style(found)}
        name = escaping.plot(", ".join(map(charts.shortened, names)) + "…")
        traces.append(_dots(scatter, words, found.points[members], marker, name=name))
    return traces


def _marks(marked: Sequence[str], near: np.ndarray, scatter: Any) -> list[Any]:
    spokes = np.stack([np.broadcast_to(near[0], near.shape), near], axis=1).reshape(-1, len(near.T))
    line = {"color": charts.ORANGE, "width": 1.2}
    lines = {"mode": "lines", "line": line, "opacity": 0.3, "hoverinfo": "skip"}
    orange = {"color": charts.ORANGE, "opacity": 1}
    diamond = orange | {"size": 14, "symbol": "diamond"}
    return [
        scatter(**_coordinates(spokes), **lines, showlegend=False),
        _dots(scatter, marked[1:], near[1:], orange | {"size": 10}, showlegend=False),
        _dots(scatter, marked[:1], near[:1], diamond, showlegend=False),
    ]


def _dots(
    scatter: Any, words: Sequence[str], points: np.ndarray, marker: dict[str, Any], **options: Any
) -> Any:
    hover = {
        "hovertext": np.array([escaping.plot(word) for word in words], object),
        "hoverinfo": "text",
    }
    return scatter(**_coordinates(points), mode="markers", marker=marker, **hover, **options)


def _coordinates(points: np.ndarray) -> dict[str, np.ndarray]:
    return dict(zip("xyz", points.T, strict=False))


def _landmarks(
    found: WordMap, marked: Sequence[str], highlights: Sequence[str]
) -> tuple[np.ndarray, list[Label]]:
    """Return the unmarked words' points and labels, with suggested and content words first."""
    words = found.words
    favoured = np.isin(found.rows, rows_of(found.vectors, highlights))
    is_function_word = np.zeros(len(words), bool)
    is_function_word[:_JUDGED] = non_content_mask(words[:_JUDGED])
    order = np.lexsort((is_function_word, ~favoured))
    order = order[~np.isin(found.rows[order], rows_of(found.vectors, marked))]
    style = Label("", size=16 if len(words) < 40 else 14, insist=len(words) <= SPARSE_POINTS)[1:]
    return found.points[order], [Label(words[n], *style) for n in order.tolist()]


def _axis_titles(found: WordMap) -> list[str]:
    if found.projection is None:
        return ["t-SNE 1 (no unit)", "t-SNE 2 (no unit)"]
    return [f"Component {n} ({share:.1%})" for n, share in enumerate(found.projection.shares, 1)]
